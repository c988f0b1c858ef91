"""The players, and one player's name, colour and badge."""

from collections.abc import Callable
from functools import partial

from companion.menus import Outcome, Page, Visit, Who, command, link, page, path, run
from companion.rules.text.message import Message, Refusal, msg, plain
from companion.rules.view import Choice, Fact
from companion.rules.view.forms import Typed
from companion.store import COLOURS, Player
from companion.store.database import Statement
from companion.store.players import Players
from companion.store.tag_ids import tag_name
from companion.table.snapshot import Notice, Sound

from .names import names_page

_COLOUR_NAMES = {
    name.text: name
    for name in (
        msg("blue"),
        msg("orange"),
        msg("green"),
        msg("pink"),
        msg("yellow"),
        msg("purple"),
        msg("white"),
        msg("red"),
        msg("cyan"),
        msg("brown"),
        msg("lime"),
        msg("grey"),
    )
}


def player_with(visit: Visit, player_id: str) -> Player:
    """Raises Refusal if they have been removed or merged meanwhile."""
    for found in visit.history.players.all():
        if found.id == player_id:
            return found
    raise Refusal("player", msg("That player is no longer on the list."))


def _others(visit: Visit, player_id: str) -> list[Player]:
    return [other for other in visit.history.players.all() if other.id != player_id]


@page(Who.HOST)
def players(visit: Visit) -> Page:
    choices = tuple(
        link(plain(one.name), path("players.player", one.id), "tag" if one.badges else "", colour=one.colour)
        for one in visit.history.players.all()
    )
    detail = None if choices else msg("Whoever plays a game appears here")
    add = link(msg("Add"), "players.newcomer", "plus")
    return names_page(visit, msg("Players"), choices, detail, add)


@page(Who.HOST)
def newcomer(visit: Visit) -> Page:
    return Page(visit.path, msg("New player"), typed=Typed("players.add {}"))


@command(Who.HOST)
def add(visit: Visit, name: str) -> Outcome:
    return Outcome(back=1, opens=path("players.player", visit.change(lambda history: history.players.add(name)).id))


@page(Who.HOST)
def player(visit: Visit, player_id: str) -> Page:
    one, others = player_with(visit, player_id), _others(visit, player_id)
    badges = plain(tuple(map(tag_name, one.badges))) if one.badges else None
    choices = (
        link(msg("Rename"), path("players.new_name", one.id), "edit"),
        link(msg("Give a badge"), path("players.badge", one.id), "tag", badges),
        link(msg("Games"), path("history", "", "", one.id), "log"),
        link(msg("Merge…"), path("players.namesakes", one.id) if others else "", "people"),
        run(msg("Free the badge"), path("players.free_badges", one.id) if badges else "", "skip"),
        run(msg("Remove"), path("players.remove", one.id), "close", msg("Their games stay")),
        *(_swatch(colour, one, others) for colour in COLOURS),
    )
    return Page(visit.path, plain(one.name), choices=choices, kind="player")


def _swatch(colour: str, one: Player, others: list[Player]) -> Choice:
    wearers = tuple(other.name for other in others if other.colour == colour)[:3]
    label, action = _COLOUR_NAMES[colour], path("players.paint", one.id, colour)
    detail = plain(wearers) if wearers else None
    return run(label, action, "", detail, colour=colour, selected=colour == one.colour, key="colour")


@command(Who.HOST)
def paint(visit: Visit, player_id: str, colour: str) -> None:
    visit.change(lambda history: history.players.set_colour(player_with(visit, player_id), colour))


@page(Who.HOST)
def new_name(visit: Visit, player_id: str) -> Page:
    typed = Typed(path("players.rename", player_id) + " {}", player_with(visit, player_id).name)
    return Page(visit.path, msg("New name"), typed=typed)


@command(Who.HOST)
def rename(visit: Visit, player_id: str, name: str) -> Outcome:
    visit.change(lambda history: history.players.rename(player_with(visit, player_id), name))
    return Outcome(back=1)


def _undoable(visit: Visit, job: Callable[[Players], list[Statement]], note: Message, back: int = 0) -> Outcome:
    undoing = visit.change(lambda history: job(history.players))
    return Outcome(note, back, undo=partial(visit.change, lambda history: history.players.undo(undoing)))


@page(Who.HOST)
def namesakes(visit: Visit, player_id: str) -> Page:
    title = msg("{name} is the same person as…", name=player_with(visit, player_id).name)
    choices = (
        run(plain(other.name), path("players.merge", player_id, other.id), colour=other.colour)
        for other in _others(visit, player_id)
    )
    return names_page(visit, title, choices, msg("The one you choose keeps their name, and gets the games of both"))


@command(Who.HOST)
def merge(visit: Visit, player_id: str, heir_id: str) -> Outcome:
    one, heir = player_with(visit, player_id), player_with(visit, heir_id)
    note = msg("{one}’s games are now {other}’s", one=one.name, other=heir.name)
    return _undoable(visit, lambda players: players.merge(one, heir), note, back=2)


@command(Who.HOST)
def remove(visit: Visit, player_id: str) -> Outcome:
    one = player_with(visit, player_id)
    note = msg("{name} is now a guest in the games they played", name=one.name)
    return _undoable(visit, lambda players: players.remove(one), note, back=1)


@command(Who.HOST)
def free_badges(visit: Visit, player_id: str) -> Outcome:
    one = player_with(visit, player_id)
    return _undoable(visit, lambda players: players.take_badges(one), msg("The badge is free again"))


@page()
def badge(visit: Visit, player_id: str) -> Page:
    """Takes the next new tag, before the table asks what it stands for."""
    one, enrolment = player_with(visit, player_id), visit.equipment.inputs.enrolment

    def hear(notice: Notice) -> Outcome | None:
        if uid := enrolment.stranger:
            visit.change(lambda history: history.players.give_badge(one, uid))
            visit.table.play("enrol stop")
            return Outcome(back=1)
        if notice.sound in (Sound.SCAN, Sound.REFUSED):
            said = notice.news[0].message if notice.news else ""
            raise Refusal("tag", msg("That tag is in use already. {said}", said=said))
        return None

    what = Fact(
        msg("Hold a new tag to the reader"), msg("Then scan the badges in seat order to set up a game."), icon="tag"
    )
    return Page(visit.path, plain(one.name), facts=(what,), kind="waiting", hears=hear)
