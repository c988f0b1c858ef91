"""Each device, and what to do about one that is not working."""

from ui.language import tr

from .. import parts
from ..painter import Painter
from ..screen import Page
from ..theme import GOLD, GREEN, MUTED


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
