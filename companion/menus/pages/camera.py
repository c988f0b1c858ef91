"""Aiming the camera over the tray."""

from companion.menus import Page, Visit, link, page
from companion.rules.text.message import Message, Refusal, msg, plain
from companion.rules.view import Fact

from .real_dice import watch

_LIVE, _NOW_AND_THEN = 150, 1000  # milliseconds


def camera_problem(visit: Visit) -> Message | None:
    """Raises Refusal if no camera is set up."""
    if (name := visit.equipment.dice.camera_name) is None:
        raise Refusal("device", msg("No camera is set up. Use Find devices, in Settings."))
    return visit.table.snapshot.devices.get(name)


@page()
def camera(visit: Visit) -> Page:
    """Its `data` is the Sight, once there is one."""
    watch(visit)
    visit.once("held", lambda: visit.equipment.inputs.throws.tray.hold_for_lessons(lambda: visit.is_open))
    problem, sight = camera_problem(visit), visit.equipment.dice.sight()
    if problem or sight is None or sight.faults is None:
        facts = [Fact(msg("Camera"), problem or msg("Waiting for a picture…"), active=bool(problem))]
    else:
        facts = [Fact(msg("Camera"), fault, active=True, icon="warning") for fault in sight.faults]
        facts = facts or [Fact(msg("Camera"), msg("The picture is good."), icon="check")]
        if sight.dice:
            facts.append(Fact(msg("Dice"), plain(" ".join(face or "?" for *_, face in sight.dice))))
    return Page(
        visit.path,
        msg("Aim the camera"),
        msg("Let the tray fill the picture, and put a few dice in it"),
        facts=tuple(facts),
        action=link(msg("Teach a die"), "camera_lessons.new"),
        kind="aiming",
        data=None if problem else sight,
        refresh=_LIVE if visit.touchscreen else _NOW_AND_THEN,
    )
