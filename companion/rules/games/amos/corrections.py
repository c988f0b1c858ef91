"""Corrections: the table is the authority, so everything tracked can be set."""

from dataclasses import replace

from ...text import clock_text
from ...text.message import Message, Refusal, Seat, Value, msg, plain, plural
from ...text.words import Words
from . import boards, ether, finds, items
from .items import CARD, ELEMENTS, MOST_LOOSE, MOVES, STONES_A_MASK, Bag, kind, phrase, which
from .state import Socket
from .working_copy import AmosCopy

MOST_COUNTED = 99
_PLAYER_FIELDS = (*ELEMENTS, "ether", "loose", "moves", "cards", "skips")
_TABLE_FIELDS = ("turns", "treasure", "round", "clock", "amos")


def _tell(work: AmosCopy, whose: Value, what: Message, value: Value, icon: str = "") -> None:
    work.say(msg("Corrected for {whose}: {what}, {value}", whose=whose, what=what, value=value), icon=icon)


def set_field(work: AmosCopy, words: Words) -> None:
    # `set amos P` is three words, so a player called Amos, or Fire, is never mistaken for a field.
    about_table = words.peek() == "treasure" or (words.peek() in _TABLE_FIELDS and len(words) <= 2)
    if about_table:
        _set_table(work, words)
    else:
        _set_player(work, work.touch(words.player()), words)


def _set_player(work: AmosCopy, seat: int, words: Words) -> None:
    field, player, name = words.keyword(_PLAYER_FIELDS, msg("something that can be set")), work.player(seat), Seat(seat)
    if field in ELEMENTS:
        _set_mask(work, seat, field, None if words.accept("none") else words.number(0, STONES_A_MASK))
    elif field == "ether":
        (ether.win if words.keyword(("yes", "no"), msg("an answer")) == "yes" else ether.withdraw)(work, seat)
    elif field == "loose":
        stone = f"stone {items.read_element(words)}"
        hand = player.hand.holding(stone, count := words.number(0, STONES_A_MASK))
        if count + player.socket(which(stone)).stones > STONES_A_MASK:
            raise Refusal("limit", msg("Nobody can own more than four stones of an element, inserted and loose."))
        if hand.stones > MOST_LOOSE:
            raise Refusal("limit", msg("Nobody can keep more than eight loose stones."))
        work.change(seat, hand=hand, entered=True, unknown=False)
        _tell(work, name, items.label(stone), msg("{n} loose", n=count), stone)
    elif field == "moves":
        work.change(seat, hand=(hand := _read_moves(words, player.hand)))
        _tell(work, name, msg("Movement tokens"), _moves_text(hand), "move")
    elif field == "cards":
        work.change(seat, hand=player.hand.holding(CARD, count := words.number(0, MOST_COUNTED)))
        _tell(work, name, msg("Cards"), count, CARD)
    else:
        work.change(seat, skips=(count := words.number(0, MOST_COUNTED)))
        _tell(work, name, msg("Turns to lose"), count, "skip")


def _set_mask(work: AmosCopy, seat: int, element: str, stones: int | None) -> None:
    player, stone = work.player(seat), f"stone {element}"
    socket = Socket() if stones is None else Socket(True, stones, min(stones, player.socket(element).fresh))
    hand = player.hand.holding(stone, min(player.hand.count(stone), STONES_A_MASK - socket.stones))
    work.put(seat, replace(player.with_socket(element, socket), hand=hand, unknown=False))
    value = msg("none") if stones is None else msg("{n} inserted", n=stones)
    _tell(work, Seat(seat), items.label(f"mask {element}"), value, f"mask {element}")


def _read_moves(words: Words, bag: Bag) -> Bag:
    for move in MOVES:
        bag = bag.holding(move, 0)
    if not words.accept("none"):
        for _ in range(max(1, len(words))):
            bag = bag.plus(items.finish_item(words, "move"))
    return bag


