"""The clocks that any game may have: a countdown, a limit for each turn, and a chess clock.

One that runs out says so and stops at zero. What follows is for the table to decide, so no game is lost to a timer.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from .. import text
from ..codec import stored
from ..text.message import Message, News, Refusal, Seat, msg, plain
from ..text.words import Words
from ..values import with_item
from ..view import Timer, View
from .game import Help, Setting, Setup

HELP = Help(
    (
        "clock countdown TIME|off",
        "clock turn_limit TIME|off",
        "clock chess TIME[/MOVES[,TIME]][+INCREMENT|dDELAY]|off",
        "clock set P TIME",
        "clock pass [P]",
    ),
    msg("Start, stop or set a clock. TIME is seconds, M:SS or H:MM:SS. `pass` hands the chess clock on."),
)
_CHESS = re.compile(r"([^/+d]*)(?:/([^,+d]*)(?:,([^+d]*))?)?(?:([+d])(.*))?")


@stored("clocks")
class Clocks:
    """In milliseconds. A length of 0 is a clock that is off."""

    countdown: int = 0
    countdown_start: int = 0
    turn_limit: int = 0
    turn_start: int = 0
    chess: int = 0
    increment: int = 0
    banks: tuple[int, ...] = ()  # each player's time, as it stood at `held_since`
    holder: int = 0
    held_since: int = 0  # lies ahead during a delay
    delay: int = 0  # at the start of each turn, before the holder's time runs
    period: int = 0  # after this many moves, a player gets `second`
    second: int = 0
    moves: tuple[int, ...] = ()  # each player's so far, where there is a second period


def _duration(value: str) -> int:
    *larger, seconds = text.fold(value).split(":")
    parts = [text.integer(part, 0, text.MAX_NUMBER // 60) for part in larger]
    length, hours, minutes = text.milliseconds(seconds), *[0, 0, *parts][-2:]
    if (
        len(parts) > 2
        or (parts and length >= 60_000)
        or (parts[1:] and minutes >= 60)
        or hours > text.MAX_NUMBER // 3600
    ):
        raise Refusal("number", msg("“{word}” is not a time such as 90, 1:30 or 1:30:00.", word=value))
    return length + 60_000 * (minutes + 60 * hours)


def _length(value: str) -> int:
    if text.fold(value) == "off":
        return 0
    if length := _duration(value):
        return length
    raise Refusal("number", msg("A clock must run for longer than 0 seconds."))


def _chess(value: str) -> dict[str, int]:
    """90:00/40,30:00+30 is 90 minutes for 40 moves and then 30 more, with 30 seconds a move."""
    parts = _CHESS.fullmatch(text.fold(value))
    assert parts
    first, moves, second, sign, extra = parts.groups()
    length = _length(first)
    return {
        "chess": length,
        "increment": _duration(extra) if sign == "+" else 0,
        "delay": _duration(extra) if sign == "d" else 0,
        "period": 0 if moves is None else text.integer(moves, 1, 1000),
        "second": 0 if moves is None else length if second is None else _length(second),
    }


def _setting(label: Message, read: Callable[[str], object], *presets: str) -> Setting:
    return Setting(label, read, (("off", msg("off")), *((value, plain(value)) for value in presets)))


SETTINGS: Mapping[str, Setting] = {
    "countdown": _setting(msg("Countdown"), _length, "1:00", "3:00", "5:00", "10:00", "30:00", "45:00", "60:00"),
    "turn_limit": _setting(msg("Turn limit"), _length, "0:15", "0:30", "1:00", "1:30", "2:00", "3:00", "5:00"),
    "chess": _setting(
        msg("Chess clock"),
        _chess,
        "3:00+2",
        "5:00",
        "5:00+5",
        "5:00d5",
        "10:00+5",
        "15:00+10",
        "90:00/40,30:00+30",
        "25:00+10",
        "45:00",
    ),
}


def start(setup: Setup) -> Clocks | None:
    clocks = Clocks()
    for kind, value in setup.options:
        if kind in SETTINGS:
            clocks = _set(clocks, kind, value, len(setup.names), setup.first, 0)
    return clocks if clocks.countdown or clocks.turn_limit or clocks.chess else None


def _set(clocks: Clocks, kind: str, value: str, players: int, holder: int, now: int) -> Clocks:
    if kind == "countdown":
        return replace(clocks, countdown=_length(value), countdown_start=now)
    if kind == "turn_limit":
        return replace(clocks, turn_limit=_length(value), turn_start=now)
    control = _chess(value)
    started = replace(clocks, banks=(), moves=(), holder=holder, held_since=now + control["delay"], **control)
    return seating(started, players)


def seating(clocks: Clocks, players: int) -> Clocks:
    """With a full chess clock for each of these players who has none yet."""
    if not clocks.chess or (new := players - len(clocks.banks)) <= 0:
        return clocks
    return replace(
        clocks, banks=clocks.banks + (clocks.chess,) * new, moves=clocks.moves + (0,) * new * bool(clocks.period)
    )


def apply(clocks: Clocks | None, words: Words, setup: Setup, view: View, now: int) -> tuple[Clocks, list[News]]:
    clocks = clocks or Clocks()
    kind = words.keyword((*SETTINGS, "pass", "set"), msg("a clock"))
    if kind in SETTINGS:
        value = words.label(msg("a time"))
        clocks = _set(clocks, kind, value, len(setup.names), setup.first if view.turn is None else view.turn, now)
        shown = msg("off") if text.fold(value) == "off" else value
        return clocks, [News(msg("{option}: {value}", option=SETTINGS[kind].label, value=shown), "clock")]
    seat = words.player() if words or kind == "set" else _next_in_play(clocks, view)
    if not clocks.chess:
        raise Refusal("clock", msg("There is no chess clock. Start one with: clock chess 10:00+5"))
    if seat >= len(clocks.banks):
        raise Refusal("clock", msg("{player} has no clock.", player=Seat(seat)))
    if kind == "set":
        value = words.label(msg("a time"))
        since = max(now, clocks.held_since) if seat == clocks.holder else clocks.held_since
        clocks = replace(clocks, banks=with_item(clocks.banks, seat, _duration(value)), held_since=since)
        return clocks, [News(msg("{player}’s clock: {time}", player=Seat(seat), time=value), "clock")]
    return _hand_over(clocks, seat, now), [News(msg("{player}’s clock runs", player=Seat(seat)), "clock")]


def _next_in_play(clocks: Clocks, view: View) -> int:
    players = len(clocks.banks)
    seats = ((clocks.holder + ahead) % players for ahead in range(1, players + 1))
    return next((seat for seat in seats if not view.panel_of(seat).out), clocks.holder)


def _hand_over(clocks: Clocks, seat: int, now: int) -> Clocks:
    holder, moves, gain = clocks.holder, clocks.moves, clocks.increment
    if moves:
        moves = with_item(moves, holder, moves[holder] + 1)
        gain += clocks.second * (moves[holder] == clocks.period)
    left = clocks.banks[holder] - max(0, now - clocks.held_since)
    banks = with_item(clocks.banks, holder, left + gain if left > 0 else 0)
    return replace(clocks, banks=banks, moves=moves, holder=seat, held_since=now + clocks.delay * bool(banks[seat]))


def follow(clocks: Clocks, before: View, after: View, now: int) -> Clocks:
    """The clocks after one of the game's actions. Where all play at once, a turn is a round."""
    if (before.turn, before.round) != (after.turn, after.round):
        clocks = replace(clocks, turn_start=now)
        # One whose clock was running before their turn came has not moved yet, and earns nothing.
        if clocks.chess and after.turn is not None and (after.turn != clocks.holder or after.turn == before.turn):
            return _hand_over(clocks, after.turn, now)
    if clocks.chess and after.turn != clocks.holder and after.panel_of(clocks.holder).out:
        return _hand_over(clocks, _next_in_play(clocks, after), now)
    return clocks


