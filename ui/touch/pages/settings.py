"""The settings, and the pages of tags and devices behind them."""

from functools import partial

from kivy.app import App
from kivy.core.window import Window

from ui.language import tr

from .. import parts
from ..painter import Painter
from ..parts import Button
from ..screen import Page
from ..theme import GOLD, GREEN, MUTED
from .tiles import draw_tiles


class Settings(Page):
    def draw(self, painter: Painter) -> None:
        screen, snapshot = self.screen, self.screen.snapshot
        flat, muted = screen.is_flat, snapshot.settings.get("sound") == "off"
        health = (
            tr("{n} not working", n=len(snapshot.problems))
            if snapshot.problems
            else tr("{n} connected", n=len(snapshot.devices))
        )
        specs = [
            Button(
                tr("Lying flat") if flat else tr("Standing"),
                partial(screen.prefer, "layout", "standing" if flat else "flat"),
                "screen",
                tr("Panels face their players") if flat else tr("Everything faces one way"),
            ),
            Button(
                tr("Sound off") if muted else tr("Sound on"),
                partial(screen.prefer, "sound", "on" if muted else "off"),
                "sound",
            ),
            Button(
                tr("Turn the screen"), partial(screen.prefer, "rotation", str((Window.rotation + 90) % 360)), "redo"
            ),
            Button(tr("Tags"), lambda: screen.open(Tags(screen)), "tag"),
            Button(
                tr("Devices"), lambda: screen.open(Devices(screen)), "warning" if snapshot.problems else "check", health
            ),
            Button(tr("Quit"), lambda: App.get_running_app().stop(), "close", tr("Nothing is lost")),
        ]
        draw_tiles(painter, screen, tr("Settings"), specs)


class Tags(Page):
    def draw(self, painter: Painter) -> None:
        screen = self.screen
        specs = [
            Button(
                tr("Enrol the cards"),
                partial(screen.play, "enrol cards"),
                "card",
                tr("One reusable card for each kind of token"),
            ),
            Button(
                tr("Enrol real tokens"),
                partial(screen.play, "enrol tokens"),
                "stone",
                tr("A tag on every token in the box"),
            ),
        ]
        draw_tiles(painter, screen, tr("Tags"), specs, tr("To print the cards: companion tags sheet cards.pdf"))


class Devices(Page):
    def draw(self, painter: Painter) -> None:
        body = parts.header(
            painter, tr("Devices"), self.screen.back, detail=tr("Whatever a device does, a touch can do")
        )
        devices = sorted(self.screen.snapshot.devices.items(), key=lambda device: not device[1])
        if not devices:
            painter.text(tr("None is set up. docs/devices.md shows how to add one."), body, 20, MUTED)
        shares = [2.0 if problem else 1.0 for _, problem in devices]
        for (name, problem), row in zip(
            devices, body._replace(h=min(body.h, 46 * sum(shares))).rows(shares, 4), strict=True
        ):
            parts.card(painter, row)
            mark, rest = row.cut_left(48, 0)
            painter.icon("warning" if problem else "check", mark, 22, GOLD if problem else GREEN)
            if problem:
                cure, rest = rest.cut_bottom(rest.h * 0.58, 0)
                painter.text(problem, cure.cut_right(0)[1], 15, GOLD, align="left", lines=2)
            painter.text(name, rest, 17, bold=True, align="left")
