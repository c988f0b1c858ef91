"""The real dice: the list, pairing a new one, and one die's role, owner and fairness."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.history.roster import roster
from companion.history.wording import joined
from companion.inputs.dice import DieShot
from companion.inputs.taught_dice import is_taught, name_of
from companion.menus import Outcome, Page, Visit, command, link, page, path, run
from companion.rules.engine.dice import same_role
from companion.rules.games.catalogue import die_role, die_roles
from companion.rules.text import fold, tidy
from companion.rules.text.message import Message, msg, plain, plural
from companion.rules.view import Choice, Fact
from companion.rules.view.forms import Typed

from .real_dice import change_die, health, is_confirmed, twice, watch, watch_one

_ROLE_NAMES = {"action": msg("Action"), "colour": msg("Colour"), "movement": msg("Movement"), "": msg("No role")}
_MOST_OWNERS = 4


@dataclass(frozen=True, slots=True)
class DieRow:
    """What the list shows of one die, beside its choice's label."""

    id: str
    shape: Message
    health: Message
    is_well: bool
    rolled: str  # the label that came up last, if any


def _role_name(role: str) -> Message:
    return next((name for known, name in _ROLE_NAMES.items() if same_role(known, role)), plain(role))


def _row(visit: Visit, shot: DieShot) -> DieRow:
    die, face = shot.die, shot.tonight.face
    shape = msg("d{sides}", sides="?" if die.has_listed_faces and not die.faces else len(shot.faces))
    return DieRow(die.id, shape, *health(visit, shot), "" if face is None else die.label(face))


def _rolled(row: DieRow) -> Message | None:
    return msg("Rolled: {face}", face=row.rolled) if row.rolled else None


@page()
def dice(visit: Visit) -> Page:
    shots = watch(visit)
    rows = [_row(visit, shot) for shot in shots]
    choices = [
        link(
            joined([_role_name(shot.die.role), shot.die.owner, name_of(shot.die)]),
            path("dice.die", row.id),
            "die",
            joined([_rolled(row), row.shape, row.health]),
            primary=row.id == visit.memory.get("thrown"),
        )
        for shot, row in zip(shots, rows, strict=True)
    ]
    foot = [link(msg("Pair a Pixels die"), "dice.pair", "plus", primary=not shots, key="foot")]
    if visit.equipment.dice.camera_name:
        foot += [
            link(msg("Aim the camera"), "camera", "eye", key="foot"),
            link(msg("Teach a die"), "camera_lessons.new", "die", key="foot"),
        ]
    advice = msg("No die yet. Pair a Pixels die here. A die that you built shows up once it is in the config.")
    return Page(
        visit.path,
        msg("Dice"),
        msg("Throw a die to see which it is. No throw here counts in a game."),
        choices=(*choices, *foot),
        facts=() if shots else (Fact(msg("Dice"), advice),),
        kind="dice",
        data=rows,
    )


@page()
def pair(visit: Visit) -> Page | Outcome:
    """Searches while it is open, and gives way to the die that is shaken."""
    radio, paired = visit.equipment.dice, {shot.die.id for shot in watch(visit) if shot.die.is_paired}
    if "paired" not in visit.memory:
        visit.memory["paired"] = paired
        radio.search(lambda: visit.is_open)
    if new := paired - visit.memory["paired"]:
        return Outcome(back=1, opens=path("dice.die", min(new)))
    keeping = msg('To keep it after a restart, add a device with driver = "pixels" alone to your config file.')
    advice = msg("Take it out of its charger, and close the Pixels app on any phone nearby.")
    problem = visit.table.snapshot.devices.get(radio.radio_name)
    what = Fact(
        msg("Dice cannot be heard") if problem else msg("Shake the die"),
        problem or advice,
        None if radio.opens_paired else keeping,
        active=bool(problem),
        icon="warning" if problem else "die",
    )
    return Page(visit.path, msg("Pair a Pixels die"), facts=(what,), kind="waiting")


