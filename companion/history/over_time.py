"""The standings of a season, of one game, or of all time. They open as quickly after 30,000 plays as after 3,000."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from companion.rules.text import clock_text, fold
from companion.rules.text.message import Message, msg, plain, plural
from companion.store import History, LoggedPlay, Player, Scope
from companion.store.briefs import briefs

from .ledger import ALONE, BEST_SCORE, CONTEST, LONGEST_GAME, QUICKEST_FINALE, TOGETHER, Best, Career, Ledger
from .ratings import SETTLED_AFTER
from .wording import length_text, title_text

_HEADINGS = (msg("Rating"), msg("Games"), msg("Wins"), msg("Streak"), msg("Best streak"))
_MANNERS = {CONTEST: msg("Won in contests"), TOGETHER: msg("Won together"), ALONE: msg("Won alone")}

_DIGEST_VERSION = 2  # raise it when the ledger changes, and the stored ones are passed over
_RECENT = 20  # these are added afresh each time, so correcting one of them keeps the digest
_WORTH_KEEPING = 50
_BEST_SCORES = 12
UNSETTLED = msg("A ? marks a rating from fewer than {n} games, which may still move a lot", n=SETTLED_AFTER)


@dataclass(frozen=True, slots=True)
class Ranking:
    """One row of the standings."""

    player: Player
    career: Career

    @property
    def is_settled(self) -> bool:
        return self.career.rated >= SETTLED_AFTER

    @property
    def rating_text(self) -> str:
        """With a question mark until it has settled."""
        return f"{self.career.rating}{'' if self.is_settled else '?'}" if self.career.rated else "–"

    def won_text(self, manner: int) -> str:
        """Wins out of games, of one kind."""
        played = self.career.played[manner]
        return f"{self.career.won[manner]}/{played}" if played else "–"

    def as_json(self) -> dict[str, Any]:
        """One entry of `history standings --json`."""
        career = self.career
        kinds = {"contest": CONTEST, "together": TOGETHER, "alone": ALONE}
        return {
            "name": self.player.name,
            "rating": career.rating if career.rated else None,
            "plays": career.plays,
            "wins": career.wins,
            **{f"{name}_plays": career.played[kind] for name, kind in kinds.items()},
            **{f"{name}_wins": career.won[kind] for name, kind in kinds.items()},
            "rated_plays": career.rated,
            "streak": career.streak,
            "best_streak": career.best_streak,
            "bot": career.is_bot,
        }


@dataclass(frozen=True, slots=True)
class Highlight:
    """A record as it is shown, with the play that set it if there is one."""

    label: Message
    value: Message
    holders: tuple[str, ...]
    play: LoggedPlay | None = None


@dataclass(frozen=True)
class OverTime:
    """What the plays of one scope add up to."""

    plays: int
    length: int
    lines: tuple[Ranking, ...]  # by rating, with those that are not settled after the rest
    highlights: tuple[Highlight, ...]

    @cached_property
    def manners(self) -> dict[int, Message]:
        """The kinds of win to tell apart, each with its heading. None, as long as every game was a contest."""
        met = {kind: name for kind, name in _MANNERS.items() if any(line.career.played[kind] for line in self.lines)}
        return {} if list(met) == [CONTEST] else met

    @property
    def headings(self) -> tuple[Message, ...]:
        return *_HEADINGS, *self.manners.values()

    @property
    def footnote(self) -> Message | None:
        """For wherever ratings are listed, if one of them has a question mark."""
        return UNSETTLED if any(line.career.rated and not line.is_settled for line in self.lines) else None

    def cells(self, line: Ranking) -> tuple[str, ...]:
        """One under each of `headings`."""
        career = line.career
        totals = map(str, (career.plays, career.wins, career.streak, career.best_streak))
        return line.rating_text, *totals, *map(line.won_text, self.manners)

    def rivals(self, line: Ranking) -> list[tuple[Player, list[int]]]:
        """How often the line's player was ahead of each other, level and behind. The most met comes first."""
        met = line.career.rivals
        found = [(other.player, met[other.player.id]) for other in self.lines if other.player.id in met]
        return sorted(found, key=lambda rival: -sum(rival[1]))


def season(year: int | None, title: str = "") -> Scope:
    """The plays of a calendar year, or of all time with None."""
    return Scope(title, since=f"{year:04}-", until=f"{year:04}.") if year else Scope(title)


def _ledger(history: History, scope: Scope, progress: Callable[[], object]) -> Ledger:
    key = f"{_DIGEST_VERSION}/{scope.since}/{scope.until}/{fold(scope.title)}"
    with history.database.frozen():
        since, body = history.digest(key) or (scope.since, "")
        ledger = Ledger.load(body) if body else Ledger()
        recent = history.newest(1, _RECENT, scope)
        cut = recent[0].date if recent else ""
        kept: str | None = None
        for added, play in enumerate(briefs(history.database, replace(scope, since=since))):
            if kept is None and play.date >= cut:
                kept = ledger.dump() if added >= _WORTH_KEEPING else ""
            ledger.add(play)
            progress()
        if kept:
            history.keep_digest(key, cut, kept)
    return ledger


def _highlight(record: Best, play: LoggedPlay) -> Highlight:
    players = [seat for seat in play.seats if not (seat.is_party or seat.is_bot)]
    if record.kind == BEST_SCORE:
        best = [seat for seat in players if seat.score == record.value]
        label = msg("Best score in {game}", game=title_text(play.title))
        return Highlight(label, plain(str(record.value)), tuple(seat.name for seat in best), play)
    names = tuple(seat.name for seat in players)
    if record.kind == QUICKEST_FINALE:
        return Highlight(msg("Quickest finale"), plain(clock_text(int(record.value))), names, play)
    return Highlight(
        msg("Longest game: {game}", game=title_text(play.title)), length_text(int(record.value)), names, play
    )


def _leaders(lines: list[Ranking], measure: Callable[[Career], int]) -> tuple[int, tuple[str, ...]]:
    most = max((measure(line.career) for line in lines), default=0)
    return most, tuple(line.player.name for line in lines if measure(line.career) == most)


def _highlights(history: History, ledger: Ledger, lines: list[Ranking]) -> list[Highlight]:
    def of(kind: str) -> list[Highlight]:
        records = [record for record in reversed(ledger.records.values()) if record.kind == kind][:_BEST_SCORES]
        return [_highlight(record, play) for record in records if (play := history.get(record.play))]

    highlights = of(QUICKEST_FINALE)
    streak, holders = _leaders(lines, lambda career: career.best_streak)
    if streak > 1:
        highlights.append(Highlight(msg("Longest streak"), plural("{n} win", "{n} wins", streak), holders))
    times, holders = _leaders(lines, lambda career: career.amos)
    if times:
        highlights.append(Highlight(msg("Most often Amos"), plural("{n} time", "{n} times", times), holders))
    return [*highlights, *of(LONGEST_GAME), *of(BEST_SCORE)]


def over_time(history: History, scope: Scope, progress: Callable[[], object] = lambda: None) -> OverTime:
    """Slow the first time after a change to an old play: give it a connection and a thread of its own."""
    ledger = _ledger(history, scope, progress)
    lines = [
        Ranking(player, ledger.careers[player.id]) for player in history.players.all() if player.id in ledger.careers
    ]
    lines.sort(
        key=lambda line: (
            not line.is_settled,
            not line.career.rated,
            -line.career.rating,
            *(-n for n in line.career.won),
        )
    )
    return OverTime(ledger.plays, ledger.length, tuple(lines), tuple(_highlights(history, ledger, lines)))
