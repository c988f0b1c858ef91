"""Game records: a `game` line, a score pad's definition if it has one, then one action a line."""

from collections.abc import Iterator
from typing import Any

from .. import text
from ..text.decoding import MAX_LINES, decode_lines, split_lines
from ..text.message import Refusal, msg
from .match import Match
from .pad_lines import PadLines, pad_lines
from .registry import FindGame, find_game
from .setup import game_line, setup_from_words


def load(record: str | bytes, find: FindGame = find_game) -> Match:
    """Play a record, and keep the match that it leads to. `find` looks up the game that it names."""
    lines = decode_lines(record) if isinstance(record, bytes) else split_lines(record)
    if not lines[-1]:
        lines.pop()
    if len(lines) > MAX_LINES:
        reason = msg("A record can have {most} lines at most.", most=f"{MAX_LINES:,}")
        raise Refusal("limit", reason, line=MAX_LINES + 1)
    match, pad = None, PadLines()
    for number, line in enumerate(lines, 1):
        try:
            if match is None and (words := _game_words(line)) is not None:
                pad = PadLines.after(number, lines)
                match = Match(setup_from_words(words, pad.find if pad.numbers else find))
            elif match and number > pad.end:
                match.play(line)
        except Refusal as refusal:
            refusal.line = refusal.line or number
            raise
    if match is None:
        raise Refusal("empty", msg("The record is empty. It starts with a line such as: game amos Ana Ben"), line=1)
    return match


def _game_words(line: str) -> list[text.Word] | None:
    if "\0" in line:
        raise Refusal("encoding", msg("This is not text in UTF-8, Windows-1252, or UTF-16 with a byte-order mark."))
    words = text.split(line)
    if not words:
        return None
    if text.fold(words[0].text) != "game":
        raise Refusal("syntax", msg("A record starts with a line such as: game amos Ana Ben"))
    return words[1:]


def replay(record: str | bytes) -> dict[str, Any]:
    """Play a record and return its last state as JSON values. A refused line raises `Refusal`."""
    return load(record).report()


def export(match: Match) -> str:
    """The record that replays to this match's state. What was undone is left out."""
    lines, clock = [game_line(match.opening), *pad_lines(match.setup.definition)], 0
    for depth in range(1, match.head + 1):
        step = match.steps[depth]
        lines += [*_waits(step.at - clock), text.with_names(step.action, match.names)]
        clock = step.at
    result = match.result
    stopped = result.at if result else match.clock
    lines += _waits(stopped - clock)
    last = [*_waits(match.clock - stopped), *(["pause"] if match.paused else [])]
    # The clock of a finished game can be neither run nor paused, so that is done with every step taken back.
    lines += [f"undo {match.head}", *last, f"redo {match.head}"] if result and last else last
    return "\n".join(lines) + "\n"


def _waits(ms: int) -> Iterator[str]:
    while ms > 0:
        yield f"wait {text.seconds_text(part := min(ms, text.MAX_NUMBER * 1000))}"
        ms -= part
