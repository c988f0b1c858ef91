"""Files to take away: a backup, the history as CSV or JSON, and a night's recap."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from companion.history.exports import export_file
from companion.history.tonight import Tonight, night_numbered
from companion.menus import Outcome, Page, Slow, Visit, Who, command, link, page, path, run
from companion.menus.phones import Courier
from companion.rules.text.message import Message, Refusal, msg, plain
from companion.rules.view import Choice, Fact
from companion.store import History, StoreError
from companion.store.archive import SAVED_AS
from companion.store.folder import cause_of, written_whole

from .brought import HERE, PHONE, STICK

PLACES = {
    STICK: (msg("To a USB stick"), "save"),
    HERE: (msg("On this device"), "screen"),
    PHONE: (msg("Download"), "phone"),
}


def _ways(visit: Visit, what: Message, name: str, *words: object) -> list[Choice]:
    places = (PHONE, STICK) if visit.courier else (STICK, HERE)
    return [
        run(
            msg("{label}: {value}", label=what, value=PLACES[place][0]),
            path(name, place, *words),
            PLACES[place][1],
            primary=place == places[0],
            key=place,
        )
        for place in places
    ]


def send_to_phone(courier: Courier, name: str, write: Callable[[Path], object]) -> Outcome:
    """`write` is given a file that does not exist yet."""
    try:
        write(file := courier.new_folder() / name)
    except OSError as error:
        raise Refusal("export", msg("Cannot write {path}: {cause}", path=name, cause=cause_of(error))) from None
    except StoreError as error:
        raise Refusal("export", error.reason) from None
    courier.send(file)
    return Outcome(msg("{name} is on its way to this phone.", name=name))


def _saving(visit: Visit, place: str, name: str, write: Callable[[History, Path], object]) -> Slow:
    def work(history: History) -> Outcome:
        if place == PHONE and visit.courier:
            return send_to_phone(visit.courier, name, partial(write, history))
        saved = visit.equipment.files.save(name, partial(write, history), on_stick=place == STICK)
        if place == STICK:
            return Outcome(msg("Saved as {name}. The stick can be pulled out.", name=saved.name))
        return Outcome(msg("Saved as {path}", path=str(saved)))

    return Slow(msg("Saving… Leave the stick in.") if place == STICK else msg("Saving…"), work)


@page(Who.HOST)
def saving(visit: Visit) -> Page:
    """Each fact is a file, and has two choices."""
    backup, csv, json = facts = (
        Fact(msg("Backup"), msg("Everything, in one file")),
        Fact(plain("CSV"), msg("The history, for a spreadsheet")),
        Fact(plain("JSON"), msg("The history, for a program")),
    )
    choices = (
        *_ways(visit, backup.label, "saving.back_up"),
        *_ways(visit, csv.label, "saving.export", "csv"),
        *_ways(visit, json.label, "saving.export", "json"),
    )
    detail, more = msg("Backups are also made by themselves, after each game."), link(msg("Backups"), "backups")
    return Page(visit.path, msg("Back up and export"), detail, choices=choices, facts=facts, action=more, kind="saving")


@command(Who.HOST)
def back_up(visit: Visit, place: str) -> Slow:
    return _saving(visit, place, f"{SAVED_AS}{date.today()}.zip", lambda _, file: visit.equipment.files.back_up(file))


@command(Who.HOST)
def export(visit: Visit, place: str, kind: str) -> Slow:
    def write(history: History, file: Path) -> None:
        with written_whole(file) as draft:
            draft.write_bytes(export_file(history.plays(), kind))

    return _saving(visit, place, f"tableside-plays-{date.today()}.{kind}", write)


def _night(history: History, number: str) -> Tonight:
    if night := night_numbered(history, int(number)):
        return night
    raise Refusal("night", msg("No game night is on."))


@page(Who.HOST)
def recap(visit: Visit, number: str) -> Slow:
    def build(history: History) -> Page:
        night = _night(history, number)
        choices = tuple(_ways(visit, msg("Recap"), "saving.save_recap", number, night.night.date))
        return Page(visit.path, msg("Recap"), msg("One page, to share"), choices=choices, kind="recap", data=night)

    return Slow(msg("Recap"), build)


@command(Who.HOST)
def save_recap(visit: Visit, place: str, number: str, day: str) -> Slow:
    def write(history: History, file: Path) -> None:
        visit.equipment.files.draw_recap(_night(history, number), file)

    return _saving(visit, place, f"game-night-{day}.png", write)
