"""Every action of a pad, and what is worked out after each."""

from ...engine.scoring import signed
from ...engine.verbs import nothing_to_cancel, verb
from ...text.amounts import Number, shown, simplest
from ...text.message import Refusal, msg, plain
from ...text.words import Words
from . import corrections, dice, ending, readers, seats, standings, turns, warnings
from .state import State
from .working_copy import PadCopy


def _by_side(work: PadCopy, words: Words) -> dict[int, Number]:
    """The rest of the line, as `P ±N [P ±N…]`. A side that is named twice gets the sum."""
    changes: dict[int, Number] = {}
    while not changes or words:
        place = work.state.side_of(words.player())
        changes[place] = simplest(changes.get(place, 0) + readers.points(words, signed=True))
    return changes


def _score(work: PadCopy, words: Words) -> None:
    said, brief = [], []
    for place, change in _by_side(work, words).items():
        work.add_points(place, change)
        name, now = work.state.name_of(place), shown(work.state.total(place))
        said.append(msg("{player} {change}, now {value}", player=name, change=signed(shown(change)), value=now))
        brief.append(turns.change_of(work.state, place, change))
    work.say(said[0] if len(said) == 1 else plain(tuple(brief)), "pad", brief=plain(tuple(brief)))


def _enter_round(work: PadCopy, words: Words) -> None:
    if work.state.terms.by_rounds:
        for place, points in (_by_side(work, words) if words else {}).items():
            turns.type_round(work, place, points)
        turns.close_round(work)
    else:
        entered, name = _by_side(work, words), work.sheet.round_name(work.state.round)
        for place, points in entered.items():
            work.add_points(place, points)
        parts = tuple(turns.change_of(work.state, *each) for each in entered.items())
        work.say(msg("{name}: {value}", name=name, value=parts), "pad", brief=name)
        turns.end_round(work)
    work.update(turn=turns.first_in_play(work, work.state.first))


def _enter(work: PadCopy, words: Words) -> None:
    if not work.state.terms.by_rounds:
        raise Refusal("verb", msg("This game keeps no rounds. Write: score P ±N"))
    place = work.state.side_of(words.player())
    name = work.state.name_of(place)
    said = msg("{player} is in", player=name)
    if words:
        turns.type_round(work, place, points := readers.points(words))
        said = msg("{player} is in: {n}", player=name, n=shown(points))
    work.change(place, entered=True)
    if standings.missing(work.state):
        work.announce(said, "check", amend=f"rounds {work.state.round}")
    else:
        _enter_round(work, words)


def _won(work: PadCopy, words: Words) -> None:
    if not work.state.terms.together:
        raise Refusal("verb", msg("This game is not won together. Write: end WINNER"))
    ending.finish(work, work.state.seated)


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
        "add P NAME OPPONENT ±N",
        "add P round R ±N",
    ),
    "set": verb(
        corrections.set_field,
        msg("Correct anything that the pad keeps."),
        "set P score N",
        "set [P] [round R] NAME VALUE|none",
        "set P round R N|none",
        "set turns on|off",
        "set target N|off",
        "set wins highest|lowest|together",
    ),
    "next": verb(turns.next_turn, msg("End the turn, or the round where turns are not tracked."), "next"),
    "turn": verb(turns.give_turn, msg("Make it P’s turn."), "turn P"),
    "join": verb(seats.join, msg("Seat a newcomer, or one who comes back."), "join NAME"),
    "leave": verb(seats.leave, msg("P keeps their score, cannot win, and is placed last."), "leave P"),
    "roll": verb(dice.roll, msg("Show and log a roll."), "roll DIE FACE", "roll tray FACE…"),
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
    sheet = work.sheet
    work.state = state = standings.up_to_date(sheet, work.state, work.corrected)
    for place, (side, was) in enumerate(zip(state.sides, before.sides, strict=False)):
        readers.checked(sheet.score, state.total(place))
        if side.out and not was.out:
            work.say(msg("Out: {player}", player=state.name_of(place)), "skull", alert=True)
    for warning in warnings.since(sheet, before, state):
        work.say(warning, "warning", amend="checks", alert=True)
    if sheet.by_turns and state.in_play and state.turn not in state.in_play and not work.round_ended:
        if standings.decided(sheet, state) is None:
            turns.pass_turn(work)
        state = work.state
    at_target = (work.round_ended or not state.terms.by_rounds) and standings.ends_at_target(sheet, state)
    played_out = work.round_ended and 0 < state.terms.last_round <= state.round
    if at_target or played_out or standings.decided(sheet, state) is not None:
        ending.end(work)
    elif work.round_ended:
        work.update(round=state.round + 1)
        if state.book:  # formulas may read the round's number
            work.state = standings.up_to_date(sheet, work.state)
        if not work.news:
            work.announce(sheet.round_name(state.round + 1), "next")
