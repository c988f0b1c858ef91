"""What the pages about real dice share."""

from typing import Any

from companion.inputs.dice import DieShot
from companion.inputs.dice_play import BATTERY_WARNINGS
from companion.inputs.taught_dice import doubts, is_seen, is_taught
from companion.menus import Visit, run
from companion.rules.text.message import Message, Refusal, msg
from companion.rules.view import Choice


def watch(visit: Visit) -> list[DieShot]:
    """Every die, as it is now. From then on, until the page closes, throws are shown and are not moves."""
    memory, shots = visit.memory, visit.equipment.inputs.dice.shots()
    if "throws" not in memory:
        visit.equipment.inputs.dice.hold_throws(lambda: visit.is_open)
    else:
        for shot in shots:
            if shot.tonight.throws > memory["throws"].get(shot.die.id, 0):
                memory["thrown"] = shot.die.id  # the last, since the page opened
    memory["throws"] = {shot.die.id: shot.tonight.throws for shot in shots}
    return shots


def watch_one(visit: Visit, die: str) -> DieShot:
    """Raises Refusal if it has been forgotten meanwhile."""
    for shot in watch(visit):
        if shot.die.id == die:
            return shot
    raise Refusal("die", msg("That die is no longer on the list."))


def change_die(visit: Visit, die: str, **changes: Any) -> None:
    visit.equipment.inputs.dice.change(die, **changes)
    visit.table.publish()


def twice(visit: Visit, label: Message, action: str) -> Choice:
    """For what has no undo. Its command goes on only if `is_confirmed`."""
    again = msg("Touch again") if visit.touchscreen else msg("Choose it again")
    return run(again if visit.memory.get("is_asked") else label, action)


def is_confirmed(visit: Visit) -> bool:
    visit.memory["is_asked"] = not visit.memory.get("is_asked")
    return not visit.memory["is_asked"]


def _health_under_the_camera(visit: Visit, shot: DieShot) -> tuple[Message, bool]:
    if (camera := visit.equipment.dice.camera_name) is None:
        return msg("No camera is set up. Use Find devices, in Settings."), False
    if problem := visit.table.snapshot.devices.get(camera):
        return problem, False
    progress = visit.equipment.inputs.throws.tray.progress(shot.die.id)
    if progress is None or not is_taught(shot.die.id):
        return msg("Ready"), True
    doubt = (
        next(doubts(shot.die.faces, progress), None) if progress.lessons else msg("Its faces have not been learnt yet")
    )
    return doubt or msg("Ready"), doubt is None


def health(visit: Visit, shot: DieShot) -> tuple[Message, bool]:
    """How the die is doing, and whether that is well."""
    die, battery, devices = shot.die, shot.tonight.battery, visit.table.snapshot.devices
    if is_seen(die.id):
        return _health_under_the_camera(visit, shot)
    if problem := devices.get(die.name):
        return problem, False
    if die.name not in devices and not die.is_paired:
        # Dice on a serial port have no status of their own.
        ports = [devices.get(port) for port in visit.equipment.dice.ports]
        if ports and all(ports) and ports[0]:
            return ports[0], False
        if not shot.tonight.is_heard:
            return msg("Not heard yet: wake it, and check that it is in the config"), False
    elif die.name not in devices:
        if visit.equipment.dice.opens_paired:
            return msg("Not connected yet: shake it awake"), False
        return msg('Not connected. A config given with --config needs a device with driver = "pixels" alone.'), False
    if die.patterns == {}:
        return msg("Its faces have not been learnt yet"), False
    if battery is None:
        return msg("Ready"), True
    if shot.tonight.is_charging:
        return msg("Charging, at {n}%", n=battery), True
    if battery <= max(BATTERY_WARNINGS):
        return msg("Battery {n}%: charge it soon", n=battery), False
    return msg("Ready, battery {n}%", n=battery), True
