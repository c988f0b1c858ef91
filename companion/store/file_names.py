"""Names of files, as text."""

import os
from pathlib import Path

from companion.rules.text.decoding import decode_line


def as_text(name: Path | str) -> str:
    """A name from a stick or a command line may be in any encoding."""
    return decode_line(os.fsencode(name))
