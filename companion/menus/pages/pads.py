"""Making, changing, copying and deleting a score pad. Its rows and its formulas have pages of their own."""

from collections.abc import Iterator
from functools import partial

from companion.menus import Outcome, Page, Visit, Who, command, link, page, path, run
from companion.menus.pad_draft import asking_a_number, change, pad_of, with_preview
from companion.rules.games.catalogue import pad_id
from companion.rules.games.pad.file_values import LONGEST_NAME
from companion.rules.games.pad.game import Pad
from companion.rules.games.pad.options import PLAIN
from companion.rules.games.pad.sheet import MOST_PLAYERS, MOST_ROUNDS, WINS
from companion.rules.text.amounts import amount, shown
from companion.rules.text.message import Message, Refusal, msg, plain, plural
from companion.rules.view import Choice
from companion.rules.view.forms import Entry, Field, Typed
from companion.store import pad_editing, pad_files
from companion.store.pad_editing import PadFile, get, put

from .pad_rows import row_links

_TARGETS = (10, 21, 50, 100, 200, 500, 1000)
_ROUNDS = (3, 5, 10)
_SCORED = (msg("once, at the end"), msg("each round"), msg("each turn"))


@page(Who.HOST)
def pads(visit: Visit) -> Page:
    """The household's own come first."""
    shelf = visit.table.shelf()
    choices = [
        link(pad.title, path("pads.edit", pad.id), pad.emblem[0], None if is_shipped else msg("Your own"))
        for pad in shelf.games.values()
        if pad.definition
        for is_shipped in [shelf.files[pad.id].parent == pad_files.SHIPPED]
    ]
    new = link(msg("Make a pad"), "pads.name", primary=True)
    return Page(visit.path, msg("Change a pad"), choices=tuple(choices), action=new)


@page(Who.HOST)
def name(visit: Visit, like: str = "") -> Page:
    """Of a new pad, or of a copy of this one."""
    typed = Typed(path("pads.create", like) + " {}", longest=LONGEST_NAME)
    return Page(visit.path, msg("The game’s name"), typed=typed)


@command(Who.HOST)
def create(visit: Visit, like: str, title: str) -> Outcome:
    title = " ".join(title.split())
    file = pad_editing.new_path(visit.equipment.data, title)
    if pad_id(title) in visit.table.shelf().files:
        raise Refusal("pad", msg("The name “{name}” is taken. Choose another.", name=title))
    pad_editing.save(file, pad_editing.retitled(pad_of(visit, like).definition if like else "format = 1", title))
    return Outcome(back=2 if like else 1, opens=path("pads.edit", pad_files.id_of_file(file)))


def _scored(pad: Pad) -> int:
    return 2 if get(PadFile(pad.definition).top, "each") == "turn" else int(pad.sheet.terms.by_rounds)


def _the_end(pad: Pad) -> Message:
    terms = pad.sheet.terms
    if terms.target is not None:
        return msg("at {n} points", n=terms.target)
    if terms.last_round:
        return plural("after {n} round", "after {n} rounds", terms.last_round)
    return msg("by a formula") if pad.sheet.maths.last_round or pad.sheet.maths.wins_when else msg("when you say")


def _choices(visit: Visit, pad: Pad) -> Iterator[Choice]:
    terms, wins = pad.sheet.terms, PLAIN["wins"]
    following = WINS[(WINS.index(terms.wins) + 1) % len(WINS)]
    yield run(wins.label, path("pads.set_wins", pad.id, following), detail=dict(wins.presets)[terms.wins])
    yield link(msg("The end"), path("pads.end", pad.id), detail=_the_end(pad))
    scored = path("pads.set_scored", pad.id, (_scored(pad) + 1) % len(_SCORED))
    yield run(msg("Scored"), scored, detail=_SCORED[_scored(pad)])
    yield link(msg("Add a row"), path("pad_rows.name", pad.id), "plus")
    yield from row_links(pad)
    yield link(msg("Formulas"), path("pad_formulas", pad.id), detail=msg("bonuses, checks, tie-breaks"))
    yield link(PLAIN["start"].label, path("pads.number", pad.id, "start"), detail=plain(terms.start))
    yield link(msg("Players"), path("pads.players", pad.id), detail=plain(f"{pad.players[0]}–{pad.players[-1]}"))
    teams = path("pads.set_number", pad.id, "teams", {0: 2, 2: 3}.get(terms.teams, 0), 0)
    yield run(PLAIN["teams"].label, teams, detail=plain(terms.teams) if terms.teams else msg("none"))
    yield link(msg("Rename"), path("pads.title", pad.id), "edit")
    yield link(msg("Make a copy"), path("pads.name", pad.id), "pad")
    if (own := pad_editing.own_path(visit.equipment.data, pad.id)).exists():
        stands_in = (pad_files.SHIPPED / own.name).exists()
        yield run(msg("Drop my changes") if stands_in else msg("Delete"), path("pads.delete", pad.id), "erase")


