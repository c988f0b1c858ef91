"""Changes a pad's file as its writer would, so that its comments and its layout stay as they are."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import tomlkit

from companion.rules.games.catalogue import PAD_PREFIX, pad_id
from companion.rules.games.pad.document import Document
from companion.rules.games.pad.file_values import LONGEST_NAME
from companion.rules.games.pad.game import defined
from companion.rules.text import key_of
from companion.rules.text.message import Refusal, msg

from . import pad_files
from .folder import put_in_place

Table = Any  # any of tomlkit's, or a dict


def _spelling(table: Table, key: str) -> str:
    """As the file has it, in whatever case it was typed."""
    return next((own for own in table if key_of(own) == key_of(key)), key)


def get(table: Table, key: str) -> Any:
    value = table.get(_spelling(table, key))
    return value.unwrap() if hasattr(value, "unwrap") else value


def put(table: Table, key: str, value: object) -> None:
    """None takes the key out."""
    if value is not None:
        table[_spelling(table, key)] = value
    elif _spelling(table, key) in table:
        del table[_spelling(table, key)]


class PadFile:
    """A pad's definition, open for changes."""

    def __init__(self, definition: str) -> None:
        self.top = tomlkit.parse(Document(definition).text + "\n")

    @property
    def text(self) -> str:
        return tomlkit.dumps(self.top).rstrip()

    def rows(self, group: str) -> list[dict[str, Any]]:
        """The counters, categories or fields, to read."""
        listed = get(self.top, group) or []
        rows = listed if isinstance(listed, list) else [listed]
        return [row if isinstance(row, dict) else {"name": row} for row in rows]

    def _listed(self, group: str) -> Any:
        if not isinstance(get(self.top, group), list):
            rows, listed = self.rows(group), tomlkit.array().multiline(multiline=True)
            listed.extend(map(_inline, rows))
            put(self.top, group, None)
            put(self.top, group, listed)
        return self.top[_spelling(self.top, group)]

    def row(self, group: str, place: int) -> Table:
        """One of them, to change."""
        listed = self._listed(group)
        if isinstance(listed[place], str):
            listed[place] = _inline({"name": str(listed[place])})
        return listed[place]

    def add_row(self, group: str, row: dict[str, Any]) -> None:
        listed = self._listed(group)
        listed.append(_inline(row) if isinstance(listed, tomlkit.items.Array) else row)

    def remove_row(self, group: str, place: int) -> None:
        del self._listed(group)[place]
        if not self.rows(group):
            put(self.top, group, None)

    def move_up(self, group: str, place: int) -> None:
        listed = self._listed(group)
        listed[place - 1], listed[place] = listed[place], listed[place - 1]

    def score(self) -> Table:
        """Its table, where the file may have only a name."""
        if not isinstance(score := get(self.top, "score"), dict):
            put(self.top, "score", _inline({"name": score} if score else {}))
        return self.section("score")

    def section(self, name: str) -> Table:
        """Such as [points], which is made if it is missing."""
        if get(self.top, name) is None:
            put(self.top, name, tomlkit.table())
        return self.top[_spelling(self.top, name)]

    def formulas(self, name: str) -> Iterator[tuple[str, str]]:
        return ((key, " ".join(str(text).split())) for key, text in (get(self.top, name) or {}).items())


def _inline(row: dict[str, Any]) -> Table:
    table = tomlkit.inline_table()
    table.update(row)
    return table


def save(path: Path, definition: str) -> None:
    """Refuses a definition with a mistake in it, and then the file stays as it was."""
    try:
        defined(pad_files.id_of_file(path), definition.rstrip())
    except Refusal as refusal:
        raise Refusal("pad", refusal.reason) from None
    restore(path, (definition.rstrip() + "\n").encode())


def restore(path: Path, content: bytes | None) -> None:
    """Makes the file this, or with None takes it away."""
    try:
        if content is None:
            path.unlink(missing_ok=True)
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(".draft-pad")
        draft.write_bytes(content)
        put_in_place(draft, path.resolve())
    except OSError as error:
        raise Refusal("pad", msg("It cannot be saved: {reason}.", reason=error.strerror or "")) from None


def own_path(data: Path, game_id: str) -> Path:
    """Where the household's version of this pad is, or would be."""
    found = pad_files.shelf(data).files.get(game_id)
    if found and found.parent != pad_files.SHIPPED:
        return found
    return pad_files.folder(data) / f"{game_id.removeprefix(PAD_PREFIX)}.toml"


def undoer(path: Path) -> Callable[[], None]:
    """Brings the file back to what it is now."""
    content = path.read_bytes() if path.exists() else None
    return lambda: restore(path, content)


def new_path(data: Path, title: str) -> Path:
    """For a pad of this name. Raises Refusal if it cannot have one, or if the household has such a pad."""
    if not any(map(str.isalnum, key_of(title))) or len(title) > LONGEST_NAME or not title.isprintable():
        raise Refusal(
            "pad", msg("A pad’s name has 1 to {most} characters, with a letter or a digit.", most=LONGEST_NAME)
        )
    if (path := own_path(data, pad_id(title))).exists():
        raise Refusal("pad", msg("{file} exists already.", file=path.name))
    return path


def retitled(definition: str, title: str) -> str:
    """The history knows a game by its title, so a copy that kept it would share the other's results."""
    file = PadFile(definition)
    put(file.top, "title", title)
    return file.text
