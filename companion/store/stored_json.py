"""The rules' values as versioned JSON."""

import json
from typing import Any

from companion.rules import codec

from .folder import StoreError
from .schema import FORMAT


def dump(value: Any) -> str:
    return json.dumps({"format": FORMAT, "value": codec.encode(value)}, separators=(",", ":"))


def load(stored: str) -> Any:
    try:
        return codec.decode(json.loads(stored)["value"])
    except (ValueError, KeyError, TypeError) as error:
        raise StoreError(f"A stored game is damaged, or from a newer Tableside: {error!r}") from error