def _moves_text(bag: Bag) -> Message:
    moves = tuple(f"+{which(item)}" for item in bag if kind(item) == "move")
    return plain(moves) if moves else msg("none")


def _set_table(work: AmosCopy, words: Words) -> None:
    field = words.keyword(_TABLE_FIELDS, msg("something that can be set"))
    if field == "treasure":
        _set_treasure(work, words)
    elif field == "turns":
        work.update(turns=words.keyword(("on", "off"), msg("a setting")) == "on")
        work.say(msg("Turns are tracked") if work.state.turns else msg("Turns are no longer tracked"))
        for seat in () if work.state.turns else work.state.seats:
            boards.insert_waiting(work, seat)
    elif field == "round":
        work.update(round=words.number(1))
        work.say(msg("Corrected: round {n}", n=work.state.round))
    elif work.state.amos is None:
        raise Refusal("stage", msg("The finale has not begun. To begin it, use finale."))
    elif field == "clock":
        if words.peek().startswith(("+", "-")):
            left = max(0, (work.state.deadline or 0) - work.now + 1000 * words.number(signed=True))
        else:
            left = words.milliseconds()
        work.update(deadline=work.now + left)
        work.say(msg("Corrected: {time} left", time=clock_text(left)))
    else:
        seat = words.player()
        if not work.player(seat).ether:
            work.change(work.state.amos, ether=False)
            work.change(seat, ether=True)
        work.update(amos=seat)
        work.say(msg("Corrected: {player} is Amos Daragon", player=Seat(seat)), icon="ether")


def _set_treasure(work: AmosCopy, words: Words) -> None:
    field, whose = words.keyword((*ELEMENTS, "moves", "none"), msg("something that can be set")), msg("the treasure")
    if field == "none":
        work.update(treasure=Bag())
        work.say(msg("The treasure goes back on the board"), icon="treasure")
    elif field == "moves":
        work.update(treasure=_read_moves(words, work.state.treasure))
        _tell(work, whose, msg("Movement tokens"), _moves_text(work.state.treasure), "treasure")
    else:
        stone, count = f"stone {field}", words.number(0, MOST_COUNTED)
        work.update(treasure=work.state.treasure.holding(stone, count))
        _tell(work, whose, items.label(stone), count, stone)


def retract(work: AmosCopy, words: Words) -> None:
    """Strike out a find that was entered by mistake, or move it to the player who really made it."""
    holder = finds.read_holder(words)
    item = items.read_item(words, ("stone", "move") if holder == "treasure" else ("mask", "stone", "move"))
    finder = words.player() if words.accept("to") else None
    work.say(msg("Struck out for {player}: {item}", player=finds.holder_name(holder), item=phrase(item)), icon=item)
    if isinstance(holder, int):
        _take_back(work, holder, item)
    elif holder == "treasure":
        boards.remove_from_treasure(work, item)
    if finder is not None:
        finds.pick_up(work, finder, item)


def _take_back(work: AmosCopy, seat: int, item: str) -> None:
    player = work.player(seat)
    if not player.owns(item):
        raise Refusal("lacking", msg("{player} does not have {item}.", player=Seat(seat), item=phrase(item)))
    if kind(item) == "mask":
        stone, freed = f"stone {which(item)}", player.socket(which(item)).stones
        kept = min(freed, MOST_LOOSE - player.hand.stones)
        work.put(seat, replace(player.with_socket(which(item), Socket()), hand=player.hand.plus(stone, kept)))
        if kept:
            work.say(plural("Its {n} stone stays, loose", "Its {n} stones stay, loose", kept), icon=stone)
        if freed > kept:
            boards.to_treasure(work, stone, freed - kept)
            work.say(msg("Loose stones past the eighth go to the treasure"), icon="treasure", alert=True)
    elif player.hand.count(item):
        boards.remove(work, seat, item)
    else:
        socket = player.socket(which(item))
        work.put(seat, player.with_socket(which(item), Socket(True, socket.stones - 1, max(0, socket.fresh - 1))))
