"""Every frame that the OLED is given during one finale."""

from companion.rules.text import clock_text
from ui.oled.choosing import choose_page
from ui.oled.drawing import draw, flashed

SECONDS = 240
SIZE = (128, 64)
_ETHER_WON_AT = {70: "Bo", 170: "Cy"}  # Di never wins it, so the clock runs down with every sound


def frames(evening):
    """The first is on the glass before the clock starts."""
    evening.start("finale Ada; start", game="amos Ada Bo Cy Di").wait(3000)
    evening.sounds()
    for second in range(SECONDS):
        page = choose_page(evening.table.snapshot, evening.now)
        assert page.digits == clock_text((SECONDS - second) * 1000)
        if evening.sounds():
            yield flashed(page, SIZE)
        yield draw(page, SIZE)
        if winner := _ETHER_WON_AT.get(second):
            panel = next(panel for panel in evening.shot.view.panels if evening.text(panel.title) == winner)
            evening.table.play(*panel.buttons[-1].actions)
            yield draw(choose_page(evening.table.snapshot, evening.now), SIZE)
        evening.wait(1000)
