"""The standings of one night, across all of its games."""

import shutil
import subprocess
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from math import floor
from pathlib import Path

from companion.rules.text import fold
from companion.rules.text.message import Message, msg
from companion.store import Finish, History, LoggedPlay, Night
from companion.store.plays import AMOS

from .places import points

_SYNCHRONISED = Path("/run/systemd/timesync/synchronized")


@dataclass(frozen=True, slots=True)
class Standing:
    """One player's points in a night."""

    name: str
    colour: str  # empty for a guest
    place: int
    earned: tuple[Fraction, ...]  # in each game that they played and that counts
    wins: int
    times_amos: int = 0  # an honour, which earns no points

    @property
    def total(self) -> Fraction:
        return sum(self.earned, Fraction())

    @property
    def total_text(self) -> str:
        return points_text(self.total)

    @property
    def honour(self) -> Message | None:
        if self.times_amos > 1:
            return msg("Amos ×{n}", n=self.times_amos)
        return msg("Amos") if self.times_amos else None

    @property
    def sum_text(self) -> str:
        return " + ".join(map(points_text, self.earned))


@dataclass(frozen=True, slots=True)
class Tonight:
    """A night with its games, the oldest first, and its standings, the best first."""

    night: Night
    plays: tuple[LoggedPlay, ...]  # those that are left out too
    standings: tuple[Standing, ...]

    @property
    def champions(self) -> tuple[str, ...]:
        return tuple(standing.name for standing in self.standings if standing.place == 1 and standing.total)


def points_text(value: Fraction) -> str:
    """To two decimals, with a half rounded up as people do it."""
    return f"{floor(value * 100 + Fraction(1, 2)) / 100:.2f}".rstrip("0").rstrip(".")


def _who(seat: Finish) -> str:
    return seat.player or f"guest {fold(seat.name)}"


def tonight(history: History, night: Night | None = None) -> Tonight | None:
    """The night that is on, or else the last one. Points are exact, so 1/3 + 2/3 ties with 1."""
    night = night or history.nights.latest()
    if night is None:
        return None
    plays = tuple(history.plays_of_night(night.id))
    names: dict[str, str] = {}
    earned: dict[str, list[Fraction]] = {}
    wins: dict[str, int] = {}
    for play in plays:
        for seat, share in () if play.left_out else points(play):
            who = _who(seat)
            names[who] = seat.name
            earned.setdefault(who, []).append(share)
            wins[who] = wins.get(who, 0) + seat.winner
    amos = Counter(_who(seat) for play in plays if not play.left_out for seat in play.seats if seat.role == AMOS)
    totals = {who: sum(shares) for who, shares in earned.items()}
    colours = history.players.colours(names)
    standings = [
        Standing(
            name,
            colours.get(who, ""),
            1 + sum(total > totals[who] for total in totals.values()),
            tuple(earned[who]),
            wins[who],
            amos[who],
        )
        for who, name in names.items()
    ]
    return Tonight(night, plays, tuple(sorted(standings, key=lambda standing: (standing.place, -standing.wins))))


def night_that_is_on(history: History) -> Tonight | None:
    night = history.nights.latest()
    return tonight(history, night) if night and night.is_on else None


def night_numbered(history: History, number: int) -> Tonight | None:
    """By its `Night.id`, or with 0 the latest."""
    night = next((night for night in history.nights.all() if number in (0, night.id)), None)
    return tonight(history, night) if night else None


def clock_is_trusted() -> bool:
    """A Pi has no clock of its own, and offline it carries on from when it was switched off. May take a second."""
    if _SYNCHRONISED.exists() or not shutil.which("timedatectl"):
        return True
    try:
        asking = ["timedatectl", "show", "--property=NTPSynchronized", "--value"]
        return subprocess.run(asking, capture_output=True, text=True, timeout=3, check=False).stdout.strip() != "no"
    except (OSError, subprocess.TimeoutExpired):
        return False
