"""The settings, with the language and the tags behind them."""

from collections.abc import Iterator

from companion.menus import Outcome, Page, Visit, Who, command, link, page, path, run
from companion.rules.text.message import msg, plain
from companion.rules.view import Choice

from .sound import loudness

# Each wish, in words, with the one that a touch changes it to.
_HINTS = {"first": (msg("In a first game"), "off"), "off": (msg("Never"), "on"), "on": (msg("In every game"), "first")}


@page(Who.HOST)
def settings(visit: Visit) -> Page:
    return Page(visit.path, msg("Settings"), choices=tuple(_choices(visit)))


def _choices(visit: Visit) -> Iterator[Choice]:
    snapshot, screen, languages = visit.table.snapshot, visit.touchscreen, visit.equipment.languages
    if screen:
        if snapshot.settings.get("layout", "flat") == "flat":
            yield run(msg("Lying flat"), "prefer layout standing", "screen", msg("Panels face their players"))
        else:
            yield run(msg("Standing"), "prefer layout flat", "screen", msg("Everything faces one way"))
        yield run(msg("Turn the screen"), "settings.turn", "redo")
    yield link(msg("Sound"), "sound", "sound", loudness(snapshot))
    if snapshot.is_calm:
        yield run(msg("Calm"), "prefer calm off", "moon", msg("Nothing moves"), selected=True)
    else:
        yield run(msg("Calm"), "prefer calm on", "moon", msg("Off: pictures move"))
    wish = snapshot.settings.get("hints", "")
    shown, following = _HINTS.get(wish, _HINTS["first"])
    yield run(msg("Hints"), f"prefer hints {following}", "bulb", shown)
    spoken = languages.get(snapshot.settings.get("language", ""), languages["en"])
    yield link(msg("Language"), "settings.language", "globe", plain(spoken))
    yield link(msg("Tags"), "settings.tags", "tag")
    yield link(msg("Dice"), "dice", "die")
    yield link(msg("Phones"), "phones", "phone")
    if snapshot.problems:
        yield link(msg("Devices"), "devices", "warning", msg("{n} not working", n=len(snapshot.problems)))
    else:
        yield link(msg("Devices"), "devices", "check", msg("{n} connected", n=len(snapshot.devices)))
    if screen and screen.quit:
        yield run(msg("Quit"), "settings.quit_app", "close", msg("Nothing is lost"))
    if visit.equipment.has_login:
        yield link(msg("Login"), "settings.login", "screen", msg("For whoever set up the Pi"))
    if visit.table.room.power_off and screen:
        yield run(msg("Shut down"), "shutdown", "power", msg("Nothing is lost"))
    elif visit.table.room.power_off:  # a dial that slips by one click must not switch the table off
        yield link(msg("Shut down"), "settings.shut_down", "power", msg("Nothing is lost"))


@page(Who.HOST)
def shut_down(visit: Visit) -> Page:
    now = run(msg("Shut down now"), "shutdown", "power", msg("Games are kept"))
    return Page(visit.path, msg("Shut down"), choices=(now,))


@page()
def login(visit: Visit) -> Page:
    """It is a page of its own, since a child who touches it would leave the table with a bare console."""
    detail = msg("It takes a keyboard. Without one, Tableside is back in 2 minutes.")
    if cause := visit.table.snapshot.unsaved:
        warning = msg("The last actions will be lost: {cause}", cause=cause)
    else:
        warning = msg("Games are kept")
    return Page(
        visit.path, msg("Login"), detail, choices=(run(msg("Go to the login"), "settings.leave", "screen", warning),)
    )


@command()
def leave(visit: Visit) -> None:
    visit.equipment.leave_for_login()


@command()
def turn(visit: Visit) -> None:
    if visit.touchscreen:
        visit.table.set_preference("rotation", str((visit.touchscreen.rotation() + 90) % 360))


@command()
def quit_app(visit: Visit) -> None:
    if visit.touchscreen and visit.touchscreen.quit:
        visit.touchscreen.quit()


@page(Who.HOST)
def language(visit: Visit) -> Page:
    """Also the first page of a first start, so each language goes by its own name."""
    chosen = visit.table.snapshot.settings.get("language")
    choices = tuple(
        run(plain(name), path("settings.speak", code), selected=code == chosen)
        for code, name in visit.equipment.languages.items()
    )
    return Page(visit.path, msg("Language"), choices=choices, kind="language")


@command(Who.HOST)
def speak(visit: Visit, code: str) -> Outcome:
    visit.table.set_preference("language", code)
    return Outcome(back=1)


@page()
def tags(visit: Visit) -> Page:
    choices = (
        run(msg("Enrol the cards"), "enrol cards", "card", msg("One reusable card for each kind of token")),
        run(msg("Enrol real tokens"), "enrol tokens", "stone", msg("A tag on every token in the box")),
    )
    return Page(visit.path, msg("Tags"), msg("To print the cards: companion tags sheet cards.pdf"), choices=choices)
