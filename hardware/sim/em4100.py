"""Simulated 125 kHz readers."""

from collections import deque
from pathlib import Path

from hardware.sim.serial_device import SimulatedSerialDevice


def _frame(uid_hex: str, ending: bytes) -> bytes:
    uid = bytes.fromhex(uid_hex.replace(":", ""))
    if len(uid) != 5:
        raise ValueError(f"a 125 kHz tag's id has 10 hex digits, unlike {uid_hex}")
    checksum = uid[0] ^ uid[1] ^ uid[2] ^ uid[3] ^ uid[4]
    return b"\x02" + (uid + bytes([checksum])).hex().upper().encode() + ending


class SimulatedRdm6300(SimulatedSerialDevice):
    """Repeats its frame while a tag rests. Several tags take turns."""

    idle_seconds = 0.065

    def __init__(self, port: Path) -> None:
        super().__init__(port)
        self._frames: deque[bytes] = deque()

    def place(self, *uids_hex: str) -> None:
        """These tags, and no others, now rest on the reader."""
        self.serve(*(_frame(uid, b"\x03") for uid in uids_hex))

    def serve(self, *frames: bytes) -> None:
        """Repeats raw frames, such as a capture, until `lift`."""
        with self._lock:
            self._frames = deque(frames)
            self.idle()

    def lift(self) -> None:
        self.serve()

    def idle(self) -> None:
        with self._lock:
            if self._frames:
                self.send(self._frames[0])
                self._frames.rotate(-1)


class SimulatedId12(SimulatedSerialDevice):
    """Sends one frame when a tag arrives."""

    def place(self, *uids_hex: str) -> None:
        self.serve(*(_frame(uid, b"\r\n\x03") for uid in uids_hex))

    def serve(self, *frames: bytes) -> None:
        """Sends raw frames, such as a capture, once."""
        self.send(b"".join(frames))

    def lift(self) -> None:
        """The reader says nothing when a tag leaves."""
