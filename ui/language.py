"""The language that the screens speak."""

import gettext
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from companion.rules.message import Message, Value, msg

LANGUAGES = {"en": "English", "fr": "Français"}
CATALOGUES = Path(__file__).with_name("locale")

_language = gettext.NullTranslations()


@cache
def translations(code: str) -> gettext.NullTranslations:
    """English, for a language that we do not have."""
    return gettext.translation("tableside", CATALOGUES, [code if code in LANGUAGES else "en"], fallback=True)


def chosen(settings: Mapping[str, str]) -> str:
    return code if (code := settings.get("language", "")) in LANGUAGES else "en"


def speak(code: str) -> None:
    """For every screen of this process but the phones, which each have their own."""
    global _language
    _language = translations(code)


def say(message: Message | None, names: Sequence[str] = ()) -> str:
    return message.render(names, _language) if message else ""


def tr(text: str, /, **values: Value) -> str:
    """A screen's own words."""
    return say(msg(text, **values))
