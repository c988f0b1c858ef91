"""The sheets on which a pad's fields are filled in: the game's, a round's or a turn's."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ...engine.scoring import signed
from ...text import at, quote
from ...text.amounts import Number, shown
from ...text.message import Message, Refusal, Seat, digits, msg, plain
from ...view import Choice, Grid, Option, Prompt, Row
from ...view.forms import Score
from ...view.parts import yes_or_no
from . import dice, reckoning, warnings
from .cells import book_of, entry, reads_as, slot
from .formula.tree import Owner
from .readers import BLANK
from .scenes import Moment
from .sheet import CHOICE, NUMBER, PLAYER, YES_NO, Count, Sheet
from .state import Deal, State

_NOT_ASKED = plain("·")


def worth(count: Count) -> Message:
    if count.points in (0, 1) or count.kind != NUMBER:
        return count.label
    return msg("{name} (× {n})", name=count.label, n=shown(count.points))


def options_of(count: Count, seats: Sequence[int]) -> tuple[Option, ...]:
    """What one touch can put in it."""
    if count.kind == PLAYER:
        return tuple(Option(plain(Seat(seat)), at(seat)) for seat in seats)
    if count.kind == YES_NO:
        return Option(yes_or_no(False), "no"), Option(yes_or_no(True), "yes")
    if count.kind == CHOICE:
        return tuple(Option(choice.label, quote(choice.key)) for choice in count.choices)
    quick = () if count.quick is None else range(count.low, count.quick + 1)
    return tuple(Option(plain(value), str(value)) for value in count.values or quick)


def is_wanted(cell: Score | Message) -> bool:
    """Whether a sheet that moves on by itself stops here."""
    return isinstance(cell, Score) and cell.blank and not cell.optional


def first_wanted(rows: Sequence[Row], start: int = 0) -> tuple[int, int] | None:
    """From this row on, the first cell to ask for; or with none, the first that can be changed."""
    cells = [
        ((down, across), cell)
        for down in (*range(start, len(rows)), *range(start))
        for across, cell in enumerate(rows[down].cells)
        if isinstance(cell, Score) and (cell.exact or cell.pick)
    ]
    return next((place for place, cell in cells if is_wanted(cell)), cells[0][0] if cells else None)


def total_cell(state: State, seat: int, number: int = 0) -> Score:
    """A tap shows how it was reached."""
    return Score(msg("Total"), shown(state.total(state.side_of(seat))), opens=f"why {at(seat)} {number or ''}".strip())


class Form:
    """The fields of round `number`, or with 0 those that are filled in once. `own` narrows it to one seat's side."""

    def __init__(self, sheet: Sheet, state: State, number: int = 0, own: int | None = None) -> None:
        self._sheet, self._state, self._number = sheet, state, number
        self.counts = sheet.round_rows if number else sheet.rows
        self.is_open = number == state.round and (own in (None, state.turn) or not sheet.by_turns)
        self._deals = list(book_of(state).round(number).deals) if number else []
        if self.is_open:
            self._deals.append(reckoning.open_deal(sheet, state))
        played = [[deal.turn] if deal.turn is not None else deal.seats for deal in self._deals]
        self.playing = sorted({seat for seats in played for seat in seats}) if number else list(range(state.players))
        self._is_by_seat = not state.terms.teams or any(count.owner is Owner.PLAYER for count in self.counts)
        seats = self.playing if self._is_by_seat else sorted(set(map(state.side_of, self.playing)))
        if own is not None:
            together = [own] if sheet.by_turns and number else state.seats_of(state.side_of(own))
            seats = [seat for seat in seats if seat in together]
        self.seats = seats
        self._offers = dice.suggestions(sheet, state) if self.is_open or not number else {}
        self._moments: dict[int, Moment] = {}

    @property
    def columns(self) -> tuple[Message, ...]:
        return tuple(plain(Seat(seat)) if self._is_by_seat else self._state.name_of(seat) for seat in self.seats)

    def _deal(self, seat: int) -> Deal | None:
        return next((deal for deal in reversed(self._deals) if deal.turn in (None, seat)), None)

    def _is_asked(self, count: Count, seat: int) -> bool:
        if (when := self._sheet.maths.asked.get(count.key)) is None:
            return True
        deal = self._deal(seat)
        if id(deal) not in self._moments:
            seats = deal.seats if deal else self._state.seated
            self._moments[id(deal)] = Moment(self._sheet, self._state, seats, deal=deal, number=self._number)
        with suppress(Refusal):
            return self._moments[id(deal)].holds(when, seat)
        return True

    def _setting(self, count: Count, seat: int) -> str:
        """It names its round, so it means the same however late it arrives. A turn's is refused once that has gone."""
        is_this_turn = self._sheet.by_turns and self.is_open and seat == self._state.turn
        where = f"round {self._number}" if self._number and not is_this_turn else ""
        return " ".join(filter(None, ("set", at(seat) * (count.owner is not Owner.TABLE), where, count.key)))

    def value(self, count: Count, seat: int) -> Number | None:
        return entry(self._state, count, slot(self._state, count.owner, seat), self._deal(seat))

    def cell(self, count: Count, seat: int) -> Score | Message:
        value, setting = self.value(count, seat), self._setting(count, seat)
        if value is None and not self._is_asked(count, seat):
            return _NOT_ASKED
        is_typed = count.kind == NUMBER and not count.values
        cell = Score(
            count.label,
            shown(value or 0),
            f"add{setting.removeprefix('set')} {{}}" if is_typed else "",
            f"{setting} {{}}" if is_typed else "",
            count.low,
            count.high,
            blank=value is None,
            opens="" if is_typed else f"pick {count.key} {at(seat)} {self._number}",
            clear="" if value is None else f"{setting} {'none' if count.kind == NUMBER else BLANK}",
            shown=None if value is None or count.kind == NUMBER else reads_as(count, value),
            decimals=count.step % 1 != 0,
            pick=f"{setting} {{}}",
            optional=count.optional or (bool(self._number) and not self.is_open) or seat in self._state.left,
        )
        if value is None and count.kind == YES_NO and count.optional:
            return replace(cell, offer=f"{setting} yes")
        if value is None and (offer := self._offers.get(count.key)) is not None:
            is_possible = count.low <= offer <= count.high and offer % count.step == 0
            if is_possible and offer in (count.values or (offer,)):
                return replace(cell, shown=plain(shown(offer)), offer=f"{setting} {digits(shown(offer))}")
        return cell

    def is_full(self) -> bool:
        wanted = (count for count in self.counts if not count.optional)
        cells = ((count, seat) for count in wanted for seat in self.seats if seat not in self._state.left)
        return not any(self.value(*cell) is None and self._is_asked(*cell) for cell in cells)

    def row(self, count: Count) -> Row | None:
        """None if it is not asked of anyone."""
        is_the_tables = count.owner is Owner.TABLE and not (self._sheet.by_turns and self._number)
        seats = [seat for seat in self.playing if seat not in self._state.left or self._number][:1]
        cells = tuple(self.cell(count, seat) for seat in (seats if is_the_tables else self.seats))
        if not seats or not any(isinstance(cell, Score) for cell in cells):
            return None
        return Row(worth(count), cells, options=options_of(count, self._named_in(seats[0])))

    def _named_in(self, seat: int) -> Sequence[int]:
        return deal.seats if (deal := self._deal(seat)) else self._state.seated

    def rows(self) -> list[Row]:
        return [row for count in self.counts if (row := self.row(count))]

    def pick(self, key: str, seat: int) -> Prompt:
        """For a screen that has no room for a row's options beside the sheet."""
        count = self._sheet.fields[key]
        setting, now = self._setting(count, seat), self.value(count, seat)
        choices = [
            Choice(option.label, (f"{setting} {option.words}",), primary=option.label == reads_as(count, now))
            for option in options_of(count, self._named_in(seat))
        ]
        if isinstance(cell := self.cell(count, seat), Score) and cell.clear:
            choices.append(Choice(msg("Leave blank"), (cell.clear,), icon="erase"))
        whose = {Owner.PLAYER: plain(Seat(seat)), Owner.TEAM: self._state.name_of(self._state.side_of(seat))}.get(
            count.owner
        )
        return Prompt("pick", count.label, whose, choices=tuple(choices))


