"""What the phones are told of the table: its game, and none of its settings, devices or files."""

from dataclasses import dataclass

from companion.menus.phones import PLAYERS_MAY_START
from companion.rules.engine.match import Match
from companion.rules.engine.steps import Step
from companion.rules.text.message import Message, News, msg
from companion.rules.view import View
from companion.table.changes import scores_moved
from companion.table.snapshot import GameShot, Notice, Snapshot, Sound
from companion.table.table import Table


@dataclass(frozen=True, slots=True)
class Reversal:
    """An undo or a redo, with what it would do."""

    action: str
    what: tuple[Message, ...]


@dataclass(frozen=True, slots=True)
class Scene:
    """All that a phone may know at one moment. It never changes, so the server's thread can read it."""

    table: int = 1
    game: GameShot | None = None
    news: tuple[News, ...] = ()
    flash: tuple[int, Sound | None, str] | None = None  # numbered, so that each shows once, and with its cue
    undo: Reversal | None = None
    redo: Reversal | None = None
    unsaved: bool = False
    language: str = "en"
    colours: tuple[str, ...] = ()
    repaired: bool = False
    players_may_start: bool = False
    depth: int = 0  # how many steps the game has
    hint: Message | None = None
    is_calm: bool = False
    music: int = 0  # its volume

    @property
    def summary(self) -> dict[str, object]:
        """What the phones at other tables are told."""
        game = self.game
        if game is None:
            return {"table": self.table}
        about = {"title": game.view.title, "players": game.setup.names, "over": game.view.ending is not None}
        return {"table": self.table, "id": game.uuid, **about}


@dataclass(slots=True)
class _Run:
    """The newest run of taps, kept so that each tap of a long one need not read the others back from the journal."""

    base: int  # the depth that undoing it leads to
    last: Step | None = None
    before: View | None = None


class Watcher:
    """For the table's thread, which alone may read the match."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._scene = Scene()
        self._flashes = 0
        self._run = _Run(0)

    def scene(self, snapshot: Snapshot, notice: Notice | None) -> Scene:
        game, last = snapshot.game, self._scene
        if not (game and last.game and game.uuid == last.game.uuid):
            last, self._run = Scene(), _Run(0)
        news, flash, undo, redo = last.news, last.flash, last.undo, last.redo
        if notice and notice.commits and notice.news:
            news = notice.news
        if game and notice and notice.cue and not notice.refused:
            self._flashes += 1
            flash = (self._flashes, notice.sound, notice.cue)
        if game and not (last.game and last.game.view.revision == game.view.revision):
            match = self._table.match
            undo, redo = self._undo(match, game), _redo(match)
        self._scene = Scene(
            self._table.number,
            game,
            news,
            flash,
            undo,
            redo,
            bool(snapshot.unsaved),
            snapshot.settings.get("language", "en"),
            snapshot.colours,
            snapshot.repaired,
            snapshot.settings.get(PLAYERS_MAY_START) == "on",
            self._table.match.head if game else 0,
            snapshot.hint,
            snapshot.is_calm,
            snapshot.music_volume,
        )
        return self._scene

    def _undo(self, match: Match, game: GameShot) -> Reversal | None:
        if not match.head:
            return Reversal("undo", (msg("Rematch"),)) if self._table.can_undo_rematch else None
        step, run = match.steps[match.head], self._run
        if not step.joined:
            run = _Run(match.head - 1)
        elif run.last not in (step, match.steps[match.head - 1]):
            run = _Run(match.head - match.last_run())
        self._run, run.last = run, step
        count, what = match.head - run.base, _summary(match, match.head)
        if count > 1:  # several taps are told by their sum, since the last of them alone would mislead
            run.before = run.before or match.game.view(match.steps[run.base].state)
            what = scores_moved(run.before, game.view) or what
        return Reversal(f"undo {count}", what)


def _summary(match: Match, depth: int) -> tuple[Message, ...]:
    """Changes that landed together are all named."""
    news = match.steps[depth].news
    return (match.summary(depth), *(item.message for item in news[1:] if item.icon == news[0].icon))


def _redo(match: Match) -> Reversal | None:
    if not (count := match.next_run()):
        return None
    before, after = (match.game.view(match.steps[match.head + ahead].state) for ahead in (0, count))
    return Reversal(f"redo {count}", (count > 1 and scores_moved(before, after)) or _summary(match, match.head + count))
