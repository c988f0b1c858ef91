"""A pad as the table sees it. What a pad does not use is not shown."""

from dataclasses import replace

from ...engine.scoring import signed
from ...text import at
from ...text.amounts import shown
from ...text.message import Message, Seat, Value, msg, plain, plural
from ...view import Choice, Ending, Panel, Track, View, parts
from . import dice, ending, grids, menus, round_menus, standings, warnings
from .cells import entry, reads_as
from .formula.tree import Owner
from .sheet import PLAYER, SCORE, Sheet
from .state import State


def title(sheet: Sheet, state: State) -> Message:
    return plain(state.terms.title) if state.terms.title else sheet.title


def _goal(sheet: Sheet, state: State) -> Message:
    terms = state.terms
    if terms.together:
        if terms.target is None:
            return msg("You win or lose together")
        return msg("Together: {score} of {target}", score=shown(sum(state.totals)), target=terms.target)
    if terms.target is None and standings.knocks_out(sheet):
        return msg("The last one in wins")
    if terms.target is None:
        return msg("Lowest score wins") if terms.wins == "lowest" else msg("Highest score wins")
    if (terms.wins == "lowest") == (terms.target < terms.start):
        return msg("First to {target} wins", target=terms.target)
    if terms.wins == "lowest":
        return msg("Ends at {target}: lowest wins", target=terms.target)
    return msg("Ends at {target}: highest wins", target=terms.target)


def _task(sheet: Sheet, state: State) -> Message:
    if waiting := round_menus.waiting_for(state):
        return waiting
    if state.terms.by_rounds and standings.target_reached(sheet, state):
        if not standings.ends_at_target(sheet, state):
            return msg("Level at the target: play on")
        return msg("The game ends with this round")
    return msg("{player}’s turn", player=Seat(state.turn)) if state.terms.turns else _goal(sheet, state)


def _headline(sheet: Sheet, state: State, *, is_full: bool) -> Message:
    terms = state.terms
    if state.result:
        return ending.verdict(state, state.result.winners)
    if is_full:
        return msg("The sheet is full: finish the game")
    if not terms.by_rounds and (terms.turns or state.round == 1):
        return _task(sheet, state)
    name = sheet.round_name(state.round)
    if terms.last_round and not sheet.round_names:
        name = msg("Round {n} of {last}", n=state.round, last=max(terms.last_round, state.round))
    return msg("{first} · {second}", first=name, second=_task(sheet, state))


def _labelled(label: Message, value: Value) -> Message:
    return msg("{name}: {value}", name=label, value=value)


def _shared(sheet: Sheet, state: State) -> tuple[Message, ...]:
    return tuple(_labelled(cell.label, cell.value) for cell in grids.shared_cells(sheet, state))


def _on_show(sheet: Sheet, state: State) -> dict[int | None, list[Message]]:
    """The formulas that its file asks to have in sight, by side or under None for the table's. A 0 is not worth it."""
    found: dict[int | None, list[Message]] = {}
    for line in sheet.maths.shown:
        values = standings.now(sheet, state).scene.by_team(line.node)
        for side, value in [(None, max(values.values()))] if line.node.owner is Owner.TABLE else values.items():
            found.setdefault(side, []).extend([_labelled(line.label, shown(value))] * bool(value))
    return found


def _entries(sheet: Sheet, state: State, place: int) -> list[Message]:
    """What stands in the open round for this side, such as its bid."""
    found = []
    for count in sheet.round_rows:
        slots = {Owner.PLAYER: state.seats_of(place), Owner.TEAM: [place]}.get(count.owner, [0])
        values = [value for slot in slots if (value := entry(state, count, slot)) is not None]
        if count.kind == PLAYER:
            found += [count.label] * any(value in state.seats_of(place) for value in values)
        elif values and count.owner is not Owner.TABLE:
            found.append(_labelled(count.label, tuple(reads_as(count, value) for value in values)))
    return found[:2]


def _status(sheet: Sheet, state: State, place: int) -> Message | None:
    side, so_far = state.sides[place], shown(grids.open_points(state, place))
    if state.is_out(place):
        return msg("Has left") if state.has_left(place) else msg("Out")
    entries = _entries(sheet, state, place)
    if side.entered:
        return msg("In: {n}", n=tuple(entries) if entries and not side.points else so_far)
    if any(other.entered for other in state.sides):
        return msg("Not in yet")
    if entries:
        return plain(tuple(entries))
    if state.terms.by_rounds and so_far:
        return msg("This round: {n}", n=so_far)
    if side.rounds:
        return msg("Last round: {n}", n=shown(side.rounds[-1]))
    return None if sheet.score.key == SCORE.key else sheet.score.label


def _own_controls(sheet: Sheet, state: State, place: int, controls: tuple[Choice, ...]) -> tuple[Choice, ...]:
    """The table's controls, each opening on this side alone."""
    if sheet.by_turns or state.is_out(place):
        return ()
    is_in, own = state.sides[place].entered, []
    for choice in controls:
        if choice.opens == round_menus.ENTER.opens:
            label = msg("Change my round") if is_in else choice.label
            choice = replace(choice, label=label, opens=f"round {at(place)}", primary=not is_in)
        elif choice.opens == "categories":
            choice = replace(choice, opens=f"column {at(place)}")
        own.append(round_menus.CLOSE if is_in and choice.opens == "rounds" else choice)
    return tuple(own)


