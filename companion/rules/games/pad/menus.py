"""The menus of a pad."""

from dataclasses import replace

from ...text import MAX_NUMBER, at, seat_number
from ...text.message import Message, Seat, msg, plain
from ...view import Choice, Counter, Grid, Prompt, Row
from ...view.forms import Entry, Field, Score
from ...view.parts import END, end_menu
from . import dice, ending, grids, standings
from .sheet import Count, Sheet
from .state import State

_STEPS = 30
ENTER_ROUND = Choice(msg("Enter the round"), opens="round", icon="edit")
CLOSE_ROUND = Choice(msg("End the round…"), opens="close", icon="flag")
TABLE = Choice(msg("Shared counters"), opens="table", icon="people")


def menu(sheet: Sheet, state: State, path: str) -> Prompt:
    if state.result and path != END.opens:
        return Prompt("sheet", msg("Score sheet"), msg("Undo takes the ending back."), grid=grids.final(sheet, state))
    match path.split():
        case ["round"]:
            return _round(sheet, state)
        case ["round", who]:
            return _own_round(sheet, state, state.side_of(seat_number(who) or 0))
        case ["close"]:
            return _close(sheet, state)
        case ["column", who]:
            own = grids.column(sheet, state, state.side_of(seat_number(who) or 0))
            return Prompt(path, msg("Score sheet"), grid=own)
        case ["rounds", *number]:
            name = sheet.round_name(int(number[0]) if number else state.round)
            return Prompt("sheet", msg("Score sheet"), grid=grids.whole_sheet(sheet, state, name))
        case ["categories", *index]:
            name = grids.worth(sheet.categories[int(index[0]) if index else _first_blank(state)])
            return Prompt("sheet", msg("Score sheet"), grid=grids.whole_sheet(sheet, state, name))
        case ["pick", place, key]:
            return _pick(sheet, state, int(place), key)
        case ["side", place]:
            return _side(sheet, state, int(place))
        case ["table"]:
            cells = (grids.cell(*pair, None) for pair in zip(sheet.shared, state.shared, strict=True))
            return _numbers(Prompt("table", TABLE.label), sheet.shared, tuple(cells))
        case ["dice", *key]:
            return dice.menu(sheet, state, "".join(key))
        case _:
            return _end(sheet, state)


def _first_blank(state: State) -> int:
    rows = zip(*(side.categories for side in state.sides), strict=True)
    return next((index for index, row in enumerate(rows) if None in row), 0)


def _is_small(count: Count) -> bool:
    ends = (count.high, count.wins_at or count.high, count.loses_at or count.high)
    return max(min(ends), count.start) - count.low <= _STEPS


def _numbers(prompt: Prompt, counts: tuple[Count, ...], cells: tuple[Score, ...]) -> Prompt:
    """Small counts are quicker to step, and large ones to type."""
    if all(map(_is_small, counts)):
        steppers = (Counter(cell.label, plain(cell.value), cell.step(-1), cell.step(1), cell.icon) for cell in cells)
        return replace(prompt, counters=tuple(steppers))
    return replace(prompt, grid=Grid((msg("Now"),), tuple(Row(cell.label, (cell,)) for cell in cells)))


def _round(sheet: Sheet, state: State) -> Prompt:
    fields = tuple(
        Field(state.name_of(place), f"{at(place)} {{}}", side.points, -MAX_NUMBER, signed=True, left_out=side.points)
        for place, side in enumerate(state.sides)
    )
    begun = any(side.points or side.entered for side in state.sides)
    entry = Entry("round {}", fields, msg("End the round"), least=0 if begun else 1)
    return Prompt("round", sheet.round_name(state.round), msg("The points of this round alone"), entry=entry)


def _own_round(sheet: Sheet, state: State, place: int) -> Prompt:
    field = Field(state.name_of(place), "{}", state.sides[place].points, -MAX_NUMBER, left_out=None)
    entry = Entry(f"enter {at(place)} {{}}", (field,), msg("Enter"))
    name = sheet.round_name(state.round)
    return Prompt(f"round {at(place)}", name, msg("The points of this round alone"), place, entry=entry)


def waiting_for(sheet: Sheet, state: State) -> Message | None:
    """Who is missing, once somebody is in."""
    if not any(side.entered for side in state.sides):
        return None
    names = tuple(map(state.name_of, standings.missing(sheet, state)))
    return msg("Waiting for {players}", players=names) if names else msg("All are in: end the round")


def _close(sheet: Sheet, state: State) -> Prompt:
    gets = tuple(
        msg("{player} gets {n}", player=state.name_of(place), n=state.sides[place].points)
        for place in standings.missing(sheet, state)
    )
    close = Choice(msg("End the round"), ("round",), icon="flag", detail=plain(gets) if gets else None)
    return Prompt("close", sheet.round_name(state.round), waiting_for(sheet, state), choices=(close,))


def _pick(sheet: Sheet, state: State, place: int, key: str) -> Prompt:
    index, count = next((index, count) for index, count in enumerate(sheet.categories) if count.key == key)
    now, action = state.sides[place].categories[index], f"set {at(place)} {key}"
    choices = [Choice(plain(value), (f"{action} {value}",), primary=value == now) for value in count.values]
    if now is not None:
        choices.append(Choice(msg("Leave blank"), (f"{action} none",), icon="erase"))
    return Prompt("pick", count.label, state.name_of(place), choices=tuple(choices))


def _side(sheet: Sheet, state: State, place: int) -> Prompt:
    waiting = [seat for seat in state.seats_of(place) if state.terms.turns and seat != state.turn]
    turns = (Choice(msg("{player}’s turn", player=Seat(seat)), (f"turn {at(seat)}",), icon="turn") for seat in waiting)
    score = grids.main_score(sheet, state, place)
    standing = msg("{name}: {value}", name=score.label, value=score.value)
    prompt = Prompt("side", state.name_of(place), standing, place, tuple(turns)[:4])
    return _numbers(prompt, sheet.counters, grids.counters(sheet, state, place))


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
    sides = tuple(
        replace(option, label=state.name_of(place), words=" ".join(map(at, state.seats_of(place))))
        for place, option in zip(state.places, prompt.form.options, strict=False)
    )
    return replace(prompt, form=replace(prompt.form, options=sides, most=len(sides)))
