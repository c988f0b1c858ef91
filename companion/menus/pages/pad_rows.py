"""The rows of a pad that is being made: what is entered, and what each is worth."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from companion.menus import Outcome, Page, Visit, Who, command, link, page, path, run
from companion.menus.pad_draft import asking_a_formula, asking_a_number, change, pad_of, with_preview
from companion.rules.games.pad.file_values import LONGEST_NAME
from companion.rules.games.pad.game import Pad
from companion.rules.games.pad.sheet import CATEGORY, CHOICE, COUNTER, FIELD, NUMBER, PLAYER, YES_NO, Count
from companion.rules.text import MAX_NUMBER, key_of
from companion.rules.text.amounts import amount, shown
from companion.rules.text.message import Message, Refusal, msg, plain
from companion.rules.view import Choice
from companion.rules.view.forms import Typed
from companion.store.pad_editing import PadFile, get, put

_KINDS = {NUMBER: msg("a number"), YES_NO: msg("yes or no"), PLAYER: msg("a player"), CHOICE: msg("a choice")}
_NUMBERS = {"points": msg("Points for each"), "min": msg("At least"), "max": msg("At most")}


def _counts(pad: Pad, row: dict[str, Any]) -> list[Count]:
    """One row of a file may define several."""
    names = get(row, "name")
    return [pad.sheet.fields[key_of(str(name))] for name in (names if isinstance(names, list) else [names])]


def _worth(pad: Pad, row: dict[str, Any]) -> Message:
    [count, *_], points = _counts(pad, row), get(row, "points")
    if count.points:
        return plain(f"× {shown(count.points)}")
    if isinstance(points, dict):
        return msg("by a table")
    return plain(" ".join(points.split())) if isinstance(points, str) else msg("no points")


def row_links(pad: Pad) -> Iterator[Choice]:
    file = PadFile(pad.definition)
    for group in (COUNTER, CATEGORY, FIELD):
        for place, row in enumerate(file.rows(group)):
            label = plain(tuple(count.label for count in _counts(pad, row)))
            yield link(label, path("pad_rows.row", pad.id, group, place), detail=_worth(pad, row), key="row")


def _row(visit: Visit, game_id: str, group: str, place: str) -> tuple[Pad, dict[str, Any], Count]:
    pad = pad_of(visit, game_id)
    if not (rows := PadFile(pad.definition).rows(group)[int(place) :]):
        raise Refusal("pad", msg("That is no longer on offer."))
    return pad, rows[0], _counts(pad, rows[0])[0]


@page(Who.HOST)
def name(visit: Visit, game_id: str, *where: str) -> Page:
    """Of a new row, or of the one that is there."""
    now = visit.equipment.say(_row(visit, game_id, *where)[2].label) if where else ""
    template = path("pad_rows.rename" if where else "pad_rows.add", game_id, *where) + " {}"
    return Page(visit.path, msg("The row’s name"), typed=Typed(template, now, LONGEST_NAME))


@command(Who.HOST)
def add(visit: Visit, game_id: str, new: str) -> Outcome:
    return change(visit, game_id, lambda file: file.add_row(FIELD, {"name": new, "points": 1}), back=1)


@command(Who.HOST)
def rename(visit: Visit, game_id: str, group: str, place: str, new: str) -> Outcome:
    """A field that formulas or examples may name keeps that name, and is shown under the new one."""
    pad, row, _ = _row(visit, game_id, group, place)
    if group != FIELD or not (get(row, "label") or get(PadFile(pad.definition).top, "examples")):
        with suppress(*[Refusal] * (group == FIELD)):
            return change(visit, game_id, lambda file: put(file.row(group, int(place)), "name", new), back=1)
    return change(visit, game_id, lambda file: put(file.row(group, int(place)), "label", new), back=1)


def _choices(pad: Pad, row: dict[str, Any], count: Count, *where: str) -> Iterator[Choice]:
    def asking(key: str, detail: Message) -> Choice:
        return link(_NUMBERS[key], path("pad_rows.number", *where, key), detail=detail)

    yield asking("points", plain(shown(count.points)) if count.points else msg("none"))
    by_formula = None if count.points or not get(row, "points") else _worth(pad, row)
    yield link(msg("Points by a formula"), path("pad_rows.formula", *where), detail=by_formula)
    if count.group == FIELD and count.kind != CHOICE:
        following = {NUMBER: YES_NO, YES_NO: PLAYER, PLAYER: NUMBER}[count.kind]
        yield run(msg("It holds"), path("pad_rows.set_kind", *where, following), detail=_KINDS[count.kind])
    if count.kind == NUMBER:
        for key, limit in (("min", count.low), ("max", count.high)):
            yield asking(key, plain(limit) if abs(limit) < MAX_NUMBER else msg("none"))
    if pad.sheet.terms.by_rounds and count.group != COUNTER:
        when = msg("each round") if count.per_round else msg("once, at the end")
        yield run(msg("Entered"), path("pad_rows.toggle_once", *where), detail=when)
    yield link(msg("Rename"), "" if len(_counts(pad, row)) > 1 else path("pad_rows.name", *where), "edit")
    yield run(msg("Move up"), path("pad_rows.move_up", *where) if int(where[-1]) else "", "up")
    yield run(msg("Remove"), path("pad_rows.remove", *where), "erase")


@page(Who.HOST)
def row(visit: Visit, *where: str) -> Page:
    pad, found, count = _row(visit, *where)
    title = plain(tuple(each.label for each in _counts(pad, found)))
    return with_preview(
        visit, pad, Page(visit.path, title, pad.title, choices=tuple(_choices(pad, found, count, *where)))
    )


def _set(visit: Visit, where: tuple[str, ...], back: int, **keys: object) -> Outcome:
    game_id, group, place = where
    _row(visit, *where)

    def deed(file: PadFile) -> None:
        for key, value in keys.items():
            put(file.row(group, int(place)), key, value)

    return change(visit, game_id, deed, back)


@page(Who.HOST)
def number(visit: Visit, *words: str) -> Page:
    *where, key = words
    count, template = _row(visit, *where)[2], path("pad_rows.set_number", *words)
    if key == "points":
        return asking_a_number(visit, _NUMBERS[key], template, shown(count.points), low=-1000, high=1000, decimals=True)
    now, no_limit = count.low if key == "min" else count.high, -MAX_NUMBER if key == "min" else MAX_NUMBER
    unlimited = run(msg("No limit"), f"{template} {no_limit}")
    return asking_a_number(visit, _NUMBERS[key], template, 0 if now == no_limit else now, unlimited)


@command(Who.HOST)
def set_number(visit: Visit, *words: str) -> Outcome:
    key, value = words[3], shown(amount(words[4]))
    return _set(visit, words[:3], 1, **{key: None if value == MAX_NUMBER else value})


@page(Who.HOST)
def formula(visit: Visit, *where: str) -> Page:
    pad, found, count = _row(visit, *where)
    now = points if isinstance(points := get(found, "points"), str) else count.key
    return asking_a_formula(visit, pad, count.label, path("pad_rows.set_formula", *where), now)


@command(Who.HOST)
def set_formula(visit: Visit, *words: str) -> Outcome:
    return _set(visit, words[:3], 1, points=words[3] or 0)


@command(Who.HOST)
def set_kind(visit: Visit, *words: str) -> Outcome:
    of_numbers = dict.fromkeys(("min", "max", "values", "step", "quick", "of"))
    return _set(visit, words[:3], 0, kind=None if words[3] == NUMBER else words[3], **of_numbers)


@command(Who.HOST)
def toggle_once(visit: Visit, *where: str) -> Outcome:
    return _set(visit, where, 0, once=_row(visit, *where)[2].per_round or None)


@command(Who.HOST)
def move_up(visit: Visit, game_id: str, group: str, place: str) -> Outcome:
    _row(visit, game_id, group, place)
    return change(visit, game_id, lambda file: file.move_up(group, int(place)), back=1)


@command(Who.HOST)
def remove(visit: Visit, game_id: str, group: str, place: str) -> Outcome:
    _row(visit, game_id, group, place)
    return change(visit, game_id, lambda file: file.remove_row(group, int(place)), back=1)
