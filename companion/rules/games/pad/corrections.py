"""`add` and `set`: anything that a pad keeps."""

from dataclasses import replace

from ...text import at, is_integer, key_of
from ...text.amounts import simplest
from ...text.message import Message, Refusal, Seat, msg, plain
from ...text.words import Words, unknown
from ...values import with_item
from . import options, turns
from .cells import against, book_of, cells_of, entry, reads_as, slot, with_cell
from .formula.tree import Owner
from .readers import value_of
from .reckoning import padded, scored_again
from .sheet import COUNTER, NUMBER, PLAYER, SCORE, Count
from .state import Cells, Deal, Round
from .working_copy import PadCopy

_WHAT = msg("what to change")


def add(work: PadCopy, words: Words) -> None:
    _change(work, words, adding=True)


def set_field(work: PadCopy, words: Words) -> None:
    if len(words) == 2 and words.accept("turns"):
        turns.track(work, words)
    elif len(words) == 2 and words.peek() in ("target", "wins") and words.peek() not in work.sheet.fields:
        options.change(work, words)
    else:
        _change(work, words, adding=False)


def _names_no_player(work: PadCopy, words: Words) -> bool:
    """A player may be called Round or Taker, so the number of words decides."""
    if len(words) == 4 and words.peek() == "round" and is_integer(words.peek(1)):
        return True
    count = work.sheet.fields.get(key_of(words.peek()))
    is_anyones = count is not None and (count.owner is Owner.TABLE or (count.per_round and work.sheet.by_turns))
    return is_anyones and (len(words) <= 2 or not words.at_player())


def _change(work: PadCopy, words: Words, *, adding: bool) -> None:
    sheet, state = work.sheet, work.state
    seat = None if _names_no_player(work, words) else words.player()
    number = words.number(1, state.round) if state.terms.by_rounds and words.accept("round") else None
    if number and seat is not None and (len(words) < 2 or not sheet.round_rows):
        _round_points(work, words, state.side_of(seat), number, adding=adding)
        return
    key = key_of(name := words.label(_WHAT))
    if key in ("score", sheet.score.key) and seat is not None and not number:
        _total(work, words, state.side_of(seat), adding=adding)
        return
    count = sheet.fields.get(key)
    if count is None or (number and not count.per_round):
        own = [each.key for each in sheet.fields.values() if each.per_round or not number]
        known = own if number else ["score", *own, *["round"] * state.terms.by_rounds]
        raise unknown("counter", msg("on this pad"), name, known)
    if seat is not None and count.owner is Owner.TABLE:
        raise Refusal("syntax", msg("“{word}” belongs to the table, so it takes no player.", word=name))
    if seat is None and count.owner is not Owner.TABLE and (number or not sheet.by_turns):
        raise Refusal("syntax", msg("Something is missing: {wanted}.", wanted=msg("a player")))
    _field(work, words, count, state.turn if seat is None else seat, number, adding=adding)


def _total(work: PadCopy, words: Words, place: int, *, adding: bool) -> None:
    """Where rounds are kept apart, a total that is set stays apart from them, or the next round would overwrite it."""
    score, old = replace(work.sheet.score, group=COUNTER), work.state.total(place)
    change = (value_of(score, words, old, adding=adding) or 0) - old
    if work.state.terms.by_rounds and not adding:
        work.change(place, adjusted=simplest(work.player(place).adjusted + change))
    else:
        work.add_points(place, change)
    _tell(work, work.state.name_of(place), score.label, reads_as(score, old + change))


def _round_points(work: PadCopy, words: Words, place: int, number: int, *, adding: bool) -> None:
    sheet, side = work.sheet, work.player(place)
    count, is_open = replace(SCORE, label=sheet.round_name(number)), number == work.state.round
    old = side.points if is_open else side.rounds[number - 1]
    value = value_of(count, words, old, adding=adding)
    if is_open and adding:
        work.change(place, points=value, entered=True)
    elif is_open:
        turns.type_round(work, place, value)
    elif sheet.scores_rounds:
        ended = book_of(work.state).round(number)
        typed, fixed = tuple(padded(ended.typed, len(work.state.sides))), ended.fixed
        typed = with_item(typed, place, simplest((value or 0) + (typed[place] - old if adding else 0)))
        if not adding and not sheet.counts_at_once:
            fixed = turns.fixing(fixed, place, value is not None)
        _keep_round(work, number, Round(ended.deals, typed, fixed))
        work.state = scored_again(sheet, work.state)
    else:
        rounds = with_item(side.rounds, number - 1, simplest(value or 0))
        work.change(place, rounds=rounds, ended=simplest(sum(rounds)))
    _tell(work, work.state.name_of(place), count.label, reads_as(count, value), f"rounds {number}")


