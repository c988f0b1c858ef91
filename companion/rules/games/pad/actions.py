"""Every action of a pad, and what is worked out after each."""

from ...engine.scoring import signed
from ...engine.verbs import nothing_to_cancel, verb
from ...text.message import Refusal, msg, plain
from ...text.words import Words
from . import corrections, dice, ending, standings, turns
from .state import State
from .working_copy import PadCopy


def _by_side(work: PadCopy, words: Words) -> dict[int, int]:
    changes: dict[int, int] = {}
    for seat, change in words.changes().items():
        place = work.state.side_of(seat)
        changes[place] = changes.get(place, 0) + change
    return changes


def _score(work: PadCopy, words: Words) -> None:
    said, brief = [], []
    for place, change in _by_side(work, words).items():
        work.add_points(place, change)
        name, now = work.state.name_of(place), work.total(place)
        said.append(msg("{player} {change}, now {value}", player=name, change=signed(change), value=now))
        brief.append(msg("{player} {change}", player=name, change=signed(change)))
    work.say(said[0] if len(said) == 1 else plain(tuple(brief)), "pad", brief=plain(tuple(brief)))


def _enter_round(work: PadCopy, words: Words) -> None:
    entered = _by_side(work, words) if words or not work.state.terms.by_rounds else {}
    for place, points in entered.items():
        # Where rounds are not kept apart, a side's points hold the earlier ones too.
        work.change(place, points=points + (0 if work.state.terms.by_rounds else work.player(place).points))
    _close_round(work, entered)


def _enter(work: PadCopy, words: Words) -> None:
    if not work.state.terms.by_rounds:
        raise Refusal("verb", msg("This game keeps no rounds. Write: score P ±N"))
    place = work.state.side_of(words.player())
    work.change(place, entered=True, points=words.number() if words else work.player(place).points)
    if standings.missing(work.sheet, work.state):
        said = msg("{player} is in: {n}", player=work.state.name_of(place), n=work.player(place).points)
        work.announce(said, "check", amend=f"rounds {work.state.round}")
    else:
        _close_round(work, {})


def _close_round(work: PadCopy, entered: dict[int, int]) -> None:
    name = work.sheet.round_name(work.state.round)
    if work.state.terms.by_rounds:
        entered = {place: side.points for place, side in enumerate(work.state.sides)}
    parts = tuple(
        msg("{player} {change}", player=work.state.name_of(place), change=signed(points))
        for place, points in entered.items()
    )
    amend = f"rounds {work.state.round}" if work.state.terms.by_rounds else ""
    work.say(msg("{name}: {value}", name=name, value=parts), "pad", amend=amend, brief=name)
    turns.end_round(work)
    work.update(turn=turns.first_in_play(work, work.state.first))


def _won(work: PadCopy, words: Words) -> None:
    if not work.state.terms.together:
        raise Refusal("verb", msg("This game is not won together. Write: end WINNER"))
    ending.finish(work, range(work.state.players))


def _lost(work: PadCopy, words: Words) -> None:
    ending.finish(work, ())


VERBS = {
    "score": verb(_score, msg("Change scores. Changes on one line land together."), "score P ±N [P ±N…]"),
    "round": verb(_enter_round, msg("Enter this round’s points and end the round."), "round [P N…]"),
    "enter": verb(_enter, msg("Enter one player’s round. The round ends when the last is in."), "enter P [N]"),
    "add": verb(
        corrections.add,
        msg("Change a counter, a category or an earlier round. A counter of the table’s takes no player."),
        "add [P] NAME ±N",
        "add P round R ±N",
    ),
    "set": verb(
        corrections.set_field,
        msg("Correct anything that the pad keeps."),
        "set P score N",
        "set [P] NAME N",
        "set P CATEGORY none",
        "set P round R N|none",
        "set turns on|off",
    ),
    "next": verb(turns.next_turn, msg("End the turn, or the round where turns are not tracked."), "next"),
    "turn": verb(turns.give_turn, msg("Make it P’s turn."), "turn P"),
    "roll": verb(dice.roll, msg("Show and log a roll."), "roll DIE FACE"),
    "won": verb(_won, msg("Everyone wins, in a game that is won or lost together."), "won"),
    "lost": verb(_lost, msg("Everyone loses."), "lost"),
    "cancel": verb(nothing_to_cancel, msg("Drop the open question. A pad never asks one."), "cancel"),
}


def apply(work: PadCopy, name: str, words: Words) -> None:
    """Play a verb, then see who is out and whether the round or the game has ended."""
    before = work.state
    VERBS[name].run(work, words)
    if not work.state.result:
        _settle(work, before)


def _settle(work: PadCopy, before: State) -> None:
    sheet, state, terms = work.sheet, work.state, work.state.terms
    for place in state.places:
        corrections.checked(sheet.score, work.total(place))
        if standings.is_out(sheet, state, place) and not standings.is_out(sheet, before, place):
            work.say(msg("Out: {player}", player=state.name_of(place)), "skull", alert=True)
    at_target = (work.round_ended or not terms.by_rounds) and standings.target_reached(sheet, state)
    played_out = work.round_ended and state.round == terms.last_round
    if at_target or played_out or standings.decided(sheet, state) is not None:
        ending.end(work)
    elif work.round_ended:
        work.update(round=state.round + 1)
        if not work.news:
            work.announce(sheet.round_name(state.round + 1), "next")
