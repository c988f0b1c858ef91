"""Tokens turned over, and what Adventure cards move about."""

from dataclasses import replace

from ...text.message import Message, Refusal, Seat, msg
from ...text.words import Words
from . import boards, fights, helpers, items
from .items import CARD, kind, phrase
from .state import Challenge, Fight, Handover
from .working_copy import AmosCopy

TOKENS = ("mask", "stone", "move", "combat", "dragon", "adventure", "oubliette")
BEST_COMBAT_TOKEN = 3
_PLACES = {"treasure": msg("the treasure"), "board": msg("the board")}


def pick_up(work: AmosCopy, seat: int, item: str) -> None:
    said = msg("{player} finds {item}", player=Seat(seat), item=phrase(item))
    if helpers.passes_on(work.state, seat, item):
        work.say(said, icon=item)
        work.ask(Handover(seat, item))
    else:
        state = work.state
        if state.turns and helpers.passes_on(state, state.turn, item) and work.player(seat).lacks(item):
            helpers.credit(work, state.turn, item)  # a helper's find, entered straight on the board that needs it
        boards.receive(work, seat, item, said, found=item != CARD)


def _answers_handover(work: AmosCopy, seat: int | None, item: str, source: int | str | None = None) -> bool:
    question = work.state.question
    if isinstance(question, Handover) and question.item == item and seat is not None:
        origin = "treasure" if question.from_treasure else "board"
        if source in (None, origin, question.helper):
            helpers.hand_over(work, question, work.touch(seat))
            return True
    work.require_no_question()
    return False


def find(work: AmosCopy, words: Words) -> None:
    named = words.player_before(TOKENS)
    token = words.keyword(TOKENS, msg("a token"))
    if token in ("mask", "stone", "move"):
        item = items.finish_item(words, token)
        if not _answers_handover(work, named, item):
            pick_up(work, work.touch(named), item)
        return
    work.require_no_question()
    name = Seat(seat := work.touch(named))
    if token == "combat":
        bonus = words.number(1, BEST_COMBAT_TOKEN)
        work.add_offer(Challenge(seat, bonus))
        work.say(msg("{player} finds a Combat +{n}", player=name, n=bonus), icon="combat")
        if work.state.amos is not None:
            work.say(msg("The players no longer fight each other: leave it face up"), icon="combat")
    elif token == "dragon":
        work.say(msg("{player} finds a Dragon token", player=name), icon="dragon")
        fights.begin(work, fights.against_dragon(work.state, seat))
    elif token == "adventure":
        work.say(msg("{player} draws an Adventure card: read it aloud", player=name), icon="adventure")
    else:
        work.say(msg("{player} finds an Oubliette: nothing happens", player=name), icon="oubliette")


def keep(work: AmosCopy, words: Words) -> None:
    seat = work.subject(words, (CARD,))
    boards.receive(
        work, seat, items.read_item(words, (CARD,)), msg("{player} keeps an Adventure card", player=Seat(seat))
    )


def use(work: AmosCopy, words: Words) -> None:
    seat = work.subject(words, (CARD, "move"))
    item = items.read_item(words, (CARD, "move"))
    if not (item == CARD and isinstance(work.state.question, Fight)):
        work.require_no_question()
    boards.remove(work, seat, item)
    if item != CARD and seat == work.state.turn:
        work.update(throw=replace(work.state.throw, extra=work.state.throw.extra + int(items.which(item))))
    work.say(msg("{player} uses {item}", player=Seat(seat), item=phrase(item)), icon=item)


def read_holder(words: Words) -> int | str:
    return next((place for place in _PLACES if words.accept(place)), None) or words.player()


def holder_name(holder: int | str) -> Seat | Message:
    return Seat(holder) if isinstance(holder, int) else _PLACES[holder]


def give(work: AmosCopy, words: Words) -> None:
    source, target = read_holder(words), read_holder(words)
    item = items.read_item(words, ("stone", "move", CARD, "mask"))
    if _answers_handover(work, target if isinstance(target, int) else None, item, source):
        return
    if source == target:
        raise Refusal("holder", msg("Name two different places."))
    if kind(item) == "mask" and (source != "board" or target == "treasure"):
        raise Refusal("untouchable", msg("A mask only goes from the board to a player. To correct one, use set."))
    if item == CARD and "treasure" in (source, target):
        raise Refusal("holder", msg("The treasure holds no cards."))
    said = msg(
        "From {source} to {target}: {item}", source=holder_name(source), target=holder_name(target), item=phrase(item)
    )
    if isinstance(target, int) and source == "board":
        pick_up(work, work.touch(target), item)
    elif isinstance(target, int) and source == "treasure":
        helpers.take_from_treasure(work, work.touch(target), item, said)
    else:
        if isinstance(source, int):
            boards.remove(work, source, item)
        elif source == "treasure":
            boards.remove_from_treasure(work, item)
        if isinstance(target, int):
            boards.receive(work, work.touch(target), item, said)
            return
        if target == "treasure":
            boards.to_treasure(work, item)
        work.say(said, icon=item)
