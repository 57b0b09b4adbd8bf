"""A picture's channels as 8-bit planes, and the two tones into which each one falls.

Large pictures are converted a strip at a time, so that no second whole copy is ever held.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from lensrain import pictures

Box = tuple[int, int, int, int]  # left, top, right, bottom

COLOURS = ("red", "green", "blue")
MIDDLE_TONE = 127

_STRIP_ROWS = 256
_BANDS = {"red": "R", "green": "G", "blue": "B", "alpha": "A"}
_LEAST_CONTRAST = 16  # 8-bit levels
_CRISP = 0.85  # clarity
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

    @property
    def is_crisp(self) -> bool:
        return self.clarity >= _CRISP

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


def distance_from_border_colour(picture: Image.Image) -> Image.Image:
    """As the root of the mean square over the colour channels."""
    planes, result = [plane(picture, name) for name in colours(picture)], Image.new("L", picture.size)
    background = [np.float32(np.median(np.concatenate(border(one)))) for one in planes]
    for strips in zip(*map(_strips, planes), strict=True):
        squares = [
            (np.asarray(strip) - tone) ** 2 for (_, strip), tone in zip(strips, background, strict=True)
        ]
        distance = np.sqrt(np.mean(squares, axis=0))
        result.paste(Image.fromarray(np.rint(distance).astype(np.uint8)), (0, strips[0][0]))
    return result


def reduced(picture: Image.Image, factor: int) -> Image.Image:
    """As RGBA. Channel by channel, because Pillow would weight the colours by alpha."""
    if picture.mode in ("L", "RGB") and not has_alpha(picture):
        return picture.reduce(factor).convert("RGBA")
    planes = [plane(picture, name).reduce(factor) for name in colours(picture)]
    alpha = (
        plane(picture, "alpha").reduce(factor) if has_alpha(picture) else Image.new("L", planes[0].size, 255)
    )
    return Image.merge("RGBA", [*planes * (3 // len(planes)), alpha])


def reduction(size: tuple[int, int], side: int) -> int:
    """The least factor that makes `size` fit a square."""
    return math.ceil(max(size) / side)


def grown(box: Box, edge: int, size: tuple[int, ...]) -> Box:
    left, top, right, bottom = box
    return max(left - edge, 0), max(top - edge, 0), min(right + edge, size[0]), min(bottom + edge, size[1])


def border(plane: Image.Image) -> list[NDArray[np.uint8]]:
    """The tones along each of the four sides."""
    width, height = plane.size
    sides = (0, 0, width, 1), (0, height - 1, width, height), (0, 0, 1, height), (width - 1, 0, width, height)
    return [np.asarray(plane.crop(side)).ravel() for side in sides]


def binary(plane: Image.Image, above: int = MIDDLE_TONE) -> Image.Image:
    return plane.point([255 * (tone > above) for tone in range(256)])


def is_light(plane: Image.Image) -> NDArray[np.bool_]:
    return np.asarray(plane) > MIDDLE_TONE


def _values(strip: Image.Image) -> NDArray[np.float64]:
    return np.nan_to_num(np.asarray(strip, np.float64), posinf=0, neginf=0)


def _strips(picture: Image.Image) -> Iterator[tuple[int, Image.Image]]:
    for top in range(0, picture.height, _STRIP_ROWS):
        yield top, picture.crop((0, top, picture.width, min(top + _STRIP_ROWS, picture.height)))
