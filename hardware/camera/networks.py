"""The two small networks: one finds dice of any kind, and one counts pips. scripts/camera_weights trains them."""

import math
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from hardware.camera.pictures import Array, Spot, cut, scaled

WEIGHTS = Path(__file__).with_name("weights")
STRIDE = 4  # pixels to each of the finder's cells
USUAL_SIZE = 20  # the finder gives sizes against this. It knows dice from half of it to 2.6 times
CROP, CROP_REACH = 36, 1.15  # the reader's crop in pixels, and in sizes of its die
OTHER_DIE, NO_DIE, CLASSES = 6, 7, 8  # the reader's classes, after one to six pips
MOST_DICE = 60
_FAINTEST = 0.25


def evened(crops: Array) -> Array:
    """With each die's top at one colour and contrast, so that red pips on a dark die stand out as black on white do."""
    crops = crops.astype(np.float32)
    tops = crops[:, CROP // 4 : -CROP // 4, CROP // 4 : -CROP // 4]
    crops -= tops.mean(axis=(1, 2), keepdims=True)
    return np.asarray((crops / (tops.std(axis=(1, 2, 3), keepdims=True) + 6)).clip(-3, 3))


def _run(network: cv2.dnn.Net, pictures: Array) -> Array:
    network.setInput(np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.float32))
    return network.forward()


class Networks:
    """For one thread at a time."""

    def __init__(self) -> None:
        cv2.setNumThreads(1)  # the other cores are the screen's and the camera's own
        self._finder, self._reader = (
            cv2.dnn.readNetFromONNX(np.fromfile(WEIGHTS / f"{name}.onnx", np.uint8)) for name in ("finder", "reader")
        )

    def find(self, picture: Array, longest: int, margin: int = 0) -> list[Spot]:
        """Whatever may be a die once the picture is that long, the likeliest first. `margin` is added all round."""
        small = scaled(picture, longest)
        scale = max(picture.shape[:2]) / longest
        below, right = (margin + -(side + 2 * margin) % (2 * STRIDE) for side in small.shape[:2])
        if margin:
            ground = np.median(np.concatenate([small[0], small[-1], small[:, 0], small[:, -1]]), axis=0).tolist()
            small = cv2.copyMakeBorder(small, margin, below, margin, right, cv2.BORDER_CONSTANT, value=ground)
        else:
            small = cv2.copyMakeBorder(small, 0, below, 0, right, cv2.BORDER_REPLICATE)
        heat, across, down, size = _run(self._finder, small[None])[0]
        heat = 1 / (1 + np.exp(-heat.clip(-20, 20)))
        peaks = np.argwhere((heat > _FAINTEST) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))))
        spots: list[Spot] = []
        for row, column in sorted(peaks.tolist(), key=lambda peak: -heat[*peak])[:MOST_DICE]:
            x, y = (
                ((cell + 0.5 + float(step[row, column])) * STRIDE - margin) * scale - 0.5
                for cell, step in ((column, across), (row, down))
            )
            spot = Spot(x, y, USUAL_SIZE * math.exp(size[row, column]) * scale, float(heat[row, column]))
            if all(spot.sizes_from(other) > 0.45 for other in spots):
                spots.append(spot)
        return spots

    def count_pips(self, picture: Array, spots: Sequence[Spot], reach: float = 1, turns: int = 0) -> Array:
        """For each spot, how likely each class is. `reach` and `turns` give another look at the same dice."""
        if not spots:
            return np.empty((0, CLASSES))
        crops = [np.rot90(cut(picture, at.x, at.y, at.size * CROP_REACH * reach, CROP), turns) for at in spots]
        scores = _run(self._reader, evened(np.array(crops)))
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))
