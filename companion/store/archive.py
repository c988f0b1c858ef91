"""One file that holds everything: a zip of the database, the data folder's other files and the config."""

import os
import shutil
import sqlite3
import tempfile
import threading
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path, PurePosixPath

from companion.rules.text.message import msg

from . import swap
from .checks import is_whole
from .file_names import as_text
from .folder import (
    BACKUPS,
    EXPORTS,
    SET_ASIDE,
    StoreError,
    cause_of,
    is_damage,
    mark_damaged,
    open_to_read,
    put_in_place,
    size_of,
)
from .locks import TableLock
from .rebuilding import rebuild
from .repairs import forget_repair
from .schema import FILE_NAME

SAVED_AS = "tableside-backup-"  # and then the date
_PAGES_A_STEP = 256
_REST = 0.02
_SQLITE = b"SQLite format 3\0"
_ZIP = b"PK"
_KEPT_KINDS = (".toml", ".txt", ".json")  # score pads, records and the like
_NEVER_KEPT = (BACKUPS, SET_ASIDE, EXPORTS, swap.INCOMING)


def _is_kept(name: PurePosixPath) -> bool:
    is_plain = not name.is_absolute() and not any(part.startswith(".") or set(part) & set("\\:") for part in name.parts)
    return is_plain and name.suffix.lower() in _KEPT_KINDS and len(name.parts) <= 2 and name.parts[0] not in _NEVER_KEPT


def _files(folder: Path) -> Iterator[tuple[Path, PurePosixPath]]:
    """Each with its name in the zip, which must be text whatever bytes it is on the disk."""
    for path in sorted([*folder.glob("*"), *folder.glob("*/*")]):
        name = PurePosixPath(*(as_text(part) for part in path.relative_to(folder).parts))
        if _is_kept(name) and path.is_file():
            yield path, name


def _copy_database(source: Path, target: Path, hurry: threading.Event | None) -> bool:
    """Copy one committed state into a single new file, and say whether it is whole.

    Until `hurry` is set it goes in small synced steps, so that a commit never queues behind it on an SD card.
    """
    with target.open("wb") as file, closing(open_to_read(source)) as reader, closing(sqlite3.connect(target)) as copy:

        def rest(_status: int, remaining: int, _total: int) -> None:
            if hurry and remaining and not hurry.is_set():
                os.fsync(file.fileno())
                hurry.wait(_REST)

        try:
            copy.execute("PRAGMA journal_mode = OFF")
            reader.execute("BEGIN")  # without it, each commit at the table would start the copy again
            reader.execute("SELECT count(*) FROM sqlite_master").fetchall()
            reader.backup(copy, pages=_PAGES_A_STEP, progress=rest)
            copy.execute("PRAGMA journal_mode = DELETE")
            return is_whole(copy, source)
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if is_damage(error):
                return False
            raise


def write_archive(data: Path, config: Path | None, target: Path, hurry: threading.Event | None = None) -> None:
    """Works beside a running table. Raises OSError or StoreError."""
    if not size_of(data / FILE_NAME):
        raise StoreError(msg("Nothing is stored in {folder}.", folder=str(data)))
    # Beside the target, since the data folder's own disk may be the reason for the backup.
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".tableside-") as scratch:
        copy, draft = Path(scratch, FILE_NAME), Path(scratch, "backup.zip")
        try:
            if not _copy_database(data / FILE_NAME, copy, hurry):
                mark_damaged(data)
                raise StoreError(
                    msg("{path} is damaged. It will be repaired: try again shortly.", path=str(data / FILE_NAME))
                )
        except sqlite3.Error as error:
            raise StoreError(
                msg(
                    "Cannot copy {path} to {folder}: {cause}.",
                    path=str(data / FILE_NAME),
                    folder=str(target.parent),
                    cause=cause_of(error),
                )
            ) from error
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.write(copy, FILE_NAME)
            for path, name in _files(data):
                archive.write(path, f"{swap.FILES}/{name}")
            if config and config.is_file():
                archive.write(config, swap.CONFIG)
        put_in_place(draft, target)


def _unpack(source: Path, scratch: Path) -> None:
    with source.open("rb") as file:
        start = file.read(len(_SQLITE))
    if start == _SQLITE:  # an automatic backup, or a database that was set aside
        for ending in ("", "-wal"):
            if (part := source.with_name(source.name + ending)).exists():
                shutil.copyfile(part, scratch / f"{FILE_NAME}{ending}")
        return
    if not start.startswith(_ZIP):
        raise StoreError(msg("{path} is not a Tableside backup.", path=str(source)))
    try:
        with zipfile.ZipFile(source) as archive:
            if FILE_NAME not in archive.namelist():
                raise StoreError(
                    msg("{path} is not a Tableside backup: it holds no {name}.", path=str(source), name=FILE_NAME)
                )
            if 2 * sum(entry.file_size for entry in archive.infolist()) > shutil.disk_usage(scratch).free:
                raise StoreError(msg("There is no room on the disk to restore {path}.", path=str(source)))
            for name in archive.namelist():
                kind, _, rest = name.partition("/")
                if name in (FILE_NAME, swap.CONFIG) or (kind == swap.FILES and _is_kept(PurePosixPath(rest))):
                    archive.extract(name, scratch)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError) as error:
        raise StoreError(msg("{path} is damaged: {cause}.", path=str(source), cause=str(error))) from error


def draft_restore(source: Path, data: Path) -> Path:
    """Checks a backup and unpacks it, in today's format, for `swap.decide`. Raises StoreError or OSError."""
    draft = swap.new_draft(data)
    damaged = StoreError(msg("{path} is damaged, or is not a Tableside backup.", path=str(source)))
    try:
        _unpack(source, draft)
        with closing(open_to_read(draft / FILE_NAME)) as connection:
            if not is_whole(connection, source):
                raise damaged
        rebuild(draft / "rebuilt", draft / FILE_NAME)
        for unpacked in draft.glob(f"{FILE_NAME}*"):
            unpacked.unlink()
        (draft / "rebuilt").rename(draft / FILE_NAME)
    except BaseException as error:
        shutil.rmtree(draft, ignore_errors=True)
        if isinstance(error, sqlite3.Error):
            raise StoreError(msg("Cannot restore {path}: {cause}.", path=str(source), cause=cause_of(error))) from error
        raise
    return draft


def restore_archive(source: Path, data: Path, config: Path | None) -> Path | None:
    """Replace what is stored. Says where the old went, if there was any. A bad file changes nothing."""
    with TableLock(data):
        swap.finish(data)
        swap.decide(draft_restore(source, data), place := swap.new_place_aside(data), config)
        swap.finish(data)
        forget_repair(data)
    return place if place.exists() else None
