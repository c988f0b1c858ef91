"""The join code: 80 random bits, in signs that are not mistaken for each other on a television's keyboard."""

import secrets

_SIGNS = "0123456789abcdefghjkmnpqrstvwxyz"
_LENGTH = 16
_AS_TYPED = str.maketrans("oil", "011", " -")


def new_code() -> str:
    return "".join(secrets.choice(_SIGNS) for _ in range(_LENGTH))


def is_code(text: str) -> bool:
    return len(text) == _LENGTH and set(text) <= set(_SIGNS)


def matches(typed: str, code: str) -> bool:
    return secrets.compare_digest(typed.lower().translate(_AS_TYPED).encode(errors="replace"), code.encode())


def in_groups(code: str) -> str:
    return " ".join(code[start : start + 4] for start in range(0, len(code), 4))
