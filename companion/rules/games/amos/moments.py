"""What is worth staging in a change of state."""

from collections.abc import Iterator

from ...text.message import Message, Seat, msg, plain
from ...view.moments import Moment, Side
from . import fights, race
from .items import ELEMENTS, STONES_A_MASK, label, phrase
from .state import Fight, Fought, Player, State


def between(before: State, after: State) -> tuple[Moment, ...]:
    """In the order in which they happened."""
    if before.amos is None and after.amos is not None:
        title = msg("{player} is Amos Daragon", player=Seat(after.amos))
        return (Moment("reveal", title, seat=after.amos, art="ether"),)
    moments = list(_fight(before, after))
    for seat, (was, now) in enumerate(zip(before.players, after.players, strict=True)):
        if was != now:
            moments += _board(seat, was, now, is_the_tables_last=_is_all_found(after) and not _is_all_found(before))
            moments += _ether(seat, was, now, has_rolled=after.tries > before.tries)
    return tuple(moments)


def _is_all_found(state: State) -> bool:
    if state.amos is None:
        return False
    masks, stones, _ = race.missing(state)
    return not (masks or stones)


def _board(seat: int, was: Player, now: Player, *, is_the_tables_last: bool) -> Iterator[Moment]:
    name = Seat(seat)
    for element, old, new in zip(ELEMENTS, was.sockets, now.sockets, strict=True):
        mask, stone = f"mask {element}", f"stone {element}"
        if new.mask and not old.mask:
            yield Moment("gain", label(mask), seat=seat, art=mask)
        for socket in range(old.stones, new.stones):
            yield Moment("fill", label(stone), seat=seat, art=stone, socket=socket)
        if new.stones == old.stones and now.owns(stone) > was.owns(stone):
            yield Moment("keep", label(stone), seat=seat, art=stone)
        if new.stones == STONES_A_MASK > old.stones:
            title = msg("{player} completes {mask}!", player=name, mask=phrase(mask))
            yield Moment("complete", title, msg("Strength +{n}", n=now.strength), seat, mask)
    if now.complete and not was.complete:
        title = msg("The very last stone!") if is_the_tables_last else msg("{player} has all 16 stones!", player=name)
        yield Moment("last", title, msg("Now try for the Mask of Ether"), seat, "stones")


def _ether(seat: int, was: Player, now: Player, *, has_rolled: bool) -> Iterator[Moment]:
    name = Seat(seat)
    if now.ether and not was.ether:
        title = msg("{player} wins the Mask of Ether", player=name)
        yield Moment("honour", title, msg("Now help the others!"), seat, "ether")
    elif has_rolled:
        yield Moment("miss", msg("No Ether this time"), msg("Try again next turn"), seat, "die")


def arts(state: State, fight: Fight) -> tuple[str, str]:
    """A player fights behind their best mask."""

    def best_mask(seat: int) -> str:
        player = state.players[seat]
        owned = [element for element in ELEMENTS if player.socket(element).mask]
        return f"mask {max(owned, key=lambda element: player.socket(element).stones)}" if owned else "combat"

    return best_mask(fight.seat), {"player": best_mask(fight.foe), "card": "adventure"}.get(fight.against, "dragon")


def sides(state: State, fought: Fought) -> tuple[Side, Side]:
    fight, (own_art, foe_art) = fought.fight, arts(state, fought.fight)
    return (
        Side(plain(Seat(fight.seat)), own_art, fight.roll, fought.bonuses[0], fought.victory),
        Side(plain(fights.foe_name(fight)), foe_art, fight.foe_roll, fought.bonuses[1], not fought.victory),
    )


def _fight(before: State, after: State) -> Iterator[Moment]:
    fought = after.fought
    if fought is None or fought == before.fought:
        return
    fight = fought.fight
    victor = Seat(fight.seat) if fought.victory else fights.foe_name(fight)
    is_new = before.fought is None or before.fought.bout != fought.bout
    yield Moment(
        "duel" if is_new else "take",
        msg("{victor} wins", victor=victor),
        _spoils(before, after, fought),
        fight.seat if fought.victory or fight.against != "player" else fight.foe,
        fought.taken[-1] if fought.taken else "",
        sides=sides(after, fought),
    )


def _spoils(before: State, after: State, fought: Fought) -> Message | None:
    if fought.taken:
        return msg("takes {items}", items=tuple(map(phrase, fought.taken)))
    for seat in after.seats:
        if after.players[seat].skips > before.players[seat].skips:
            return msg("{player} loses a turn", player=Seat(seat))
    if fought.fight.against == "card":
        return msg("Do what the card says")
    if after.question:
        return None
    if fought.fight.against == "dragon":
        return msg("takes two tokens from the board")
    return msg("keeps the stake") if fought.victory else None
