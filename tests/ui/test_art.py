from fractions import Fraction
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest
from PIL import ImageChops, ImageStat

from companion.history.tonight import Standing, Tonight
from ui.drawing import art, recap
from ui.drawing.art import raster
from ui.web.art import file_named

ELEMENTS = ("fire", "water", "air", "earth")


def test_the_names_are_those_of_the_pictures():
    assert set(art.pictures()) == art.NAMES


@pytest.mark.parametrize("name", sorted(art.NAMES))
def test_each_is_drawn_as_pixels_and_as_svg(name):
    left, top, right, bottom = raster.render(name, 48).getbbox()
    assert min(right - left, bottom - top) > 28
    svg = ElementTree.fromstring(file_named(f"art-{name.replace(' ', '-')}.svg")[0])
    assert len(svg.findall("{*}path")) == len(art.pictures()[name].shapes)


@pytest.mark.parametrize("piece", ["mask", "stone"])
def test_the_elements_differ_in_one_bit_too(piece):
    pictures = [raster.one_bit(f"{piece} {element}", 32).convert("L") for element in ELEMENTS]
    for one, other in combinations(pictures, 2):
        assert ImageStat.Stat(ImageChops.difference(one, other)).mean[0] / 255 > 0.15


def test_no_screenful_of_a_recap_ends_in_a_row():
    standings = tuple(Standing(f"P{n}", "", n, (Fraction(),), 0) for n in range(20))
    screenfuls = recap.screenfuls(Tonight(None, (), standings), 720, 400)
    assert all(one[1] == other[0] for one, other in pairwise(screenfuls))
    assert all(0 < bottom - top <= 400 for top, bottom in screenfuls)
    assert [(top - 258) % 54 for top, _ in screenfuls[1:]] == [0, 0, 0]
