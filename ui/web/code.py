"""The join code and the host's: 80 random bits each, in characters that are hard to mistake for each other."""

import secrets
from collections.abc import Mapping
from typing import NamedTuple

_CHARACTERS = "0123456789abcdefghjkmnpqrstvwxyz"
_LENGTH = 16
_AS_TYPED = str.maketrans("oil", "011", " -")
SETTINGS = ("phones_code", "phones_host_code")


class Codes(NamedTuple):
    """In the order of SETTINGS."""

    join: str = ""
    host: str = ""


def stored_in(settings: Mapping[str, str]) -> Codes:
    """One that is missing or damaged is empty."""
    return Codes(*(code if is_code(code := settings.get(key, "")) else "" for key in SETTINGS))


def url_at(where: str, code: str) -> str:
    return f"http://{where}/?code={code}"


def new_code() -> str:
    return "".join(secrets.choice(_CHARACTERS) for _ in range(_LENGTH))


def is_code(text: str) -> bool:
    return len(text) == _LENGTH and set(text) <= set(_CHARACTERS)


def matches(typed: str, code: str) -> bool:
    """Forgives letter case and look-alike characters, and takes as long wherever they differ."""
    return secrets.compare_digest(typed.lower().translate(_AS_TYPED).encode(errors="replace"), code.encode())


def in_groups(code: str) -> str:
    """In fours, to be read off a screen."""
    return " ".join(code[start : start + 4] for start in range(0, len(code), 4))
