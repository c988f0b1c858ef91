"""One game of the history: its result, its score over time, its log and its link to BG Stats."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from companion.history.exports import bg_stats_link
from companion.history.places import placed
from companion.history.roster import seat_colours
from companion.history.score_lines import ScoreLines, named, stored_score_lines
from companion.history.wording import facts_text, joined, result_text, seat_note, setup_text, title_text
from companion.menus import Outcome, Page, Slow, Visit, Who, command, link, page, path, run
from companion.rules.text.message import Refusal, msg, plain
from companion.rules.view import Fact, Note
from companion.store import History, Journal, LoggedPlay, StoreError
from companion.store.nights import stamp
from companion.store.results import play_of
from companion.table.log import read_log

from .log import fact_of

_STEPS_IN_WORDS = 8


@dataclass(frozen=True, slots=True)
class Shown:
    """A play, with what else a screen needs to draw it."""

    play: LoggedPlay
    colours: tuple[str, ...]  # in seat order
    scores: ScoreLines | None


def stored_play(history: History, uuid: str) -> LoggedPlay:
    """Raises Refusal."""
    if found := history.get(uuid):
        return found
    raise Refusal("play", msg("This game is not in the history."))


@page(Who.HOST)
def play(visit: Visit, uuid: str) -> Page | Slow:
    history = visit.history
    found = stored_play(history, uuid)
    build = partial(_play, visit.path, found)
    return Slow(title_text(found.title), build) if found.source == "table" else build(history)


def _is_in_journal(history: History, play: LoggedPlay) -> bool:
    """A game that was imported from another box brings no log."""
    try:
        return Journal(history.database).setup_of(play.uuid) is not None
    except StoreError:  # it is there but damaged, as its log will say
        return True


def _play(here: str, play: LoggedPlay, history: History) -> Page:
    is_logged = play.source == "table" and _is_in_journal(history, play)
    scores = stored_score_lines(history, play) if is_logged else None
    facts = [
        Fact(
            joined([str(place or ""), seat.name], ". "),
            plain(seat.shown_score or "–"),
            seat_note(play, seat),
            seat.winner,
        )
        for seat, place in sorted(placed(play), key=lambda pair: pair[1] or 0)
    ]
    choices = [
        link(msg("Correct"), path("entry.correct", play.uuid), "edit", key="foot"),
        run(msg("Delete"), path("play.delete", play.uuid), "close", key="foot"),
        link(msg("Log"), path("play.log", play.uuid) if is_logged else "", "log", key="foot"),
        link(plain("BG Stats"), path("play.code", play.uuid), "phone", key="foot"),
    ]
    notes = ((msg("Played with"), setup_text(play)), (msg("Comments"), plain(play.comments) if play.comments else None))
    return Page(
        here,
        title_text(play.title),
        facts_text(play),
        choices=(*choices, *([link(msg("Chart"), path("play.chart", play.uuid), "chart")] if scores else [])),
        facts=(Fact(msg("Result"), result_text(play)), *facts),
        notes=tuple(Note(title, text) for title, text in notes if text),
        kind="play",
        data=Shown(play, seat_colours(history, play), scores),
    )


@command(Who.HOST)
def delete(visit: Visit, uuid: str) -> Outcome:
    title = title_text(stored_play(visit.history, uuid).title)
    visit.change(lambda history: history.delete(uuid))
    undo = partial(visit.change, lambda history: history.undelete(uuid))
    return Outcome(msg("Deleted {game}", game=title), back=1, undo=undo)


@page(Who.HOST)
def chart(visit: Visit, uuid: str) -> Slow:
    """In words, each line is a few of its values."""
    title = msg("How it went")

    def build(history: History) -> Page:
        found = history.get(uuid)
        if not (scores := found and stored_score_lines(history, found)):
            return Page(visit.path, title, msg("There is no score to draw"))
        facts = []
        for _, label, points in scores.lines:
            picked = sorted({round((len(points) - 1) * step / _STEPS_IN_WORDS) for step in range(_STEPS_IN_WORDS + 1)})
            facts.append(Fact(label, plain(tuple(points[index][1] for index in picked))))
        return Page(visit.path, title, facts=tuple(facts), kind="chart", data=scores)

    return Slow(title, build)


@page(Who.HOST)
def log(visit: Visit, uuid: str) -> Slow:
    def build(history: History) -> Page:
        with history.database.frozen():
            match = Journal(history.database).open(uuid).match
            lines = read_log(match)
        facts = tuple(fact_of(line, named(line.news.message, match.names)) for line in lines)
        return Page(visit.path, msg("Log"), title_text(stored_play(history, uuid).title), facts=facts, kind="play_log")

    return Slow(msg("Log"), build)


@page(Who.HOST)
def code(visit: Visit, uuid: str) -> Page:
    """Where the disk has failed, this may be the only way to keep the open game's result."""
    table, game = visit.table, visit.table.snapshot.game
    if game and game.uuid == uuid and table.match.result and not table.journal.history.get(uuid):
        ended = visit.memory.setdefault("ended", stamp(datetime.now()))
        found = replace(play_of(uuid, table.match, table.match.result), date=ended)
    else:
        found = stored_play(table.journal.history, uuid)
    how = Note(msg("Open this link on a phone that has the app"), plain(bg_stats_link(found)))
    drawing = Note(msg("Or draw its code"), plain(f"companion history show {uuid[:8]} --qr code.png"))
    summary = joined([title_text(found.title), result_text(found)])
    return Page(visit.path, msg("Add to BG Stats"), summary, notes=(how, drawing), kind="code", data=found)