@page(Who.HOST)
def edit(visit: Visit, game_id: str) -> Page:
    pad = pad_of(visit, game_id)
    leaving = ("leave",) if visit.table.snapshot.game else ()
    play = Choice(msg("Play it"), leaving, path("seating", pad.id), primary=True)
    detail = msg("Each change is saved. A game under way keeps its own rules.")
    return with_preview(
        visit, pad, Page(visit.path, pad.title, detail, choices=tuple(_choices(visit, pad)), action=play)
    )


@command(Who.HOST)
def sample(visit: Visit, key: str, value: str) -> None:
    visit.memory.setdefault("tried", {})[key] = shown(amount(value))


@command(Who.HOST)
def set_wins(visit: Visit, game_id: str, wins: str) -> Outcome:
    return change(visit, game_id, lambda file: put(file.top, "wins", wins))


@command(Who.HOST)
def set_scored(visit: Visit, game_id: str, how: str) -> Outcome:
    def deed(file: PadFile) -> None:
        put(file.top, "each", "turn" if how == "2" else None)
        put(file.top, "rounds", None if how == "0" else get(file.top, "rounds") or True)

    return change(visit, game_id, deed)


@page(Who.HOST)
def end(visit: Visit, game_id: str) -> Page:
    terms, setting = pad_of(visit, game_id).sheet.terms, partial(path, "pads.set_end", game_id)
    choices = (
        run(msg("When you say"), setting("", 0), selected=terms.target is None and not terms.last_round),
        *(run(msg("At {n} points", n=n), setting("target", n), selected=n == terms.target) for n in _TARGETS),
        link(msg("At other points…"), path("pads.number", game_id, "target")),
        *(
            run(plural("After {n} round", "After {n} rounds", n), setting("rounds", n), selected=n == terms.last_round)
            for n in _ROUNDS
        ),
        link(msg("After other rounds…"), path("pads.number", game_id, "rounds")),
    )
    return Page(visit.path, msg("The end"), choices=choices)


@command(Who.HOST)
def set_end(visit: Visit, game_id: str, key: str, value: str, back: int = 1) -> Outcome:
    """One end takes the place of another."""
    has_last_round = pad_of(visit, game_id).sheet.terms.last_round

    def deed(file: PadFile) -> None:
        put(file.top, "target", int(value) if key == "target" else None)
        if key == "rounds" or has_last_round:
            put(file.top, "rounds", int(value) if key == "rounds" else True)

    return change(visit, game_id, deed, back)


@page(Who.HOST)
def number(visit: Visit, game_id: str, key: str) -> Page:
    terms, template = pad_of(visit, game_id).sheet.terms, path("pads.enter_number", game_id, key)
    if key == "rounds":
        return asking_a_number(visit, PLAIN[key].label, template, terms.last_round, low=1, high=MOST_ROUNDS)
    return asking_a_number(visit, PLAIN[key].label, template, terms.start if key == "start" else terms.target or 0)


@command(Who.HOST)
def enter_number(visit: Visit, game_id: str, key: str, value: str) -> Outcome:
    whole = str(int(amount(value)))
    return set_number(visit, game_id, key, whole, "1") if key == "start" else set_end(visit, game_id, key, whole, 2)


@command(Who.HOST)
def set_number(visit: Visit, game_id: str, key: str, value: str, back: str) -> Outcome:
    """0 is what the key's absence means."""

    def deed(file: PadFile) -> None:
        put(file.score() if key == "start" else file.top, key, int(value) or None)

    return change(visit, game_id, deed, int(back))


@page(Who.HOST)
def players(visit: Visit, game_id: str) -> Page:
    counts = pad_of(visit, game_id).players
    ends = ((msg("At least"), counts[0]), (msg("At most"), counts[-1]))
    fields = tuple(Field(label, "{}", count, 1, MOST_PLAYERS, left_out=None) for label, count in ends)
    return Page(
        visit.path, msg("Players"), entry=Entry(path("pads.set_players", game_id) + " {}", fields, msg("Enter"))
    )


@command(Who.HOST)
def set_players(visit: Visit, game_id: str, *counts: str) -> Outcome:
    span = "-".join(map(str, sorted({int(amount(count)) for count in counts})))
    return change(visit, game_id, lambda file: put(file.top, "players", span), back=1)


@page(Who.HOST)
def title(visit: Visit, game_id: str) -> Page:
    now = visit.equipment.say(pad_of(visit, game_id).title)
    return Page(
        visit.path, msg("The game’s name"), typed=Typed(path("pads.rename", game_id) + " {}", now, LONGEST_NAME)
    )


@command(Who.HOST)
def rename(visit: Visit, game_id: str, new: str) -> Outcome:
    return change(visit, game_id, lambda file: put(file.top, "title", new), back=1)


@command(Who.HOST)
def delete(visit: Visit, game_id: str) -> Outcome:
    pad, file = pad_of(visit, game_id), pad_editing.own_path(visit.equipment.data, game_id)
    undo = pad_editing.undoer(file)
    pad_editing.restore(file, None)
    return Outcome(msg("Deleted: {game}", game=pad.title), back=1, undo=undo)
