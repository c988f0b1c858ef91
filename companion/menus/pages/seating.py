"""Who plays, and where they sit. It opens with the last players, and the options that this game last had."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from companion.history.roster import Roster
from companion.history.score_lines import named
from companion.inputs import bindings
from companion.menus import Outcome, Page, Visit, Who, command, go, link, page, run
from companion.menus.draft import SEATS, Draft, known_players
from companion.menus.household import title_given, titled_setups
from companion.menus.model import UNREADABLE
from companion.rules.engine.menus import Menus, reading
from companion.rules.engine.setup import MAX_NAME, all_settings, check_name
from companion.rules.text import fold, seat_number
from companion.rules.text.message import Refusal, msg, plain, plural
from companion.rules.view import Choice
from companion.rules.view.forms import Typed
from companion.store import guest_name, is_guest
from companion.table.snapshot import Notice

from .names import names_page
from .options import summary

_OFFERED = 10  # an imported log may bring hundreds, who get a list of their own
_AT_A_GLANCE = 4  # the fewest that a screen shows beside the seats


@dataclass(frozen=True, slots=True)
class Seat:
    """A seated player. The `data` of the seating is these, in order."""

    name: str
    colour: str
    rename: Choice
    move: Choice
    remove: Choice


@page(Who.PLAYER)
def seating(visit: Visit, which: str, *scanned: str) -> Outcome:
    """The way in. `scanned` are the owners of badges that came before the game was chosen.

    `which` is a game's id, or `pad=TITLE` for a plain pad that was given that title and so has options of its own.
    """
    game_id, _, title = which.partition("=")
    game, known = Draft.read(visit, [game_id]).game, known_players(visit)
    setups = titled_setups(visit) if title else known.setups
    earlier = (setup for setup in setups if fold(title_given(setup)) == fold(title))
    names = known.last_table(game.players) or (known.setups[0].names[: game.players[-1]] if known.setups else ())
    options = next((setup.options for setup in earlier if setup.game == game.id), ())
    kept = tuple(each for each in options if each[0] in all_settings(game))
    return _opening(Draft(game, names, kept, is_as_last_time=True), scanned)


@page(Who.PLAYER)
def afresh(visit: Visit, game_id: str, *scanned: str) -> Outcome:
    """The way in where lines are typed. It keeps no option, so that the same line always starts the same game."""
    game = Draft.read(visit, [game_id]).game
    return _opening(Draft(game, known_players(visit).last_table(game.players), is_as_last_time=True), scanned)


def _opening(draft: Draft, scanned: Sequence[str]) -> Outcome:
    try:
        for name in scanned:
            draft = draft.scanning(name)
    except Refusal as refusal:
        return Outcome(refusal.reason, go=draft.at(SEATS), is_bad=True)
    return Outcome(go=draft.at(SEATS))


@page(Who.PLAYER)
def seats(visit: Visit, *words: str) -> Page:
    draft, known = Draft.read(visit, words), known_players(visit)
    game, count = draft.game, len(draft.names)
    start = draft.at("starter.begin") if count in game.players else ""
    choices = [*_players(visit, draft, known), *summary(draft)]
    choices += [
        link(topic.label, draft.at("seating.read", topic.opens), topic.icon, key="reading")
        for topic in reading(game, draft.setup_so_far())
    ]

    def hears(notice: Notice) -> Outcome | None:
        return Outcome(go=draft.scanning(notice.player).at(SEATS)) if notice.player else None

    return Page(
        visit.path,
        game.title,
        msg("{least} to {most} players, clockwise as you sit", least=game.players[0], most=game.players[-1]),
        choices=tuple(choices),
        action=run(msg("Start"), start, detail=plain(draft.names) if count else None, primary=True),
        kind="seating",
        data=_seated(draft, known),
        hears=hears,
    )


def _players(visit: Visit, draft: Draft, known: Roster) -> Iterator[Choice]:
    """A known name keeps its place in the list as it is seated and unseated."""
    count, names = len(draft.names), _known_names(visit, known)
    for name in dict.fromkeys([*names[:_OFFERED], *draft.names]):
        if (seat := draft.seat_of(name)) is None:
            yield _joining(draft, name, known)
        elif name == draft.names[seat]:
            leaving, place = go(draft.without(seat).at(SEATS)), msg("seat {n}", n=seat + 1)
            yield run(plain(name), leaving, "", place, selected=True, colour=known.colour_of(name), key="seated")
    typing = draft.at("seating.name", count) if draft.has_room else ""
    yield link(msg("Add a player"), typing, "plus", primary=count < draft.game.players[0], key="add")
    guest = guest_name(draft.names, visit.equipment.say(msg("Guest")))
    yield run(msg("A guest"), _adding(draft, guest), detail=msg("who keeps no record"), key="guest")
    if draft.has_room and sum(draft.seat_of(name) is None for name in names) > _AT_A_GLANCE:
        yield link(msg("More players…"), draft.at("seating.more"), "more", key="more")
    if count:
        yield link(msg("Move or rename…"), draft.at("seating.arrange"), "edit")
        yield run(msg("Clear the seats"), go(draft.seating(()).at(SEATS)), "close")
    yield link(msg("Just seats…"), draft.at("seating.numbered"), "people", msg("with no names"), key="numbered")


def _known_names(visit: Visit, known: Roster) -> list[str]:
    badges: list[str | None] = []
    with suppress(*UNREADABLE):
        badges = [bindings.player_named(binding.action) for binding in visit.table.preferences.bindings()]
    spellings: dict[str, str] = {}
    for name in (*(player.name for player in known.players), *filter(None, badges)):
        if not is_guest(name) and seat_number(name) is None:
            spellings.setdefault(fold(name), name)
    return list(spellings.values())


def _adding(draft: Draft, name: str) -> str:
    return draft.at("seating.add", name) if draft.has_room else ""


def _joining(draft: Draft, name: str, known: Roster) -> Choice:
    return run(plain(name), _adding(draft, name), colour=known.colour_of(name), key="waiting")


def _seated(draft: Draft, known: Roster) -> tuple[Seat, ...]:
    return tuple(
        Seat(
            name,
            known.colour_of(name),
            link(msg("Rename {name}", name=name), draft.at("seating.name", seat), "edit"),
            run(msg("Move {name}", name=name), go(draft.moving_on(seat).at(SEATS)), "redo"),
            run(msg("Remove {name}", name=name), go(draft.without(seat).at(SEATS)), "close"),
        )
        for seat, name in enumerate(draft.names)
    )


@command(Who.PLAYER)
def add(visit: Visit, name: str, *words: str) -> Outcome:
    draft = Draft.read(visit, words)
    return Outcome(go=draft.naming(len(draft.names), name).at(SEATS))


@page(Who.PLAYER)
def more(visit: Visit, *words: str) -> Page:
    """Everyone who is known, and not yet seated."""
    draft, known = Draft.read(visit, words), known_players(visit)
    choices = (_joining(draft, name, known) for name in _known_names(visit, known) if draft.seat_of(name) is None)
    return names_page(visit, msg("Who is playing?"), choices)


@page(Who.PLAYER)
def arrange(visit: Visit, *words: str) -> Page:
    draft = Draft.read(visit, words)
    choices = tuple(choice for seat in _seated(draft, Roster()) for choice in (seat.move, seat.rename))
    return Page(visit.path, plain(draft.names), msg("A player moves one seat clockwise"), choices=choices)


@page(Who.PLAYER)
def numbered(visit: Visit, *words: str) -> Page:
    """Seats called P1, P2 and so on, which keep no record."""
    draft = Draft.read(visit, words)
    choices = (
        run(
            plural("{n} player", "{n} players", count), go(draft.seating([f"P{n + 1}" for n in range(count)]).at(SEATS))
        )
        for count in draft.game.players
    )
    return Page(visit.path, msg("How many players?"), choices=tuple(choices))


@page(Who.PLAYER)
def name(visit: Visit, seat: str, *words: str) -> Page:
    draft = Draft.read(visit, words)
    now = "".join(draft.names[int(seat) : int(seat) + 1])
    typed = Typed(draft.at("seating.rename", seat) + " {}", now, MAX_NAME)
    if is_guest(now):
        return Page(visit.path, msg("The guest’s name"), typed=replace(typed, value=""))
    return Page(visit.path, msg("Player {n}", n=int(seat) + 1), typed=typed)


@command(Who.PLAYER)
def rename(visit: Visit, seat: str, *words: str) -> Outcome:
    """The last word is the name. A guest who is given one stays a guest."""
    draft, typed = Draft.read(visit, words[:-1]), words[-1]
    if is_guest("".join(draft.names[int(seat) : int(seat) + 1])) and not is_guest(typed):
        typed = visit.equipment.say(msg("{name} (guest)", name=check_name(typed, (), draft.game)))
    return Outcome(go=draft.naming(int(seat), typed).at(SEATS))


@page(Who.PLAYER)
def read(visit: Visit, topic: str, *words: str) -> Page:
    """The rules in short, or the set-up checklist."""
    draft = Draft.read(visit, words)
    prompt = Menus(draft.game, setup := draft.setup_so_far(), None)(topic)
    names = draft.game.names(setup)  # no game is open for a screen to take them from
    notes = tuple(replace(note, text=named(note.text, names)) for note in prompt.notes)
    checks = tuple(named(check, names) for check in prompt.checks)
    return Page(visit.path, prompt.title, prompt.detail, notes=notes, checks=checks)
