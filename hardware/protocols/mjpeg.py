"""Splits a stream of JPEGs, one after another, into its frames."""

import re

_START = b"\xff\xd8\xff"
_END = 0xD9
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")  # in a scan, FF is otherwise followed by 00 or a restart
MOST_BYTES = 8_000_000


class FrameSplitter:
    """It walks each frame's segments, since a header may hold a whole thumbnail. What is no frame is dropped."""

    def __init__(self) -> None:
        self._held = bytearray()
        self._walked = 0  # how far into the frame that `_held` begins with

    def feed(self, data: bytes) -> list[bytes]:
        held = self._held
        frames: list[bytes] = []
        held += data
        while True:
            if not self._walked:
                if (start := held.find(_START)) < 0:
                    del held[: -len(_START)]
                    return frames
                del held[:start]
                self._walked = 2
            marker = _MARKER.search(held, self._walked)
            if marker and held[marker.start() : marker.start() + 2] == _START[:2]:  # the last one was cut short
                del held[: marker.start()]
                self._walked = 2
            elif marker and held[marker.end() - 1] == _END:
                frames.append(bytes(held[: marker.end()]))
                del held[: marker.end()]
                self._walked = 0
            elif marker and len(held) >= marker.end() + 2:
                self._walked = marker.end() + int.from_bytes(held[marker.end() : marker.end() + 2])
            elif len(held) > MOST_BYTES:
                held.clear()
                self._walked = 0
            else:
                self._walked = marker.start() if marker else max(self._walked, len(held) - 1)
                return frames
