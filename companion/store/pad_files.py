"""The games on offer: those that are built in, and the score pads that files define."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.rules.engine.game import Game
from companion.rules.games.catalogue import GAMES, PAD_PREFIX, id_of, pad_id
from companion.rules.text.decoding import decode_line, decode_lines
from companion.rules.text.message import Message, Refusal, msg
from companion.rules.text.words import unknown

if TYPE_CHECKING:
    from companion.rules.games.pad.game import Pad

SHIPPED = Path(__file__).parents[1] / "pads"
_FILE_NAME = re.compile(r"([^.~#].*)\.toml(?:\.txt)?", re.IGNORECASE)  # Notepad adds the .txt unasked


class Shelf:
    """Every game that can be started, by its id, and the pads that cannot. A file is read when it is first wanted."""

    def __init__(self, files: Mapping[str, Path], problems: Mapping[str, Message]) -> None:
        self.files = files
        self._problems = dict(problems)
        self._games: dict[str, Game[Any]] = {}

    def _read(self, game_id: str) -> None:
        if game_id in self.files and game_id not in self._games and game_id not in self._problems:
            try:
                self._games[game_id] = load(self.files[game_id])
            except Refusal as refusal:
                self._problems[game_id] = refusal.reason

    @cached_property
    def games(self) -> Mapping[str, Game[Any]]:
        for game_id in self.files:
            self._read(game_id)
        return {**GAMES, **{game_id: self._games[game_id] for game_id in self.files if game_id in self._games}}

    @property
    def problems(self) -> Mapping[str, Message]:
        """Why a pad's file cannot be used, by the id that it would have."""
        for game_id in self.files:
            self._read(game_id)
        return self._problems

    def find(self, game_id: str) -> Game[Any]:
        """Raises Refusal, with the mistake in a pad's file or the nearest id."""
        self._read(wanted := id_of(game_id))
        if wanted in self._problems:
            raise Refusal("pad", self._problems[wanted])
        if wanted not in self._games and wanted not in GAMES:
            raise unknown("game", msg("a game"), game_id, [*GAMES, *self.files])
        return self._games.get(wanted) or GAMES[wanted]


def folder(data: Path) -> Path:
    """Where a user's own pads are."""
    return data / "pads"


def _name(path: Path) -> str:
    """As text, even if it came from a system with another encoding."""
    return decode_line(path.name.encode("utf-8", "surrogateescape"))


def id_of_file(path: Path) -> str:
    named = _FILE_NAME.fullmatch(_name(path))
    return pad_id(named[1] if named else _name(path))


def _definition(path: Path) -> str:
    from companion.rules.games.pad.document import MAX_SIZE

    try:
        with path.open("rb") as file:
            content = file.read(4 * MAX_SIZE + 8)
    except OSError as error:
        raise Refusal("pad", msg("It cannot be read: {reason}.", reason=error.strerror or "")) from None
    definition = "\n".join(decode_lines(content)).rstrip()
    if "\0" in definition or definition.startswith("{\\rtf"):
        raise Refusal("pad", msg("This is not plain text. Save it as plain text, in UTF-8."))
    return definition


def load(path: Path) -> "Pad":
    """A mistake is refused with the file's name, and its line and key."""
    from companion.rules.games.pad.game import defined  # the pads' rules are kept out of start-up

    with _naming(path):
        if id_of_file(path) == PAD_PREFIX:
            raise Refusal("pad", msg("The file’s name needs a letter or a digit."))
        return defined(id_of_file(path), _definition(path))


def check(path: Path) -> tuple["Pad", list[str]]:
    """As `load`, and plays its examples too. Gives their names."""
    from companion.rules.games.pad.examples import run_examples

    pad = load(path)
    with _naming(path):
        return pad, run_examples(pad)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        place = f"{_name(path)} line {refusal.line}" if refusal.line else _name(path)
        raise Refusal("pad", msg("{key}: {cause}", key=place, cause=refusal.reason)) from None


def _files(directory: Path) -> list[Path]:
    named = (path for path in directory.iterdir() if _FILE_NAME.fullmatch(path.name))
    return sorted(path for path in named if path.is_file() or not path.exists())  # a broken link is worth reporting


def shelf(data: Path) -> Shelf:
    """A user's pads come before those that are shipped, and take their place."""
    problems, files = dict[str, Message](), dict[str, Path]()
    try:
        own = _files(folder(data))
    except FileNotFoundError:
        own = []
    except OSError as error:
        own, reason = [], msg("It cannot be read: {reason}.", reason=error.strerror or "")
        problems[PAD_PREFIX] = msg("{key}: {cause}", key=folder(data).name, cause=reason)
    for path in own:
        if (twin := files.setdefault(game_id := id_of_file(path), path)) != path:
            problems[game_id] = msg("{one} and {other} name the same pad.", one=_name(twin), other=_name(path))
    for path in _files(SHIPPED):
        files.setdefault(id_of_file(path), path)
    return Shelf(files, problems)


def shipped_texts() -> Iterator[tuple[Path, str]]:
    """The message ids of the shipped pads, for the translators' catalogue."""
    from companion.rules.games.pad import reading

    for path in _files(SHIPPED):
        texts: list[str] = []
        reading.read(_definition(path), texts)
        yield from ((path, text) for text in dict.fromkeys(texts))
