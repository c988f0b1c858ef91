"""A pad's dice. A roll is shown and logged; what it means is for the table."""

from dataclasses import replace

from ...engine.settings import number_presets
from ...text import fold, is_integer, key_of, quote
from ...text.amounts import Number
from ...text.message import Message, Refusal, Seat, msg, plain
from ...text.words import Words, unknown
from ...view import Choice, Prompt
from ...view.forms import Entry, Field, Form, Option
from .scenes import tray_scene
from .sheet import Die, Sheet
from .state import State
from .working_copy import PadCopy

MOST_SIDES = 20
MOST_IN_A_TRAY = 40
TRAY = "tray"


def numbered(sides: int) -> tuple[tuple[str, Message], ...]:
    return number_presets(*range(1, sides + 1))


USUAL = tuple(Die(f"d{sides}", plain(f"d{sides}"), numbered(sides)) for sides in (6, 4, 8, 10, 12, 20, 100))
_ANY = Die("action", msg("Die"), numbered(100))  # a real die that is none of the pad's own


def _die(sheet: Sheet, name: str) -> Die | None:
    if key_of(name) == _ANY.key and all(die.key != _ANY.key for die in sheet.dice):
        return sheet.dice[0] if len(sheet.dice) == 1 else _ANY
    return next((die for die in sheet.dice if die.key == key_of(name)), None)


def _face(die: Die, word: str) -> tuple[str, Message] | None:
    """A number stands for a place among the faces, unless the die has numbers of its own."""
    word = fold(word)
    named = next((face for face in die.faces if face[0] == word), None)
    if named or not is_integer(word) or any(is_integer(own) for own, _ in die.faces):
        return named
    return die.faces[int(word) - 1] if 1 <= int(word) <= len(die.faces) else None


def roll(work: PadCopy, words: Words) -> None:
    sheet, state = work.sheet, work.state
    if sheet.tray and words.accept(TRAY):
        _roll_tray(work, words)
        return
    die = _die(sheet, name := words.label(msg("a die")))
    if die is None:
        raise unknown("die", msg("a die"), name, [die.key for die in sheet.dice or (_ANY,)])
    face = _face(die, word := words.label(msg("a face")))
    if face is None and die.faces == numbered(len(die.faces)):
        raise Refusal("die", msg("This die shows 1 to {most}, not “{word}”.", most=len(die.faces), word=word))
    if face is None:
        raise unknown("die", msg("a face of this die"), word, dict(die.faces))
    if state.terms.turns:
        said = msg("{player} rolls {face} ({die})", player=Seat(state.turn), face=face[1], die=die.label)
    else:
        said = msg("{name}: {value}", name=die.label, value=face[1])
    rolls = {**dict(state.rolls), die.key: face[0]}
    work.update(rolls=tuple(rolls.items()))
    work.say(said, "die", face[1])


def _roll_tray(work: PadCopy, words: Words) -> None:
    dice = tuple(sorted(words.number(1, 6) for _ in range(max(1, min(len(words), MOST_IN_A_TRAY)))))
    work.write(tray=dice)
    suggestions(work.sheet, work.state)
    faces = plain(" ".join(map(str, dice)))
    work.say(msg("{name}: {value}", name=msg("Dice"), value=faces), "die", faces)
    if len(dice) != work.sheet.tray:
        work.say(msg("Leave all {n} dice in the tray, the kept ones too.", n=work.sheet.tray), "die")


def suggestions(sheet: Sheet, state: State) -> dict[str, Number]:
    """What the dice in the tray would put in each field."""
    if not state.book or not sheet.tray or len(state.book.tray) != sheet.tray:
        return {}
    scene = tray_scene(state.book.tray)
    return {key: scene.value(node)[0] for key, node in sheet.maths.from_tray.items()}


def live_roll(sheet: Sheet, role: str, face: str) -> tuple[str, ...]:
    if role == TRAY and sheet.tray:
        return (f"roll {TRAY} {face}",)
    die = _die(sheet, role)
    shown = die and _face(die, face)
    return (f"roll {die.key} {quote(shown[0])}",) if die and shown else ()


def menu(sheet: Sheet, state: State, key: str) -> Prompt:
    die = _die(sheet, key) or sheet.dice[0]
    tabs = tuple(Choice(each.label, opens=f"dice {each.key}", primary=each is die) for each in sheet.dice)
    form = Form(f"roll {die.key} {{}}", tuple(Option(label, quote(word)) for word, label in die.faces), die=True)
    last = dict(die.faces).get(dict(state.rolls).get(die.key, ""))
    detail = last and msg("Last roll: {face}", face=last)
    prompt = Prompt("dice", die.label, detail, form=form, tabs=tabs if len(tabs) > 1 else ())
    if len(die.faces) <= MOST_SIDES:
        return prompt
    face = Field(die.label, "{}", 1, 1, len(die.faces), left_out=None)
    return replace(prompt, form=None, entry=Entry(f"roll {die.key} {{}}", (face,), msg("Enter")))
