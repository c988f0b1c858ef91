"""The menu, and the pages of settings, tags and devices behind it."""

from collections.abc import Sequence
from functools import partial

from kivy.app import App
from kivy.core.window import Window

from companion.table import Table
from ui.language import tr

from .. import exports, parts
from ..painter import Painter
from ..parts import Button
from ..screen import Page, Screen
from ..theme import GOLD, GREEN, MUTED
from .log import Log
from .news import draw_news
from .prompt import choice_button


def draw_tiles(painter: Painter, screen: Screen, title: str, specs: Sequence[Button], detail: str = "") -> None:
    foot, body = parts.header(painter, title, screen.back, detail=detail).cut_bottom(40, 4)
    across = min(len(specs), 3 if len(specs) <= 9 and len(specs) != 4 else 4)
    parts.buttons(painter, body.middle(h=140 * -(-len(specs) // across)).grid(len(specs), across), specs)
    draw_news(painter, foot, screen)


class Menu(Page):
    def draw(self, painter: Painter) -> None:
        screen, game = self.screen, self.screen.snapshot.game
        if game is None:
            return
        view = game.view
        extras = [control for control in view.controls if view.countdown and not control.primary]
        specs = [choice_button(screen, choice) for choice in (*extras, *view.menus)]
        if not view.ending:
            specs.append(
                Button(
                    tr("Resume") if game.paused else tr("Pause"),
                    partial(self._press, "pause"),
                    "play" if game.paused else "pause",
                )
            )
        specs += [
            Button(tr("Redo"), partial(self._press, "redo") if game.can_redo else None, "redo"),
            Button(tr("Log"), lambda: screen.open(Log(screen)), "log"),
            Button(
                tr("Save as a record"),
                lambda: screen.ask(partial(exports.save_record, folder=screen.live.export_folder)),
                "save",
            ),
            Button(tr("Settings"), lambda: screen.open(Settings(screen)), "screen"),
            Button(tr("Home"), lambda: screen.ask(Table.leave), "home", tr("This game is kept")),
        ]
        draw_tiles(painter, screen, screen.say(view.title), specs, tr("Round {n}", n=view.round))

    def _press(self, action: str) -> None:
        self.screen.close_pages()
        self.screen.press(action)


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
