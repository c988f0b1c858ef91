"""A pad as the table sees it. What a pad does not use is not shown."""

from dataclasses import replace

from ...engine.scoring import signed
from ...text import at
from ...text.message import Message, Seat, msg, plain
from ...view import Choice, Ending, Panel, Track, View, parts
from . import dice, ending, grids, menus, standings
from .sheet import SCORE, Sheet
from .state import State


def title(sheet: Sheet, state: State) -> Message:
    return plain(state.terms.title) if state.terms.title else sheet.title


def _filled(sheet: Sheet, state: State) -> bool:
    return bool(sheet.categories) and all(None not in side.categories for side in state.sides)


def _goal(sheet: Sheet, state: State) -> Message:
    terms = state.terms
    if terms.together:
        if terms.target is None:
            return msg("You win or lose together")
        return msg("Together: {score} of {target}", score=sum(standings.totals(sheet, state)), target=terms.target)
    if terms.target is None and sheet.score.loses_at is not None:
        return msg("The last one in wins")
    if terms.target is None:
        return msg("Lowest score wins") if terms.wins == "lowest" else msg("Highest score wins")
    if (terms.wins == "lowest") == (terms.target < terms.start):
        return msg("First to {target} wins", target=terms.target)
    if terms.wins == "lowest":
        return msg("Ends at {target}: lowest wins", target=terms.target)
    return msg("Ends at {target}: highest wins", target=terms.target)


def _headline(sheet: Sheet, state: State) -> Message:
    terms = state.terms
    if state.result:
        return ending.verdict(state, state.result.winners)
    if _filled(sheet, state):
        return msg("The sheet is full: finish the game")
    if waiting := menus.waiting_for(sheet, state):
        task = waiting
    elif terms.by_rounds and standings.target_reached(sheet, state):
        task = msg("The game ends with this round")
    else:
        task = msg("{player}’s turn", player=Seat(state.turn)) if terms.turns else _goal(sheet, state)
    if not terms.by_rounds and (terms.turns or state.round == 1):
        return task
    name = sheet.round_name(state.round)
    if terms.last_round and not sheet.round_names:
        name = msg("Round {n} of {last}", n=state.round, last=terms.last_round)
    return msg("{first} · {second}", first=name, second=task)


def _shared(sheet: Sheet, state: State) -> tuple[Message, ...]:
    counts = zip(sheet.shared, state.shared, strict=True)
    return tuple(msg("{name}: {value}", name=count.label, value=value) for count, value in counts)


def _status(sheet: Sheet, state: State, place: int) -> Message | None:
    side = state.sides[place]
    if side.entered:
        return msg("In: {n}", n=side.points)
    if any(other.entered for other in state.sides):
        return msg("Not in yet")
    if state.terms.by_rounds and side.points:
        return msg("This round: {n}", n=side.points)
    if side.rounds:
        return msg("Last round: {n}", n=side.rounds[-1])
    return None if sheet.score.key == SCORE.key else sheet.score.label


def _own_controls(state: State, place: int, controls: tuple[Choice, ...]) -> tuple[Choice, ...]:
    """The table's controls, each opening on this side alone."""
    is_in = state.sides[place].entered
    own = []
    for choice in controls:
        if choice.opens == menus.ENTER_ROUND.opens:
            label = msg("Change my round") if is_in else choice.label
            choice = replace(choice, label=label, opens=f"round {at(place)}", primary=not is_in)
        elif choice.opens == "categories":
            choice = replace(choice, opens=f"column {at(place)}")
        own.append(menus.CLOSE_ROUND if is_in and choice.opens == "rounds" else choice)
    return tuple(own)


