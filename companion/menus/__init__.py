"""All that is not a game, as prompts that every front end draws.

A page is a function in `pages/`, marked `@page`, that returns a `Page`. Each choice opens a path or runs actions: a
command (a function marked `@command`), `go PATH`, `back`, or a line of the table's. A front end holds a `Navigator`.
"""

from .equipment import Equipment, Touchscreen
from .model import Outcome, Page, Slow, Visit, Who
from .navigator import Navigator, menu
from .paths import BACK, command, go, link, page, path, run
from .phones import Upload

__all__ = [
    "BACK",
    "Equipment",
    "Navigator",
    "Outcome",
    "Page",
    "Slow",
    "Touchscreen",
    "Upload",
    "Visit",
    "Who",
    "command",
    "go",
    "link",
    "menu",
    "page",
    "path",
    "run",
]
