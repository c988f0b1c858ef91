from itertools import pairwise

from luma.oled.device import ssd1306

from hardware.drivers.oled_regions import changes
from tests.ui.oled import finale
from ui.oled.drawing import CLOCK_SIZE, draw
from ui.oled.pages import Clock, Strip
from ui.oled.parts import digits_face

BAND = 8  # rows to a byte


class CountingBus:
    sent = 0

    def command(self, *codes):
        self.sent += len(codes)

    def data(self, data):
        self.sent += len(data)

    def cleanup(self):
        pass


def full_frame(image):
    bus = CountingBus()
    device = ssd1306(bus)
    bus.sent = 0
    device.display(image)
    return bus.sent


def changed_bytes(before, after):
    return sum(len(address) + len(pixels) for address, pixels in changes("ssd1306", before, after))


def test_a_tick_of_the_finale_changes_a_quarter_of_a_frame_or_less(evening):
    frames = list(finale.frames(evening))
    assert len(frames) >= finale.SECONDS + 14  # the flashes are counted
    mean = sum(changed_bytes(*pair) for pair in pairwise(frames)) / finale.SECONDS
    assert 100 < mean <= full_frame(frames[0]) / 4


def test_the_digits_are_large_and_keep_to_five_bands():
    assert digits_face("4:00", 128, CLOCK_SIZE).size >= 48
    assert digits_face("10:00", 128, CLOCK_SIZE).size >= 48
    for digit in "0123456789":
        _, top, _, bottom = draw(Clock(Strip(""), f"{digit}:{digit}{digit}"), finale.SIZE).getbbox()
        assert 2 * BAND <= top < bottom <= 7 * BAND
