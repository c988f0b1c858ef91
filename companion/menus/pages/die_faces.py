"""Teaching a die the label of each face. One is picked, by a choice or a throw, and after its label the next is."""

from companion.inputs.dice import MAX_LABEL, USUAL_SIDES, DieShot, numbered, read_label
from companion.menus import Outcome, Page, Visit, command, go, link, page, path, run
from companion.rules.games.catalogue import die_role
from companion.rules.text.message import msg, plain
from companion.rules.view import Choice
from companion.rules.view.forms import Typed

from .real_dice import change_die, watch_one

COLOURS = (
    msg("red"),
    msg("blue"),
    msg("green"),
    msg("yellow"),
    msg("white"),
    msg("black"),
    msg("orange"),
    msg("purple"),
)
_MOST_LABELS = 12


@page()
def die_faces(visit: Visit, die_id: str, place: str = "0", first: str | None = None) -> Page | Outcome:
    """`first` is the first of a face's two colours, and empty while that is being chosen."""
    shot = watch_one(visit, die_id)
    die, faces = shot.die, list(dict.fromkeys(shot.faces))
    if visit.memory.pop("thrown", "") == die_id and shot.tonight.face in faces:
        return Outcome(go=path("die_faces", die_id, faces.index(shot.tonight.face or "")))
    picked = int(place) % len(faces)
    face, role = faces[picked], die_role(die.role)
    words = (die_id, picked, face, *([] if first is None else [first]))
    if first is None:
        question = msg("Face {face} shows:", face=face)
    elif first:
        question = msg("Face {face} shows {colour} and:", face=face, colour=first)
    else:
        question = msg("The first colour of face {face}:", face=face)
    labels = [label.upper() for label in role.faces] if role else list(numbered(_MOST_LABELS))
    choices = [
        run(plain(label), path("die_faces.label", *words, label), key="label")
        for label in labels or _colours(visit, shot)
    ]
    if not labels:
        splitting = go(path("die_faces", die_id, picked, *([""] if first is None else [])))
        choices.append(run(msg("Two colours"), splitting, "plus", selected=first is not None, key="foot"))
    choices += [
        link(msg("Type it"), path("die_faces.typing", *words), "edit", key="foot"),
        run(msg("Its own number"), path("die_faces.label", die_id, picked, face, face), "undo", key="foot"),
    ]
    choices += [
        run(
            msg("Face {face}", face=each),
            go(path("die_faces", die_id, index)),
            "",
            plain(die.label(each)),
            selected=each == face,
            key="face",
        )
        for index, each in enumerate(faces)
    ]
    return Page(
        visit.path,
        msg("Faces") if visit.touchscreen else question,
        msg("Choose a face, or throw the die. Then say what it shows."),
        choices=tuple(choices),
        action=_sides(shot),
        kind="die_faces",
        data=(shot, question),
    )


def _colours(visit: Visit, shot: DieShot) -> list[str]:
    own = [part for label in shot.die.labels.values() for part in label.split("/") if not part.isdigit()]
    return list(dict.fromkeys([*map(visit.equipment.say, COLOURS), *own]))[:_MOST_LABELS]


def _sides(shot: DieShot) -> Choice | None:
    """Only a die that does not list its own faces needs to be told how many it has."""
    if shot.die.has_listed_faces:
        return None
    following = next((usual for usual in USUAL_SIDES if usual > len(shot.faces)), USUAL_SIDES[0])
    return run(msg("{n} sides", n=len(shot.faces)), path("die_faces.set_sides", shot.die.id, following))


@command()
def set_sides(visit: Visit, die_id: str, sides: str) -> None:
    change_die(visit, die_id, faces=numbered(int(sides)))


@page()
def typing(visit: Visit, die_id: str, place: str, face: str, *first: str) -> Page:
    typed = Typed(path("die_faces.label", die_id, place, face, *first) + " {}", longest=MAX_LABEL)
    return Page(visit.path, msg("Face {face}", face=face), typed=typed)


@command()
def label(visit: Visit, die_id: str, place: str, face: str, *parts: str) -> Outcome:
    """`parts` is the label, after the page's `first` if it has one."""
    chosen = read_label(parts[-1])
    if len(parts) > 1 and "/" not in chosen:
        if not parts[0]:
            return Outcome(go=path("die_faces", die_id, place, chosen))
        chosen = f"{parts[0]}/{chosen}"
    visit.equipment.inputs.dice.label(die_id, face, chosen)
    visit.table.publish()
    return Outcome(go=path("die_faces", die_id, int(place) + 1))
