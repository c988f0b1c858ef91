"""`companion camera`: teaching dice from photos, and reading photos of dice."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from companion.inputs import taught_dice
from companion.inputs.dice import DiceBox, read_label
from companion.inputs.events import PIPPED
from companion.rules import Refusal
from companion.store.lessons import LessonStore
from ui.app import streams
from ui.cli import stored
from ui.cli.errors import CommandError
from ui.cli.options import DataOption, as_text
from ui.cli.stdio import tell
from ui.i18n.language import say

if TYPE_CHECKING:
    from hardware.camera.reading import Seen

app = typer.Typer(no_args_is_help=True, help="Teach dice to the camera from photos, and read photos of dice.")

_NOT_PHOTOS = ("thumbs.db", "desktop.ini", "__macosx", "@eadir")


@contextmanager
def _with_the_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name not in ("cv2", "numpy"):
            raise
        raise CommandError("This needs the camera extra. In Tableside’s folder, run: pip install '.[camera]'") from None


def _entries(folder: Path) -> list[Path]:
    """Without what a file manager leaves behind."""
    entries = (each for each in folder.iterdir() if each.name[0] != "." and each.name.lower() not in _NOT_PHOTOS)
    return sorted(entries, key=lambda each: (len(each.name) * each.name.isdecimal(), each.name))


def _photos(folder: Path) -> list[tuple[str, Path]]:
    """Each with its face. A folder's name cannot hold a slash, so a face of two colours is written red+blue."""
    if not folder.is_dir():
        raise CommandError(f"{folder} is not a folder." if folder.exists() else f"There is no folder {folder}.")
    faces = [each for each in _entries(folder) if each.is_dir()]
    if not 2 <= len(faces) <= taught_dice.MOST_FACES:
        raise CommandError(
            f"{folder} must have a folder of photos for each face, named as the face:"
            f" 2 to {taught_dice.MOST_FACES} of them, and it has {len(faces)}."
        )
    photos = []
    for face in faces:
        name = as_text(face.name)
        try:
            label = read_label("/".join(name.split("+")) if all(name.split("+")) else name)
        except Refusal as refusal:
            raise CommandError(f"{face}: {refusal}") from None
        if not (files := _entries(face)):
            raise CommandError(f"{face} has no photo.")
        photos += [(label, file) for file in files]
    return photos


@app.command()
def teach(
    name: Annotated[str, typer.Argument(metavar="NAME", help="What to call the die. One of that name is replaced.")],
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="It has a folder of photos for each face.")],
    data: DataOption = None,
) -> None:
    """Learn a die from photos. Three of each face are enough."""
    with _with_the_extra():
        from hardware.camera.taught import TaughtDie
        from hardware.camera.teaching import lessons_from_files

    die, photos = taught_dice.named(as_text(name)), _photos(folder.expanduser())
    lessons, files, refusals = lessons_from_files(die.id, photos, taught_dice.MOST_LESSONS)
    for refusal in refusals:
        streams.complain(refusal)
    faces = tuple(dict.fromkeys(face for face, _ in photos))
    if missing := [face for face in faces if all(lesson.face != face for lesson in lessons)]:
        raise CommandError(f"Nothing was learnt, since there is no usable photo of: {', '.join(missing)}.")
    progress = TaughtDie(lessons).progress
    doubts = taught_dice.doubts(faces, progress)
    kept = [lesson for lesson in lessons if lesson.id not in progress.wrong]
    with stored.changing(data, create=True) as database:
        LessonStore(database).replace(die.id, [(lesson.face, lesson.picture) for lesson in kept])
        taught_dice.keep(DiceBox(database), die, faces)
    tell(f"Learnt {die.name}: {len(faces)} faces, from {len(kept)} photos.", *map(say, doubts))
    for lesson, face in progress.wrong.items():
        streams.complain(f"{files[lesson]} was left out: it looks like face {face}.")


@app.command()
def read(
    images: Annotated[list[str], typer.Argument(metavar="IMAGE...", help="Each a whole tray, or one die close up.")],
    die: Annotated[str | None, typer.Option(metavar="NAME", help="A taught die. The default is pipped dice.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON for each image.")] = False,
    data: DataOption = None,
) -> None:
    """Say which faces are up in each image, and whether that is sure."""
    with _with_the_extra():
        from hardware.camera.pictures import BadPicture, load
        from hardware.camera.reading import Reader, all_sure
        from hardware.camera.taught import TaughtDie

    reader, wanted = Reader(), PIPPED if die is None else taught_dice.named(as_text(die)).id
    with stored.opened(data) as database:
        lessons, dice = LessonStore(database).by_die(), DiceBox(database).dice
    if wanted in lessons:
        reader.dice = {wanted: TaughtDie(lessons[wanted])}
    elif die is not None:
        known = ", ".join(each.name for each in dice.values() if each.id in lessons and each.id != PIPPED)
        advice = f"Choose from: {known}." if known else "Teach it with: companion camera teach NAME FOLDER"
        raise CommandError(f"No die called “{as_text(die)}” has been taught. {advice}")
    has_failed = False
    for image in images:
        line: dict[str, Any] = {"file": image, "sure": False, "dice": []}
        try:
            picture = load(Path(image).expanduser())
        except BadPicture as refusal:
            has_failed, line["error"] = True, str(refusal)
            streams.complain(str(refusal))
        else:
            seen = reader.pipped(picture) if die is None else reader.one_kind(picture, wanted)
            line["sure"] = all_sure(seen)
            line["dice"] = [_described(each) for each in seen]
        if as_json:
            streams.write(json.dumps(line) + "\n")
        elif "error" not in line:
            tell(f"{image}: {' '.join(map(_worded, line['dice'])) or 'no die'}")
    if has_failed:
        raise typer.Exit(1)


def _described(seen: "Seen") -> dict[str, Any]:
    faces = [reading.face for reading in seen.readings]
    return {"face": faces[0] if faces else "?", "sure": seen.is_sure, "or": [] if seen.is_sure else faces[1:]}


def _worded(die: dict[str, Any]) -> str:
    return str(die["face"]) if die["sure"] or die["face"] == "?" else f"({' or '.join([die['face'], *die['or']])}?)"
