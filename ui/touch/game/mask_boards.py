"""A mask board, and the finale's low panels, which have their two buttons always beside it."""

from functools import partial

from companion.rules.view import Mask, Panel
from companion.table.snapshot import GameShot

from .. import seating
from ..prompt.choices import choice_button, choose
from ..screen import Screen
from ..toolkit import Box, Button, Painter, parts, theme
from ..toolkit.motion import Pose
from ..toolkit.theme import GAP, GOLD, MUTED, NIGHT, PANEL, RAISED, TARGET, WHITE, faded
from . import effects, moments
from .tallies import draw_tally, tally_width

LOW_PANEL = 2 * TARGET + 8
_MARGIN = 8  # round a column, for its stones to glow in
_LANDING = 300  # milliseconds
_DIM = theme.from_hex("595c66")


def draw_body(painter: Painter, body: Box, screen: Screen, panel: Panel) -> None:
    """Under the heading of a panel that has no scores. Its buttons take the place of the stones."""
    body = body.inset(GAP, 0).cut_bottom(GAP, 0)[1].middle(w=640)
    _draw_board(painter, body, screen, panel, has_trays=not panel.buttons)
    if specs := _buttons(screen, panel):
        row = body.rows(2, 0)[1] if panel.masks else body
        parts.buttons(painter, row.columns(len(specs)), specs, size=22, fill=RAISED)


def _buttons(screen: Screen, panel: Panel) -> list[Button]:
    name = screen.say(panel.title)
    return [choice_button(screen, each, name=f"{name}: {screen.say(each.label)}") for each in panel.buttons]


def _draw_board(painter: Painter, body: Box, screen: Screen, panel: Panel, *, has_trays: bool = True) -> None:
    name, is_racing = screen.say(panel.title), bool(panel.needs or panel.banner)
    for mask, column in zip(panel.masks, body.columns(len(panel.masks) or 1, 0), strict=False):
        top, tray = column.cut_top(max(TARGET, min(body.h - TARGET, body.h * 0.58)), 0)
        is_full = mask.inserted == mask.sockets
        # In a race what is done is dimmed, so that what is needed stands out.
        is_dim = is_racing and (is_full or bool(panel.banner))
        if is_full and not is_racing:
            painter.glow(top, top.h * 1.7, faded(theme.icon_colour(mask.element), 0.9))
        size = min(top.w, top.h - 1)
        places = [(mask.find_mask.key, 0, top.middle(size, size), mask.owned)]
        finds = [(mask.find_mask, top)]
        if has_trays:
            finds.append((mask.find_stone, tray))
            painter.rect(tray.inset(min(3, tray.w - TARGET) or 0.5, 0), faded(NIGHT, 0.8), 9)
            sockets = enumerate(_sockets(tray, mask.sockets))
            places += [(mask.find_stone.key, socket, box, socket < mask.inserted) for socket, box in sockets]
        _draw_pieces(painter, screen, panel.seat, column.inset(-_MARGIN), places, is_dim=is_dim)
        if has_trays:
            _draw_loose(painter, panel.seat, mask, tray)
        for find, box in finds:
            if find.actions:
                painter.target(f"{name}: {screen.say(find.label)}", box, partial(choose, screen, find))


def _sockets(tray: Box, count: int) -> list[Box]:
    side = min(tray.w, tray.h) - 4
    across = count if tray.w > 2.7 * tray.h else 2
    room = tray.middle(side * 2.6, side / 1.6) if across > 2 else tray.middle(side, side)
    return [box.middle(size := min(box.w, box.h), size) for box in room.grid(count, across, 1)]


def _draw_loose(painter: Painter, seat: int, mask: Mask, tray: Box) -> None:
    badge = Box(min(tray.x + tray.w - 36, tray.centre[0] + 20), tray.y - 19, 36, 22)
    stone, count = badge.inset(3, 2).cut_left(18, 0)
    painter.mark((seat, mask.find_stone.key, None), stone)
    if mask.loose:
        painter.rect(badge.inset(-1), theme.icon_colour(mask.element), 12)
        painter.rect(badge, NIGHT, 11)
        painter.art(mask.find_stone.key, stone, stone.h)
        painter.text(str(mask.loose), count, 18, bold=True)


