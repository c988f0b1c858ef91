"""A player in front of a guest's display, who reads what it shows and touches it through the kernel."""

import os
import re
import subprocess
import time
from collections import Counter
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageChops

from .guest import Guest, until

Place = tuple[float, float]

PANEL, GOLD = (0x1B, 0x21, 0x2B), (0xF2, 0xC1, 0x4B)

_UNHURRIED = 0.8  # seconds; the app takes a quicker touch for a bounce, or for one that was meant for something else


def _letters(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", text.lower())


def _read(picture: Image.Image, lightest_ground: int) -> str:
    """The light letters, both the right way up and facing the far side."""
    grey = picture.convert("L").resize((2 * picture.width, 2 * picture.height), Image.Resampling.BICUBIC)
    ink = grey.point(lambda level: 255 * (level < lightest_ground))
    page = Image.new("L", (ink.width, 2 * ink.height))
    page.paste(ink)
    page.paste(ink.rotate(180), (0, ink.height))
    page.save(png := BytesIO(), "PNG")
    command, environment = ["nice", "tesseract", "-", "-", "--psm", "11"], os.environ | {"OMP_THREAD_LIMIT": "1"}
    return subprocess.run(
        command, input=png.getvalue(), capture_output=True, check=True, env=environment
    ).stdout.decode()


def says(picture: Image.Image, *phrases: str) -> bool:
    """Grey letters need a dark ground, and letters on or beside a picture a lighter one."""
    words = ""
    for lightest_ground in (110, 170, 215):
        words += _letters(_read(picture, lightest_ground))
        if all(_letters(phrase) in words for phrase in phrases):
            return True
    return False


def share_of(colour: tuple[int, int, int], picture: Image.Image) -> float:
    counts = Counter({found: count for count, found in picture.getcolors(1 << 24) or ()})
    return counts[colour] / (picture.width * picture.height)


class Player:
    """The app says where its targets are. What it shows is read from the display alone."""

    def __init__(self, guest: Guest, shots: Path) -> None:
        self.guest = guest
        self.touches = 0
        self.is_sideways = guest.size[1] > guest.size[0]
        self._shots = shots

    def look(self, *, at_console: bool = False) -> Image.Image:
        """With the head turned, if the display lies on its side. The text console is never turned."""
        picture = self.guest.picture()
        return picture.transpose(Image.Transpose.ROTATE_270) if self.is_sideways and not at_console else picture

    def keep(self, name: str, picture: Image.Image | None = None) -> None:
        number = len(list(self._shots.glob("*.png"))) + 1
        (picture or self.look()).save(self._shots / f"{number:02}-{name}.png")

    def sees(self, *phrases: str, shot: str = "", at_console: bool = False) -> None:
        """Waits until one picture has them all."""
        last: list[Image.Image] = []

        def has_them() -> bool:
            picture = self.look(at_console=at_console)
            if last and picture.size == last[0].size and not ImageChops.difference(picture, last[0]).getbbox():
                return False
            last[:] = [picture]
            return says(picture, *phrases)

        until(has_them, f"the display to show {phrases}", every=0.5)
        if shot:
            self.keep(shot, last[0])

    def targets(self) -> dict[str, Place]:
        """Of two with one name, the first."""
        return {name: (x, y) for name, x, y in reversed(self.guest.ask("probe", "targets", 30) or ())}

    def settle(self) -> None:
        """Waits until the app has dealt with every touch so far."""
        self.targets()

    def finds(self, *names: str) -> list[Place]:
        def places() -> list[Place] | None:
            targets = self.targets()
            return [targets[name] for name in names] if set(names) <= set(targets) else None

        return until(places, f"{names} to be offered", every=0.1)

    def touch(self, *places: Place) -> None:
        """With as many fingers, all at once."""
        self.touches += len(places)
        time.sleep(_UNHURRIED)
        self.guest.ask("tap", *((y, 1 - x) if self.is_sideways else (x, y) for x, y in places))

    def tap_after_a_start(self, name: str, leads_to: str) -> None:
        """Again if need be, since an app that has only just started drops touches."""

        def has_led_on() -> bool:
            targets = self.targets()
            if leads_to not in targets and name in targets:
                self.touch(targets[name])
            return leads_to in targets

        until(has_led_on, f"{name} to lead to {leads_to}", every=8)

    def tap(self, *names: str) -> None:
        for name in names:
            self.touch(*self.finds(name))
