"""Turns the text of a pad's file into its Sheet."""

import re
from dataclasses import replace

from ...engine import clocks
from ...text import fold
from ...text.message import Message, msg
from ...view import Note
from . import dice, options
from .document import Document
from .file_values import LONGEST_NAME, Value
from .reading_fields import ICONS, KEYS, Fields, read_score
from .reading_formulas import read_maths
from .sheet import MOST_PLAYERS, MOST_ROUNDS, SCORE, WINS, Answer, Count, Die, Example, Question, Sheet, Terms

FORMAT = 1
EXAMPLE_KEYS = ("name", "options", "play", "scores", "winners", "warnings")
_MOST_ACTIONS = 300  # in one example
_PLAYERS = re.compile(r"([0-9]{1,3}) ?(?:-|to) ?([0-9]{1,3})")
_ACTION = re.compile(r'(?:"[^"\n]*"|#.*|[^;\n])+')


def _top(definition: str, translated: list[str] | None) -> dict[str, Value]:
    document = Document(definition)
    root = Value(document, (), document.data)
    # Before the keys are checked, since a newer format may have others.
    if (version := Value(document, ("format",), document.data.get("format"))).number(FORMAT, 1) != FORMAT:
        raise version.mistake(msg("This pad was written for a newer Tableside."))
    if root.table(KEYS)["translate"].switch():
        root = replace(root, translated=[] if translated is None else translated)
    return root.table(KEYS)


def read(definition: str, translated: list[str] | None = None) -> Sheet:
    """`translated` is given the texts that a translator has to see."""
    top = _top(definition, translated)
    top["format"].number(FORMAT, FORMAT, FORMAT)
    names = {"score", "round", "turns"}
    score = read_score(top["score"], names)
    round_names = _round_names(top["rounds"])
    players = _players(top["players"])
    terms = _terms(top, score, len(round_names), players)
    fields = Fields(top, names, terms)
    die_names, option_names = set[str](), {"first", *options.PLAIN, *clocks.SETTINGS}
    sheet = Sheet(
        top["title"].shown(),
        top["blurb"].shown(80) if top["blurb"] else msg("Score pad"),
        top["icon"].one_of(ICONS, "pad"),
        range(max(players.start, terms.teams), players.stop),
        terms,
        score,
        fields.counts,
        fields.bonuses,
        round_names=round_names,
        dice=tuple(_die(value, die_names) for value in top["dice"].items(6)),
        questions=tuple(_question(value, option_names) for value in top["choices"].items(6)),
        checklist=_checklist(top["checklist"]),
        notes=tuple(map(_note, top["notes"].items(40))),
        plays_on=top["plays_on"].switch(),
        types_points=top["ask_for"].one_of(("fields", "points"), "fields") == "points",
        tray=top["tray"].number(0, 1, dice.MOST_IN_A_TRAY),
    )
    maths = read_maths(top, sheet, fields.tables, names)
    if (terms.by_rounds or maths.lines) and (score.low, score.high) != (SCORE.low, SCORE.high):
        raise top["score"].mistake(msg("A score that is a sum of rounds, categories or counters takes no min or max."))
    for value in top["examples"].items(20):
        _example(value, with_lines=False)
    sheet = replace(sheet, maths=maths)
    return replace(sheet, by_turns=_is_each_turn(top) and sheet.scores_rounds)


def _is_each_turn(top: dict[str, Value]) -> bool:
    return top["each"].one_of(("round", "turn"), "round") == "turn"


def examples(definition: str) -> list[Example]:
    """Apart from `read`, since finding their lines takes longer than reading the pad."""
    return [_example(value, with_lines=True) for value in _top(definition, None)["examples"].items(20)]


