"""The mode for scripts: actions on standard input, and a line of JSON for each change of state."""

import json
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from companion.rules.text.message import Message
from companion.table.snapshot import Notice, Snapshot
from companion.table.table import Table
from companion.table.thread import TableThread
from ui.app import streams
from ui.app.waiting import next_in
from ui.i18n.language import say, tr
from ui.terminal.lines import standard_input_lines


class JsonLines:
    """The table's thread only queues its lines, so a slow reader never holds up the game."""

    def __init__(self) -> None:
        self._writes: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._game: str | None = None
        self._unsaved: Message | None = None
        self._where = ""

    def watch(self, table: Table) -> None:
        table.listen(partial(self._hear, table))

    def serve(self, thread: TableThread) -> None:
        """Returns when standard input has ended."""
        threading.Thread(target=self._read, args=(thread,), name="standard input", daemon=True).start()
        while write := next_in(self._writes):
            write()

    def flush(self) -> None:
        """Writes what devices committed between the end of input and their closing."""
        while not self._writes.empty():
            if write := self._writes.get():
                write()

    def _read(self, thread: TableThread) -> None:
        try:
            with suppress(OSError):
                for number, line in enumerate(standard_input_lines(), 1):
                    # One at a time, so that a long script does not queue up ahead of the devices.
                    thread.call(partial(self._play, number=number, line=line)).exception()
        finally:
            self._writes.put(None)

    def _play(self, table: Table, number: int, line: str) -> None:
        self._where = f"line {number}: "
        try:
            table.play(line)
        finally:
            self._where = ""

    def _hear(self, table: Table, snapshot: Snapshot, notice: Notice | None) -> None:
        if snapshot.unsaved != self._unsaved:
            self._unsaved = why = snapshot.unsaved
            self._complain(tr("Not saved: {why}", why=why) if why else tr("Everything is saved again"))
        commits = notice.commits if notice else 0
        if notice and not commits:
            for news in notice.news:
                self._complain((self._where if notice.refused else "") + say(news.message, snapshot.names))
        if snapshot.game and snapshot.game.uuid != self._game:
            self._game, commits = snapshot.game.uuid, 1
        for steps_back in reversed(range(commits)):
            self._writes.put(partial(streams.write, json.dumps(table.match.report(steps_back)) + "\n"))

    def _complain(self, message: str) -> None:
        self._writes.put(partial(streams.complain, message))
