"""The menus of a pad."""

from dataclasses import replace

from ...engine.setup import MAX_NAME
from ...text import MAX_NUMBER, at, seat_number
from ...text.amounts import shown
from ...text.message import Seat, msg, plain
from ...view import Choice, Counter, Grid, Note, Prompt, Row
from ...view.forms import Entry, Field, Score, Typed
from ...view.parts import END, end_menu, one_number
from . import dice, ending, explaining, grids, options, round_menus, warnings
from .entering import Form, worth
from .sheet import MOST_PLAYERS, Count, Sheet
from .state import State

_STEPS = 30
TABLE = Choice(msg("Shared counters"), opens="table", icon="people")
RANKS = Choice(msg("Scores by rank"), opens="ranks", icon="trophy")
SEATS = Choice(msg("Join or leave…"), opens="seats", icon="people")
TERMS = Choice(msg("Target and who wins…"), opens="terms", icon="edit")
FINISH = Choice(msg("Finish"), ("end",), icon="flag")


def _seat(word: str) -> int:
    return seat_number(word) or 0


def menu(sheet: Sheet, state: State, path: str) -> Prompt:
    match path.split():
        case ["why", who, number] if sheet.scores_rounds:
            return explaining.of_round(sheet, state, state.side_of(_seat(who)), int(number))
        case ["why", who, *_]:
            return explaining.of_total(sheet, state, state.side_of(_seat(who)))
        case ["checks"]:
            return _checks(sheet, state)
        case [name, *words] if not state.result and name != END.opens:
            return _in_play(sheet, state, name, *words)
    if path == END.opens:
        return _end(sheet, state)
    return Prompt("sheet", msg("Score sheet"), msg("Undo takes the ending back."), grid=grids.final(sheet, state))


def _in_play(sheet: Sheet, state: State, *words: str) -> Prompt:
    match words:
        case ["round" | "typed" as name, *who]:
            seat = _seat(who[0]) if who else None
            if name == "round" and sheet.round_rows and not sheet.types_points:
                return round_menus.fields(sheet, state, state.round, state.turn if sheet.by_turns else seat)
            return round_menus.typed(sheet, state, seat)
        case ["fields", number, *who]:
            return round_menus.fields(sheet, state, int(number), _seat(who[0]) if who else None)
        case ["close"]:
            return round_menus.close(sheet, state)
        case ["column", who]:
            return Prompt(f"column {who}", msg("Score sheet"), grid=grids.whole_sheet(sheet, state, own=_seat(who)))
        case ["rounds", *number]:
            return _sheet(
                sheet,
                state,
                grids.whole_sheet(sheet, state, sheet.round_name(int(number[0]) if number else state.round)),
            )
        case ["categories", *index]:
            rows = sheet.rows[int(index[0]) :] if index else []
            return _sheet(sheet, state, grids.whole_sheet(sheet, state, worth(rows[0]) if rows else None))
        case ["pick", key, who, number]:
            return Form(sheet, state, int(number), _seat(who)).pick(key, _seat(who))
        case ["side", place]:
            return _side(sheet, state, int(place))
        case ["total", who]:
            return _total(sheet, state, state.side_of(_seat(who)))
        case ["table"]:
            return _numbers(Prompt("table", TABLE.label), sheet.shared, grids.shared_cells(sheet, state))
        case ["dice", *key]:
            return dice.menu(sheet, state, "".join(key))
        case ["ranks"]:
            return Prompt("ranks", RANKS.label, grid=grids.by_rank(sheet, state))
        case ["seats"]:
            return _seats(sheet, state)
        case ["newcomer"]:
            return Prompt("newcomer", msg("Who joins?"), typed=Typed("join {}", longest=MAX_NAME))
        case ["terms"]:
            return _terms(sheet, state)
        case ["target"]:
            return _target(sheet, state)
    return _end(sheet, state)


def is_full(sheet: Sheet, state: State) -> bool:
    """Whether every cell that the game's sheet asks for has been filled in."""
    if not sheet.rows or state.terms.by_rounds:
        return False
    return Form(sheet, state).is_full()


def _sheet(sheet: Sheet, state: State, grid: Grid) -> Prompt:
    choices = []
    if sheet.rows and not state.terms.by_rounds:
        choices.append(replace(FINISH, primary=True) if is_full(sheet, state) else END)
    elif state.terms.by_rounds and not sheet.round_rows:
        choices.append(round_menus.CLOSE)
    problem = next((warnings.asking(text) for number, text in warnings.failing(sheet, state) if not number), None)
    return Prompt("sheet", msg("Score sheet"), problem, choices=tuple(choices), grid=grid)


def _is_small(count: Count) -> bool:
    ends = (count.high, count.wins_at or count.high, count.loses_at or count.high)
    return not count.per_opponent and max(min(ends), count.start) - count.low <= _STEPS


def _numbers(prompt: Prompt, counts: list[Count], cells: list[Score]) -> Prompt:
    """Small counts are quicker to step, and large ones to type."""
    if all(map(_is_small, counts)):
        steppers = (Counter(cell.label, plain(cell.value), cell.step(-1), cell.step(1), cell.icon) for cell in cells)
        return replace(prompt, counters=tuple(steppers))
    rows = tuple(Row(cell.label, (cell,)) for cell in cells)
    return replace(prompt, choices=prompt.choices[:4], grid=Grid((msg("Now"),), rows))


