"""Each moment as every screen stages it, on sheets to look over: python -m scripts.contact_sheets FOLDER [SCREEN…]"""

import io
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from PIL import Image, ImageDraw

from tests.ui.touch.driver import Driver, launch
from tests.ui.web.browser import PHONE, TELEVISION, Phone, chromium
from tests.ui.web.served import served_table
from ui.oled.display import render

Shots = list[tuple[str, Image.Image]]

_CAPTION = 22
_ELEMENTS = ("fire", "water", "air", "earth")
MID_GAME = (
    *("set Ana fire 4", "set Ana water 2", "set Ana loose earth 2", "set Ana moves 2"),
    *("set Ben air 3", "set Ben earth 1", "set Ben cards 1", "set Chloé water 4", "set Chloé fire 1"),
    *("set Dev earth 4", "set Dev air 2", "set Dev loose fire 1", "set treasure water 2"),
)
NEAR_THE_END = tuple(
    f"set {name} {element} {stones}"
    for name, board in (("Ana", (4, 4, 4, 3)), ("Ben", (4, 2, 4, 3)), ("Chloé", (1, 4, 3, 4)), ("Dev", (4, 3, 2, 4)))
    for element, stones in zip(_ELEMENTS, board, strict=True)
)
# A caption, what is played, and how many seconds then pass.
MOMENTS: tuple[tuple[str, tuple[str, ...], float], ...] = (
    ("a first game", ("game amos Ana Ben Chloé Dev",), 9),
    ("a mask won", ("find mask fire",), 0.45),
    ("mid-game", (*MID_GAME, "next", "next", "next", "next"), 9),
    ("a stone in flight", ("find stone water",), 0.38),
    ("a mask complete", ("find stone water",), 0.75),
    ("a fight", ("find dragon", "roll action 11"), 3),
    ("its outcome", ("roll action 2",), 0.6),
    ("the winner picks", ("set Dev moves 1", "find combat 2", "fight Dev", "roll action 8", "roll action 3"), 1),
    ("the last stone", ("cancel", "set Ana loose earth 0", *NEAR_THE_END, "set Ana earth 4", "ether 3 7 11"), 9),
    ("Amos revealed", ("roll action 7",), 0.8),
    ("the briefing", (), 9),
    ("3, 2, 1", ("start",), 0.5),
    ("the first minute", (), 12),
    ("a helper's stone", ("find Ben stone water",), 0.38),
    ("a minute gone", ("next", "find stone water", "next", "find stone fire", "next"), 111),
    ("an Ether won", ("set Ben earth 4", "set Ben ether yes"), 0.7),
    ("the last minute", ("next", "find stone air"), 92),
    ("the last seconds", ("set clock 7",), 0.9),
    ("imprisoned", (), 12),
    (
        "freed",
        ("rematch", *NEAR_THE_END, "finale Ana", "resume", "find Dev stone air", "set clock 41", "end @1 @2 @3 @4"),
        2.4,
    ),
    ("a new leader", ("game dreadforge Ana Ben Chloé", "power Ana +3", "power Ben +5"), 0.6),
    ("a knock-out", ("game algomancy Ana Ben Chloé", "life Ben -30"), 0.6),
    ("the win", ("life Ana -30",), 1.6),
)


def _staged(layout: str) -> Iterator[tuple[str, Driver]]:
    with tempfile.TemporaryDirectory() as folder, launch(Path(folder)) as app:
        app.play(f"prefer layout {layout}")
        for caption, lines, seconds in MOMENTS:
            app.play(*lines)
            app.wait(max(0, seconds - 0.4))
            app.wait(min(0.4, seconds))  # by which time a sound's flash is over
            yield caption, app


def _touchscreen(layout: str) -> Shots:
    return [(caption, app.screenshot()) for caption, app in _staged(layout)]


def _page(size: tuple[int, int], seat: str, shown_at: float) -> Shots:
    """The table's clock runs here, so a picture is taken only roughly at its time."""
    shots = []
    with tempfile.TemporaryDirectory() as folder, served_table(Path(folder)) as table, chromium() as browser:
        table.play(MOMENTS[0][1][0])
        phone = Phone(browser, size=size).join(table.url, seat)
        for index, (caption, lines, seconds) in enumerate(MOMENTS):
            table.play(";".join(lines * bool(index)))
            table.skip(max(0, seconds - 1))
            phone.settle().page.wait_for_timeout(1000 * min(1, seconds))
            picture = Image.open(io.BytesIO(phone.page.screenshot()))
            shots.append((caption, picture.resize((round(size[0] * shown_at), round(size[1] * shown_at)))))
            if faults := phone.faults + phone.overflowing():
                print(caption, faults)
    return shots


def _oled() -> Shots:
    shots = []
    for caption, app in _staged("flat"):
        both = Image.new("L", (128, 100), 60)
        for top, height in ((0, 64), (68, 32)):
            both.paste(render(app.ask(lambda table: table.snapshot), app.clock(), (128, height)), (0, top))
        shots.append((caption, both.resize((256, 200), Image.Resampling.NEAREST)))
    return shots


SCREENS: dict[str, tuple[Callable[[], Shots], int, int]] = {  # with how many go across a sheet, and down it
    "flat": (lambda: _touchscreen("flat"), 2, 3),
    "standing": (lambda: _touchscreen("standing"), 2, 3),
    "phone": (lambda: _page(PHONE, "Ben", 0.8), 6, 2),
    "television": (lambda: _page(TELEVISION, "Just watch", 0.625), 2, 4),
    "oled": (_oled, 6, 4),
}


def _sheet(shots: Shots, across: int) -> Image.Image:
    width, height = shots[0][1].width + 8, shots[0][1].height + _CAPTION
    sheet = Image.new("RGB", (width * across, height * -(-len(shots) // across)), "white")
    for index, (caption, shot) in enumerate(shots):
        left, top = index % across * width + 4, index // across * height
        ImageDraw.Draw(sheet).text((left, top + 3), caption, "black", font_size=15)
        sheet.paste(shot, (left, top + _CAPTION))
    return sheet


def main(folder: Path, wanted: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in wanted or SCREENS:
        take, across, down = SCREENS[name]
        shots = take()
        for number, start in enumerate(range(0, len(shots), across * down), 1):
            _sheet(shots[start : start + across * down], across).save(folder / f"{name}-{number}.png")


if __name__ == "__main__":
    if len(sys.argv) < 2 or set(sys.argv[2:]) - set(SCREENS):
        sys.exit(f"{__doc__}\nThe screens are {', '.join(SCREENS)}.")
    main(Path(sys.argv[1]), sys.argv[2:])
