"""Every action of Amos Daragon, and what is worked out after each."""

from ...engine.verbs import nothing_to_cancel, verb
from ...text.message import Refusal, msg
from ...text.words import Words
from . import boards, corrections, dice, ether, fights, finds, helpers, spoils, turns
from .state import Challenge, Forfeit, Handover, Loot, Offer, Prediction, State, Swap
from .working_copy import AmosCopy


def _decline(work: AmosCopy, words: Words) -> None:
    if not work.lapsed:
        raise Refusal("no_question", msg("Nothing is on offer to decline."))
    work.update(offers=work.lapsed[1:])
    work.say(msg("The Combat token stays face up") if isinstance(work.lapsed[0], Challenge) else msg("Declined"))


def _cancel(work: AmosCopy, words: Words) -> None:
    if work.lapsed:
        work.update(offers=work.lapsed[1:])
    elif work.state.question:
        work.close_question()
    else:
        nothing_to_cancel(work, words)
    work.say(msg("Cancelled"))


_WAIT = {"fight", "raid", "ether", "keep", "skip"}  # refused under any open question; the others judge for themselves
_USE_THE_TURN = {"find", "fight", "raid", "keep", "lose", "skip", "give"}
_KEEP_OFFERS = {"set", "retract"}
_DROP_ON_PURPOSE = {"decline", "cancel"}

VERBS = {
    "find": verb(
        finds.find,
        msg("P turns this token over or is handed it. A helper’s find goes to whoever needs it."),
        "find [P] mask|stone ELEMENT",
        "find [P] move|combat N",
        "find [P] dragon|adventure|oubliette",
    ),
    "next": verb(turns.next_turn, msg("End the turn, dropping any open question."), "next"),
    "roll": verb(
        dice.roll,
        msg("Enter the d12 that the game waits for, or the dice that say what to move."),
        "roll [P] action N",
        "roll colour COLOUR[/COLOUR]",
        "roll movement 1|2|3|A",
    ),
    "fight": verb(
        fights.fight,
        msg("Answer a Combat token, or start a fight that a card asks for. N is the card’s opponent’s bonus."),
        "fight OPPONENT|dragon|N [bonus ±N]",
    ),
    "decline": verb(_decline, msg("Turn down a Combat token, a swap or an attempt at the Ether."), "decline"),
    "bonus": verb(fights.add_bonus, msg("Add a card’s bonus for the player who started the open fight."), "bonus ±N"),
    "won": verb(fights.won, msg("The player who started the open fight won it."), "won"),
    "lost": verb(fights.lost, msg("The player who started the open fight lost it."), "lost"),
    "take": verb(
        spoils.take,
        msg("The winner’s pick, from the loser or the treasure. Also the dragon’s pick."),
        "take stone ELEMENT",
        "take move N",
        "take card",
    ),
    "raid": verb(
        fights.raid,
        msg("Stake loose stones or Movement tokens at Ramusberget, and fight for the treasure."),
        "raid [P] ITEM…",
    ),
    "swap": verb(boards.swap, msg("Keep a ninth stone and give up a loose one of this element."), "swap ELEMENT"),
    "ether": verb(
        ether.predict, msg("With a full board, predict three numbers. The next d12 decides."), "ether [P] A B C"
    ),
    "keep": verb(finds.keep, msg("Keep an Adventure card for later."), "keep [P] card"),
    "use": verb(finds.use, msg("Spend a kept card or a Movement token."), "use [P] card", "use [P] move N"),
    "lose": verb(spoils.lose, msg("A card’s penalty. If P lacks the item, the Losses table applies."), "lose [P] ITEM"),
    "skip": verb(turns.skip, msg("P loses a turn."), "skip P"),
    "give": verb(finds.give, msg("Move something between players, the treasure and the board."), "give FROM TO ITEM"),
    "turn": verb(turns.give_turn, msg("Give P the turn."), "turn P"),
    "cancel": verb(_cancel, msg("Drop the open question. A stake goes back."), "cancel"),
    "finale": verb(ether.start_finale, msg("P is Amos now: fill P’s board and start the countdown."), "finale P"),
    "set": verb(
        corrections.set_field,
        msg("Correct anything that is tracked."),
        "set P ELEMENT N|none",
        "set P loose ELEMENT N",
        "set P moves N…|none",
        "set P cards|skips N",
        "set P ether yes|no",
        "set treasure ELEMENT N",
        "set treasure moves N…|none",
        "set treasure none",
        "set turns on|off",
        "set round N",
        "set clock [±]SECONDS",
        "set amos P",
    ),
    "retract": verb(
        corrections.retract,
        msg("Strike out a find, even an inserted one, or move it to another player."),
        "retract P|treasure|board ITEM [to P]",
    ),
}


def apply(work: AmosCopy, name: str, words: Words) -> None:
    """Play a verb, then settle what needs no answer and renew the offers."""
    state = work.state
    if VERBS[name].forms == (name,):
        words.finish()
    if name in _WAIT:
        work.require_no_question()
    if state.offers and name not in _KEEP_OFFERS:
        work.lapsed = state.offers
        work.update(offers=())
    VERBS[name].run(work, words)
    if name not in _DROP_ON_PURPOSE:
        ether.tell_of_dropped_rolls(work)
    if name in _USE_THE_TURN and not work.state.acted:
        work.update(acted=True)
    if not work.state.result:
        while _settle_question(work):
            pass
        _renew_offers(work, state)
        ether.warn_of_stuck_stones(work)


def _settle_question(work: AmosCopy) -> bool:
    """Where only one outcome is possible, it happens unasked."""
    question = work.state.question
    if isinstance(question, Forfeit):
        return spoils.settle_forfeit(work, question)
    if isinstance(question, Loot):
        return spoils.settle_loot(work, question)
    return isinstance(question, Handover) and helpers.settle_handover(work, question)


def _still_stands(state: State, offer: Offer) -> bool:
    if isinstance(offer, Swap):
        return bool(boards.swappable(state, offer))
    return not state.question and (isinstance(offer, Challenge) or state.may_try_ether(offer.seat))


def _renew_offers(work: AmosCopy, before: State) -> None:
    state = work.state
    offers = [offer for offer in state.offers if _still_stands(state, offer)]
    if not state.question and not any(isinstance(offer, Prediction) for offer in offers):
        # A board that was completed under a question is offered its attempt once that is answered.
        ready = [
            seat
            for seat in state.seats
            if state.may_try_ether(seat) and (before.question or not before.players[seat].complete)
        ]
        offers += [Prediction(seat) for seat in ready[:1]]
    if tuple(offers) != state.offers:
        work.update(offers=tuple(offers))
