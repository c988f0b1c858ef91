"""Where each player's panel goes: clockwise round the screen from the near left, as they sit round the table."""

from .toolkit import Box


def _far_seats(players: int) -> range:
    return range(1, 1 + (players + 1) // 2) if players > 1 else range(0)


def is_far(seat: int, players: int) -> bool:
    return seat in _far_seats(players)


def places(players: int, far_row: Box, near_row: Box, *, parties: int = 0) -> list[Box]:
    """In seat order. A game's own parties come last, and squeeze into the near row so that no player changes sides."""
    far = far_row.columns(len(_far_seats(players)))
    first, *others = near_row.columns(players + parties - len(far))
    return [first, *far, *reversed(others[parties:]), *others[:parties]]
