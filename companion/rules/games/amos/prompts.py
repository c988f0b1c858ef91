"""The game's open question or offer, as a prompt."""

from dataclasses import replace
from fractions import Fraction

from ...text import at
from ...text.message import Message, Seat, msg, plain, plural
from ...view import Choice, Counter, Fact, Form, Option, Prompt
from ...view.moments import sum_text
from . import boards, fights, helpers, items, moments, spoils, turns
from .items import Bag, phrase, which
from .state import D12, PREDICTED_NUMBERS, Challenge, Fight, Forfeit, Handover, Loot, Prediction, State, Swap

D12_FACES = tuple(Option(plain(face), str(face)) for face in range(1, D12 + 1))
_CANCEL = Choice(msg("Cancel"), ("cancel",))


def current(state: State) -> Prompt | None:
    offer, question = state.offer, state.question
    if isinstance(offer, Swap):
        return _swap(state, offer)
    if isinstance(offer, Challenge) and state.amos is None:
        return _challenge(state, offer)
    if isinstance(offer, Prediction):
        return ether_attempt(state, offer)
    if isinstance(question, Fight):
        return _fight(state, question, question.yet_to_roll[0], "fight")
    if isinstance(question, Forfeit):
        return _forfeit(state, question)
    if isinstance(question, Loot):
        return _loot(state, question)
    return _handover(state, question) if question else None


def put_to(state: State, seat: int) -> Prompt | None:
    """In a fight each side has a question of its own, which stays the same while the other side rolls."""
    fight = state.question
    if not isinstance(fight, Fight) or seat not in fight.yet_to_roll or isinstance(state.offer, Swap):
        return None
    return _fight(state, fight, seat, f"fight:{state.bouts}{at(seat)}")


def turn_passes_to(state: State, seat: int) -> bool:
    """Whether something entered for this player shows that the turn has moved on without Next."""
    return state.turns and seat != state.turn and seat == turns.next_seat(state)


def find_passes_turn(state: State, seat: int) -> bool:
    """A helper's find goes on someone else's board, in the helper's turn."""
    return turn_passes_to(state, seat) and not state.players[state.turn].ether


def find(seat: int, item: str, passes_turn: bool) -> Choice:
    actions = (*(["next"] if passes_turn else []), f"find {at(seat)} {item}")
    return Choice(items.label(item), actions, icon=item, key=item)


def everyone_wins(state: State) -> str:
    return " ".join(["end", *map(at, state.seats)])


def claim_ether(seat: int) -> Choice:
    """For a roll that was made on the table and not entered."""
    return Choice(msg("Claim the Ether"), (f"set {at(seat)} ether yes",), icon="ether")


def percent(chance: Fraction) -> Message:
    return msg("{n}%", n=round(chance * 100))


def odds(chance: Fraction) -> Message:
    if chance in (0, 1):
        return msg("certain to win") if chance else msg("cannot win")
    return msg("{percent} to win ({n} in {of})", percent=percent(chance), n=chance.numerator, of=chance.denominator)


def fight_odds(state: State, fight: Fight) -> Message:
    return odds(fights.chance(*fights.bonuses(state, fight)))


def opponents(state: State, seat: int, bonus: int) -> tuple[Choice, ...]:
    return tuple(
        Choice(
            plain(Seat(foe)),
            (f"fight {at(foe)}",),
            icon="combat",
            detail=fight_odds(state, Fight("player", seat, foe, bonus)),
            key=at(foe),
        )
        for foe in state.seats
        if foe != seat
    )


def _challenge(state: State, offer: Challenge) -> Prompt:
    return Prompt(
        "combat",
        msg("{player}: fight someone, with +{n}?", player=Seat(offer.seat), n=offer.bonus),
        msg("The winner takes something from the loser."),
        offer.seat,
        opponents(state, offer.seat, offer.bonus),
        dismiss=Choice(msg("No fight"), ("decline",)),
        optional=True,
    )


def _needs(tying: int) -> Message:
    """Once one side has rolled, the odds of before are out of date."""
    if not 1 <= tying <= len(D12_FACES):
        return odds(Fraction(tying < 1))
    if tying == len(D12_FACES):
        return msg("needs {n} to tie", n=tying)
    return msg("needs {n} to win", n=tying + 1)


def _fight(state: State, fight: Fight, roller: int, prompt_id: str) -> Prompt:
    bonus, foe_bonus = fights.bonuses(state, fight)
    chance = fights.chance(bonus, foe_bonus)
    name, foe = Seat(fight.seat), fights.foe_name(fight)
    arts = moments.arts(state, fight)
    own_turn = roller == fight.seat
    to_beat = next((roll + plus for roll, plus in ((fight.roll, bonus), (fight.foe_roll, foe_bonus)) if roll), None)

    def side(who: Seat | Message, roll: int | None, plus: int, share: Fraction, active: bool, art: str) -> Fact:
        outlook = odds(share) if to_beat is None else None if roll else _needs(to_beat - plus)
        return Fact(plain(who), plain(sum_text(roll, plus)), outlook, active, art)

    if own_turn or fight.against == "player":
        title = msg("{player}: roll the d12", player=Seat(roller))
    else:
        title = msg(
            "{player}: roll the d12 for {foe}",
            player=Seat(roller),
            foe=msg("the opponent") if fight.against == "card" else foe,
        )
    return Prompt(
        prompt_id,
        title,
        msg("At stake: {stake}", stake=tuple(map(phrase, fight.stake))) if fight.stake else None,
        roller,
        (Choice(msg("{player} won", player=name), ("won",)), Choice(msg("{player} lost", player=name), ("lost",))),
        Form(f"roll {at(roller)} action {{}}", D12_FACES, die=True),
        (Counter(msg("Bonus"), plain(f"{fight.bonus:+}"), "bonus -1", "bonus +1"),),
        (
            side(name, fight.roll, bonus, chance, own_turn, arts[0]),
            side(foe, fight.foe_roll, foe_bonus, 1 - chance, not own_turn, arts[1]),
        ),
        dismiss=_CANCEL,
    )


