"""Saves the open game as a record, where a touchscreen has no file dialog to ask."""

from datetime import datetime
from pathlib import Path

from companion.rules import record
from companion.rules.message import News, msg
from companion.snapshot import Notice
from companion.table import Table


def save_record(table: Table, folder: Path) -> None:
    path = folder / f"{table.match.setup.game}-{datetime.now():%Y-%m-%d-%H%M%S}.txt"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(record.export(table.match), encoding="utf-8")
    except OSError as error:
        table.warn(msg("Cannot write {path}: {cause}", path=str(path), cause=error.strerror or ""))
    else:
        table.publish(Notice((News(msg("Saved as {path}", path=str(path)), "save"),)))
