"""The ways out: the QR code for BG Stats, the recap, and a USB stick."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from threading import Event

from PIL.Image import Image, Resampling

from companion.night.tonight import Tonight
from companion.night.wording import result_text
from companion.rules.message import Refusal, msg, plain
from companion.store import History, Play, StoreError
from companion.store.archive import write_archive
from companion.store.folder import put_in_place
from ui import usb
from ui.cli.options import default_config_file
from ui.language import say, tr
from ui.pictures.recap import recap

from ... import parts
from ...box import Box
from ...painter import Painter
from ...parts import Button
from ...screen import Screen
from ...theme import GAP, MUTED
from .base import NightPage


def pixels_a_unit(painter: Painter) -> float:
    (left, _), (right, _) = painter.to_window(Box(0, 0, 0, 0)), painter.to_window(Box(10_000, 0, 0, 0))
    return (right - left) / 10_000


def _to_stick(page: NightPage, stem: str, suffix: str, write: Callable[[Path], object]) -> None:
    def save(_: History) -> str:
        try:
            with usb.stick() as folder:
                write(path := usb.free_name(folder, stem, suffix))
        except OSError as error:
            raise Refusal("usb", msg("The USB stick cannot be written: {cause}.", cause=error.strerror or "")) from None
        except StoreError as error:
            raise Refusal("usb", plain(str(error))) from None
        return path.name

    page.tell(tr("Saving… Leave the stick in."), MUTED)
    page.slowly(save, lambda name: page.tell(tr("Saved as {name}. The stick can be pulled out.", name=name)))


def save_backup(page: NightPage) -> None:
    write = partial(write_archive, page.screen.live.data, default_config_file(), hurry=Event())
    _to_stick(page, f"tableside-backup-{date.today()}", ".zip", write)


def _write_picture(picture: Image, path: Path) -> None:
    draft = path.with_suffix(".part")
    try:
        picture.save(draft, "PNG")
        put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)


class Recap(NightPage):
    def __init__(self, screen: Screen, night: Tonight) -> None:
        super().__init__(screen)
        self._night = night
        self._picture: Image | None = None
        self._shown: Image | None = None

    def load(self) -> None:
        self.slowly(lambda _: recap(self._night), lambda picture: setattr(self, "_picture", picture))

    def _keep(self, picture: Image) -> None:
        def save(_: History) -> Path:
            folder = self.screen.live.data / "recaps"
            try:
                folder.mkdir(exist_ok=True)
                _write_picture(picture, path := usb.free_name(folder, self._stem, ".png"))
            except OSError as error:
                raise Refusal(
                    "export", msg("Cannot write {path}: {cause}", path=str(folder), cause=error.strerror or "")
                ) from None
            return path

        self.slowly(save, lambda path: self.tell(tr("Saved as {path}", path=str(path))))

    @property
    def _stem(self) -> str:
        return f"game-night-{self._night.night.date}"

    def paint(self, painter: Painter) -> None:
        body = parts.header(painter, tr("Recap"), self.screen.back, detail=self._night.night.date)
        side, body = self.with_note(painter, body).cut_right(220)
        picture = self._picture
        if picture is None:
            painter.text(tr("Drawing…"), body, 20, MUTED)
            return
        scale = pixels_a_unit(painter)
        size = (round(body.w * scale), round(picture.height * body.w * scale / picture.width))
        if self._shown is None or self._shown.size != size:
            self._shown = picture.resize(size, Resampling.LANCZOS)
        height = min(size[1], round(body.h * scale))
        pages = -(-size[1] // height)
        foot, side = side.cut_bottom(56)
        self.pager.draw(painter, foot.middle(w=196), pages)
        top = min(self.pager.page * height, size[1] - height)
        painter.picture(
            self._shown.crop((0, top, size[0], top + height)), body._replace(h=height / scale), (1, 1, 1, 1)
        )
        to_stick = partial(_to_stick, self, self._stem, ".png", partial(_write_picture, picture))
        specs = [
            Button(tr("Save to a USB stick"), None if self.is_working else to_stick, "save", primary=True),
            Button(tr("Save on this device"), None if self.is_working else partial(self._keep, picture), "screen"),
        ]
        parts.buttons(painter, side.rows(2), specs, size=18)


def _code_of(uuid: str, history: History) -> tuple[Play, Image]:
    from ui.pictures.qr import bg_stats_code

    if (play := history.get(uuid)) is None:
        raise Refusal("play", msg("This game is not in the history."))
    return play, bg_stats_code(play)


class BgStatsCode(NightPage):
    def __init__(self, screen: Screen, uuid: str) -> None:
        super().__init__(screen)
        self._uuid = uuid
        self._found: tuple[Play, Image] | None = None

    def load(self) -> None:
        self.slowly(partial(_code_of, self._uuid), lambda found: setattr(self, "_found", found))

    def paint(self, painter: Painter) -> None:
        area = painter.area.inset(GAP)
        square, side = area.cut_right(min(area.h, area.w - 240), 2 * GAP)
        top, side = side.cut_top(parts.HEADER)
        parts.button(painter, top.cut_left(124)[0], Button(tr("Back"), self.screen.back, "back"))
        emblem, title, advice, result = self.with_note(painter, side).middle(h=280).rows([80, 60, 80, 60], 0)
        painter.icon("phone", emblem, 64, MUTED)
        painter.text(tr("Add to BG Stats"), title, 30, bold=True, lines=2)
        painter.text(tr("Point the camera of a phone that has the app at this code."), advice, 18, MUTED, lines=3)
        if self._found:
            play, code = self._found
            painter.text(f"{play.title} · {say(result_text(play))}", result, 16, lines=3)
            # A whole number of pixels for each module keeps the code easy to read.
            scale = pixels_a_unit(painter)
            size = max(1, int(min(square.w, square.h) * scale / code.width)) * code.width / scale
            painter.picture(code, square.middle(size, size), (1, 1, 1, 1))