def item_choices(bag: Bag, options: tuple[str, ...], verb: str) -> tuple[Choice, ...]:
    return tuple(
        Choice(items.label(item), (f"{verb} {item}",), icon=item, detail=plain(f"× {bag.count(item)}"), key=item)
        for item in options
    )


def _outcome(state: State) -> tuple[Fact, ...]:
    """The fight stays in view while its winner picks."""
    return tuple(
        Fact(side.name, plain(side.sum_text), msg("wins") if side.won else None, side.won, side.art)
        for side in (moments.sides(state, state.fought) if state.fought else ())
    )


def _forfeit(state: State, forfeit: Forfeit) -> Prompt:
    picker, loser = Seat(forfeit.picker), Seat(forfeit.loser)
    titles = {
        "player": msg("{picker}: take something from {loser}", picker=picker, loser=loser),
        "dragon": msg("{picker}: what does Ragnarök take from {loser}?", picker=picker, loser=loser),
        "card": msg("What does {loser} give up?", loser=loser),
    }
    choices = item_choices(state.players[forfeit.loser].hand, spoils.forfeit_options(state, forfeit), "take")
    detail = msg("The Losses table decides the kind.") if forfeit.by_table else None
    facts = () if forfeit.to == "card" else _outcome(state)
    return Prompt("take", titles[forfeit.to], detail, forfeit.picker, choices, facts=facts, dismiss=_CANCEL)


def _loot(state: State, loot: Loot) -> Prompt:
    title = plural(
        "{player}: take {n} token from the treasure",
        "{player}: take {n} tokens from the treasure",
        loot.count,
        player=Seat(loot.seat),
    )
    choices = item_choices(state.treasure, state.treasure.distinct(), "take")
    return Prompt("loot", title, None, loot.seat, choices, facts=_outcome(state), dismiss=_CANCEL)


def hand_to(state: State, handover: Handover, seat: int) -> Choice:
    best = helpers.needers(state, handover.item)[0] == seat and not state.players[seat].unknown
    return Choice(
        plain(Seat(seat)),
        (f"find {at(seat)} {handover.item}",),
        icon=handover.item,
        detail=msg("Suggested") if best else None,
        primary=best,
        key=at(seat),
    )


def _handover(state: State, handover: Handover) -> Prompt:
    choices = tuple(hand_to(state, handover, seat) for seat in helpers.needers(state, handover.item))
    title = msg("Who gets {item}?", item=phrase(handover.item))
    return Prompt("handover", title, None, handover.helper, choices, dismiss=_CANCEL, quiet=state.amos is not None)


def _swap(state: State, offer: Swap) -> Prompt:
    choices = tuple(
        Choice(items.label(stone), (f"swap {which(stone)}",), icon=stone, detail=msg("Give this up"), key=stone)
        for stone in boards.swappable(state, offer)
    )
    return Prompt(
        "swap",
        msg("{player}: swap for {item}?", player=Seat(offer.seat), item=phrase(offer.item)),
        msg("A ninth loose stone goes to the treasure, unless another goes in its place."),
        offer.seat,
        choices,
        dismiss=Choice(msg("No swap"), ("decline",)),
        optional=not state.question,  # with more to take, the boards are not free yet
    )


def ether_attempt(state: State, offer: Prediction) -> Prompt:
    seat, name = offer.seat, Seat(offer.seat)
    choices = []
    if offer.numbers:
        title = msg("{player}: roll the d12 for {numbers}", player=name, numbers=offer.numbers)
        faces = (replace(face, icon="ether") if int(face.words) in offer.numbers else face for face in D12_FACES)
        form = Form(f"roll {at(seat)} action {{}}", tuple(faces), die=True)
        choices.append(Choice(msg("Change the numbers"), opens=f"ether {at(seat)} again"))
    else:
        title = msg("{player}: predict three numbers", player=name)
        form = Form(f"ether {at(seat)} {{}}", D12_FACES, PREDICTED_NUMBERS, PREDICTED_NUMBERS)
        if last := state.players[seat].numbers:
            again = f"ether {at(seat)} {' '.join(map(str, last))}"
            choices.append(Choice(plain(last), (again,), detail=msg("The same again"), primary=True))
    if state.amos is None:  # in the finale it has its own place on the panel, and no other
        choices.append(claim_ether(seat))
    return Prompt(
        "ether",
        title,
        None,
        seat,
        tuple(choices),
        form,
        facts=(Fact(plain(name), msg("All 16 stones!"), msg("The Mask of Ether: one chance in four"), icon="ether"),),
        dismiss=Choice(msg("Not now"), ("decline",)) if offer == state.offer else None,
        optional=True,
        quiet=state.amos is not None,
    )