def _draw_pieces(
    painter: Painter, screen: Screen, seat: int, room: Box, places: list[tuple[str, int, Box, bool]], *, is_dim: bool
) -> None:
    """A place is its art, socket and box, and whether it is filled. A piece in the air lights it as it lands."""
    staged = screen.snapshot.game.staged if screen.snapshot.game else ()
    landings = {moments.place_of(each): moments.lands_at(each) for each in staged if each.is_piece}
    resting, arriving = [], []
    for art, socket, box, is_filled in places:
        painter.mark(place := (seat, art, socket), box)
        if is_filled and place in landings and effects.is_to_come(screen, landings[place] + _LANDING):
            arriving.append((art, box, landings[place]))
            is_filled = False
        glows = is_filled and art.startswith("stone") and not is_dim
        resting.append((art if is_filled else f"no {art}", box, theme.icon_colour(art) if glows else None))
    painter.collage(room, resting, _DIM if is_dim else WHITE)
    for art, box, lands in arriving:
        with effects.moving(painter, screen, box, lands, _LANDING, _landing):
            painter.glow(box, 2 * box.h, faded(theme.icon_colour(art), 0.8))
            painter.art(art, box, box.h)


def _landing(share: float) -> Pose:
    return Pose(size=1.4 - 0.4 * effects.smooth(share), alpha=float(share > 0))


def draw_low_panels(painter: Painter, screen: Screen, game: GameShot, far_row: Box, near_row: Box) -> None:
    panels = game.view.panels
    for panel, box in zip(panels, seating.places(len(panels), far_row, near_row), strict=True):
        with painter.turned(box, screen.faces_away(panel.seat)):
            if panel.active:
                painter.rect(box.inset(-3), GOLD, theme.RADIUS + 3)
            painter.rect(box, PANEL)
            inner = box.inset(4)
            head, rest = inner.cut_left(inner.w * 0.225, 2)
            side, board = rest.cut_right(inner.w * 0.245, 3)
            _draw_name(painter, head, screen, panel)
            _draw_board(painter, board, screen, panel)
            specs = _buttons(screen, panel)
            if panel.banner:
                words, emblem = side.cut_bottom(24, 0)
                painter.glow(emblem, 120, faded(GOLD, 0.6))
                painter.art("ether", emblem, 72)
                painter.text(screen.say(panel.banner), words, 17, GOLD, bold=True, smallest=11)
            elif not panel.masks:
                parts.buttons(painter, rest.columns([1, 1.6], 4), specs, size=20, fill=RAISED)
            else:
                for row, spec in zip(side.rows(2, 0), specs, strict=False):
                    _draw_low_button(painter, row, spec)


def _draw_low_button(painter: Painter, row: Box, spec: Button) -> None:
    """It is drawn a little smaller than its target, since the two have no room for a gap."""
    shown = Button(spec.label, spec.tap, spec.icon if row.w > 150 else "", spec.detail, spec.primary, spec.name)
    parts.button(painter, row.inset(0, 2), shown, size=15 if row.w < 150 else 18, fill=RAISED)
    if spec.tap:
        painter.targets.pop()
        painter.target(spec.name, row, spec.tap)


def _draw_name(painter: Painter, head: Box, screen: Screen, panel: Panel) -> None:
    name = screen.say(panel.title)
    if panel.select:
        painter.target(name, head, partial(choose, screen, panel.select))
    if colour := screen.colour_of(panel.seat):
        painter.rect(head.middle(w=56)._replace(y=head.y - 4, h=4), colour, 2)
    title, status, held = head.inset(2).rows([44, 28, 20], 0)
    painter.text(name, title, 23, GOLD if panel.active else theme.TEXT, bold=True, lines=2, smallest=12)
    if not panel.needs:
        painter.text(screen.say(panel.status), status, 15, MUTED, lines=2, smallest=11)
    else:
        painter.text(screen.say(panel.score), status, 20, MUTED, bold=True)
    size = 13 if len(panel.held) < 3 else 9
    widths = [tally_width(painter, tally, size) for tally in panel.held]
    for box, tally in zip(held.middle(w=sum(widths) + 2 * len(widths)).columns(widths, 2), panel.held, strict=True):
        draw_tally(painter, box, tally, size)
