"""The dice that a camera reads, among the table's other real dice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.inputs.dice import MAX_LABEL, DiceBox
from companion.inputs.events import PIPPED, Progress
from companion.rules.games.catalogue import die_roles
from companion.rules.text import fold, tidy
from companion.rules.text.message import Message, Refusal, msg, plain
from companion.store.dice import Die

MOST_FACES = 30
MOST_LESSONS = 8  # for one face
_TAUGHT = f"{PIPPED}:"


def is_taught(die: str) -> bool:
    return die.startswith(_TAUGHT)


def is_seen(die: str) -> bool:
    """Whether it is the camera that reads it."""
    return die == PIPPED or is_taught(die)


def named(name: str) -> Die:
    """The taught die of that name, in any letter case. Raises Refusal."""
    name = " ".join(tidy(name).split())
    if not 0 < len(name) <= MAX_LABEL or not name.isprintable():
        raise Refusal("die", msg("A die’s name is 1 to {most} printable characters.", most=MAX_LABEL))
    return Die(_TAUGHT + fold(name), name, has_listed_faces=True)


def name_of(die: Die) -> Message:
    """Of any real die."""
    return msg("Pipped dice") if die.id == PIPPED else plain(die.name)


def keep(box: DiceBox, die: Die, faces: Sequence[str]) -> None:
    """A new die gets the first role that suits its faces. One that is known keeps its role and its owner."""
    suitable = [role.name for role in die_roles() if role.unusable_label(faces or ["?"]) is None]
    role = next(iter(suitable), die_roles()[0].name)
    box.keep(replace(box.dice.get(die.id, replace(die, role=role)), faces=tuple(faces)))


def doubts(faces: Sequence[str], progress: Progress) -> Iterator[Message]:
    """What stands between these lessons and a die that is known."""
    for one, other in progress.confused:
        yield msg("It still confuses {one} with {other}.", one=one, other=other)
    confused = {face for pair in progress.confused for face in pair}
    if lacking := tuple(face for face in faces if face not in progress.known | confused):
        yield msg("It needs to see more of: {faces}", faces=lacking)
