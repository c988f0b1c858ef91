"""What buttons, tags, dice and the dial do at the table. Each of these may raise Refusal."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from companion import bindings, events, scans
from companion.rules.message import Message, News, Refusal, msg, plain
from companion.rules.text import fold
from companion.snapshot import Notice, Sound
from companion.store import Binding

if TYPE_CHECKING:
    from companion.table import Table

LOW_BATTERY = 15  # per cent


def handle(table: "Table", event: events.DeviceEvent) -> None:
    game, enrolment, now = table.snapshot.game, table.snapshot.enrolment, table.clock()
    match event:
        case events.TagSeen(uid=uid):
            binding = table.preferences.binding(uid, game.setup.game if game else None)
            if binding and not table.enrolment.is_running:
                scan(table, binding)
            else:
                table.publish(table.enrolment.scan(uid))
        case events.DieRolled():
            _roll(table, event)
        case events.ButtonPressed(action=action):
            press(table, action, beep=True)
        case events.DialTurned(steps=steps):
            table.dial.turn(steps, game, enrolment, now)
            table.publish()
        case events.DialPressed(held=True):
            table.dial.back(now)
            table.publish()
        case events.DialPressed():
            if actions := table.dial.press(game, enrolment, now):
                table.apply(actions, beep=True)
            else:
                table.publish()
        case events.DieCocked():
            _remark(table, msg("The die is cocked: throw it again"), "die", sound=Sound.ALERT)
        case events.DieBattery(role=role, percent=percent) if percent <= LOW_BATTERY:
            _remark(table, msg("The {role} die is down to {n}%: charge it soon", role=role, n=percent), "die")
        case events.InputIgnored(device=device, reason=reason):
            raise Refusal("device", msg("{device}: {problem}", device=device, problem=reason))
        case events.DeviceStatus():
            _device_status(table, event)


def press(table: "Table", action: str, *, beep: bool = False) -> None:
    """A button on the screen or on the table. Pause is also its own opposite, and either it or Next is Start."""
    if bindings.player_named(action) is not None:
        scan(table, Binding("", action))
        return
    game, word = table.snapshot.game, fold(action)
    if game and game.awaits_start and table.on_screen and word in ("pause", "resume", "next"):
        action = "pause" if word == "pause" and game.lead_in_end is not None else "start"
    elif game and game.paused and word == "pause":
        action = "resume"
    table.apply((_whole_run(table, action),), beep=beep)


def scan(table: "Table", binding: Binding) -> None:
    token = bindings.token_for(binding.action, table.game)
    player = bindings.player_named(binding.action)
    what, icon = (token.label, token.key) if token else (plain(player or binding.action), "tag")
    if table.keeper is None:
        _remark(table, msg("Tag: {what}", what=what), icon, sound=Sound.SCAN, player=player)
        return
    try:
        meaning = scans.interpret(binding, table.match, table.keeper.view)
        if meaning.remark:
            _remark(table, meaning.remark, icon, sound=Sound.SCAN)
        else:
            actions = tuple(_whole_run(table, action) for action in meaning.actions)
            table.apply(actions, scanned=meaning.object, beep=True)
    except Refusal as refusal:
        raise Refusal(refusal.code, msg("{what}: {reason}", what=what, reason=refusal.reason)) from None


def _whole_run(table: "Table", action: str) -> str:
    """One press undoes what one touch did, though that may have been two actions."""
    if fold(action) == "undo":
        return f"undo {table.match.last_run() or 1}"
    return f"redo {table.match.next_run() or 1}" if fold(action) == "redo" else action


def _roll(table: "Table", roll: events.DieRolled) -> None:
    if table.keeper and not (match := table.match).result:
        actions = match.game.live_roll(match.state, roll.role, roll.face, match.clock)
        if actions:
            table.apply(actions, beep=True)
            return
    _remark(table, msg("Rolled: {face}", face=roll.face), "die", roll=None if table.keeper else roll)


def _device_status(table: "Table", status: events.DeviceStatus) -> None:
    was_down = table.snapshot.devices.get(status.device) is not None
    table.snapshot = replace(table.snapshot, devices={**table.snapshot.devices, status.device: status.problem})
    if status.problem:
        said = msg("{device}: {problem}", device=status.device, problem=status.problem)
        table.publish(Notice((News(said, alert=True),), refused=True))
    elif was_down:
        _remark(table, msg("{device} works again", device=status.device))
    else:
        table.publish()


def _remark(table: "Table", message: Message, icon: str = "", **extras: Any) -> None:
    table.publish(Notice((News(message, icon),), **extras))
