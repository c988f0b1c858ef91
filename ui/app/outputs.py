"""Sends what the table publishes to the OLED, the buzzer, the turn LEDs and the dice."""

from typing import TYPE_CHECKING

from companion.inputs.dice import Tonight
from companion.inputs.handling import Inputs
from companion.table.snapshot import GameShot, Notice, Snapshot
from companion.table.table import Table
from hardware.devices import Devices
from ui.sound import cues

if TYPE_CHECKING:
    from ui.oled.dial.shots import DialShot
    from ui.oled.display import Display

_STAND_BY = 2000  # milliseconds before a time-up; the table publishes at least once a second


class Outputs:
    """Have the table call `hear`. Close it to stop the display's redraws."""

    def __init__(self, table: Table, inputs: Inputs, devices: Devices) -> None:
        self.dial: DialShot | None = None  # what the dial shows, while it is awake
        self._inputs = inputs
        self._table = table
        self._devices = devices
        self._lit: set[int] | None = None
        self._due: set[tuple[str, int, int]] = set()
        self._paired: dict[str, str] = {}
        # Under a config that leaves paired dice out, only one that is paired now is opened.
        self._left_out = set() if devices.opens_paired_dice else set(inputs.dice.paired)
        self._volume = 0
        self._display: Display | None = None
        table.at_time_up = self._sound_time_up
        self._has_sounded = False

    def hear(self, snapshot: Snapshot, notice: Notice | None) -> None:
        # Sounds come from notices alone, which are delivered once.
        cue = notice.cue if notice else ""
        if cue == cues.TIME_UP and self._has_sounded:
            self._has_sounded = False
        elif cue and snapshot.volume:
            self._devices.play(cues.tune(cue), snapshot.volume)
        elif self._volume and not snapshot.volume:
            self._devices.play(())
        self._volume = snapshot.volume
        left = self._table.live_game and self._table.live_game.until_time_up()
        if self._volume and left and left <= _STAND_BY:
            self._devices.stand_by(left / 1000 + 0.5)
        if self._display is None and self._devices.has_display:  # one may be found in mid-game
            from ui.oled.display import Display

            self._display = Display(
                self._devices.show, self._table.clock, self._devices.dim, lambda: self._devices.has_dial
            )
        if self._display:
            self._display.update(snapshot, self.dial, flash=bool(notice and notice.sound))
        if (lit := self._seats_to_light(snapshot.game)) != self._lit:
            self._lit = lit
            self._devices.light(lit)
        self._tell_dice()

    def show_dial(self, shot: "DialShot | None") -> None:
        self.dial = shot
        if self._display:
            self._display.update(self._table.snapshot, shot, flash=False)

    def _sound_time_up(self) -> None:
        self._devices.play(cues.tune(cues.TIME_UP), self._volume)
        self._has_sounded = True

    def close(self) -> None:
        if self._display:
            self._display.close()

    def _tell_dice(self) -> None:
        box = self._inputs.dice
        self._left_out &= set() if self._devices.opens_paired_dice else box.paired.keys()
        paired = {die: name for die, name in box.paired.items() if die not in self._left_out}
        if paired != self._paired:
            self._paired = paired
            self._devices.pixels.keep(paired)
        # A die blinks once when it falls due, and again if it has been thrown and is still due, as after a tie.
        due = {(die, seat, box.tonight.get(die, Tonight()).throws) for die, seat in self._inputs.throws.due()}
        if due != self._due:
            self._devices.blink({die for die, *_ in due - self._due}, still_due={die for die, *_ in due})
            self._due = due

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
