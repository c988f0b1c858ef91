"""Home: start a game, pick one up again, or go straight to a finale."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from companion.menus import Outcome, Page, Visit, Who, command, link, page, path, run
from companion.menus.household import Offer, offer_of, played, titled_setups
from companion.menus.model import UNREADABLE
from companion.rules.engine.game import Setup
from companion.rules.games.catalogue import LISTINGS, game_of
from companion.rules.text import at, fold
from companion.rules.text.message import Message, Refusal, msg, plain
from companion.rules.view import Choice, Note
from companion.store import GameSummary, History, pad_files
from companion.table.snapshot import Notice

_RECENT = 40
_FAVOURITES = 4
Emblems = Mapping[str, tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Shelves:
    """The `data` of Home."""

    emblems: Emblems  # the icons of each choice that leads to a new game, by its key
    shortcuts: tuple[Page, ...] = ()  # what the choices with the key "shortcut" open


@page(Who.PLAYER)
def home(visit: Visit) -> Page:
    stored: list[GameSummary] = []
    leaders = problem = thrown_away = None
    try:
        stored, leaders = visit.table.journal.games(limit=_RECENT), _leaders(visit.history)
        thrown_away = visit.table.journal.just_discarded()
    except UNREADABLE as error:  # the settings and a new game must stay in reach
        problem = msg("Something went wrong: {error}", error=str(error))
    shortcuts = tuple(_shortcuts(stored))
    games, emblems = _games(visit, stored)
    choices = [*_continuing(visit, stored), *games]
    if thrown_away:
        choices.append(
            run(
                msg("Undo"),
                path("false_start.bring_back", thrown_away),
                "undo",
                msg("The game was thrown away"),
                key="back",
            )
        )
    choices += [link(each.title, each.id, key="shortcut") for each in shortcuts]
    if stored:
        choices.append(link(msg("Earlier games"), "home.earlier", "log", key="earlier"))
    if len(visit.table.room.tables) > 1:
        from .tables import way_to_tables  # a start with one table need not load it

        choices += way_to_tables(visit)
    choices.append(link(msg("Game night"), "night", "trophy", leaders, key="night"))
    choices.append(link(msg("Settings"), "settings", "screen", key="settings"))

    def hears(notice: Notice) -> Outcome | None:
        return Outcome(opens=path("home.gather", notice.player)) if notice.player else None

    shown = Page(visit.path, plain("Tableside"), choices=tuple(choices), hears=hears, note=problem, note_is_bad=True)
    return replace(shown, kind="home", data=Shelves(emblems, shortcuts))


@page(Who.PLAYER)
def gather(visit: Visit, *scanned: str) -> Page:
    """Badges are being scanned before a game has been chosen."""

    def hears(notice: Notice) -> Outcome | None:
        is_new = notice.player and fold(notice.player) not in map(fold, scanned)
        return Outcome(go=path("home.gather", *scanned, notice.player)) if is_new else None

    detail = msg("Scan the others clockwise, then choose the game")
    choices, emblems = _games(visit, visit.table.journal.games(limit=_RECENT), scanned)
    return Page(
        visit.path, plain(scanned), detail, choices=tuple(choices), kind="games", data=Shelves(emblems), hears=hears
    )


def _games(visit: Visit, stored: Sequence[GameSummary], scanned: Sequence[str] = ()) -> tuple[list[Choice], Emblems]:
    """Those that this household plays come first."""
    offers = {offer.key: offer for offer in islice(played(visit, (each.setup for each in stored)), _FAVOURITES)}
    offers |= {game_id: offer_of(visit, game_id) for game_id in LISTINGS}
    choices = [offer.choice(visit, scanned, has_blurb=True) for offer in offers.values()]
    more = link(msg("More pads"), path("home.pads", *scanned), "pad", msg("Ready-made ones, and your own"), key="pads")
    return [*choices, more], {**{key: offer.emblem for key, offer in offers.items()}, more.key: ("pad", "die")}


def _initial(visit: Visit, choice: Choice) -> str:
    letters = (char for char in unicodedata.normalize("NFD", visit.equipment.say(choice.label)) if char.isalnum())
    return next(letters, "#").upper()


@page(Who.PLAYER)
def pads(visit: Visit, *scanned: str) -> Page:
    """Every pad, by name. A letter leaves those that begin with it."""
    shelf, letter = visit.table.shelf(), visit.memory.get("letter", "")
    offers = [Offer(game.id, game.title, game.blurb, game.emblem) for game in shelf.games.values() if game.definition]
    offers += visit.once("titled", lambda: list(played(visit, titled_setups(visit))))
    games = [offer.choice(visit, scanned, has_blurb=False) for offer in offers]
    games.sort(key=lambda choice: (_initial(visit, choice), fold(visit.equipment.say(choice.label))))
    letters = tuple(
        run(plain(each), path("home.narrow", "" if each == letter else each), primary=each == letter)
        for each in dict.fromkeys(_initial(visit, choice) for choice in games)
    )
    choices = [
        link(plain(pad), path("home.mistake", pad), "warning", msg("Its file has a mistake")) for pad in shelf.problems
    ]
    choices += [link(msg("Change a pad"), "pads", "edit"), *games]
    if letter:
        choices = [choice for choice in games if _initial(visit, choice) == letter]
    detail = msg("Your own go in {folder}", folder=str(pad_files.folder(visit.equipment.data)))
    shown = Page(visit.path, msg("More pads"), detail if visit.who is Who.BOX else None, choices=tuple(choices))
    return replace(shown, tabs=letters, action=link(msg("Make a pad"), "pads.name"), kind="library")


@command(Who.PLAYER)
def narrow(visit: Visit, letter: str) -> None:
    visit.memory["letter"] = letter


@page(Who.PLAYER)
def mistake(visit: Visit, pad: str) -> Page | Outcome:
    problem = visit.table.shelf().problems.get(pad)
    return Page(visit.path, plain(pad), notes=(Note(plain(pad), problem),)) if problem else Outcome(back=1)


def _resuming(stored: GameSummary) -> Choice:
    """Greyed out, with the reason, if this version does not have the game's rules."""
    try:
        title = game_of(stored.setup).title_of(stored.setup)
    except Refusal:
        return Choice(plain(stored.setup.game), icon="warning", detail=msg("Its rules are missing"))
    detail = msg("{date} · {players}", date=f"{stored.started:%Y-%m-%d}", players=stored.setup.names)
    return run(title, path("open", stored.uuid), "flag" if stored.result else "play", detail)