def _example(value: Value, *, with_lines: bool) -> Example:
    table = value.table(EXAMPLE_KEYS, KEYS)
    play = table["play"]

    def line(of: Value, offset: int = 0) -> int:
        return of.document.line_within(of.path, offset) if with_lines else 0

    text = play.formula() if play else ""
    actions = [each for each in _ACTION.finditer(text) if each[0].strip()]
    first, last = line(play), line(play, len(text))
    if len(actions) > _MOST_ACTIONS:
        raise play.mistake(msg("There can be {most} of these at most.", most=_MOST_ACTIONS))
    return Example(
        table["name"].words(80) if table["name"] else "",
        line(table["scores"]),
        tuple((name.words(), score.amount()) for name, score in table["scores"].required().pairs(MOST_PLAYERS)),
        table["options"].words(200) if table["options"] else "",
        tuple((min(last, first + text.count("\n", 0, each.start())), each[0].strip()) for each in actions),
        tuple(name.words() for name in table["winners"].items(MOST_PLAYERS)) if table["winners"] else None,
        table["warnings"].number(0, 0),
    )


def _players(value: Value) -> range:
    if isinstance(value.raw, str) and (span := _PLAYERS.fullmatch(fold(value.raw))):
        value = replace(value, raw=list(span.groups()))
    counts = [part.number(low=1, high=MOST_PLAYERS) for part in value.items(MOST_PLAYERS)] or [1, MOST_PLAYERS]
    players = range(counts[0], counts[-1] + 1)
    if not players or (len(counts) > 2 and counts != list(players)):
        raise value.mistake(msg('Give the fewest and the most, as in players = "2-4".'))
    return players


def _round_names(value: Value) -> tuple[Message, ...]:
    return tuple(name.shown() for name in value.items(MOST_ROUNDS)) if isinstance(value.raw, list) else ()


def _terms(top: dict[str, Value], score: Count, named_rounds: int, players: range) -> Terms:
    rounds = top["rounds"]
    is_counted = not (rounds.is_switch or rounds.is_formula or isinstance(rounds.raw, list))
    last_round = rounds.number(0, 1, MOST_ROUNDS) if is_counted else named_rounds
    terms = Terms(
        wins=top["wins"].one_of(WINS, "highest"),
        start=score.start,
        target=top["target"].mark(),
        by_rounds=bool(last_round) or bool(top["each"]) or (rounds.switch() if rounds.is_switch else rounds.is_formula),
        last_round=last_round,
        teams=top["teams"].number(0, 1, players[-1]),
        turns=top["turns"].switch() or _is_each_turn(top),
    )
    if terms.target == terms.start:
        raise top["target"].mistake(msg("The target cannot be {n}: the score starts there.", n=terms.start))
    if terms.target is not None and not terms.together and not score.low <= terms.target <= score.high:
        raise top["target"].mistake(msg("The score’s min or max keeps it from getting there."))
    return terms


def _die(value: Value, names: set[str]) -> Die:
    table = value.table(("name", "sides", "faces"), KEYS)
    key, label = table["name"].key(names), table["name"].shown()
    if not table["faces"]:
        return Die(key, label, dice.numbered(table["sides"].number(6, 2, dice.MOST_SIDES)))
    faces = tuple((_face_word(face), face.shown()) for face in table["faces"].items(dice.MOST_SIDES))
    if len(faces) < 2 or table["sides"].number(len(faces)) != len(faces):
        raise table["faces"].mistake(msg('List every face, repeats too, as in faces = ["Hit", "Hit", "Miss"].'))
    return Die(key, label, faces)


def _face_word(face: Value) -> str:
    word = fold(face.words())
    if len(word) > LONGEST_NAME or not word.isprintable():
        raise face.mistake(msg("“{name}” cannot be typed in an action. Use letters or digits.", name=face.words()))
    return word


def _question(value: Value, names: set[str]) -> Question:
    table, taken, answers = value.table(("name", "answers"), KEYS), set[str](), list[Answer]()
    for answer in (part.table(("name", "checklist"), KEYS) for part in table["answers"].items(12)):
        name = answer["name"]
        answers.append(Answer(name.key(taken), name.shown(), len(answers), _checklist(answer["checklist"])))
    if len(answers) < 2:
        raise table["answers"].mistake(msg("A choice needs two answers or more."))
    return Question(table["name"].key(names), table["name"].shown(), tuple(answers))


def _checklist(value: Value) -> tuple[Message, ...]:
    return tuple(item.shown(300) for item in value.items(40))


def _note(value: Value) -> Note:
    table = value.table(("title", "text", "ruling"), KEYS)
    return Note(table["title"].shown(60), table["text"].shown(1500), table["ruling"].switch())
