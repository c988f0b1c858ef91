"""Everything that is tracked, as counters that step it up or down."""

from collections.abc import Iterator

from ...text import MAX_NUMBER, at, seat_number
from ...text.message import Seat, msg, plain
from ...view import Counter, Prompt, parts
from ...view.parts import counter, switch
from . import items
from .corrections import MOST_COUNTED
from .items import CARD, ELEMENT_LABELS, ELEMENTS, MOST_LOOSE, MOVES, STONES_A_MASK, Bag, kind, which
from .state import State

CLOCK_STEP = 10


def corrections(state: State, whose: str = "") -> Prompt:
    whose = whose or at(state.turn)
    seat = seat_number(whose)
    counters = _table_counters(state) if seat is None else _player_counters(state, seat)
    return parts.corrections_menu([plain(Seat(seat)) for seat in state.seats], whose, counters)


def _move_counters(whose: str, bag: Bag) -> Iterator[Counter]:
    def action(changed: Bag) -> str:
        return f"set {whose} moves " + (" ".join(which(item) for item in changed if kind(item) == "move") or "none")

    for move in MOVES:
        count = bag.count(move)
        up = action(bag.plus(move)) if len(bag) < MOST_COUNTED else ""
        yield Counter(items.label(move), plain(count), action(bag.minus(move)) if count else "", up, move)


def _player_counters(state: State, seat: int) -> Iterator[Counter]:
    player, who = state.players[seat], at(seat)
    for element in ELEMENTS:
        mask = f"mask {element}"  # taking it back frees its stones, which were found all the same
        yield switch(
            items.label(mask), bool(player.owns(mask)), f"retract {who} {mask}", f"set {who} {element} 0", mask
        )
    for element in ELEMENTS:
        label = msg("{element}, inserted", element=ELEMENT_LABELS[element])
        yield counter(label, player.socket(element).stones, f"set {who} {element}", 0, STONES_A_MASK, element)
    for element in ELEMENTS:
        loose = player.hand.count(stone := f"stone {element}")
        room = min(player.lacks(stone), MOST_LOOSE - player.hand.stones)
        label = msg("{element}, loose", element=ELEMENT_LABELS[element])
        yield counter(label, loose, f"set {who} loose {element}", 0, loose + room, stone)
    yield counter(msg("Cards"), player.hand.count(CARD), f"set {who} cards", 0, MOST_COUNTED, CARD)
    yield counter(msg("Turns to lose"), player.skips, f"set {who} skips", 0, MOST_COUNTED, "skip")
    yield switch(msg("Ether"), player.ether, f"set {who} ether no", f"set {who} ether yes", "ether")
    if state.amos is not None:
        yield switch(msg("Amos"), state.amos == seat, "", f"set amos {who}", "ether")
    yield from _move_counters(who, player.hand)


def _table_counters(state: State) -> Iterator[Counter]:
    for element in ELEMENTS:
        label, stone = msg("Treasure: {element}", element=ELEMENT_LABELS[element]), f"stone {element}"
        yield counter(label, state.treasure.count(stone), f"set treasure {element}", 0, MOST_COUNTED, stone)
    yield from _move_counters("treasure", state.treasure)
    yield counter(msg("Round"), state.round, "set round", 1, MAX_NUMBER, "turn")
    yield switch(msg("Track turns"), state.turns, "set turns off", "set turns on", "next")
    if state.amos is not None:
        yield Counter(
            msg("Clock"), msg("±{n} s", n=CLOCK_STEP), f"set clock -{CLOCK_STEP}", f"set clock +{CLOCK_STEP}", "clock"
        )
