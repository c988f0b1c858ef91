"""Pictures as arrays: decoding them within limits, and cutting a die out."""

import warnings
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from companion.rules.errors import TablesideError

Array = NDArray[Any]  # a picture is rows of blue, green and red, from 0 to 255

MOST_BYTES = 50_000_000
MOST_PIXELS = 64_000_000
LEAST_SIDE = 24
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF", "PPM")
_ENOUGH = 1600  # pixels across; a larger photo tells no more


class BadPicture(TablesideError):
    """The message names the file and the cause."""


@dataclass(frozen=True, slots=True)
class Spot:
    """Where a die lies, in pixels. `size` is its width from corner to corner."""

    x: float
    y: float
    size: float
    likelihood: float = 1.0

    def sizes_from(self, other: "Spot") -> float:
        return float(np.hypot(self.x - other.x, self.y - other.y)) / max(self.size, other.size)


def load(path: Path) -> Array:
    """A photo, upright and of a handy size. Raises BadPicture."""
    too_large = BadPicture(f"{path} is too large: the most is {MOST_PIXELS // 10**6} megapixels.")
    try:
        if path.exists() and not path.is_file():
            raise BadPicture(f"{path} is not a file.")
        if not (size := path.stat().st_size):
            raise BadPicture(f"{path} is empty.")
        if size > MOST_BYTES:
            raise BadPicture(f"{path} is too large: the most is {MOST_BYTES // 10**6} MB.")
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            image.thumbnail((_ENOUGH, _ENOUGH), reducing_gap=1)
            if min(image.size) < LEAST_SIDE:
                raise BadPicture(f"{path} is too small or too narrow to show a die.")
            return _pixels(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise BadPicture(f"{path} is not a picture. Save it as a JPEG or a PNG.") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        cause = getattr(error, "strerror", None) or f"it is damaged ({error})"
        raise BadPicture(f"{path} cannot be read: {cause}.") from None


def _pixels(image: Image.Image) -> Array:
    if image.mode.startswith("I"):  # 16 bits of grey, which converting would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    return cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)


def decoded(jpeg: bytes, enough: int = _ENOUGH) -> Array | None:
    """A camera's frame or a lesson. None if it is damaged, as a frame off USB now and then is."""
    try:
        with Image.open(BytesIO(jpeg), formats=["JPEG"]) as image:
            if image.width * image.height > MOST_PIXELS or min(image.size) < LEAST_SIDE:
                return None
            image.draft("RGB", (min(enough, image.width), 1))  # only as finely as is wanted
            return _pixels(image)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


def as_jpeg(picture: Array, quality: int = 95) -> bytes:
    whole_colour = (cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444) if quality > 90 else ()
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality, *whole_colour])[1].tobytes()


def scaled(picture: Array, longest: int) -> Array:
    """With its longer side that long."""
    while max(picture.shape[:2]) >= 2 * longest and not (picture.shape[0] | picture.shape[1]) & 1:
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)  # halving is quick
    scale = longest / max(picture.shape[:2])
    size = max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 0.7 else cv2.INTER_LINEAR)


def cut(picture: Array, x: float, y: float, width: float, side: int) -> Array:
    """The square of that width around a point, `side` pixels across."""
    finer = max(1, round(width / side))
    scale, middle = side * finer / width, (side * finer - 1) / 2
    matrix = np.array([[scale, 0, middle - scale * x], [0, scale, middle - scale * y]])
    how = cv2.INTER_CUBIC if finer <= 3 else cv2.INTER_LINEAR  # cubic is slow, and adds nothing to so many pixels
    crop = cv2.warpAffine(picture, matrix, (side * finer,) * 2, flags=how, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(crop, (side, side), interpolation=cv2.INTER_AREA)


def blurred(picture: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(picture, (0, 0), sigma)