def _keep_round(work: PadCopy, number: int, corrected: Round) -> None:
    past = book_of(work.state).past
    if number > len(past):
        work.write(deals=corrected.deals)
    else:
        work.write(past=with_item(past, number - 1, corrected.packed()))


def _deal_to_correct(work: PadCopy, count: Count, seat: int, number: int | None) -> int | None:
    """Its place among those of its round; None for the one under way."""
    state, is_personal = work.state, count.owner is not Owner.TABLE
    if number is None and work.sheet.by_turns and seat != state.turn:
        raise Refusal(
            "turn", msg("It is {player}’s turn. For an earlier one, name its round.", player=Seat(state.turn))
        )
    is_open = number in (None, state.round) and (seat == state.turn or not work.sheet.by_turns)
    deals = (Deal(None, tuple(state.in_play), ()),) if is_open else book_of(state).round(number or 0).deals
    sharing = state.seats_of(state.side_of(seat)) if count.owner is Owner.TEAM else [seat]
    for place, deal in reversed(list(enumerate(deals))):
        if not is_personal or (deal.turn in (None, seat) and any(each in deal.seats for each in sharing)):
            return None if is_open else place
    raise _no_part(work, seat, number)


def _no_part(work: PadCopy, seat: int, number: int | None) -> Refusal:
    name = work.sheet.round_name(number or work.state.round)
    return Refusal("player", msg("{round} is played without {player}.", player=Seat(seat), round=name))


def _field(work: PadCopy, words: Words, count: Count, seat: int, number: int | None, *, adding: bool) -> None:
    state, label = work.state, count.label
    place = slot(state, count.owner, seat)
    if count.per_opponent:
        if state.side_of(opponent := words.player()) == place:
            raise Refusal("player", msg("{name} is counted for each opponent: name one.", name=label))
        place, label = against(place, opponent), msg("{name} from {player}", name=label, player=Seat(opponent))
    index = _deal_to_correct(work, count, seat, number) if count.per_round else None
    deal = None if index is None else book_of(state).round(number or 0).deals[index]
    value = value_of(count, words, entry(state, count, place, deal), adding=adding)
    if count.kind == PLAYER and value not in (None, *(deal.seats if deal else state.seated)):
        raise _no_part(work, int(value or 0), number)
    cells = cells_of(state, count, deal)
    if count.unique and value and (count.kind != NUMBER or value > count.low):
        cells = tuple(count.low for _ in range(state.players))
    _keep(work, count, with_cell(cells, place, value and simplest(value)), number or state.round, index)
    work.corrected = seat
    whose = {Owner.PLAYER: plain(Seat(seat)), Owner.TEAM: state.name_of(state.side_of(seat))}.get(count.owner)
    if deal:
        label = msg("{first} · {second}", first=work.sheet.round_name(number or 0), second=label)
    _tell(work, whose, label, reads_as(count, value), _menu_of(work, count, seat, number), count.icon)


def _keep(work: PadCopy, count: Count, cells: Cells, number: int, index: int | None) -> None:
    book = book_of(work.state)
    if not count.per_round:
        work.write(game=with_item(book.game, count.place, cells), tray=())
    elif index is None:
        work.write(current=with_item(book.current, count.place, cells), tray=())
    else:
        old = book.round(number)
        deal = replace(old.deals[index], cells=with_item(old.deals[index].cells, count.place, cells))
        _keep_round(work, number, replace(old, deals=with_item(old.deals, index, deal)))
    if index is not None or (not count.per_round and count.key in work.sheet.maths.rounds_read):
        work.state = scored_again(work.sheet, work.state)


def _menu_of(work: PadCopy, count: Count, seat: int, number: int | None) -> str:
    """Where it can be corrected."""
    if count.per_round:
        return f"fields {number or work.state.round}" + f" {at(seat)}" * work.sheet.by_turns
    if count.group == COUNTER:
        return "table" if count.owner is Owner.TABLE else f"side {work.state.side_of(seat)}"
    return f"categories {work.sheet.rows.index(count)}"


def _tell(
    work: PadCopy, whose: Message | None, label: Message, value: Message, amend: str = "", icon: str = ""
) -> None:
    brief = msg("{name}: {value}", name=label, value=value)
    if whose is None:
        work.say(brief, icon or "pad", amend=amend, brief=brief)
    else:
        work.say(
            msg("{player} · {name}: {value}", player=whose, name=label, value=value), "edit", amend=amend, brief=brief
        )
