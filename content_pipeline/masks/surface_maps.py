"""Normal maps and height maps: telling them from masks, and reading the surface that they hold."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from .. import fields
from ..fields import Field
from . import blobs, channels
from .blobs import Pixels

_RIM_BLUR = 2.0  # pixels
_OUTWARD = 0.6  # correlation, from which a channel follows the outline's direction
_FLIPPED = 0.2  # the same, from which that settles the channel's sign
_INDEPENDENT = 0.6  # correlation of red with green; shading moves both together
_LEAST_TILT = 0.02  # standard deviation of the normal's x and y
_DOMED = 0.6  # correlation of tone with distance from the outline
_LEAST_RELIEF = 0.1  # of the highest tone; the spread of tones well inside the outline


class NormalMap(NamedTuple):
    """`signs` turn red and green into x to the right and y down, whichever way the artist's tool has them."""

    signs: tuple[int, int]
    is_certain: bool

    @staticmethod
    def of(colours: Image.Image, inside: Pixels) -> "NormalMap":
        """A drop's surface leans outward at its rim, which shows both what the picture is and its signs."""
        if not inside.any():
            return NormalMap((1, -1), False)
        red, green = (np.asarray(colours.getchannel(band))[inside] / 127.5 - 1 for band in "RG")
        slopes = np.array(np.gradient(fields.blur(np.pad(inside, 1).astype(float), _RIM_BLUR)))
        down, right = -slopes[:, 1:-1, 1:-1][:, inside]
        rim = np.hypot(down, right) + 1e-12
        x = _correlation(red, right / rim, rim)
        y = _correlation(green, down / rim, rim)
        is_certain = (
            min(abs(x), abs(y)) > _OUTWARD
            and min(red.std(), green.std()) > _LEAST_TILT
            and abs(_correlation(red, green)) < _INDEPENDENT
        )
        return NormalMap((-1 if x < -_FLIPPED else 1, 1 if y > _FLIPPED else -1), bool(is_certain))

    def normals(self, colours: Image.Image) -> Field:
        """The xy part of the unit normal. Blue is only used to shorten it, since many maps store no z."""
        vector = np.asarray(colours)[..., :3] / 127.5 - 1
        vector[..., 2] = np.maximum(vector[..., 2], 0)
        length = np.maximum(np.linalg.norm(vector, axis=-1, keepdims=True), 1)
        return np.asarray(vector[..., :2] * self.signs / length)


def is_domed(tones: Image.Image, inside: Pixels) -> bool:
    """Whether the tones go on rising well inside the outline, as heights do and a soft edge does not."""
    if not inside.any():
        return False
    radius = 2 * int(inside.sum()) / int((inside & ~blobs.eroded(inside)).sum())
    blurred = Image.fromarray(inside).convert("L").filter(ImageFilter.GaussianBlur(radius / 3))
    core = np.asarray(blurred) > 0.7 * 255
    depth, heights = np.asarray(blurred)[core].astype(float), np.asarray(tones)[core].astype(float)
    if not core.any() or np.ptp(np.percentile(heights, [25, 90])) <= _LEAST_RELIEF * heights.max():
        return False
    levels = channels.Tones.of(tones, Image.fromarray(core))
    return bool(levels and not levels.is_crisp) and _correlation(heights, depth) > _DOMED


def _correlation(a: Field, b: Field, weights: NDArray[np.float64] | None = None) -> float:
    a, b = a - np.average(a, weights=weights), b - np.average(b, weights=weights)
    ab, aa, bb = (float(np.average(product, weights=weights)) for product in (a * b, a * a, b * b))
    return ab / max(math.sqrt(aa * bb), 1e-12)
