"""What a phone may see and do in the menus. The box may do anything."""

import re
from collections.abc import Iterator
from dataclasses import replace

from companion.rules.text.message import Refusal
from companion.rules.view import Choice
from companion.rules.view.forms import Score

from .model import Page, Who
from .paths import BACK, GO, find, name_of

UNDO_NOTE = "undo-note"  # takes back what a page's note tells of
_TABLE_LINES = {
    "leave": Who.PLAYER,
    "open": Who.PLAYER,
    "rematch": Who.PLAYER,
    "prefer": Who.HOST,
    "shutdown": Who.HOST,
}


def may_play(who: Who, line: str) -> bool:
    """Of a line of the table's. A phone plays the game itself by touches, and never through the menus."""
    return who >= _TABLE_LINES.get(name_of(line), Who.BOX)


def _is_found(role: str, line: str, who: Who) -> bool:
    try:
        find(role, line, who)
    except Refusal:
        return False
    return True


def _may_run(who: Who, action: str) -> bool:
    if action.startswith(GO):
        return _is_found("page", action.removeprefix(GO), who)
    if "." in name_of(action):
        return _is_found("command", action, who)
    return action in (BACK, UNDO_NOTE) or may_play(who, action)


def _may_choose(who: Who, choice: Choice) -> bool:
    may_open = not choice.opens or _is_found("page", choice.opens, who)
    return may_open and all(_may_run(who, action) for action in choice.actions)


def as_open_to(who: Who, page: Page) -> Page:
    """Without the choices that lead where `who` may not go."""
    if who is Who.BOX:
        return page
    choices, tabs = (tuple(each for each in listed if _may_choose(who, each)) for listed in (page.choices, page.tabs))
    action = page.action if page.action and _may_choose(who, page.action) else None
    return replace(page, choices=choices, tabs=tabs, action=action)


def _cells(page: Page) -> list[Score]:
    return [cell for row in page.grid.rows for cell in row.cells if isinstance(cell, Score)] if page.grid else []


def _templates(page: Page) -> Iterator[str]:
    yield from (part.template for part in (page.form, page.typed, page.entry, page.upload) if part)
    yield from (step for counter in page.counters for step in (counter.down, counter.up))
    yield from (template for cell in _cells(page) for template in (cell.change, cell.exact, cell.clear))
    if entry := page.entry:
        yield from (*entry.before, *entry.after, *(field.words for field in entry.fields if not entry.template))


def _fits(template: str, action: str) -> bool:
    return bool(template and re.fullmatch(".*".join(map(re.escape, template.split("{}"))), action))


def offers(page: Page | None, choice: Choice) -> bool:
    """Pages and commands trust their words to be those that they wrote, so a phone gets to make up none."""
    if page is None:
        return False
    listed = filter(None, (*page.all_choices, *page.tabs, page.dismiss))
    if choice.actions == (UNDO_NOTE,) and not choice.opens:
        return True
    if any((each.actions, each.opens) == (choice.actions, choice.opens) for each in listed):
        return True
    if choice.opens:
        return not choice.actions and any(cell.opens == choice.opens for cell in _cells(page))
    return all(any(_fits(template, action) for template in _templates(page)) for action in choice.actions)
