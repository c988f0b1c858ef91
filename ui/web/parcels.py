"""Files on their way between the box and a host's phone. They are kept in the data folder, since /tmp may be memory."""

import asyncio
import secrets
import shutil
from collections.abc import AsyncIterable, Callable
from pathlib import Path, PureWindowsPath
from tempfile import mkdtemp

from companion.menus import Upload
from companion.rules.text.message import Refusal, msg
from companion.store.folder import cause_of

IN_TRANSIT = "in-transit"
_KEPT_FREE = 50_000_000  # bytes, so that games are still saved
_LONGEST_NAME = 200  # bytes


class Parcels:
    """The menus' `Courier`, for one page. `wake` is called when there is a file to send."""

    def __init__(self, data: Path, wake: Callable[[], object]) -> None:
        self.received: list[Path] = []
        self.to_send: Path | None = None
        self._data = data
        self._folder = data / IN_TRANSIT / secrets.token_hex(8)
        self._wake = wake

    def new_folder(self) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        return Path(mkdtemp(dir=self._folder))

    def send(self, file: Path) -> None:
        last, self.to_send = self.to_send, file
        if last:
            shutil.rmtree(last.parent, ignore_errors=True)
        self._wake()

    def clear(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    async def receive(self, wanted: Upload, place: int, name: str, size: int, body: AsyncIterable[bytes]) -> None:
        """The file at this place among those that are sent together. Raises Refusal, and then keeps nothing of it."""
        name = PureWindowsPath(name).name  # which knows both kinds of slash
        if not place and self.received:
            shutil.rmtree(self.received[0].parent, ignore_errors=True)
            self.received = []
        self._check(wanted, place, name, size)
        file = None
        try:
            file = (self.received[0].parent if place else self.new_folder()) / name
            with file.open("wb") as written:
                async for chunk in body:
                    await asyncio.to_thread(written.write, chunk)  # a slow card must not hold up the other phones
        except BaseException as error:
            if file:
                file.unlink(missing_ok=True)
            if isinstance(error, OSError):
                raise Refusal("upload", msg("Cannot write {path}: {cause}", path=name, cause=cause_of(error))) from None
            raise
        self.received = [*self.received, file]

    def _check(self, wanted: Upload, place: int, name: str, size: int) -> None:
        if place >= wanted.most:
            raise Refusal("limit", msg("That is too many files at once. The most is {n}.", n=wanted.most))
        if place != len(self.received) or name in (file.name for file in self.received):
            raise Refusal("upload", msg("{name} came twice, or out of its turn. Choose the files again.", name=name))
        if not name.isprintable() or len(name.encode()) > _LONGEST_NAME:
            raise Refusal("upload", msg("That file’s name is too long, or cannot be shown. Rename it."))
        if not name.lower().endswith(wanted.endings):
            kinds = ", ".join(wanted.endings)
            raise Refusal("upload", msg("{name} is not one of these kinds of file: {kinds}", name=name, kinds=kinds))
        if size > wanted.largest:
            raise Refusal("limit", msg("{name} is over {size} MB.", name=name, size=wanted.largest // 1_000_000))
        if size + _KEPT_FREE > shutil.disk_usage(self._data).free:
            raise Refusal("room", msg("The table has no room for {name}.", name=name))
