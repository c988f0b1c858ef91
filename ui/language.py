"""The language that the screens speak."""

from collections.abc import Sequence
from gettext import NullTranslations

from companion.rules.message import Message, Value, msg

_language = NullTranslations()


def say(message: Message | None, names: Sequence[str] = ()) -> str:
    return message.render(names, _language) if message else ""


def tr(text: str, /, **values: Value) -> str:
    """A screen's own words."""
    return say(msg(text, **values))
