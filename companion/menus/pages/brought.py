"""Files that people bring: on a USB stick, on this device, or from the host's phone."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path

from companion.menus import Page, Slow, Visit, Who, command, run
from companion.rules.text.message import Message, Refusal, msg
from companion.store import History

STICK, HERE, PHONE = "stick", "here", "phone"
LOOK_AGAIN = run(msg("Look again"), "brought.look_again")


def searched(
    visit: Visit, title: Message, search: Callable[[], list[Path]], listing: Callable[[list[Path]], Page]
) -> Page | Slow:
    """The search is made once, aside: a second could unmount a stick that is being read."""

    def listed() -> Page:
        files, problem = visit.memory["found"]
        shown = listing(files)
        return replace(shown, note=problem or shown.note, note_is_bad=True)

    def work(_: History) -> Page:
        try:
            visit.memory["found"] = search(), None
        except Refusal as refusal:
            visit.memory["found"] = [], refusal.reason
        return listed()

    return listed() if "found" in visit.memory else Slow(title, work)


@command(Who.HOST)
def look_again(visit: Visit) -> None:
    visit.memory.clear()


def chosen(visit: Visit, place: str, numbers: Sequence[str]) -> list[Path]:
    """Of what was found or uploaded. Raises Refusal."""
    files = visit.courier.received if place == PHONE and visit.courier else visit.memory.get("found", [[]])[0]
    by_number = {str(number): file for number, file in enumerate(files)}
    if not numbers or not set(numbers) <= by_number.keys():
        raise Refusal("file", msg("That file is no longer here."))
    return [by_number[number] for number in numbers]


@contextmanager
def readable(visit: Visit, place: str, files: Sequence[Path]) -> Iterator[tuple[Path, list[Path]]]:
    """The folder from which to name these files, and their whole paths. It is slow work."""
    with visit.equipment.files.stick() if place == STICK else nullcontext(files[0].parent) as top:
        yield top, [top / file if place == STICK else file for file in files]
