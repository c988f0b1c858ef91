"""The finale as a race: how much is left to do."""

from ...text.message import plural
from ...view.moments import Race
from .state import State

_ETHER_STEPS = 4  # a find takes a turn, and the Ether four on average
_GRACE, _HOLDS = 0.1, 0.6


def missing(state: State) -> tuple[int, int, int]:
    """The masks, stones and Masks of Ether that the table lacks. Of a board never entered, only the last is known."""
    seekers = [player for player in state.players if not player.ether]
    known = [player.missing for player in seekers if not player.unknown]
    return sum(masks for masks, _ in known), sum(stones for _, stones in known), len(seekers)


def steps_left(state: State) -> int:
    masks, stones, ethers = missing(state)
    return masks + stones + _ETHER_STEPS * ethers


def progress(state: State) -> tuple[int, int]:
    """The steps done, and all of them. A lost stone or a correction may have made the way longer."""
    left = steps_left(state)
    total = max(1, state.steps, left)
    return total - left, total


def race(state: State) -> Race:
    masks, stones, ethers = missing(state)
    has_pace = not any(player.unknown and not player.ether for player in state.players)
    if stones and has_pace:
        needs, count, piece = plural("stone to find", "stones to find", stones), stones, "stones"
    elif masks and has_pace:
        needs, count, piece = plural("mask to find", "masks to find", masks), masks, "masks"
    else:
        needs, count, piece = plural("Ether to win", "Ethers to win", ethers), ethers, "ether"
    done, total = progress(state)
    on_pace_until = ((done + 1) / total + _GRACE) * has_pace  # a step is counted only once it is over
    return Race(
        done, total, needs, count, piece, _HOLDS * done / total, on_pace_until, "white lady", ("storm god", "war god")
    )