@page()
def die(visit: Visit, die_id: str) -> Page:
    shot = watch_one(visit, die_id)
    row, can_forget = _row(visit, shot), shot.die.is_paired or is_taught(die_id) or not shot.tonight.is_heard
    roles = [
        run(_role_name(role), path("dice.set_role", die_id, role), selected=same_role(role, shot.die.role), key="role")
        for role in (*(role.name for role in die_roles()), "")
    ]
    return Page(
        visit.path,
        name_of(shot.die),
        choices=(*_lessons(visit, shot), *roles, *_owners(visit, die_id, shot.die.owner)),
        facts=(Fact(row.shape, row.health, _rolled(row)),),
        action=twice(visit, msg("Forget"), path("dice.forget", die_id)) if can_forget else None,
        kind="die",
        data=row,
    )


def _lessons(visit: Visit, shot: DieShot) -> Iterator[Choice]:
    die, slowly = shot.die, msg("One face at a time")
    if visit.equipment.dice.can_calibrate(die.id):
        yield link(msg("Calibrate"), path("die_lessons.sides", die.id), "die", slowly, primary=not die.faces)
        if not die.faces:
            return
    if is_taught(die.id) and visit.equipment.dice.camera_name:
        yield link(msg("Teach it"), path("camera_lessons.teach", die.id), "eye", slowly, primary=not die.faces)
        if not die.faces:
            return
    elif visit.equipment.inputs.throws.tray.lessons.get(die.id):
        yield link(msg("Its lessons"), path("camera_lessons.review", die.id), "book")
    if die.patterns is not None:
        yield link(
            msg("Learn its switches"), path("die_lessons.switches", die.id), "die", slowly, primary=not die.patterns
        )
    labels, role = [die.label(face) for face in shot.faces], die_role(die.role)
    is_untaught = role is not None and role.unusable_label(labels) is not None
    summary = msg("Teach them for this role") if is_untaught else plain(" ".join(labels))
    yield link(msg("Faces"), path("die_faces", die.id), "edit", summary, primary=is_untaught)
    yield link(
        msg("Is it fair?"), path("dice.fairness", die.id), "chart", plural("{n} roll", "{n} rolls", shot.counts.total())
    )


def _owners(visit: Visit, die_id: str, owner: str) -> Iterator[Choice]:
    setups = visit.once("setups", lambda: roster(visit.table.journal).setups)
    names = list({fold(name): name for setup in setups for name in setup.names}.values())[:_MOST_OWNERS]
    if owner and fold(owner) not in map(fold, names):
        names[_MOST_OWNERS - 1 :] = [owner]
    for name in ("", *names):
        label, is_theirs = plain(name) if name else msg("Anyone’s"), fold(name) == fold(owner)
        yield run(label, path("dice.set_owner", die_id, name), "", msg("Whose it is"), selected=is_theirs, key="owner")
    yield link(msg("Another name"), path("dice.new_owner", die_id), "edit", msg("Whose it is"), key="owner")


@page()
def new_owner(visit: Visit, die_id: str) -> Page:
    return Page(visit.path, msg("Whose it is"), typed=Typed(path("dice.set_owner", die_id) + " {}"))


@command()
def set_owner(visit: Visit, die_id: str, name: str) -> Outcome:
    change_die(visit, die_id, owner=tidy(name).strip())
    return Outcome(go=path("dice.die", die_id))


@command()
def set_role(visit: Visit, die_id: str, role: str) -> None:
    change_die(visit, die_id, role=role)


@command()
def forget(visit: Visit, die_id: str) -> Outcome | None:
    if not is_confirmed(visit):
        return None
    visit.equipment.inputs.dice.forget(die_id)
    visit.equipment.inputs.throws.tray.catch_up()
    visit.table.publish()
    return Outcome(back=1)


@page()
def fairness(visit: Visit, die_id: str) -> Page:
    shot = watch_one(visit, die_id)
    result = visit.equipment.dice.assess(shot.faces, shot.counts)
    counts = [
        Fact(plain(shot.die.label(face)), plural("{n} roll", "{n} rolls", n)) for face, n in result.counts.items()
    ]
    return Page(
        visit.path,
        msg("Is it fair?"),
        msg("Keep throwing to add rolls. The lines show a fair die.") if visit.touchscreen else None,
        facts=(Fact(result.headline, result.explanation, result.figures, active=True), *counts),
        action=twice(visit, msg("Clear its rolls"), path("dice.clear_rolls", die_id) if shot.counts else ""),
        kind="fairness",
        data=(shot, result),
    )


@command()
def clear_rolls(visit: Visit, die_id: str) -> None:
    if is_confirmed(visit):
        visit.equipment.inputs.dice.clear_rolls(die_id)
