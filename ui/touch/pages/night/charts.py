"""A chart on a page. It is drawn off the main thread, once for each size."""

from PIL.Image import Image

from ui.pictures.charts import Chart, chart_picture

from ... import parts
from ...box import Box
from ...painter import Painter
from .base import NightPage
from .sharing import pixels_a_unit


class ChartView:
    def __init__(self, page: NightPage, chart: Chart) -> None:
        self._page = page
        self._chart = chart
        self._wanted: tuple[float, float, float] | None = None
        self._drawn: tuple[object, Image] | None = None

    def draw(self, painter: Painter, box: Box) -> None:
        parts.card(painter, box)
        inner = box.inset(4)
        size = (inner.w, inner.h, pixels_a_unit(painter))
        if size != self._wanted:
            self._wanted = size
            self._page.slowly(lambda _: (size, chart_picture(self._chart, *size)), self._keep)
        if self._drawn and self._drawn[0] == size:
            painter.picture(self._drawn[1], inner, (1, 1, 1, 1))

    def _keep(self, drawn: tuple[object, Image]) -> None:
        self._drawn = drawn
