"""The touchscreen's pictures as SVG files, and what else the stage needs to know that never changes."""

import json
from functools import cache

from ui.drawing import art
from ui.drawing.art.shapes import GRID, Shape

_FILES = {f"art-{name.replace(' ', '-')}.svg": name for name in art.NAMES}


def _path(shape: Shape, fill: str) -> str:
    start, *rest = (f"{x:.1f} {y:.1f}" for x, y in shape.curve)
    outline = f' stroke="#{shape.stroke}" stroke-width="{shape.width:.2f}"' if shape.width else ""
    return f'<path d="M{start}C{" ".join(rest)}{"Z" * bool(shape.fill)}" fill="{fill}"{outline}/>'


@cache
def svg(name: str) -> str:
    picture = art.pictures()[name]
    shaded = sorted({shape.fill for shape in picture.shapes if len(shape.fill) == 2})
    gradients = "".join(
        f'<linearGradient id="g{top}{bottom}" x2="0" y2="1">'
        f'<stop stop-color="#{top}"/><stop offset="1" stop-color="#{bottom}"/></linearGradient>'
        for top, bottom in shaded
    )
    paths = "".join(
        _path(shape, ("none", "#{}", "url(#g{})")[len(shape.fill)].format("".join(shape.fill)))
        for shape in picture.shapes
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {picture.width} {GRID}" '
        f'stroke-linecap="round" stroke-linejoin="round">{gradients}{paths}</svg>'
    )


def _repertoire() -> str:
    from ui.sound.music import PASSAGES

    passages = [{"name": name, "until": each.until, "seconds": each.score.seconds} for name, each in PASSAGES.items()]
    return f"export const PICTURES = {json.dumps(sorted(art.NAMES))};\nexport const PASSAGES = {json.dumps(passages)};"


def file_named(name: str) -> tuple[str, str] | None:
    """Its text and its type."""
    if name == "repertoire.js":
        return _repertoire(), "text/javascript"
    return (svg(_FILES[name]), "image/svg+xml") if name in _FILES else None
