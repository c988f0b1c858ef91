"""A View as text: the boards, the briefing and the ending."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.panel import Panel as Frame
from rich.table import Table
from rich.text import Text

from companion.rules.engine.match import Match
from companion.rules.text import clock_text, quote
from companion.rules.view import Countdown, Ending, Mask, Panel, Tally, View
from companion.rules.view.forms import Score
from ui.i18n.language import say, tr
from ui.terminal import scores
from ui.terminal.printing import style_of, words

_NAME_WIDTH = 16
_NARROW = 72  # columns; under this, names are shorter and remarks go below the boards


def boards(
    view: View, names: Sequence[str], clock: int, *, paused: bool, change: Callable[[Score], float] = lambda _: 0
) -> Group:
    """`clock` is the game's, and `change` gives a score's running change."""
    parts: list[RenderableType] = [_heading(view, names, clock, paused)]
    if view.phases and not view.ending:
        parts.append(_phases(view, names))
    if not (view.ending and view.ending.grid):  # which holds the scores
        parts.append(_players(view, names, clock, change))
    if view.pool_label or view.pool:
        label = say(view.pool_label, names)
        pool = _tallies(view.pool, names) if view.pool else words(tr("empty"), "dim")
        parts.append(Text.assemble("  ", words(label and _with_colon(label), "dim"), pool))
    return Group(*parts)


def legend(view: View, names: Sequence[str]) -> Text:
    if any(panel.masks for panel in view.panels):
        return words(tr("▶ has the turn   ● inserted   ○ empty socket   – no mask   +N loose"), "dim")
    if any(score.change for panel in view.panels for score in panel.scores[:1]):
        return words(
            tr(
                "To score, type a name and a change: {player} +2, {player} -3 or {player} =12",
                player=quote(min(names, key=len)),
            ),
            "dim",
        )
    return words(tr("To score, type menu and pick a player."), "dim")


def briefing(countdown: Countdown, names: Sequence[str]) -> Frame:
    lines = [words(say(line, names)) for line in countdown.briefing.lines]
    length = words(tr("You have {time}.", time=clock_text(countdown.length)), "bold")
    return _frame(say(countdown.briefing.title, names), [*lines, length], "magenta")


def ending(end: Ending, names: Sequence[str]) -> Frame:
    lines: list[RenderableType] = [words(say(line, names)) for line in end.lines]
    for fact in end.story:
        figure = tr("{label}: {value}", label=say(fact.label, names), value=say(fact.value, names))
        lines.append(words(f"{figure} {say(fact.detail, names)}".rstrip()))
    if end.grid:
        lines.append(scores.sheet(end.grid, names))
    return _frame(say(end.title, names), lines, "green" if end.won else "red")


def last_state(match: Match) -> Group:
    view, names = match.view(), match.names
    now = view.prompt.title if view.prompt else view.headline
    return Group(
        boards(view, names, match.clock, paused=match.paused),
        ending(view.ending, names) if view.ending else words(say(now, names), "bold"),
    )


def _frame(title: str, lines: Sequence[RenderableType], colour: str) -> Frame:
    return Frame(Group(words(title, f"bold {colour}"), *lines), border_style=colour, expand=False, padding=(0, 2))


def _heading(view: View, names: Sequence[str], clock: int, paused: bool) -> Text:
    parts = [words(say(view.title, names), "bold"), words(tr("round {n}", n=view.round))]
    if view.countdown:
        parts.append(words(tr("{time} left", time=clock_text(max(0, view.countdown.deadline - clock))), "bold yellow"))
    for timer in view.timers:
        if timer.seat is None:
            parts.append(words(f"{say(timer.label, names)} {clock_text(timer.left(clock))}", "yellow"))
    if paused and not view.ending:
        parts.append(words(tr("paused"), "yellow"))
    return Text(" · ").join(parts)


def _phases(view: View, names: Sequence[str]) -> Text:
    phases = [words(say(phase, names), "dim") for phase in view.phases]
    phases[view.phase] = words(f"[{phases[view.phase].plain}]", "bold cyan")
    return Text("  ") + Text(" › ").join(phases)


def _players(view: View, names: Sequence[str], clock: int, change: Callable[[Score], float]) -> Group:
    is_narrow = shutil.get_terminal_size().columns < _NARROW
    masks = next((panel.masks for panel in view.panels if panel.masks), ())
    table = Table(box=None, show_header=bool(masks), pad_edge=False, collapse_padding=is_narrow)
    table.add_column(no_wrap=True)
    table.add_column(justify="right", no_wrap=True)
    track = view.track if view.track and view.track.end > 0 and not is_narrow else None
    if track:
        table.add_column(no_wrap=True)
    for mask in masks:
        table.add_column(words(say(mask.label), style_of(mask.element)), overflow="fold")
    below = []
    for panel in view.panels:
        name = words(say(panel.title, names), "strike dim" if panel.out else "bold" if panel.active else "")
        name.truncate(_NAME_WIDTH // 2 if is_narrow else _NAME_WIDTH, overflow="ellipsis")
        notes = [*_clocks(view, panel, clock), *_remarks(panel, names, change)]
        remarks = Text("\n" if masks and not is_narrow else " · ").join(notes)
        first = panel.scores[0] if panel.scores else None
        table.add_row(
            Text.assemble(("▶ " if panel.active else "✗ " if panel.out else "  ", "yellow"), name),
            scores.shown(first, change(first) if first.change else 0)
            if first
            else words(say(panel.score, names), "bold"),
            *([scores.along(track, first.value if first else 0)] if track else []),
            *([_mask(mask) for mask in panel.masks] or [Text()] * len(masks)),
            *([] if is_narrow else [remarks]),
        )
        if is_narrow and remarks:
            below.append(Text.assemble("  ", name, _with_colon(""), remarks))
    return Group(table, *below)


def _mask(mask: Mask) -> Text:
    colour = style_of(mask.element)
    sockets = Text("●" * mask.inserted + "○" * (mask.sockets - mask.inserted), colour)
    board = sockets if mask.owned else Text("–".ljust(mask.sockets), "dim")
    return Text.assemble(board, (f" +{mask.loose}" if mask.loose else "   ", colour))


def _clocks(view: View, panel: Panel, clock: int) -> Iterator[Text]:
    for timer in view.timers:
        if timer.seat in (panel.seat, *panel.teammates):
            left = clock_text(timer.left(clock))
            yield words(left, "dim") if timer.deadline is None else words(f"[{left}]", "bold yellow")


def _remarks(panel: Panel, names: Sequence[str], change: Callable[[Score], float]) -> Iterator[Text]:
    for score in panel.scores[1:]:
        yield Text.assemble(
            words(f"{say(score.label, names)} "), scores.shown(score, change(score) if score.change else 0, names)
        )
    status = words(say(panel.status, names), "dim")
    if panel.needs:
        yield Text.assemble(status, " " if status else "", _tallies(panel.needs, names))
    elif status:
        yield status
    if panel.banner:
        yield words(say(panel.banner, names), "magenta")
    if panel.held:
        yield _tallies(panel.held, names)


def _tallies(tallies: Iterable[Tally], names: Sequence[str]) -> Text:
    return Text(" · ").join(
        words(f"{say(tally.label, names)} ×{tally.count}", style_of(tally.icon)) for tally in tallies
    )


def _with_colon(label: str) -> str:
    return tr("{label}: {value}", label=label, value="")
