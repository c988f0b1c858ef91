"""One or more dice that speak the line protocol on a serial port."""

import secrets
import threading
from collections import deque
from collections.abc import Sequence

from companion.events import DieBattery, DieCocked, DieRolled
from hardware.config.settings import Die, SerialDieSettings
from hardware.drivers.base import Context
from hardware.drivers.serial_port import Port, SerialDriver
from hardware.protocols import Rejected
from hardware.protocols.die import EVERY_DIE, FROM_HOST, GARBLED, LineParser, Message, RepeatFilter, encode

_MAX_WAITING_COMMANDS = 32


class SerialDie(SerialDriver[SerialDieSettings]):
    def __init__(self, settings: SerialDieSettings, context: Context) -> None:
        super().__init__(settings, context)
        self.baud = settings.baud
        # Outlives the port, since a die may resend its last roll when the cable is back.
        self._repeats = RepeatFilter()
        self._boot = secrets.token_hex(4)
        self._sequence = 0
        self._outbox: deque[bytes] = deque(maxlen=_MAX_WAITING_COMMANDS)
        self._outbox_lock = threading.Lock()

    def send(self, role: str, command: str, values: Sequence[str]) -> bool:
        """Queues a command for the dice with that role, and says whether there are any."""
        die_ids = [die_id for die_id, die in self.settings.dice.items() if die.role == role]
        if self.settings.role == role:
            die_ids = [EVERY_DIE]
        with self._outbox_lock:
            for die_id in die_ids:
                self._sequence += 1
                message = Message(die_id, self._boot, self._sequence, command, tuple(values))
                self._outbox.append(encode(message, FROM_HOST))
        return bool(die_ids)

    def serve(self, port: Port) -> None:
        parser = LineParser()
        self._outbox.clear()  # commands given while unplugged are out of date
        self.report(None)
        while self.is_running:
            while self._outbox:
                port.write(self._outbox.popleft())
            for message in parser.feed(port.read()):
                if isinstance(message, Rejected):
                    self.ignore(message.reason)
                elif message.kind in ("roll", "cocked", "battery") and self._repeats.is_new(message):
                    self._announce(message)

    def _announce(self, message: Message) -> None:
        die = self.settings.die(message.die)
        number = int(message.values[0]) if message.values and message.values[0].isdigit() else None
        if die is None:
            self.ignore(f'die "{message.die}" has no role; add [device.dice.{message.die}] to the config')
        elif message.kind == "cocked":
            self.emit(DieCocked(self.name, die.role))
        elif message.kind == "roll" and number:
            self._announce_roll(message.die, die, number)
        elif message.kind == "battery" and number is not None and number <= 100:
            self.emit(DieBattery(self.name, die.role, number))
        else:
            self.ignore(GARBLED.reason)

    def _announce_roll(self, die_id: str, die: Die, face: int) -> None:
        if die.faces is None:
            self.emit(DieRolled(self.name, die.role, str(face)))
        elif face <= len(die.faces):
            self.emit(DieRolled(self.name, die.role, die.faces[face - 1]))
        else:
            self.ignore(f'die "{die_id}" landed on face {face}, but the config lists {len(die.faces)} faces')
