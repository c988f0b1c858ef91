"""Sends what the table publishes to the OLED, the buzzer and the turn LEDs."""

from companion.snapshot import GameShot, Notice, Snapshot
from companion.table import Table
from companion.table_thread import TableThread
from hardware.devices import Devices
from ui.tunes import TUNES


class Outputs:
    def __init__(self, table: Table, devices: Devices) -> None:
        self._table = table
        self._devices = devices
        self._lit: set[int] | None = None
        self._display = None
        if devices.has_display:
            from ui.oled.display import Display

            self._display = Display(devices.show, table.clock)

    def hear(self, snapshot: Snapshot, notice: Notice | None) -> None:
        # Sounds come from notices alone, which are delivered once.
        sound = notice.sound if notice else None
        if sound and snapshot.settings.get("sound") != "off":
            self._devices.play(TUNES[sound])
        if self._display:
            self._display.update(snapshot, flash=sound is not None)
        if (lit := self._seats_to_light(snapshot.game)) != self._lit:
            self._lit = lit
            self._devices.light(lit)

    def close(self) -> None:
        if self._display:
            self._display.close()

    def _seats_to_light(self, game: GameShot | None) -> set[int]:
        if game is None:
            return set()
        if result := self._table.match.result:
            return set(result.winners)
        panels = game.view.panels
        if game.awaits_start:
            return {panel.seat for panel in panels}
        if game.view.countdown and game.view.turn is None:
            return {panel.seat for panel in panels if panel.banner is None}  # those who have not finished
        return {panel.seat for panel in panels if panel.active}


def connect(table_thread: TableThread, devices: Devices) -> Outputs:
    """The thread must be running. Close the result to stop the display's redraws."""
    outputs = Outputs(table_thread.table, devices)
    table_thread.call(lambda table: table.listen(outputs.hear)).result()
    return outputs
