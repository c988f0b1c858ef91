"""Teaching the camera a die: throw it, touch the face that is up, and again until each face is known."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from companion.inputs import taught_dice
from companion.inputs.dice import MAX_LABEL, USUAL_SIDES, numbered, read_label
from companion.inputs.events import Progress, Reading
from companion.inputs.tray import Tray
from companion.menus import Outcome, Page, Visit, command, go, link, page, path, run
from companion.rules.games.catalogue import die_roles
from companion.rules.text.message import Message, Refusal, msg, plain
from companion.rules.view import Choice, Fact
from companion.rules.view.forms import Typed
from companion.store.dice import Die
from companion.store.lessons import Lesson

from .camera import camera_problem
from .die_faces import COLOURS
from .real_dice import watch_one


@dataclass(frozen=True, slots=True)
class Sitting:
    """What a screen may draw beside the choices: the die in the tray, and a lesson of each face, as JPEGs."""

    picture: bytes | None
    samples: dict[str, bytes]


def _tray(visit: Visit) -> Tray:
    return visit.equipment.inputs.throws.tray


def _listed_faces() -> list[tuple[str, ...]]:
    """Of the numbered dice, and of those that a game lists."""
    of_games = (tuple(face.upper() for face in role.faces) for role in die_roles() if role.faces)
    return list(dict.fromkeys([*of_games, *map(numbered, USUAL_SIDES)]))


def _shape(faces: Sequence[str]) -> Message:
    return msg("d{sides}", sides=len(faces)) if tuple(faces) == numbered(len(faces)) else plain(" ".join(faces))


@page()
def new(visit: Visit) -> Page:
    kinds = sorted(_listed_faces(), key=lambda faces: (faces == numbered(len(faces)), len(faces)))
    choices = [run(_shape(faces), path("camera_lessons.begin", *faces)) for faces in kinds]
    return Page(
        visit.path,
        msg("What is on its faces?"),
        msg("Ordinary pipped dice need no teaching"),
        choices=(run(msg("Colours or pictures"), "camera_lessons.begin"), *choices),
    )


@command()
def begin(visit: Visit, *faces: str) -> Outcome:
    """A die that was begun and left with no lesson gives up its name."""
    camera_problem(visit)
    stem, box = visit.equipment.say(_shape(faces) if faces else msg("My die")), visit.equipment.inputs.dice
    _tray(visit).catch_up()
    dice = (taught_dice.named(f"{stem} ({number})" if number > 1 else stem) for number in count(1))
    die = next(die for die in dice if die.id not in _tray(visit).lessons)
    box.forget(die.id)
    taught_dice.keep(box, die, faces)
    return Outcome(go=path("camera_lessons.teach", die.id))


@page()
def teach(visit: Visit, die_id: str) -> Page:
    die, tray = watch_one(visit, die_id).die, _tray(visit)
    visit.once("held", lambda: tray.hold_for_lessons(lambda: visit.is_open))
    lessons = tray.lessons.get(die_id, ())
    # While the newest lesson is being studied, what was said before stands.
    progress = visit.memory["progress"] = tray.progress(die_id) or visit.memory.get("progress", Progress())
    seen = tray.to_teach[0] if len(tray.to_teach) == 1 else None
    taken = Counter(lesson.face for lesson in lessons if lesson.id not in progress.wrong)
    faces = [
        run(
            plain(die.label(face)),
            path("camera_lessons.learn", die_id, face) if seen else "",
            "check" if face in progress.known else "",
            msg(
                "{n} of {total}", n=taken[face], total=max(Progress.WANTED, taken[face] + (face not in progress.known))
            ),
            primary=bool(seen and seen.is_sure and seen.readings[0] == (die_id, face)),
            key="face",
        )
        for face in die.faces
    ]
    if die.faces not in _listed_faces() and len(faces) < taught_dice.MOST_FACES:
        adding = path("camera_lessons.new_face", die_id) if seen else ""
        faces.append(link(msg("New face"), adding, "plus", key="face"))
    wrong = [lesson for lesson in lessons if lesson.id in progress.wrong]
    is_known = len(die.faces) > 1 and progress.known >= set(die.faces)
    foot = [
        run(msg("Undo"), path("camera_lessons.strike_out", die_id, lessons[-1].id) if lessons else "", "undo"),
        link(msg("Its lessons"), path("camera_lessons.review", die_id) if lessons else "", "book"),
    ]
    striking = path("camera_lessons.strike_out", die_id, wrong[0].id) if wrong else ""
    foot.append(run(msg("Strike it out"), striking, primary=True))
    return Page(
        visit.path,
        camera_problem(visit) or _instruction(len(tray.to_teach)),
        plain(die.name),
        choices=(*faces, *(replace(choice, key="foot") for choice in foot)),
        facts=tuple(_standing(die, progress, wrong, is_known=is_known)),
        action=run(msg("Done"), go(path("dice.die", die_id)), primary=is_known),
        kind="teaching",
        data=Sitting(seen.picture if seen else None, {die.label(each.face): each.picture for each in lessons[::-1]}),
    )


def _instruction(dice: int) -> Message:
    if dice > 1:
        return msg("One die at a time, please")
    return msg("Touch the face that is up") if dice else msg("Throw the die into the tray")


def _standing(die: Die, progress: Progress, wrong: Sequence[Lesson], *, is_known: bool) -> Iterator[Fact]:
    title = plain(die.name)
    for lesson in wrong[:1]:
        other = die.label(progress.wrong[lesson.id])
        said = msg("A lesson for {face} looks like {other}.", face=die.label(lesson.face), other=other)
        yield Fact(title, said, active=True, icon="warning")
    if is_known:
        yield Fact(title, msg("It knows all {n} faces.", n=len(die.faces)), icon="check")
    elif progress.lessons:
        yield from (Fact(title, doubt) for doubt in taught_dice.doubts(die.faces, progress))
        yield Fact(title, msg("You may turn the die to a face by hand."))


@command()
def learn(visit: Visit, die_id: str, *parts: str) -> Outcome:
    """`parts` is the face, after the first of its two colours if it has two."""
    die, tray = watch_one(visit, die_id).die, _tray(visit)
    if len(parts) > 1 and not parts[0]:
        return Outcome(go=path("camera_lessons.new_face", die_id, parts[1]))
    if len(tray.to_teach) != 1:
        raise Refusal("die", _instruction(len(tray.to_teach)))
    face = parts[0] if parts in [(face,) for face in die.faces] else read_label("/".join(dict.fromkeys(parts)))
    face = next((known for known in die.faces if _is_same_face(known, face)), face)
    visit.equipment.inputs.dice.change(die_id, faces=tuple(dict.fromkeys([*die.faces, face])))
    tray.learn(Reading(die_id, face), tray.to_teach[0].picture)
    return Outcome(go=path("camera_lessons.teach", die_id))


def _is_same_face(one: str, other: str) -> bool:
    return set(one.casefold().split("/")) == set(other.casefold().split("/"))


@page()
def new_face(visit: Visit, die_id: str, first: str | None = None) -> Page:
    """`first` is the first of a face's two colours, and empty while that is being chosen."""
    words = (die_id, *([] if first is None else [first]))
    choices = [run(colour, path("camera_lessons.learn", *words, visit.equipment.say(colour))) for colour in COLOURS]
    splitting = go(path("camera_lessons.new_face", die_id, *([""] if first is None else [])))
    title = msg("{colour} and:", colour=first) if first else msg("The first colour:")
    return Page(
        visit.path,
        msg("What does this face show?") if first is None else title,
        choices=(
            *choices,
            run(msg("Two colours"), splitting, "plus", selected=first is not None),
            link(msg("Type it"), path("camera_lessons.typing", *words), "edit"),
        ),
    )


