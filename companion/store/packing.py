"""Makes the journal's steps small: each is compressed with a recent step of its game, its base, as the dictionary."""

import zlib
from collections.abc import Callable

_STEPS_A_BASE = 16  # more would save nothing, and a damaged base takes its steps with it


class Packer:
    """For the steps of one game, in the order that they are stored."""

    def __init__(self) -> None:
        self._base = b""
        self._count = 0

    def pack(self, step: str) -> tuple[bool, bytes]:
        """Whether it is packed against the game's newest base. If not, it is the new base."""
        text, has_base = step.encode(), bool(self._count % _STEPS_A_BASE)
        self._count += 1
        if not has_base:
            self._base = text
            return False, zlib.compress(text)
        packer = zlib.compressobj(memLevel=4, zdict=self._base)
        return True, packer.compress(text) + packer.flush()


def unpack(base: int | None, packed: bytes, entry: Callable[[int], tuple[int | None, bytes]]) -> bytes:
    """`entry` gives the base and the packed step of an entry's id. Raises zlib.error."""
    if base is None:
        return zlib.decompress(packed)
    return zlib.decompressobj(zdict=unpack(*entry(base), entry)).decompress(packed)
