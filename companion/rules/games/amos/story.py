"""The finale as it is told: its briefing, and its two endings."""

from collections.abc import Iterator

from ...engine.scoring import won_by
from ...engine.state import Result
from ...text import clock_text
from ...text.message import Seat, msg, plain, plural
from ...view import Briefing, Choice, Countdown, Ending, Fact
from ...view.moments import Finish
from . import ether, prompts, race
from .state import State


def countdown(state: State) -> Countdown | None:
    if state.amos is None or state.deadline is None or state.result:
        return None
    lines = [
        msg("Now everyone must win the Ether. No more fights between you!"),
        msg("With the Ether, roll only the colour die, move anywhere, and give your find to a friend."),
    ]
    if stuck := ether.stuck_stones(state):
        lines.append(
            plural(
                "{n} stone that you need is in the treasure.", "{n} stones that you need are in the treasure.", stuck
            )
        )
    house_rule = Choice(
        msg("Put the treasure back on the board"), ("set treasure none",), icon="treasure", detail=msg("House rule")
    )
    title = msg("{player} is Amos Daragon", player=Seat(state.amos))
    briefing = Briefing(title, tuple(lines), (house_rule,) if state.treasure else (), "ether")
    return Countdown(state.deadline, state.finale_length, briefing, race.race(state))


def ending(state: State) -> Ending | None:
    result = state.result
    if result is None:
        return None
    if state.amos is None:
        if result.winners:
            return Ending(won_by(result.winners), (), True)
        return Ending(msg("Game over"), (msg("Nobody became Amos Daragon"),), False)
    amos = msg("{player} became Amos Daragon", player=Seat(state.amos))
    left = max(0, (state.deadline or 0) - result.at)
    if result.outcome == "balance":
        return Ending(
            msg("Balance restored"),
            (msg("The White Lady is free, and peace returns to the world. Everyone wins!"), amos),
            True,
            icon="ether",
            art="lady freed",
            story=(*_to_spare(left), *_best_helper(state)),
            finish=_finish(state, result, left),
        )
    if result.winners:
        return Ending(won_by(result.winners), (amos,), True)
    return Ending(
        msg("The gods prevail") if left else msg("Time is up: the gods prevail"),
        (msg("The White Lady sleeps at the centre of the Earth, until the Mask Bearers rise again."), amos),
        False,
        (Choice(msg("We made it in time"), (prompts.everyone_wins(state),), icon="ether"),),
        art="lady imprisoned",
        story=(_how_near(state), *_best_helper(state)),
        finish=None if left else _finish(state, result, left),  # one that was given up says nothing of its length
    )


def _finish(state: State, result: Result, left: int) -> Finish:
    done, total = race.progress(state)
    used = max(0, state.finale_length - left)
    return Finish(state.finale_length, used, total if result.winners else done, total, "finale")


def _to_spare(left: int) -> Iterator[Fact]:
    if left:
        yield Fact(msg("Time to spare"), plain(clock_text(left)), icon="clock")


def _how_near(state: State) -> Fact:
    lacking = race.race(state)
    return Fact(msg("Still to go"), plain(lacking.count), lacking.needs, icon=lacking.piece)


def _best_helper(state: State) -> Iterator[Fact]:
    if most := max(player.gifts for player in state.players):
        helpers = tuple(Seat(seat) for seat in state.seats if state.players[seat].gifts == most)
        yield Fact(msg("Best helper"), plain(helpers), plural("gave {n} stone", "gave {n} stones", most), icon="heart")
