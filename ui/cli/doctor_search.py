"""The guide that finds devices, in a terminal."""

import queue
import threading
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from companion.rules.text.message import Message
from firmware_tools.doctor.guide import DONE
from firmware_tools.doctor.questions import Step
from hardware.config import Config
from ui.app import appliance, streams, wiring
from ui.app.device_search import Search
from ui.app.waiting import next_in
from ui.cli.errors import CommandError
from ui.cli.stdio import tell, typed_line
from ui.i18n.language import say

_OPENING_SECONDS = 3.0


def run(data: Path, config: Path | None) -> None:
    if wiring.is_in_use(data):
        fix = "stop it with: sudo systemctl stop tableside" if appliance.has_service() else "close it."
        raise CommandError(f"Tableside is running, and has the devices. Use its Find devices, or {fix}")
    path = wiring.config_path(config)
    settings = wiring.read_config(config) if path.exists() else replace(Config(path=path), is_exact=config is not None)
    news: queue.SimpleQueue[Step | str | None] = queue.SimpleQueue()  # steps, typed lines, and the end
    with wiring.devices_of(settings)(lambda event: None) as devices:
        devices.wait_until_tried(_OPENING_SECONDS)
        search: Search = Search(devices, lambda: news.put(None if search.is_over else search.step))
        with closing(search):
            threading.Thread(target=_read_lines, args=(news,), name="answers", daemon=True).start()
            search.start()
            _converse(search, news)
    if not search.is_saved:
        raise CommandError("The config was not changed.")
    streams.write("To try them, and to see their wiring, run: companion doctor\n")


def _read_lines(news: queue.SimpleQueue[Step | str | None]) -> None:
    while line := typed_line():
        news.put(line)
    news.put("")


def _converse(search: Search, news: queue.SimpleQueue[Step | str | None]) -> None:
    asked: Step | None = None
    found: tuple[str, ...] = ()
    lines: list[str] = []
    while (item := next_in(news)) is not None:
        if isinstance(item, Step):
            asked = item
            _print(item, found)
            found = item.found or found
        else:
            lines.append(item)
        if asked and asked.choices == (DONE,):
            search.answer(asked, DONE)
        while asked and lines and asked.choices not in ((), (DONE,)):
            if not lines[0]:
                raise CommandError("The answers ran out. The config was not changed.")
            if choice := _choice(asked, lines.pop(0)):
                search.answer(asked, choice)
                asked = None


def _choice(step: Step, line: str) -> Message | None:
    """None for a line that is no answer, such as the number that a reader has just typed."""
    typed = line.strip().lower()
    if not typed:
        return step.choices[0] if len(step.choices) == 1 else None
    return next((choice for choice in step.choices if say(choice).lower().startswith(typed)), None)


def _print(step: Step, found_before: tuple[str, ...]) -> None:
    lines = [f"  ✓ {name}" for name in step.found if name not in found_before]
    lines += [say(step.title), *([f"  {say(step.detail)}"] if step.detail else [])]
    if len(step.choices) > 1:
        lines.append("  Type " + ", ".join(f"{say(each)[0].lower()} for {say(each)}" for each in step.choices) + ".")
    elif step.choices not in ((), (DONE,)):
        lines.append("  Enter skips.")
    tell(*lines)