@page()
def typing(visit: Visit, die_id: str, *first: str) -> Page:
    typed = Typed(path("camera_lessons.learn", die_id, *first) + " {}", longest=MAX_LABEL)
    return Page(visit.path, msg("What does this face show?"), typed=typed)


@page()
def review(visit: Visit, die_id: str) -> Page:
    """Its `data` is the lessons' pictures, in the order of its choices."""
    die, tray = watch_one(visit, die_id).die, _tray(visit)
    wrong = (tray.progress(die_id) or Progress()).wrong
    places = {face: place for place, face in enumerate(die.faces)}
    lessons = sorted(tray.lessons.get(die_id, ()), key=lambda each: (each.id not in wrong, places.get(each.face, 0)))

    def choice(lesson: Lesson) -> Choice:
        doubt = msg("Looks like {face}", face=die.label(wrong[lesson.id])) if lesson.id in wrong else None
        striking = path("camera_lessons.strike_out", die_id, lesson.id)
        return run(plain(die.label(lesson.face)), striking, "", doubt, primary=bool(doubt))

    return Page(
        visit.path,
        msg("Its lessons"),
        msg("Touch one that is wrong, to strike it out"),
        choices=tuple(map(choice, lessons)),
        kind="lessons",
        data=[lesson.picture for lesson in lessons],
    )


@command()
def strike_out(visit: Visit, die_id: str, lesson_id: str) -> Outcome | None:
    """A face that was named here goes with its last lesson."""
    die, tray, box = watch_one(visit, die_id).die, _tray(visit), visit.equipment.inputs.dice
    lessons = tray.lessons.get(die_id, ())
    if (lesson := next((each for each in lessons if str(each.id) == lesson_id), None)) is None:
        return None
    tray.strike_out(lesson)
    if die.faces not in _listed_faces() and [each.face for each in lessons].count(lesson.face) == 1:
        box.change(die_id, faces=tuple(face for face in die.faces if face != lesson.face))
    note = msg("A lesson for {face} is struck out", face=die.label(lesson.face))
    return Outcome(note, undo=partial(_put_back, visit, die.faces, lesson))


def _put_back(visit: Visit, faces: tuple[str, ...], lesson: Lesson) -> None:
    box = visit.equipment.inputs.dice
    box.change(lesson.die, faces=tuple(dict.fromkeys([*faces, *box.dice[lesson.die].faces])))
    _tray(visit).learn(Reading(lesson.die, lesson.face), lesson.picture)
