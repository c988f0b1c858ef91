"""The Kivy touchscreen. Importing this package loads no Kivy: call `prepare` first, then `run`."""

from pathlib import Path

from companion.table_thread import TableThread

from .window import NoScreen, prepare

__all__ = ["NoScreen", "prepare", "run"]


def run(thread: TableThread, *, speaker: bool, export_folder: Path) -> None:
    """Blocks until the window is closed."""
    from .app import TablesideApp

    TablesideApp(thread, speaker=speaker, export_folder=export_folder).run()
