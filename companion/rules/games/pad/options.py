"""The options of a pad's `game` line. The plain pad has them all; a file's pad has most of them."""

import unicodedata
from collections.abc import Collection
from dataclasses import replace
from functools import partial

from ... import text
from ...engine.game import Setting, Setup
from ...engine.settings import number_presets
from ...text import key_of
from ...text.message import Message, Refusal, msg, plain
from ...text.words import Words, unknown
from . import standings
from .readers import checked
from .sheet import MOST_PLAYERS, MOST_ROUNDS, WINS, Answer, Maths, Question, Sheet, Terms
from .state import Book, Side, State
from .working_copy import PadCopy

LONGEST_TITLE = 40
_OFF = ("off", "no", "none", "0", "")
_ON = ("on", "yes")


def _title(value: str) -> str:
    if len(value) > LONGEST_TITLE or any(unicodedata.category(char) in {"Cc", "Cs", "Zl", "Zp"} for char in value):
        reason = msg("Give {wanted} in 1 to {most} printable characters.", wanted=msg("a title"), most=LONGEST_TITLE)
        raise Refusal("limit", reason)
    return text.tidy(value).strip()


def _one_of(known: Collection[str], value: str) -> str:
    if key_of(value) not in known:
        raise unknown("option", msg("one of its choices"), value, known)
    return key_of(value)


def _switch(value: str) -> bool:
    return text.fold(value) in _ON or (text.fold(value) not in _OFF and _one_of(("on", "off"), value) == "on")


def _start(value: str) -> int:
    return text.integer(value) if value.strip() else 0


def _target(value: str) -> int | None:
    return None if text.fold(value) in _OFF and not text.is_integer(value) else text.integer(value)


def _rounds(value: str) -> tuple[bool, int]:
    if text.fold(value) in (*_ON, *_OFF):
        return _switch(value), 0
    return True, text.integer(value, 1, MOST_ROUNDS)


def _teams(value: str) -> int:
    return 0 if text.fold(value) in _OFF else text.integer(value, 1, MOST_PLAYERS)


def answer(question: Question, value: str | None) -> Answer:
    answers = {each.key: each for each in question.answers}
    return question.answers[0] if value is None else answers[_one_of(answers, value)]


_NONE = ("off", msg("none"))
_WINS = (msg("highest score"), msg("lowest score"), msg("all or none"))
PLAIN = {
    "title": Setting(msg("Title"), _title, ()),
    "wins": Setting(msg("Who wins"), partial(_one_of, WINS), tuple(zip(WINS, _WINS, strict=True))),
    "target": Setting(msg("Play to"), _target, (), is_number=True),
    "start": Setting(msg("Start at"), _start, (), is_number=True),
    "rounds": Setting(
        msg("Rounds"), _rounds, (_NONE, ("on", msg("any number")), *number_presets(*range(3, 11), 12, 15, 18))
    ),
    "teams": Setting(msg("Teams"), _teams, (_NONE, *number_presets(2, 3, 4), ("1", msg("one score for all")))),
    "turns": Setting(msg("Turns"), _switch, (("off", msg("not tracked")), ("on", msg("tracked")))),
}


def _first(presets: tuple[tuple[str, Message], ...], default: str) -> tuple[tuple[str, Message], ...]:
    return ((default, dict(presets).get(default, plain(default))), *(each for each in presets if each[0] != default))


