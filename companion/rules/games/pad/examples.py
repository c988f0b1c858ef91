"""Plays the worked examples in a pad's file."""

from ...engine.match import Match
from ...engine.setup import make_setup
from ...text import Word, fold, split
from ...text.amounts import shown
from ...text.message import Message, Refusal, Value, msg, plain
from .document import Document
from .game import Pad
from .reading import examples
from .sheet import Example


def run_examples(pad: Pad) -> list[str]:
    """Their names. The first that does not come out as it says is refused, with its line."""
    try:
        make_setup(pad, [f"P{seat}" for seat in range(pad.players[0])])
    except Refusal as refusal:
        raise Document(pad.definition).mistake(("target",), refusal.reason) from None
    found = examples(pad.definition)
    for example in found:
        _run(pad, example)
    return [example.name for example in found]


def _run(pad: Pad, example: Example) -> None:
    line = example.line
    try:
        options = {fold(key): value for key, _, value in (word.text.partition("=") for word in split(example.options))}
        joining = {fold(words[1].text) for _, action in example.actions if _is_join(words := split(action))}
        match = Match(make_setup(pad, [name for name, _ in example.scores if fold(name) not in joining], options))
        for line, action in example.actions:  # noqa: B007 (the line is for the refusal)
            match.play(action)
    except Refusal as refusal:
        raise Refusal("pad", plain(refusal.reason.render(refusal.names)), line=line) from None
    state = match.report()
    scores = {fold(player["name"]): player["score"] for player in state["players"]}
    for name, score in example.scores:
        _expect(example, name, scores[fold(name)], shown(score))
    _expect(example, msg("Warnings"), state["warnings"], example.warnings)
    if example.winners is not None and set(map(fold, example.winners)) != set(map(fold, state["winners"])):
        _expect(example, msg("Who wins"), tuple(state["winners"]) or msg("none"), example.winners or msg("none"))


def _is_join(words: list[Word]) -> bool:
    return len(words) == 2 and fold(words[0].text) == "join"


def _expect(example: Example, what: Message | str, found: Value, wanted: Value) -> None:
    if found != wanted:
        reason = msg(
            "{what}: the pad gives {found}, and this example says {wanted}.", what=what, found=found, wanted=wanted
        )
        raise Refusal("pad", reason, line=example.line)
