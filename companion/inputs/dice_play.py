"""What a real die's reports do at the table, and which dice the game is waiting for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from companion.inputs import events
from companion.inputs.dice import DiceBox, Tonight
from companion.inputs.taught_dice import is_seen
from companion.inputs.tray import Playing, Tray
from companion.rules.engine.dice import same_role
from companion.rules.text import fold
from companion.rules.text.message import Message, Refusal, msg
from companion.store.dice import Die
from companion.table.snapshot import Roll, Sound
from companion.table.table import Table

BATTERY_WARNINGS = (15, 5)  # per cent
WHOLE_TRAY = "tray"  # the role under which a game is offered a hand


class Throws:
    """Plays a throw if the game is waiting for that die, and otherwise only shows it."""

    def __init__(self, table: Table, box: DiceBox) -> None:
        self._table = table
        self._box = box
        self.tray = Tray(table, box, Playing(self._roll, self._roll_hand))

    def handle(self, event: events.DieEvent | events.CameraEvent) -> None:
        """May raise Refusal."""
        if isinstance(event, events.CameraEvent):
            self.tray.handle(event)
            return
        was_paired = event.die in self._box.paired
        die = self._box.meet(event)
        self._box.note(die.id)
        match event:
            case events.DieRolled(face=face):
                self._roll(die, face)
            case events.DieCocked():
                self._remark(msg("The die is cocked: throw it again"), sound=Sound.ALERT)
            case events.DieRested():
                self._rest(die, event)
            case events.DieBattery():
                self._battery(die, event)
            case events.DieShaken() if not was_paired:
                self._remark(msg("{die} is paired", die=die.name), sound=Sound.SCAN)
            case events.DieFound(labels=labels, faces=faces) if labels and len(labels) != len(faces):
                reason = msg(
                    "{die} has {sides} faces, but the config lists {n}.", die=die.name, sides=len(faces), n=len(labels)
                )
                raise Refusal("device", reason)
            case _:
                self._table.publish()

    def due(self) -> set[tuple[str, int]]:
        """Each die that the game is waiting for, with the seat that is to throw it."""
        if not self._box.dice or self._table.live_game is None or self._table.match.result:
            return set()
        found = set()
        for role, seat in self._table.match.game.due_rolls(self._table.match.state):
            owners = self._owners(role)
            usable = (seat,) if seat in self._equipped(owners) else (seat, None)
            found |= {(die, seat) for die, owner in owners.items() if owner in usable}
        return found

    def _owners(self, role: str) -> dict[str, int | None]:
        """The owner's seat for each of tonight's dice with this role. A die whose owner is not playing is anyone's."""
        seats = {fold(name): seat for seat, name in enumerate(self._table.match.setup.names)}
        return {
            die.id: seats.get(fold(die.owner))
            for die in self._box.dice.values()
            if same_role(die.role, role) and (die.is_paired or die.id in self._box.tonight)
        }

    def _equipped(self, owners: dict[str, int | None]) -> set[int]:
        """The seats whose own die is working."""
        box, problems = self._box, self._table.snapshot.problems
        devices = {die: box.dice.get(events.PIPPED if is_seen(die) else die, box.dice[die]).name for die in owners}
        working = [die for die, device in devices.items() if die in box.tonight and device not in problems]
        return {seat for die in working if (seat := owners[die]) is not None}

    def _actions(self, die: Die, label: str) -> tuple[str, ...]:
        if self._table.live_game is None or (match := self._table.match).result:
            return ()
        owners = self._owners(die.role)
        return match.game.live_roll(
            match.state, die.role, label, match.clock, owners.get(die.id), self._equipped(owners)
        )

    def _roll(self, die: Die, face: str) -> None:
        box, label = self._box, die.label(face)
        box.note_throw(die.id, face)
        actions = () if box.is_being_tried() else self._actions(die, label)
        if not actions:
            box.add_roll(die.id, face)
            roll = None if self._table.live_game else Roll(die.role, label)
            self._remark(msg("Rolled: {face}", face=label), roll=roll)
            return
        try:
            self._table.apply(actions, beep=True)
        except Refusal as refusal:
            reason = msg("Rolled: {face}. {reason} Check this die’s role and faces.", face=label, reason=refusal.reason)
            raise Refusal(refusal.code, reason) from None
        finally:
            box.add_roll(die.id, face)  # last, so that the move waits for one write and not two

    def _roll_hand(self, die: Die, thrown: Sequence[str], lying: Sequence[str]) -> bool:
        """Says whether the game takes a tray's pipped dice as one hand, the kept ones too."""
        box = self._box
        actions = () if box.is_being_tried() else self._actions(replace(die, role=WHOLE_TRAY), " ".join(lying))
        if actions:
            self._table.apply(actions, beep=True)
            for face in thrown:
                box.note_throw(die.id, face)
                box.add_roll(die.id, face)
        return bool(actions)

    def _rest(self, die: Die, rest: events.DieRested) -> None:
        self._box.note(die.id, pattern=rest.pattern)
        face = (die.patterns or {}).get(rest.pattern)
        if rest.was_thrown and face:
            self._roll(die, face)
        elif not rest.was_thrown or self._box.is_being_tried():
            self._table.publish()
        elif die.patterns:
            self._remark(msg("The die is cocked: throw it again"), sound=Sound.ALERT)
        else:
            raise Refusal(
                "device", msg("Teach this die its faces first: in Settings, Dice, or with companion dice learn.")
            )

    def _battery(self, die: Die, report: events.DieBattery) -> None:
        before = self._box.tonight[die.id]
        now = replace(before, battery=report.percent, is_charging=report.is_charging)
        self._box.tonight[die.id] = now
        if _warnings_due(now) <= _warnings_due(before):
            self._table.publish()
        elif die.role:
            self._remark(msg("The {role} die is down to {n}%: charge it soon", role=die.role, n=report.percent))
        else:
            self._remark(msg("{die} is down to {n}%: charge it soon", die=die.name, n=report.percent))

    def _remark(self, message: Message, **more: Any) -> None:
        self._table.remark(message, "die", **more)


def _warnings_due(die: Tonight) -> int:
    if die.battery is None or die.is_charging:
        return 0
    return sum(die.battery <= level for level in BATTERY_WARNINGS)
