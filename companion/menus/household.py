"""The games that a household plays, for Home to offer first."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from companion.rules.engine.game import Setup
from companion.rules.games.catalogue import LISTINGS, PAD
from companion.rules.text import fold
from companion.rules.text.message import Message, Refusal, msg, plain
from companion.rules.view import Choice

from .model import UNREADABLE, Visit
from .paths import path


def title_given(setup: Setup) -> str:
    """That of a plain pad, which makes it a game of its own."""
    return dict(setup.options).get("title", "").strip() if setup.game == PAD else ""


@dataclass(frozen=True, slots=True)
class Offer:
    """A game to start."""

    game_id: str
    title: Message
    blurb: Message | None
    emblem: tuple[str, ...]
    given_title: str = ""

    @property
    def key(self) -> str:
        return f"{self.game_id} {fold(self.given_title)}".strip()

    def choice(self, visit: Visit, scanned: Sequence[str], *, has_blurb: bool) -> Choice:
        first = ("leave",) if visit.table.snapshot.game else ()  # or a badge would be played in the open game
        which = f"{PAD}={self.given_title}" if self.given_title else self.game_id
        detail = self.blurb if has_blurb else None
        return Choice(self.title, first, path("seating", which, *scanned), self.emblem[0], detail, key=self.key)


def offer_of(visit: Visit, game_id: str, title: str = "") -> Offer:
    """Raises Refusal for a pad whose file has gone, or has a mistake."""
    game = LISTINGS.get(game_id) or visit.shelf.find(game_id)
    if title:
        return Offer(PAD, plain(title), msg("With its rules of last time"), game.emblem, title)
    return Offer(game.id, game.title, game.blurb, game.emblem)


def played(visit: Visit, setups: Iterable[Setup]) -> Iterator[Offer]:
    """The most played first, and among equals the latest."""
    latest: dict[tuple[str, str], Setup] = {}
    counts = Counter[tuple[str, str]]()
    for setup in setups:
        latest.setdefault(key := (setup.game, fold(title_given(setup))), setup)
        counts[key] += 1
    for key, _ in counts.most_common():
        with suppress(Refusal):
            yield offer_of(visit, key[0], title_given(latest[key]))


def titled_setups(visit: Visit) -> list[Setup]:
    """Of the plain pads that were given a title, the latest first."""
    try:
        return [setup for setup in visit.table.journal.setups_with(PAD, "title") if title_given(setup)]
    except UNREADABLE:
        return []
