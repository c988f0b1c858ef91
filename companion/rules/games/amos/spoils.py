"""What a fight or a card costs and earns: the Losses table and the treasure."""

from dataclasses import replace

from ...text.message import Refusal, Seat, msg
from ...text.words import Words
from . import boards, helpers, items, turns
from .items import CARD, kind, phrase
from .state import Forfeit, Loot, State
from .working_copy import AmosCopy

LOSABLE = ("stone", "move", CARD)


def forfeit_options(state: State, forfeit: Forfeit) -> tuple[str, ...]:
    held = state.players[forfeit.loser].hand.distinct()
    if forfeit.by_table:
        return tuple(item for item in held if kind(item) == kind(held[0]))
    if forfeit.to == "dragon":
        # The dragon takes a token, and a card only when there is none.
        return tuple(item for item in held if item != CARD) or held
    return held


def _give_up(work: AmosCopy, forfeit: Forfeit, item: str) -> None:
    work.close_question()
    boards.remove(work, forfeit.loser, item)
    loser = Seat(forfeit.loser)
    if forfeit.to != "card":
        work.note_spoil(item)
    if forfeit.to == "player":
        said = msg("{winner} takes {item} from {loser}", winner=Seat(forfeit.picker), item=phrase(item), loser=loser)
        boards.receive(work, forfeit.picker, item, said)
    elif kind(item) == "stone":
        boards.to_treasure(work, item)
        work.say(msg("{loser} loses {item} to the treasure", loser=loser, item=phrase(item)), icon=item)
    else:
        work.say(msg("{loser} loses {item}: it leaves the game", loser=loser, item=phrase(item)), icon=item)


def _claim(work: AmosCopy, forfeit: Forfeit, item: str) -> None:
    options = forfeit_options(work.state, forfeit)
    if item in options:
        _give_up(work, forfeit, item)
    elif forfeit.by_table or work.player(forfeit.loser).hand.count(item):
        raise Refusal("choice", msg("The choice is between: {options}.", options=tuple(map(phrase, options))))
    else:
        said = msg("{loser} cannot give {item}: the Losses table applies", loser=Seat(forfeit.loser), item=phrase(item))
        work.say(said)
        work.close_question()
        work.ask(replace(forfeit, by_table=True))


def settle_forfeit(work: AmosCopy, forfeit: Forfeit) -> bool:
    options = forfeit_options(work.state, forfeit)
    if not options:
        work.close_question()
        turns.lose_turn(work, forfeit.loser)
    elif len(options) == 1:
        _give_up(work, forfeit, options[0])
    return len(options) <= 1


def _loot(work: AmosCopy, seat: int, item: str) -> None:
    said = msg("{player} takes {item} from the treasure", player=Seat(seat), item=phrase(item))
    work.note_spoil(item)
    helpers.take_from_treasure(work, seat, item, said)


def settle_loot(work: AmosCopy, loot: Loot) -> bool:
    treasure = work.state.treasure
    if len(treasure) > loot.count and len(treasure.distinct()) > 1:
        return False
    work.close_question()
    for item in list(treasure)[: loot.count]:
        _loot(work, loot.seat, item)
    return True


def take(work: AmosCopy, words: Words) -> None:
    item = items.read_item(words, LOSABLE)
    question = work.state.question
    if isinstance(question, Forfeit):
        _claim(work, question, item)
    elif isinstance(question, Loot):
        work.close_question()
        if question.count > 1:
            work.ask(replace(question, count=question.count - 1))
        _loot(work, question.seat, item)
    else:
        raise Refusal("no_question", msg("There is nothing to take now. To move something anyway, use give."))


def lose(work: AmosCopy, words: Words) -> None:
    question = work.state.question
    named = words.player_before(LOSABLE)
    if isinstance(question, Forfeit) and named in (None, question.loser):
        forfeit = question
    else:
        work.require_no_question()
        seat = work.touch(named)
        work.ask(forfeit := Forfeit(seat, "card", seat))
    _claim(work, forfeit, items.read_item(words, LOSABLE))
