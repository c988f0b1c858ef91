"""A pad's TOML as people type it. Whatever is wrong with it is refused with its line."""

import re

from ...text.message import Message, Refusal, msg
from ...text.toml import KeyPath, Patience, Toml, TomlError, last_key

MAX_SIZE = 64_000
# Tried in turn, so that no more of a line is changed than it takes.
_REPAIRS = (
    (re.compile(r"^```\w*\s*$"), ""),
    (re.compile(r"[“”„]"), '"'),
    (re.compile(r"[\u00a0\u202f\ufeff]"), " "),
    (re.compile(r"[−–](?=[0-9])"), "-"),
    (re.compile(r"(=\s*)(true|false|yes|no|on|off)(?=\s*(?:[#,}]|$))", re.IGNORECASE), r'\1"\2"'),
    (re.compile(r"[«»‘]|’(?!\w)"), '"'),
)
_PATIENCE = Patience(characters=2_000_000)  # a pad is read at every start
_CURLY_TRIPLE = re.compile(r"[“”]{3}")


def _repaired(line: str) -> str:
    return next((pattern.sub(fix, line) for pattern, fix in _REPAIRS if pattern.search(line)), line)


def _cause(error: str) -> Message:
    if error == "Invalid value":
        return msg('This is no value. Text needs double quotes, as in title = "Hearts".')
    if error.startswith(("Cannot overwrite", "Cannot declare", "Cannot mutate")):
        return msg("This is set twice. Each of several items starts with double brackets, as in [[counters]].")
    if error in (r"Illegal character '\n'", "Unterminated string"):
        return msg("The closing quote is missing.")
    if error == "Unclosed array":
        return msg("A comma or a closing bracket is missing here or just before.")
    return msg("This is not valid TOML ({error}).", error=error)


class Document(Toml):
    """A pad's definition, parsed."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_SIZE:
            raise Refusal("pad", msg("A pad can have {most} characters at most.", most=f"{MAX_SIZE:,}"), line=1)
        text = _CURLY_TRIPLE.sub('"""', text)
        try:
            super().__init__(text, _repaired, _PATIENCE)
        except TomlError as error:
            if not error.cause:
                raise Refusal("pad", msg("A value is too long or too deeply nested."), line=error.line) from None
            raise _at_key(text.split("\n")[error.line - 1].strip()[:60], _cause(error.cause), error.line) from None

    def mistake(self, path: KeyPath, cause: Message, offset: int = 0) -> Refusal:
        """A key that is left out is blamed on the table around it. `offset` is how far into a text the mistake is."""
        return _at_key(last_key(path)[:60], cause, self.line_within(path, offset))


def _at_key(key: str, cause: Message, line: int) -> Refusal:
    return Refusal("pad", msg("{key}: {cause}", key=key, cause=cause) if key else cause, line=line)
