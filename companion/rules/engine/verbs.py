"""The actions of a game: how each is written, and what plays it."""

from collections.abc import Callable, Collection
from dataclasses import field
from typing import Any, NoReturn

from ..text.message import Message, Refusal, msg
from ..text.words import Words
from ..values import value_class


@value_class
class Help:
    """The ways to write an action, and what it does."""

    forms: tuple[str, ...]
    meaning: Message
    # Two people may report one event in different detail. This many words after the verb say which; 0 is all.
    event_words: int = field(default=0, kw_only=True)


@value_class
class Verb(Help):
    """An action of a game's own. `run` is given the working copy, and the words after the verb."""

    run: Callable[[Any, Words], None]


def verb(run: Callable[[Any, Words], None], meaning: Message, *forms: str, event_words: int = 0) -> Verb:
    """An entry for a game's table of verbs."""
    return Verb(forms, meaning, run, event_words=event_words)


def nothing_to_cancel(work: object, words: Words) -> NoReturn:
    """`cancel`, where no question is open."""
    raise Refusal("no_question", msg("There is no open question to cancel."))


def sets_a_player(words: Words, table_fields: Collection[str]) -> bool:
    """Whether this `set` is about a player, who may be called Round: that takes three words, and the table's two."""
    return words.peek() not in table_fields or (words.at_player() and len(words) > 2)
