"""Stage two's helpers: a mask or stone that reaches one goes on to a player who needs it."""

from ...text.message import Message, Refusal, Seat, msg
from . import boards
from .items import MASKS, STONES, kind, phrase
from .state import Handover, State
from .working_copy import AmosCopy


def passes_on(state: State, seat: int, item: str) -> bool:
    return state.players[seat].ether and kind(item) in ("mask", "stone")


def needers(state: State, item: str) -> list[int]:
    """Who needs it, the best first: whoever can use it at once, then whoever is closest to the Ether."""

    def rank(seat: int) -> tuple[bool, bool, int, int]:
        player = state.players[seat]
        waits_for_mask = kind(item) == "stone" and bool(player.lacks(MASKS[STONES.index(item)]))
        missing = sum(map(player.lacks, (*MASKS, *STONES)))
        return player.unknown, waits_for_mask, missing, (seat - state.turn) % len(state.players)

    return sorted(
        (seat for seat, player in enumerate(state.players) if not player.ether and player.lacks(item)), key=rank
    )


def credit(work: AmosCopy, helper: int, item: str) -> None:
    if kind(item) == "stone":
        work.change(helper, gifts=work.player(helper).gifts + 1)


def take_from_treasure(work: AmosCopy, seat: int, item: str, said: Message) -> None:
    boards.remove_from_treasure(work, item)
    if passes_on(work.state, seat, item):
        boards.to_treasure(work, item)  # it waits there, so a dropped question loses no stone
        work.say(said, icon=item)
        work.ask(Handover(seat, item, from_treasure=True))
    else:
        boards.receive(work, seat, item, said)


def hand_over(work: AmosCopy, handover: Handover, seat: int) -> None:
    item = handover.item
    if seat not in needers(work.state, item):
        raise Refusal("not_needed", msg("{player} does not need {item}.", player=Seat(seat), item=phrase(item)))
    work.close_question()
    if handover.from_treasure:
        boards.remove_from_treasure(work, item)
    credit(work, handover.helper, item)
    said = msg("{helper} hands {item} to {player}", helper=Seat(handover.helper), item=phrase(item), player=Seat(seat))
    boards.receive(work, seat, item, said, found=not handover.from_treasure)


def settle_handover(work: AmosCopy, handover: Handover) -> bool:
    """Hand it over unasked if there is no choice to make."""
    seats = needers(work.state, handover.item)
    if handover.from_treasure and not work.state.treasure.count(handover.item):
        work.close_question()
    elif not seats:
        work.close_question()
        work.say(
            msg("Nobody needs {item}: it stays where it is", item=phrase(handover.item)), icon=handover.item, alert=True
        )
    elif len(seats) == 1:
        hand_over(work, handover, seats[0])
    else:
        return False
    return True
