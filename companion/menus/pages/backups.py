"""Automatic backups on a USB stick, and going back to a backup."""

import secrets
import shutil
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from companion.history.wording import joined
from companion.menus import Outcome, Page, Slow, Upload, Visit, Who, command, link, page, path, run
from companion.rules.text.message import Message, Refusal, msg, plain, plural
from companion.rules.view import Fact
from companion.store import Database, History, StoreError, retention
from companion.store.archive import SAVED_AS, draft_restore
from companion.store.file_names import as_text
from companion.store.folder import BACKUPS, EXPORTS, SET_ASIDE, cause_of
from companion.store.preferences import STICK_BACKUPS, STORE_NAME
from companion.store.schema import FILE_NAME

from .brought import HERE, LOOK_AGAIN, PHONE, STICK, chosen, readable, searched

_KINDS = (".zip", ".sqlite3")
_UPLOAD = Upload(msg("Restore from a file on this phone"), path("backups.check", PHONE) + " {}", _KINDS, 1_000_000_000)


def _data(visit: Visit) -> Path:
    return visit.table.room.database.path.parent


@page(Who.HOST)
def backups(visit: Visit) -> Page:
    is_on = visit.table.snapshot.settings.get(STICK_BACKUPS) == "on"
    newest = next(iter(retention.backups_in(_data(visit) / BACKUPS)), None)
    choices = (
        run(
            msg("Backups on a USB stick: on") if is_on else msg("Backups on a USB stick: off"),
            path("backups.switch", "off" if is_on else "on"),
            "save",
            msg("After each game, if one is left in"),
            selected=is_on,
        ),
        link(msg("Restore from a USB stick"), path("backups.choose", STICK), "undo"),
        link(msg("Restore from this device"), path("backups.choose", HERE), "undo"),
    )
    detail = msg("The newest automatic backup: {date}", date=retention.date_of(newest)) if newest else None
    return Page(visit.path, msg("Backups"), detail, choices=choices, upload=_UPLOAD if visit.courier else None)


@command(Who.HOST)
def switch(visit: Visit, value: str) -> None:
    table = visit.table
    if STORE_NAME not in table.snapshot.settings:
        table.set_preference(STORE_NAME, secrets.token_hex(3))
    table.set_preference(STICK_BACKUPS, value)
    table.room.database.on_result()


def _described(file: Path) -> tuple[Message, Message | None]:
    if retention.is_automatic(file):
        return plain(retention.date_of(file)), msg("Automatic")
    if file.parent.parent.name == SET_ASIDE:
        return plain(file.parent.name), msg("Set aside")
    if file.name.startswith(SAVED_AS):
        return plain(as_text(file.stem).removeprefix(SAVED_AS)), msg("Saved by hand")
    return plain(as_text(file.name)), None


def _listing(here: str, place: str, files: Sequence[Path]) -> Page:
    choices = []
    for number, file in enumerate(files):
        label, detail = _described(file)
        choices.append(run(label, path("backups.check", place, number), "save", detail))
    again, nothing = (None, None) if files else (LOOK_AGAIN, msg("No backup was found."))
    return Page(here, msg("Which backup?"), choices=tuple(choices), action=again, note=nothing)


@page(Who.HOST)
def choose(visit: Visit, place: str) -> Page | Slow:
    data = _data(visit)

    def search() -> list[Path]:
        if place == STICK:
            return visit.equipment.files.on_stick(_KINDS)
        patterns = (f"{EXPORTS}/*.zip", f"{SET_ASIDE}/*/{FILE_NAME}")
        others = (file for pattern in patterns for file in sorted(data.glob(pattern), reverse=True))
        return [*retention.backups_in(data / BACKUPS), *others]

    return searched(visit, msg("Which backup?"), search, partial(_listing, visit.path, place))


@command(Who.HOST)
def check(visit: Visit, place: str, number: str) -> Slow:
    [file], data = chosen(visit, place, [number]), _data(visit)

    def work(_: History) -> Outcome:
        try:
            with readable(visit, place, [file]) as (_top, [whole]):
                draft = draft_restore(whole, data)
        except StoreError as error:
            raise Refusal("restore", _by_its_name(error.reason, file) if place == PHONE else error.reason) from None
        except OSError as error:
            raise Refusal(
                "restore", msg("Cannot restore {path}: {cause}.", path=file.name, cause=cause_of(error))
            ) from None
        with Database(draft) as database:
            history = History(database)
            counts = history.count(), len(history.players.all())
        if not visit.is_open:
            shutil.rmtree(draft)
        return Outcome(opens=path("backups.confirm", draft.name, *counts))

    return Slow(msg("Reading the backup…"), work)


def _by_its_name(reason: Message, file: Path) -> Message:
    """Where an upload is kept for the moment means nothing to its sender."""
    return replace(reason, values=tuple((key, file.name if key == "path" else value) for key, value in reason.values))


def _holding(plays: int, players: int) -> Message:
    return joined([plural("{n} game", "{n} games", plays), plural("{n} player", "{n} players", players)])


@page(Who.HOST)
def confirm(visit: Visit, draft: str, plays: str, players: str) -> Page:
    visit.once("draft", lambda: visit.held.callback(shutil.rmtree, _data(visit) / draft, ignore_errors=True))
    facts = (
        Fact(msg("In the backup"), _holding(int(plays), int(players)), active=True),
        Fact(msg("Here now"), _holding(visit.history.count(), len(visit.history.players.all()))),
    )
    detail = msg("What is here now is set aside, and can be restored again.")
    restoring = run(msg("Restore"), path("backups.restore", draft), "undo", primary=True)
    return Page(visit.path, msg("Go back to this backup?"), detail, facts=facts, action=restoring)


@command(Who.HOST)
def restore(visit: Visit, draft: str) -> Outcome:
    was_on = visit.table.snapshot.settings.get(STICK_BACKUPS) == "on"
    try:
        visit.table.room.restore(_data(visit) / draft, visit.equipment.files.config)
    except OSError as error:
        raise Refusal(
            "restore", msg("Cannot restore {path}: {cause}.", path=str(_data(visit)), cause=cause_of(error))
        ) from None
    if was_on:  # an older backup must not switch it off unnoticed
        switch(visit, "on")
    return Outcome(msg("Restored. Devices and dice follow at the next start."), go="backups")
