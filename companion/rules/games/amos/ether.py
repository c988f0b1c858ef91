"""The Mask of Ether, and the start of stage two."""

from dataclasses import replace

from ...text import clock_text, is_integer
from ...text.message import Refusal, Seat, msg
from ...text.words import Words
from . import ending, race
from .items import ELEMENTS, STONES, STONES_A_MASK, STONES_AN_ELEMENT
from .state import D12, PREDICTED_NUMBERS, Fight, Prediction, Socket, State
from .working_copy import AmosCopy

NEARLY_FULL = 12  # stones inserted


def predict(work: AmosCopy, words: Words) -> None:
    named = bool(words) and (not is_integer(words.peek()) or (len(words) > PREDICTED_NUMBERS and words.at_player()))
    seat = work.touch(words.player() if named else None)
    numbers = tuple(sorted(words.number(1, D12) for _ in range(PREDICTED_NUMBERS)))
    player, name = work.player(seat), Seat(seat)
    if player.ether:
        raise Refusal("ether", msg("{player} has won the Mask of Ether already.", player=name))
    if not player.complete:
        raise Refusal(
            "ether",
            msg("The Ether takes all 16 stones inserted, and {player} has {n}.", player=name, n=player.inserted),
        )
    if not work.state.may_try_ether(seat):
        raise Refusal("ether", msg("{player} must wait for their next turn to try again.", player=name))
    if len(set(numbers)) < PREDICTED_NUMBERS:
        raise Refusal("ether", msg("Predict three different numbers."))
    work.change(seat, numbers=numbers)
    work.add_offer(Prediction(seat, numbers))
    work.say(msg("{player} predicts {numbers}", player=name, numbers=numbers), icon="ether")


def roll(work: AmosCopy, seat: int | None, value: int) -> None:
    prediction = work.take_offer(Prediction)
    if prediction is None or not prediction.numbers:
        reason = msg("Predict three numbers before the roll.") if prediction else msg("Nobody is due to roll the d12.")
        raise Refusal("no_question", reason)
    name = Seat(prediction.seat)
    if seat not in (None, prediction.seat):
        raise Refusal("player", msg("It is {player} who rolls for the Ether.", player=name))
    work.change(prediction.seat, has_tried=True, tried_this_turn=True)
    work.update(tries=work.state.tries + 1)
    if value in prediction.numbers:
        work.say(msg("{player} rolls {value}, as predicted", player=name, value=value), icon="die")
        win(work, prediction.seat)
    else:
        work.say(msg("{player} rolls {value}: no Ether this time", player=name, value=value), icon="die")


def tell_of_dropped_rolls(work: AmosCopy) -> None:
    """Numbers that were predicted lapse at another action, but not in silence."""
    standing = [offer.seat for offer in work.state.offers if isinstance(offer, Prediction) and offer.numbers]
    for offer in work.lapsed:
        if isinstance(offer, Prediction) and offer.numbers and offer.seat not in standing:
            said = msg("{player}’s roll for the Ether was dropped, unmade", player=Seat(offer.seat))
            work.say(said, icon="ether", alert=True)


def win(work: AmosCopy, seat: int) -> None:
    work.change(seat, ether=True)
    work.say(msg("{player} wins the Mask of Ether", player=Seat(seat)), icon="ether")
    if work.state.amos is None:
        length = work.state.finale_length
        work.drop_questions(lambda question: isinstance(question, Fight) and question.against == "player")
        work.update(amos=seat, deadline=work.now + length, offers=(), steps=race.steps_left(work.state))
        work.say(
            msg("{player} is Amos Daragon: {time} to restore the balance", player=Seat(seat), time=clock_text(length)),
            icon="ether",
        )
    if all(player.ether for player in work.state.players):
        ending.end(work)


def withdraw(work: AmosCopy, seat: int) -> None:
    work.change(seat, ether=False)
    work.say(msg("{player} does not have the Mask of Ether", player=Seat(seat)), icon="ether")
    if work.state.amos == seat:
        heir = next((other for other in work.state.seats if work.player(other).ether), None)
        work.update(amos=heir, deadline=None if heir is None else work.state.deadline)
        if heir is None:
            work.update(players=tuple(replace(player, unknown=False) for player in work.state.players))


def start_finale(work: AmosCopy, words: Words) -> None:
    seat = work.touch(words.player())
    if work.state.amos is not None:
        raise Refusal("stage", msg("The finale has begun: {amos} is Amos Daragon.", amos=Seat(work.state.amos)))
    player = work.player(seat)
    hand = player.hand
    for stone in STONES:
        hand = hand.holding(stone, 0)
    work.change(seat, sockets=(Socket(True, STONES_A_MASK),) * len(ELEMENTS), hand=hand, entered=True)
    players = tuple(replace(player, unknown=not player.entered) for player in work.state.players)
    work.update(players=players)
    work.drop_questions()
    win(work, seat)


def stuck_stones(state: State) -> int:
    """How many stones of the treasure the players cannot do without."""
    if any(player.unknown for player in state.players):
        return 0
    spare = STONES_AN_ELEMENT - STONES_A_MASK * len(state.players)
    return sum(max(0, state.treasure.count(stone) - spare) for stone in STONES)


def warn_of_stuck_stones(work: AmosCopy) -> None:
    state = work.state
    if state.warned or state.amos is not None or state.result or not state.treasure.stones:
        return
    if stuck_stones(state) and any(player.inserted >= NEARLY_FULL for player in state.players):
        work.update(warned=True)
        said = msg("The finale will need the stones in the treasure: raid Ramusberget in time")
        work.say(said, icon="treasure", alert=True)
