"""What the pages of the pad editor share. There is no Save: each change goes to the pad's file, and can be undone."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from companion.rules.games.pad.formula.syntax import LONGEST
from companion.rules.games.pad.game import Pad
from companion.rules.games.pad.trial import trial
from companion.rules.text import MAX_NUMBER
from companion.rules.text.message import Message, Refusal, msg
from companion.rules.view import Choice
from companion.rules.view.forms import Entry, Field, Typed
from companion.store import pad_editing
from companion.store.pad_editing import PadFile

from .model import Outcome, Page, Visit

_WORDS = ("if", "then", "else", "and", "or", "not", "min(", "max(", "floor(", "total(", "most(", "score", "players")


def pad_of(visit: Visit, game_id: str) -> Pad:
    """As its file is now. Raises Refusal."""
    pad = visit.table.shelf().find(game_id)
    if not isinstance(pad, Pad) or not pad.definition:
        raise Refusal("pad", msg("{game} has no file to change.", game=pad.title))
    return pad


def change(visit: Visit, game_id: str, deed: Callable[[PadFile], object], back: int = 0) -> Outcome:
    """A pad that came with Tableside is saved among the household's own, where it takes that one's place."""
    file, path = PadFile(pad_of(visit, game_id).definition), pad_editing.own_path(visit.equipment.data, game_id)
    undo = pad_editing.undoer(path)
    deed(file)
    pad_editing.save(path, file.text)
    return Outcome(msg("Saved"), back=back, undo=undo)


def with_preview(visit: Visit, pad: Pad, page: Page) -> Page:
    """The pad at work on sample numbers, which can be changed."""
    with suppress(Refusal):
        if pad.sheet.fields or pad.sheet.maths.lines or pad.sheet.maths.round_lines:
            return replace(page, kind="pad", grid=trial(pad, visit.memory.get("tried", {}), "pads.sample"))
    return replace(page, kind="pad")


def asking_a_number(
    visit: Visit,
    title: Message,
    template: str,
    value: float,
    *others: Choice,
    low: int = -MAX_NUMBER,
    high: int = MAX_NUMBER,
    decimals: bool = False,
) -> Page:
    field = Field(title, "{}", max(low, min(high, value)), low, high, left_out=None, decimals=decimals)
    return Page(visit.path, title, choices=others, entry=Entry(template + " {}", (field,), msg("Enter")))


def asking_a_formula(visit: Visit, pad: Pad, title: Message, template: str, now: object) -> Page:
    names = (*pad.sheet.fields, *pad.sheet.maths.labels, *_WORDS)
    typed = Typed(template + " {}", " ".join(str(now or "").split()), LONGEST, words=names)
    return Page(visit.path, title, msg("Such as {formula}", formula="if coins > 5 then 2 * coins"), typed=typed)