def _panel(sheet: Sheet, state: State, place: int, controls: tuple[Choice, ...]) -> Panel:
    name, seats, out = state.name_of(place), state.seats_of(place), standings.is_out(sheet, state, place)
    more = sheet.counters or (state.terms.turns and list(seats) != [state.turn])
    return Panel(
        place,
        msg("Out") if out else _status(sheet, state, place),
        active=state.terms.turns and state.turn in seats and not state.result,
        select=Choice(name, opens=f"side {place}") if more else None,
        scores=(grids.main_score(sheet, state, place), *grids.counters(sheet, state, place)),
        name=name if len(seats) > 1 else None,
        teammates=tuple(seats[1:]),
        out=out,
        controls=_own_controls(state, place, controls),
    )


def _shared_step(sheet: Sheet, state: State) -> Choice | None:
    """A lone shared counter takes one touch to move the way that it usually goes."""
    count = sheet.shared[0]
    marks = [mark for mark in (count.loses_at, count.wins_at) if mark is not None]
    by = -1 if count.start == count.high or (marks and marks[0] < count.start) else 1
    action = grids.cell(count, state.shared[0], None).step(by)
    label = msg("{name} {change}", name=count.label, change=signed(by))
    return Choice(label, (action,), icon=count.icon) if action and len(sheet.shared) == 1 else None


def _offers(sheet: Sheet, state: State) -> tuple[list[Choice], list[Choice]]:
    """What is worth a place on the table, the most wanted first; and what is one touch further."""
    terms = state.terms
    near: list[Choice] = []
    far: list[Choice] = []
    if _filled(sheet, state):
        near.append(Choice(msg("Finish"), ("end",), icon="flag"))
    if terms.turns:
        near.append(Choice(msg("Next"), ("next",), icon="next"))
    if terms.by_rounds:
        (far if terms.turns else near).append(menus.ENTER_ROUND)
        far.append(menus.CLOSE_ROUND)
    elif not terms.turns:
        far.append(Choice(msg("Next round"), ("next",), icon="next"))
    if sheet.categories or terms.by_rounds:
        near.append(Choice(msg("Score sheet"), opens="categories" if sheet.categories else "rounds", icon="pad"))
    if sheet.shared:
        step = _shared_step(sheet, state)
        near.append(step or menus.TABLE)
        far += [menus.TABLE] if step else []
    if sheet.dice:
        (far if sheet.dice is dice.USUAL else near).append(Choice(msg("Dice"), opens="dice", icon="die"))
    (near if terms.together else far).append(parts.END)
    turns = msg("Stop tracking turns") if terms.turns else msg("Track turns")
    return near, [Choice(turns, (f"set turns {'off' if terms.turns else 'on'}",), icon="turn"), *far]


def _ending(sheet: Sheet, state: State) -> Ending | None:
    if not (result := state.result):
        return None
    lines = list(_shared(sheet, state))
    if state.terms.together and state.terms.target is not None:
        lines.append(_goal(sheet, state))
    return Ending(
        ending.verdict(state, result.winners),
        tuple(lines),
        won=bool(result.winners),
        choices=(Choice(msg("Name the winner"), opens="end", icon="flag"),) if result.outcome == "tie" else (),
        grid=grids.final(sheet, state),
        icon=result.icon,
    )


def view(sheet: Sheet, state: State) -> View:
    terms, (near, far) = state.terms, _offers(sheet, state)
    controls = [replace(choice, primary=True) for choice in near[:1] if choice is not parts.END] or near[:1]
    shown = () if state.result else (*near[1:2], *controls)
    racing = terms.target is not None and terms.target > 0 == terms.start and terms.wins == "highest"
    headline = _headline(sheet, state)
    if sheet.shared and not state.result:
        headline = msg("{first} · {second}", first=headline, second=_shared(sheet, state)[:3])
    return View(
        title(sheet, state),
        headline,
        tuple(_panel(sheet, state, place, shown) for place in state.places),
        state.turn if terms.turns else None,
        state.round,
        controls=shown,
        menus=() if state.result else tuple(dict.fromkeys((*near[2:], *far, parts.END))),
        ending=_ending(sheet, state),
        track=Track(terms.target or 0) if racing else None,
        together="" if sheet.categories or len(state.sides) == 1 else "score {}",
    )