def settings(sheet: Sheet) -> dict[str, Setting]:
    """Those that its file uses come first, and each has the file's value as its default."""
    terms, own = sheet.terms, {}
    for question in sheet.questions:
        presets = tuple((each.key, each.label) for each in question.answers)
        own[question.key] = Setting(question.label, partial(answer, question), presets)
    if terms.target is not None:
        way = terms.target - terms.start
        near = (terms.start + part for part in ((way, way // 2, way * 2) if terms.target else (way,)) if part)
        targets = number_presets(*(target for target in near if abs(target) <= text.MAX_NUMBER))
        own["target"] = replace(
            PLAIN["target"], presets=(*targets, *[_NONE] * ("target" not in sheet.maths.rounds_read))
        )
    if terms.last_round and not sheet.round_names and not sheet.maths.last_round:
        own["rounds"] = replace(PLAIN["rounds"], presets=number_presets(terms.last_round, 3, 5, 9, 12, 18))
    rest = {
        "start": replace(PLAIN["start"], presets=number_presets(terms.start)),
        "target": PLAIN["target"],
        "wins": replace(PLAIN["wins"], presets=_first(PLAIN["wins"].presets, terms.wins)),
        "teams": replace(PLAIN["teams"], presets=_first(PLAIN["teams"].presets, str(terms.teams or "off"))),
    }
    if terms.turns and not sheet.by_turns:
        rest["turns"] = replace(PLAIN["turns"], presets=_first(PLAIN["turns"].presets, "on"))
    return {**own, **{key: setting for key, setting in rest.items() if key not in own}}


def _terms(sheet: Sheet, setup: Setup) -> Terms:
    given, terms = dict(setup.options), sheet.terms
    if "rounds" in given:
        by_rounds, last_round = _rounds(given["rounds"])
        terms = replace(terms, by_rounds=by_rounds, last_round=last_round)
    # A clock that is handed from player to player needs turns to follow.
    timed = any(text.fold(given.get(clock, "off")) != "off" for clock in ("chess", "turn_limit"))
    terms = replace(
        terms,
        title=_title(given.get("title", "")),
        wins=_one_of(WINS, given.get("wins", terms.wins)),
        start=_start(given["start"]) if "start" in given else terms.start,
        target=_target(given["target"]) if "target" in given else terms.target,
        teams=_teams(given["teams"]) if "teams" in given else terms.teams,
        turns=_switch(given["turns"]) if "turns" in given else terms.turns or (timed and not terms.by_rounds),
        answers=tuple(each.answers.index(answer(each, given.get(each.key))) for each in sheet.questions),
    )
    if terms.teams > len(setup.names):
        raise Refusal("option", msg("{n} teams need at least {n} players.", n=terms.teams))
    if sheet.scores_rounds and not terms.by_rounds and not sheet.counts_at_once:
        raise Refusal("option", msg("This game is scored round by round."))
    _check_target(sheet, terms)
    return terms


def _check_target(sheet: Sheet, terms: Terms) -> None:
    if terms.target is None and "target" in sheet.maths.rounds_read:
        raise Refusal("option", msg("This game needs a target."))
    if terms.target == terms.start and not terms.together:
        raise Refusal("option", msg("The target cannot be {n}: the score starts there.", n=terms.target))


def change(work: PadCopy, words: Words) -> None:
    """The target, or who wins, in mid-game."""
    if words.keyword(("target", "wins"), msg("an option")) == "wins":
        wins = words.keyword(WINS, msg("one of its choices"))
        work.set_terms(wins=wins)
        label, value = PLAIN["wins"].label, dict(PLAIN["wins"].presets)[wins]
    else:
        target = words.read(msg("a number"), lambda word: (_target(word), str(_target(word)).lower()))
        work.set_terms(target=target)
        _check_target(work.sheet, work.state.terms)
        label, value = PLAIN["target"].label, _NONE[1] if target is None else plain(target)
    work.announce(msg("{option}: {value}", option=label, value=value), "flag")


def empty_book(sheet: Sheet, sides: int) -> Book | None:
    """None for a pad with nothing to work out."""
    if not sheet.fields and not sheet.tray and sheet.maths == Maths():
        return None
    in_round = len(sheet.round_rows)
    game, carried = ((),) * (len(sheet.fields) - in_round), ((),) * len(sheet.maths.carried)
    return Book(game, ((),) * in_round, (0,) * sides, (0,) * sides, carried=carried)


def start(sheet: Sheet, setup: Setup) -> State:
    terms, players = _terms(sheet, setup), len(setup.names)
    sides = (Side(ended=0),) * (terms.teams or players)
    state = State(terms, players, sides, setup.first, setup.first, book=empty_book(sheet, len(sides)))
    state = standings.up_to_date(sheet, state)
    checked(sheet.score, state.total(0))
    if standings.target_reached(sheet, state) or (sheet.maths.win_needs_target and standings.decided(sheet, state)):
        raise Refusal("option", msg("The target cannot be {n}: the score starts there.", n=terms.target or 0))
    if "start" in dict(setup.options) and not state.in_play:
        raise Refusal("option", msg("It starts there, so the game would be over at once."))
    return state
