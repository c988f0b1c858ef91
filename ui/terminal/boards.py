"""A View as text: the boards, the briefing and the ending."""

import shutil
from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.panel import Panel as Frame
from rich.table import Table
from rich.text import Text

from companion.rules.match import Match
from companion.rules.text import clock_text
from companion.rules.view import Countdown, Ending, Mask, Panel, Tally, View
from ui.language import say, tr
from ui.terminal.printing import style_of, words

_NAME_WIDTH = 16
_NARROW = 72  # columns; under this, names are shorter and remarks go below the boards


def boards(view: View, names: Sequence[str], time_left: int | None, *, paused: bool) -> Group:
    parts: list[RenderableType] = [_heading(view, time_left, paused), _players(view, names)]
    if view.pool_label:
        pool = _tallies(view.pool) if view.pool else words(tr("empty"), "dim")
        parts.append(Text.assemble("  ", words(say(view.pool_label) + ": ", "dim"), pool))
    return Group(*parts)


def legend() -> Text:
    return words(tr("▶ has the turn   ● inserted   ○ empty socket   – no mask   +N loose"), "dim")


def briefing(countdown: Countdown, names: Sequence[str]) -> Frame:
    lines = [words(say(line, names)) for line in countdown.briefing.lines]
    length = words(tr("You have {time}.", time=clock_text(countdown.length)), "bold")
    return _frame(say(countdown.briefing.title, names), [*lines, length], "magenta")


def ending(end: Ending, names: Sequence[str]) -> Frame:
    return _frame(say(end.title, names), [words(say(line, names)) for line in end.lines], "green" if end.won else "red")


def last_state(match: Match) -> Group:
    view, names = match.view(), match.setup.names
    time_left = view.countdown.deadline - match.clock if view.countdown else None
    now = view.prompt.title if view.prompt else view.headline
    return Group(
        boards(view, names, time_left, paused=match.paused),
        ending(view.ending, names) if view.ending else words(say(now, names), "bold"),
    )


def _frame(title: str, lines: list[Text], colour: str) -> Frame:
    return Frame(Group(words(title, f"bold {colour}"), *lines), border_style=colour, expand=False, padding=(0, 2))


def _heading(view: View, time_left: int | None, paused: bool) -> Text:
    parts = [words(say(view.title), "bold"), words(tr("round {n}", n=view.round))]
    if time_left is not None:
        parts.append(words(tr("{time} left", time=clock_text(time_left)), "bold yellow"))
    if paused and not view.ending:
        parts.append(words(tr("paused"), "yellow"))
    return Text(" · ").join(parts)


def _players(view: View, names: Sequence[str]) -> Group:
    is_narrow = shutil.get_terminal_size().columns < _NARROW
    masks = next((panel.masks for panel in view.panels if panel.masks), ())
    table = Table(box=None, show_header=bool(masks), pad_edge=False, collapse_padding=is_narrow)
    table.add_column(no_wrap=True)
    table.add_column(justify="right", no_wrap=True)
    for mask in masks:
        table.add_column(words(say(mask.label), style_of(mask.element)), overflow="fold")
    below = []
    for panel in view.panels:
        name = words(names[panel.seat], "bold" if panel.active else "")
        name.truncate(_NAME_WIDTH // 2 if is_narrow else _NAME_WIDTH, overflow="ellipsis")
        remarks = Text("\n" if masks and not is_narrow else " · ").join(_remarks(panel, names))
        table.add_row(
            Text.assemble(("▶ " if panel.active else "  ", "yellow"), name),
            words(say(panel.score, names), "bold"),
            *([_mask(mask) for mask in panel.masks] or [Text()] * len(masks)),
            *([] if is_narrow else [remarks]),
        )
        if is_narrow and remarks:
            below.append(Text.assemble("  ", name, ": ", remarks))
    return Group(table, *below)


def _mask(mask: Mask) -> Text:
    colour = style_of(mask.element)
    sockets = Text("●" * mask.inserted + "○" * (mask.sockets - mask.inserted), colour)
    board = sockets if mask.owned else Text("–".ljust(mask.sockets), "dim")
    return Text.assemble(board, (f" +{mask.loose}" if mask.loose else "   ", colour))


def _remarks(panel: Panel, names: Sequence[str]) -> Iterator[Text]:
    status = words(say(panel.status, names), "dim")
    if panel.needs:
        yield Text.assemble(status, " " if status else "", _tallies(panel.needs))
    elif status:
        yield status
    if panel.banner:
        yield words(say(panel.banner, names), "magenta")
    if panel.held:
        yield _tallies(panel.held)


def _tallies(tallies: Iterable[Tally]) -> Text:
    return Text(", ").join(words(f"{say(tally.label)} ×{tally.count}", style_of(tally.icon)) for tally in tallies)
