"""Reads a game as the first release stored it, when each side held its own counters and categories."""

from dataclasses import replace

from .cells import with_cell
from .options import empty_book
from .sheet import Sheet
from .standings import up_to_date
from .state import Round, State


def current(sheet: Sheet, state: State) -> State:
    if state.sides[0].ended is not None:
        return state
    sides, book = state.sides, empty_book(sheet, len(state.sides))
    if book:
        game, in_round = list(book.game), list(book.current)
        for place, side in enumerate(sides):
            counts, values = (*sheet.counters, *sheet.categories), (*side.counters, *side.categories)
            for count, value in zip(counts, values, strict=True):
                kept = in_round if count.per_round else game
                kept[count.place] = with_cell(kept[count.place], place, value)
        for count, value in zip(sheet.shared, state.shared, strict=True):
            game[count.place] = (value,)
        rounds = zip(*(side.rounds for side in sides), strict=True) if sheet.scores_rounds else ()
        book = replace(
            book, game=tuple(game), current=tuple(in_round), past=tuple(Round((), typed).packed() for typed in rounds)
        )
    sides = tuple(replace(side, counters=(), categories=(), ended=sum(side.rounds)) for side in sides)
    return replace(
        up_to_date(sheet, replace(state, sides=sides, shared=(), book=book, result=None)), result=state.result
    )
