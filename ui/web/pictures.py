"""The pictures that some pages of the menus have, as PNG. They are the touchscreen's, and slow to draw."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

from PIL.Image import Image

from companion.menus import Page
from ui.drawing.charts import chart_picture, rating_chart, score_chart
from ui.drawing.qr import bg_stats_code, qr_picture
from ui.drawing.recap import recap

_CHART = (400, 280, 2.5)  # width and height in units, and pixels to a unit


def _rated(found: Any) -> list[Any]:
    return [line for line in found.lines if line.career.rated]


_DRAWINGS: dict[str, Callable[[Any], Image]] = {  # by a page's kind, from its data
    "chart": lambda scores: chart_picture(score_chart(scores), *_CHART),
    "code": bg_stats_code,
    "phones": lambda invitation: qr_picture(invitation.urls[0][1], error="M"),
    "ratings": lambda found: chart_picture(rating_chart(_rated(found)), *_CHART),
    "recap": recap,
}


def has_picture(page: Page) -> bool:
    if page.kind not in _DRAWINGS or page.data is None:
        return False
    return bool(page.data.urls if page.kind == "phones" else _rated(page.data) if page.kind == "ratings" else True)


def png_of(page: Page) -> bytes:
    """Raises Refusal."""
    _DRAWINGS[page.kind](page.data).save(file := BytesIO(), "PNG")
    return file.getvalue()
