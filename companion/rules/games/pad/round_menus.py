"""Entering a round: for the whole table, or each player for themselves; as points, or in the pad's fields."""

from dataclasses import replace

from ...text import MAX_NUMBER, at
from ...text.amounts import shown
from ...text.message import Message, Seat, msg, plain
from ...view import Choice, Prompt
from ...view.forms import Entry, Field
from . import standings
from .cells import book_of
from .entering import Form, is_wanted, round_grid
from .sheet import Sheet
from .state import State

ENTER = Choice(msg("Enter the round"), opens="round", icon="edit")
CLOSE = Choice(msg("End the round…"), opens="close", icon="flag")
_END = Choice(msg("End the round"), ("round",), icon="flag")


def waiting_for(state: State) -> Message | None:
    """Who is missing, once somebody is in."""
    if not any(side.entered for side in state.sides):
        return None
    names = tuple(map(state.name_of, standings.missing(state)))
    return msg("Waiting for {players}", players=names) if names else msg("All are in: end the round")


def _is_begun(state: State) -> bool:
    return any(side.points or side.entered for side in state.sides) or bool(state.book and any(state.book.current))


def typed(sheet: Sheet, state: State, seat: int | None) -> Prompt:
    """A field that is left as it was adds no words, so the table's form never overwrites what a phone entered."""
    name, detail, whose = sheet.round_name(state.round), msg("The points of this round alone"), _whose(seat)
    other = (Choice(msg("Enter it in detail"), opens=f"fields {state.round}{whose}", icon="pad"),) * bool(
        sheet.round_rows
    )

    def field(place: int) -> Field:
        points = shown(state.sides[place].points)
        words = f"{at(place)} {{}}"
        return Field(state.name_of(place), words, points, -MAX_NUMBER, signed=True, left_out=points, decimals=True)

    if seat is None:
        fields = tuple(field(place) for place in state.places if not state.has_left(place))
        entry = Entry("round {}", fields, _END.label, least=0 if _is_begun(state) else 1)
        return Prompt("round", name, detail, choices=other, entry=entry)
    own = replace(field(state.side_of(seat)), words="{}", signed=False, left_out=None)
    entry = Entry(f"enter {at(seat)} {{}}", (own,), msg("Enter"))
    return Prompt(f"round{whose}", name, detail, seat, other, entry=entry)


def _whose(seat: int | None) -> str:
    return "" if seat is None else f" {at(seat)}"


def fields(sheet: Sheet, state: State, number: int, seat: int | None) -> Prompt:
    form, title = Form(sheet, state, number, seat), sheet.round_name(number)
    grid, problem = round_grid(sheet, state, form, number)
    if sheet.by_turns and seat is not None:
        title = msg("{first} · {second}", first=title, second=Seat(seat))
    prompt = Prompt(f"fields {number}{_whose(seat)}", title, problem, grid=grid)
    if not form.is_open:
        is_typed = book_of(state).round(number).fixed
        return replace(prompt, detail=msg("Points that were typed stay as typed") if is_typed else None)
    if sheet.by_turns:
        skip = Choice(msg("End the turn"), ("next",), icon="next", primary=True)
        scores = (
            msg("{name}: {value}", name=state.name_of(side), value=shown(state.total(side))) for side in state.places
        )
        return replace(
            prompt,
            detail=problem or plain(tuple(scores)),
            choices=(skip,),
            grid=replace(grid, then=() if seat is None else skip.actions),
        )
    is_full = not any(is_wanted(cell) for row in grid.rows for cell in row.cells)
    if seat is None:
        typing = Choice(msg("Type the points"), opens="typed", icon="edit")
        return replace(prompt, choices=(replace(_END, primary=is_full) if _is_begun(state) else typing,))
    done = Choice(msg("Mine is done"), (f"enter {at(seat)}",), icon="check", primary=is_full)
    choices = (done, CLOSE) if _is_begun(state) else (done,)
    return replace(prompt, seat=seat, choices=choices, grid=replace(grid, then=done.actions))


def close(sheet: Sheet, state: State) -> Prompt:
    """Ends the round on purpose, and says what those who are not in would get."""
    from_fields = standings.ahead(sheet, state)
    gets = tuple(
        msg("{player} gets {n}", player=state.name_of(place), n=shown(state.sides[place].points + from_fields[place]))
        for place in standings.missing(state)
    )
    choice = replace(_END, detail=plain(gets) if gets else None)
    return Prompt("close", sheet.round_name(state.round), waiting_for(state), choices=(choice,))
