"""A picture's channels as 8-bit planes, and the two tones into which each one falls.

Large pictures are converted a strip at a time, so that no second whole copy is ever held.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from lensrain import pictures

COLOURS = ("red", "green", "blue")
MIDDLE_TONE = 127

_STRIP_ROWS = 256
_BANDS = {"red": "R", "green": "G", "blue": "B", "alpha": "A"}
_LEAST_CONTRAST = 16  # 8-bit levels
_FLAWLESS = 0.95  # a clarity at which even faint tones are no noise


@dataclass(frozen=True)
class Tones:
    """`clarity` is 1 for two flat tones, and about 0.7 for noise or a gradient."""

    dark: int
    light: int
    clarity: float
    light_share: float

    @property
    def contrast(self) -> int:
        return self.light - self.dark

    @staticmethod
    def of(plane: Image.Image, where: Image.Image | None = None) -> "Tones | None":
        """Split the histogram by Otsu's method. None if the plane is one tone, give or take noise."""
        counts, values = np.array(plane.histogram(where), float), np.arange(256)
        if np.count_nonzero(counts) < 2:
            return None
        shares = counts / counts.sum()
        spread = values - (shares * values).sum()
        below = np.cumsum(counts) / counts.sum()
        between = np.cumsum(shares * spread) ** 2 / np.maximum(below * (1 - below), 1e-12)
        cut = int(between.argmax())
        # The outer quartile of each side is clear of both the soft edge and stray pixels.
        dark, light = np.searchsorted(below, [below[cut] / 4, 1 - (1 - below[cut]) / 4])
        tones = Tones(int(dark), int(light), between[cut] / (shares * spread**2).sum(), 1 - below[cut])
        return tones if tones.contrast >= _LEAST_CONTRAST or tones.clarity >= _FLAWLESS else None

    def stretch(self, plane: Image.Image, invert: bool = False) -> Image.Image:
        """The plane with its dark tone at 0 and its light one at 255, or the other way round."""
        level = np.clip((np.arange(256) - self.dark) / self.contrast, 0, 1)
        return plane.point(np.rint(255 * (1 - level if invert else level)).astype(int).tolist())


def colours(picture: Image.Image) -> tuple[str, ...]:
    """The colour channels that can differ."""
    grey = Image.getmodebase(picture.mode) == "L" and picture.mode != "P"
    return COLOURS[:1] if grey else COLOURS


def has_alpha(picture: Image.Image) -> bool:
    return picture.has_transparency_data and not pictures.is_deep(picture)


def plane(picture: Image.Image, channel: str) -> Image.Image:
    """Deep grey is scaled to its own range, since no file says which of its values is white."""
    band = _BANDS[channel]
    if picture.mode in ("RGB", "RGBA") and band in picture.mode:
        return picture.getchannel(band)
    result = Image.new("L", picture.size)
    if pictures.is_deep(picture):
        ranges = [
            (values.min(), values.max()) for values in (_values(strip) for _, strip in _strips(picture))
        ]
        low, high = np.min(ranges), np.max(ranges)
        for top, strip in _strips(picture):
            scaled = (_values(strip) - low) * (255 / ((high - low) or 1))
            result.paste(Image.fromarray(np.rint(scaled).astype(np.uint8)), (0, top))
    else:
        for top, strip in _strips(picture):
            result.paste(strip.convert("RGBA").getchannel(band), (0, top))
    return result


def is_light(plane: Image.Image) -> NDArray[np.bool_]:
    return np.asarray(plane) > MIDDLE_TONE


def _values(strip: Image.Image) -> NDArray[np.float64]:
    return np.nan_to_num(np.asarray(strip, np.float64), posinf=0, neginf=0)


def _strips(picture: Image.Image) -> Iterator[tuple[int, Image.Image]]:
    for top in range(0, picture.height, _STRIP_ROWS):
        yield top, picture.crop((0, top, picture.width, min(top + _STRIP_ROWS, picture.height)))