def _put_aside(visit: Visit, stored: Sequence[GameSummary]) -> list[GameSummary]:
    open_games = {table.game_id for table in visit.table.room.tables}
    return [each for each in stored if each.uuid not in open_games]


def _continuing(visit: Visit, stored: Sequence[GameSummary]) -> Iterator[Choice]:
    for each in _put_aside(visit, stored):
        if not each.result and (choice := _resuming(each)).actions:
            yield replace(choice, label=msg("Continue {game}", game=choice.label), primary=True, key="continue")
            return


@page(Who.PLAYER)
def earlier(visit: Visit) -> Page:
    if "choices" not in visit.memory:  # there may be thousands
        stored = sorted(_put_aside(visit, visit.table.journal.games()), key=lambda each: each.result is not None)
        visit.memory["choices"] = tuple(map(_resuming, stored))
    return Page(visit.path, msg("Earlier games"), msg("A flag marks a finished game"), choices=visit.memory["choices"])


def _last_setup(stored: Sequence[GameSummary], game_id: str) -> Setup | None:
    return next((each.setup for each in stored if each.setup.game == game_id), None)


def _shortcuts(stored: Sequence[GameSummary]) -> Iterator[Page]:
    for game in LISTINGS.values():
        if game.shortcut and (last := _last_setup(stored, game.id)):
            choices = (run(plain(name), path("home.skip_ahead", game.id, seat)) for seat, name in enumerate(last.names))
            yield Page(path("home.shortcut", game.id), game.shortcut.label, game.title, choices=tuple(choices))


@page(Who.PLAYER)
def shortcut(visit: Visit, game_id: str) -> Page | Outcome:
    """Starts a game part of the way through, with its last players."""
    offered = _shortcuts(visit.table.journal.games(limit=_RECENT))
    return next((each for each in offered if each.id == visit.path), Outcome(back=1))


@command(Who.PLAYER)
def skip_ahead(visit: Visit, game_id: str, seat: str) -> None:
    last, way = _last_setup(visit.table.journal.games(limit=_RECENT), game_id), LISTINGS[game_id].shortcut
    if last and way:
        visit.table.start(replace(last, first=int(seat)), way.template.format(at(int(seat))))


def _leaders(history: History) -> Message | None:
    if not (night := history.nights.latest()) or not night.is_on:
        return None
    # A start with no night on need not load the standings.
    from companion.history.tonight import tonight
    from companion.history.wording import champions_text

    found = tonight(history, night)
    return champions_text(found) if found else None