def _side(sheet: Sheet, state: State, place: int) -> Prompt:
    may_play = state.in_play if sheet.by_turns else state.seated
    waiting = [seat for seat in state.seats_of(place) if state.terms.turns and seat != state.turn and seat in may_play]
    choices = [
        Choice(msg("{player}’s turn", player=Seat(seat)), (f"turn {at(seat)}",), icon="turn") for seat in waiting
    ]
    if sheet.maths.lines:
        choices.append(Choice(msg("How it adds up"), opens=f"why {at(place)}", icon="pad"))
    standing = msg("{name}: {value}", name=sheet.score.label, value=shown(state.total(place)))
    cells = [cell for count in sheet.counters for cell in grids.counter_cells(state, count, place)]
    return _numbers(Prompt("side", state.name_of(place), standing, place, tuple(choices[:4])), sheet.counters, cells)


def _total(sheet: Sheet, state: State, place: int) -> Prompt:
    score = sheet.score
    field = Field(score.label, "{}", shown(state.total(place)), score.low, score.high, left_out=None, decimals=True)
    entry = Entry(f"set {at(place)} score {{}}", (field,), msg("Set"))
    return Prompt("total", state.name_of(place), msg("Correct the total"), place, entry=entry)


def _checks(sheet: Sheet, state: State) -> Prompt:
    failing = warnings.failing(sheet, state)[-40:]
    if state.result or not failing:
        notes = (Note(sheet.round_name(number) if number else msg("Score sheet"), text) for number, text in failing)
        return Prompt("checks", msg("Warnings"), None if failing else msg("Every check holds"), notes=tuple(notes))
    of_rounds = "fields" if sheet.round_rows and not sheet.types_points else "rounds"
    choices = (
        Choice(sheet.round_name(number), opens=f"{of_rounds} {number}", detail=text)
        if number
        else Choice(msg("Score sheet"), opens="categories", detail=text)
        for number, text in reversed(failing)
    )
    return Prompt("checks", msg("Warnings"), msg("These do not hold. Play can go on."), choices=tuple(choices))


def _seats(sheet: Sheet, state: State) -> Prompt:
    has_room, choices = len(state.seated) < sheet.players[-1], []
    if has_room and state.players < MOST_PLAYERS:
        choices.append(Choice(msg("Someone joins…"), opens="newcomer", icon="plus"))
    for seat in range(state.players):
        if seat in state.left and has_room:
            choices.append(Choice(msg("Bring {player} back", player=Seat(seat)), (f"join {at(seat)}",), icon="redo"))
        elif seat not in state.left and len(state.seated) > 1:
            choices.append(Choice(msg("Let {player} leave", player=Seat(seat)), (f"leave {at(seat)}",), icon="close"))
    return Prompt("seats", SEATS.label, msg("One who leaves keeps their score, and cannot win"), choices=tuple(choices))


def _terms(sheet: Sheet, state: State) -> Prompt:
    terms, wins = state.terms, options.PLAIN["wins"]
    choices = [
        Choice(label, (f"set wins {key}",), detail=wins.label, selected=key == terms.wins)
        for key, label in wins.presets
        if "wins" not in sheet.fields
    ]
    if "target" not in sheet.fields:
        now = msg("none") if terms.target is None else plain(terms.target)
        choices.append(Choice(options.PLAIN["target"].label, opens="target", icon="flag", detail=now))
    return Prompt("terms", TERMS.label, choices=tuple(choices))


def _target(sheet: Sheet, state: State) -> Prompt:
    now = state.terms.start + 100 if state.terms.target is None else state.terms.target
    entry = one_number(options.PLAIN["target"].label, min(now, MAX_NUMBER), "set target", msg("Set"), -MAX_NUMBER)
    can_go = state.terms.target is not None and "target" not in sheet.maths.rounds_read
    choices = (Choice(msg("No target"), ("set target off",)),) * can_go
    return Prompt("target", options.PLAIN["target"].label, choices=choices, entry=entry)


def _end(sheet: Sheet, state: State) -> Prompt:
    if state.terms.together:
        won, lost = Choice(msg("We won"), ("won",), icon="trophy"), Choice(msg("We lost"), ("lost",), icon="skull")
        return replace(end_menu(state.players, won, lost), form=None)
    verdict = ending.verdict(state, tuple(ending.by_the_scores(sheet, state)))
    choices = [Choice(msg("By the scores"), ("end",), icon="trophy", detail=verdict, primary=True)]
    if not state.result:
        choices.append(Choice(msg("Nobody wins"), ("lost",), icon="skull"))
    prompt = end_menu(state.players, *choices)
    assert prompt.form
    present = {place: [seat for seat in state.seats_of(place) if seat not in state.left] for place in state.places}
    sides = tuple(
        replace(option, label=state.name_of(place), words=" ".join(map(at, present[place])))
        for place, option in zip(state.places, prompt.form.options, strict=False)
        if present[place]
    )
    return replace(prompt, form=replace(prompt.form, options=sides, most=len(sides)))