def timers(clocks: Clocks) -> tuple[Timer, ...]:
    running = (
        ("countdown", clocks.countdown, clocks.countdown_start),
        ("turn_limit", clocks.turn_limit, clocks.turn_start),
    )
    shared = (Timer(kind, SETTINGS[kind].label, length, since + length) for kind, length, since in running if length)
    banks = (
        Timer("chess", plain(Seat(seat)), bank, clocks.held_since + bank if seat == clocks.holder else None, seat)
        for seat, bank in enumerate(clocks.banks)
    )
    return (*shared, *banks)


def run_out(running: tuple[Timer, ...], before: int, now: int) -> list[News]:
    """What reached zero between these two moments."""
    return [
        News(_out_of_time(timer), "clock", alert=True, brief=msg("Time!"))
        for timer in running
        if timer.deadline is not None and before < timer.deadline <= now
    ]


def _out_of_time(timer: Timer) -> Message:
    if timer.seat is not None:
        return msg("{player} is out of time", player=Seat(timer.seat))
    return msg("Time is up") if timer.kind == "countdown" else msg("This turn’s time is up")


def report(clocks: Clocks, names: tuple[str, ...], now: int) -> dict[str, Any]:
    """Seconds left, as JSON values."""
    left = [(timer, text.json_seconds(timer.left(now))) for timer in timers(clocks)]
    fields: dict[str, Any] = {timer.kind: seconds for timer, seconds in left if timer.seat is None}
    if clocks.chess:
        fields["chess"] = {names[timer.seat]: seconds for timer, seconds in left if timer.seat is not None}
        fields["chess_running"] = names[clocks.holder]
    return fields
