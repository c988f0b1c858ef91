"""How pages and commands are spelt, and found. A path is a name and its words, which carry any draft."""

import re
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeVar

from companion.rules.text import quote
from companion.rules.text.message import Message, Refusal, msg
from companion.rules.view import Choice

from .model import Outcome, Page, Slow, Who

PageFunction = TypeVar("PageFunction", bound=Callable[..., Page | Slow | Outcome])
CommandFunction = TypeVar("CommandFunction", bound=Callable[..., Slow | Outcome | None])

BACK = "back"
GO = "go "
_NAME = re.compile(r"([a-z][a-z_]*)(?:\.([a-z][a-z_]*))?")
_WORD = re.compile(r'"((?:[^"]|"")*)"|(\S+)')
_BLANK, _NOT_A_BLANK = "{}", "{\0}"  # a form fills in each blank of its template, but not one in a player's name
_marked: dict[tuple[str, object], Who] = {}


def page(who: Who = Who.BOX) -> Callable[[PageFunction], PageFunction]:
    """Marks `function(visit, *words)` as a page that `who` may open.

    It runs on the table's thread each time the page is shown. It may return an Outcome to lead elsewhere, and a
    Refusal closes it.
    """
    return _marker("page", who)


def command(who: Who = Who.BOX) -> Callable[[CommandFunction], CommandFunction]:
    """Marks `function(visit, *words)` as a command. It runs on the table's thread, and a Refusal is shown in place."""
    return _marker("command", who)


def _marker(role: str, who: Who) -> Callable[[Any], Any]:
    def mark(function: Any) -> Any:
        _marked[role, function] = who
        return function

    return mark


def path(name: str, *words: object) -> str:
    """A page's path or a command's line. For a form's template, add " {}" to it."""
    return " ".join([name, *(quote(str(word)).replace(_BLANK, _NOT_A_BLANK) for word in words)])


def go(target: str) -> str:
    """The action that changes the words of a page that is open: see `Outcome.go`."""
    return GO + target


def link(label: Message, target: str, icon: str = "", detail: Message | None = None, **more: Any) -> Choice:
    """A choice that opens a page."""
    return Choice(label, (), target, icon, detail, **more)


def run(label: Message, action: str, icon: str = "", detail: Message | None = None, **more: Any) -> Choice:
    """A choice of one action. With an empty one it is greyed out."""
    return Choice(label, (action,) if action else (), "", icon, detail, **more)


def name_of(line: str) -> str:
    return line.partition(" ")[0]


def words_of(line: str) -> list[str]:
    """Those after the name. Unlike a typed line, a path has no limit of length."""
    found = _WORD.findall(line.replace(_NOT_A_BLANK, _BLANK).partition(" ")[2])
    return [bare or quoted.replace('""', '"') for quoted, bare in found]


def closed() -> Refusal:
    return Refusal("closed", msg("That is closed to this phone."))


def find(role: str, line: str, who: Who) -> Callable[..., Any]:
    """The "page" or "command" that a line names. Raises Refusal if there is none, or it is closed to `who`."""
    function = None
    if (name := _NAME.fullmatch(name_of(line))) and find_spec(module := f"{__package__}.pages.{name[1]}"):
        function = getattr(import_module(module), name[2] or name[1], None)
    if not callable(function) or (role, function) not in _marked:
        raise Refusal("menu", msg("The menus have no “{name}”.", name=name_of(line)))
    if who < _marked[role, function]:
        raise closed()
    found: Callable[..., Any] = function
    return found
