"""One short hint for each step of a game, the first time that the table meets it."""

from ...text.message import Message, msg
from .state import Fight, Handover, Prediction, State


def current(state: State) -> Message | None:
    if state.result:
        return None
    if isinstance(state.question, Fight):
        is_first = state.fought is None
        return msg("Each side rolls the d12: touch the number. Strength is added for you.") if is_first else None
    if isinstance(state.offer, Prediction) and not state.tries:
        if state.offer.numbers:
            return msg("Roll the d12, and touch what it shows. A marked number wins!")
        return msg("Touch three lucky numbers. Then roll the d12.")
    return _in_stage_one(state) if state.amos is None else _in_the_finale(state)


def _in_stage_one(state: State) -> Message | None:
    if state.question or state.offer:
        return None
    players = state.players
    if not any(player.entered for player in players):
        return msg("Found a mask or a stone? Touch it on your own board.")
    if state.turns and state.round == 1:
        if state.turn == state.first:
            return msg("Touch Next when your turn is over. Undo takes back a slip.")
        if state.turn == state.left_of(state.first):
            return msg("For a dragon, a card or any other token, touch Other…")
    if sum(player.hand.stones + player.inserted for player in players) == 1:
        return msg("A stone needs its mask. Four stones make a mask strong.")
    return None


def _in_the_finale(state: State) -> Message | None:
    players = state.players
    if isinstance(state.question, Handover):
        return None if any(player.gifts for player in players) else msg("Touch “Give it here” for whoever gets it.")
    if state.question or sum(player.ether for player in players) > 1:
        return None
    if any(player.complete or player.unknown for player in players if not player.ether):
        return msg("Rolled one of your three numbers? Touch “Claim the Ether”.")
    if not any(player.gifts for player in players):
        return msg("Amos: touch your find on the board of a friend who needs it.")
    return None
