"""What the devices of one table do there."""

from collections.abc import Callable
from dataclasses import replace

from companion.inputs import events
from companion.inputs.dice import DiceBox
from companion.inputs.dice_play import Throws
from companion.inputs.tags import Tags
from companion.rules.text.message import News, Refusal, msg
from companion.table import hands
from companion.table.snapshot import Notice
from companion.table.table import Table


class Inputs:
    """The tag readers, buttons, dice and dial of one table. It is for that table's thread."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._tags = Tags(table)
        self.enrolment = self._tags.enrolment
        self.dice = DiceBox(table.room.database)
        self.throws = Throws(table, self.dice)
        self.on_dial: Callable[[events.DialEvent], None] = lambda _: None  # the dial is a front end, above this layer

    def handle(self, event: events.DeviceEvent) -> None:
        """Whatever is refused reaches the table's listeners as a warning."""
        table = self._table
        with table.turn():
            match event:
                case events.TagSeen(uid=uid):
                    self._tags.scan(uid)
                case events.ButtonPressed(action=action):
                    hands.press(table, action)
                case events.DialTurned() | events.DialPressed():
                    self.on_dial(event)
                case events.InputIgnored(device=device, reason=reason):
                    raise Refusal("device", msg("{device}: {problem}", device=device, problem=reason))
                case events.DeviceStatus():
                    self._note_status(event)
                case events.DeviceRemoved(device=removed):
                    others = {device: said for device, said in table.snapshot.devices.items() if device != removed}
                    table.snapshot = replace(table.snapshot, devices=others)
                    table.publish()
                case _:
                    self.throws.handle(event)

    def _note_status(self, status: events.DeviceStatus) -> None:
        table = self._table
        was_down = table.snapshot.devices.get(status.device) is not None
        table.snapshot = replace(table.snapshot, devices={**table.snapshot.devices, status.device: status.problem})
        if status.problem:
            said = msg("{device}: {problem}", device=status.device, problem=status.problem)
            table.publish(Notice((News(said, alert=True),), refused=True))
        elif was_down:
            table.remark(msg("{device} works again", device=status.device))
        else:
            table.publish()