def _panel(sheet: Sheet, state: State, place: int, controls: tuple[Choice, ...], on_show: list[Message]) -> Panel:
    name, seats, out, counters = state.name_of(place), state.seats_of(place), state.is_out(place), sheet.counters
    may_take_turn = state.terms.turns and seats != [state.turn] and not state.has_left(place)
    status = _status(sheet, state, place)
    return Panel(
        place,
        plain((*on_show, *filter(None, [status]))) if on_show and not out else status,
        active=state.terms.turns and state.turn in seats and not state.result,
        select=Choice(name, opens=f"side {place}") if counters or may_take_turn else None,
        scores=(grids.main_score(sheet, state, place), *(grids.on_the_panel(state, each, place) for each in counters)),
        name=name if len(seats) > 1 else None,
        teammates=tuple(seats[1:]),
        out=out,
        controls=_own_controls(sheet, state, place, controls),
    )


def _shared_step(sheet: Sheet, state: State) -> Choice | None:
    """A lone shared counter takes one touch to move the way that it usually goes."""
    count = sheet.shared[0]
    marks = [mark for mark in (count.loses_at, count.wins_at) if mark is not None]
    by = -1 if count.start == count.high or (marks and marks[0] < count.start) else 1
    action = grids.shared_cells(sheet, state)[0].step(by)
    label = msg("{name} {change}", name=count.label, change=signed(by))
    return Choice(label, (action,), icon=count.icon) if action and len(sheet.shared) == 1 else None


def _offers(sheet: Sheet, state: State, *, is_full: bool) -> tuple[list[Choice], list[Choice]]:
    """What is worth a place on the table, the most wanted first; and what is one touch further."""
    terms = state.terms
    near: list[Choice] = []
    far: list[Choice] = []
    if is_full:
        near.append(menus.FINISH)
    if sheet.by_turns:
        near.append(replace(round_menus.ENTER, label=msg("Enter the turn")))
    elif terms.by_rounds:
        (far if terms.turns else near).append(round_menus.ENTER)
        far.append(round_menus.CLOSE)
    if terms.turns:
        (far if sheet.by_turns else near).append(Choice(msg("Next"), ("next",), icon="next"))
    elif not terms.by_rounds:
        far.append(Choice(msg("Next round"), ("next",), icon="next"))
    if sheet.rows or terms.by_rounds:
        near.append(Choice(msg("Score sheet"), opens="categories" if sheet.rows else "rounds", icon="pad"))
    if sheet.shared:
        step = _shared_step(sheet, state)
        near.append(step or menus.TABLE)
        far += [menus.TABLE] if step else []
    if sheet.dice:
        (far if sheet.dice is dice.USUAL else near).append(Choice(msg("Dice"), opens="dice", icon="die"))
    (near if terms.together else far).append(parts.END)
    far += [menus.RANKS, menus.SEATS, menus.TERMS]
    if failing := warnings.count(state):
        far.insert(0, Choice(_warned(failing), opens="checks", icon="warning"))
    turns = msg("Stop tracking turns") if terms.turns else msg("Track turns")
    tracking = Choice(turns, (f"set turns {'off' if terms.turns else 'on'}",), icon="turn")
    return near, far if sheet.by_turns else [tracking, *far]


def _warned(count: int) -> Message:
    return plural("{n} warning", "{n} warnings", count)


def _ending(sheet: Sheet, state: State) -> Ending | None:
    if not (result := state.result):
        return None
    lines = list(_shared(sheet, state))
    if state.terms.together and state.terms.target is not None:
        lines.append(_goal(sheet, state))
    if tie_break := standings.tie_broken_by(sheet, state):
        lines.append(msg("Level on points. Decided by: {name}", name=tie_break))
    choices = [Choice(msg("Name the winner"), opens="end", icon="flag")] * (result.outcome == "tie")
    if failing := warnings.count(state):
        choices.append(Choice(_warned(failing), opens="checks", icon="warning"))
    return Ending(
        ending.verdict(state, result.winners),
        tuple(lines),
        won=bool(result.winners),
        choices=tuple(choices),
        grid=grids.final(sheet, state),
        icon=result.icon,
    )


def view(sheet: Sheet, state: State) -> View:
    is_full, on_show = menus.is_full(sheet, state), _on_show(sheet, state)
    terms, (near, far) = state.terms, _offers(sheet, state, is_full=is_full)
    controls = [replace(choice, primary=True) for choice in near[:1] if choice is not parts.END] or near[:1]
    in_reach = () if state.result else (*near[1:2], *controls)
    racing = terms.target is not None and terms.target > 0 == terms.start and terms.wins == "highest"
    headline, failing = _headline(sheet, state, is_full=is_full), warnings.count(state)
    beside = (*on_show.get(None, ()), *_shared(sheet, state))[:3] + ((_warned(failing),) if failing else ())
    if beside and not state.result:
        headline = msg("{first} · {second}", first=headline, second=beside)
    panels = tuple(_panel(sheet, state, place, in_reach, on_show.get(place, [])) for place in state.places)
    return View(
        title(sheet, state),
        headline,
        panels,
        state.turn if terms.turns else None,
        state.round,
        controls=in_reach,
        menus=() if state.result else tuple(dict.fromkeys((*near[2:], *far, parts.END))),
        ending=_ending(sheet, state),
        track=Track(terms.target or 0) if racing else None,
        together="" if len(panels) == 1 or not panels[0].scores[0].change else "score {}",
    )
