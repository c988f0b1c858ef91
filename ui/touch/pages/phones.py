"""The phones' switch, and the QR code that lets them join."""

from functools import lru_cache, partial

from companion.menus import Page
from companion.menus.pages.phones import Invitation
from ui.drawing.qr import qr_picture
from ui.i18n.language import tr
from ui.web.code import in_groups

from ..prompt.drawing import Drawing
from ..toolkit import Box, Painter, parts
from ..toolkit.theme import GAP, GOLD, GREEN, MUTED, RED

_qr_code = lru_cache(maxsize=4)(partial(qr_picture, error="M"))


class Phones(Drawing):
    """It shows one network's address at a time."""

    _network = 0

    def draw(self, painter: Painter, page: Page) -> None:
        (self._draw_on if page.data else self._draw_off)(painter, self.draw_header(painter, page), page)

    def _draw_off(self, painter: Painter, body: Box, page: Page) -> None:
        emblem, words, problem, switch = body.middle(w=640).rows([96, 100, 60, 84])
        painter.icon("phone", emblem, 80, GOLD)
        about = tr("Each player scans a code and gets their own panel, on any phone that is on the same Wi-Fi.")
        painter.text(about, words, 22, lines=3)
        painter.text(self.say(page.note), problem, 18, RED, lines=2, smallest=12)
        parts.button(painter, switch.middle(w=320, h=72), self.button(page.choices[0]), size=26)

    def _draw_on(self, painter: Painter, body: Box, page: Page) -> None:
        invitation: Invitation = page.data
        urls = invitation.urls
        square, side = body.cut_left(min(body.h, body.w / 2), 2 * GAP)
        foot, side = side.cut_bottom(64)
        widths = [max(10, len(self.say(choice.label)) * 0.6) for choice in page.choices]
        parts.buttons(painter, foot.columns(widths), list(map(self.button, page.choices)))
        advice, typed, joined = side.rows([64, 140, 100])
        count, who = joined.middle(h=84).cut_top(36, 0)
        painter.text(
            self.say(invitation.joined.label), count, 22, GREEN if invitation.joined.active else MUTED, bold=True
        )
        painter.text(self.say(invitation.joined.value), who, 18, MUTED, lines=2)
        if invitation.warning:
            painter.text(self.say(invitation.warning), advice, 21, GOLD, bold=True, lines=2)
        else:
            painter.text(tr("Scan this with a phone that is on the same Wi-Fi"), advice, 21, bold=True, lines=2)
        if not urls:
            parts.card(painter, square)
            painter.icon("warning", square, 96, GOLD)
            painter.text(
                tr("Join it to your Wi-Fi, or make it a hotspot: docs/phones.md shows how."), typed, 19, lines=4
            )
            return
        address, url = urls[self._network % len(urls)]
        painter.picture(_qr_code(url), square.middle(h=square.w))
        parts.card(painter, typed)
        caption, place, code, other = typed.inset(GAP).rows([22, 36, 36, 22], 0)
        painter.text(tr("Or type the address, and then the code"), caption, 15, MUTED, smallest=11)
        painter.text(address, place, 27, bold=True, smallest=12)
        painter.text(in_groups(invitation.code), code, 27, GOLD, bold=True)
        if len(urls) > 1:
            painter.text(tr("No luck? Touch here for the next address"), other, 15, MUTED, smallest=11)
            painter.target(tr("Next address"), typed, self._next_network)

    def _next_network(self) -> None:
        self._network += 1