def round_grid(sheet: Sheet, state: State, form: Form, number: int) -> tuple[Grid, Message | None]:
    """With each total, and beside it what this round would add; and the first check that it would fail."""
    rows, totals, problem = form.rows(), [total_cell(state, seat, number) for seat in form.seats], None
    if form.is_open and not sheet.counts_at_once:
        with suppress(Refusal):
            totals, problem = _looking_ahead(sheet, state, form, rows, totals)
    grid = Grid(form.columns, (*rows, Row(msg("Total"), tuple(totals), strong=True)), cursor=first_wanted(rows))
    return replace(grid, focus=grid.cursor[0] if grid.cursor else 0), problem


def _looking_ahead(
    sheet: Sheet, state: State, form: Form, rows: Sequence[Row], totals: list[Score]
) -> tuple[list[Score], Message | None]:
    if not (ahead := reckoning.preview(sheet, state)) or not any(reckoning.open_deal(sheet, state).cells):
        return totals, None
    moment, points = ahead
    for column, seat in enumerate(form.seats):
        if not any(is_wanted(row.cells[min(column, len(row.cells) - 1)]) for row in rows):
            change = signed(shown(points[state.side_of(seat)]))
            totals[column] = replace(
                totals[column], shown=plain(f"{digits(totals[column].value)} ({change})".replace("-", "−"))
            )
    if len(form.seats) < len(state.in_play) or any(is_wanted(cell) for row in rows for cell in row.cells):
        return totals, None
    checks = sheet.maths.round_checks
    failed = next(reckoning.failures(moment, checks, state.turn if sheet.by_turns else None), None)
    return totals, failed and warnings.asking(warnings.worded(state, checks[failed[0]], failed[1]))
