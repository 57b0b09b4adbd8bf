"""The small copy of a Surface, in linear light. A picture in light is three planes: red, green and blue."""

import functools

import numpy as np
import pygame
from numpy.typing import NDArray

from ..cells import Floats
from . import pixels
from .pixels import Words

# pygame averages stored values, and light is a convex function of those. So a texel's light is that of its
# mean, plus this much of its variance: exactly so for black and white, and within 3% of white for any mix.
LIGHT_PER_VARIANCE = 1.144
_LEAST_TAPS = 2
_ROUNDING = 1.5 * 255  # A variance of no more than this, in squared levels, is made by 8 bits.


def sampled(surface: pygame.Surface, size: tuple[int, int]) -> Words:
    """Every nth pixel across and down, which leaves two or more each way for a texel of a copy of this size.

    n is odd, and so takes in both colours of any stripes or dither that are one pixel fine.
    """
    across, down = (
        int(max(side / (_LEAST_TAPS * texels) - 1, 0) / 2) * 2 + 1
        for side, texels in zip(surface.get_size(), size, strict=True)
    )
    return pixels.words_of(surface)[down // 2 :: down, across // 2 :: across].copy()


def small_copy(surface: pygame.Surface, size: tuple[int, int]) -> Floats:
    picture = sampled(surface, size)
    squared = picture.copy()
    pixels.surface_on(squared).blit(pixels.surface_on(picture), (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    mean, mean_square = shrunk(picture, size), shrunk(squared, size)
    variance = np.maximum((mean_square * 255 - mean * mean).astype(np.float32) - _ROUNDING, 0)
    return np.asarray(pixels.LIGHT.take(mean, mode="clip") + variance * (LIGHT_PER_VARIANCE / 255**2))


def shrunk(picture: Words, size: tuple[int, int]) -> NDArray[np.int32]:
    """Planes of mean levels."""
    levels = pixels.levels(pixels.resize(picture, np.empty(size[::-1], np.uint32)))
    return np.asarray(levels + np.minimum(levels, _lost_levels(picture.shape, size)))


@functools.lru_cache(maxsize=256)
def _lost_levels(shape: tuple[int, ...], size: tuple[int, int]) -> int:
    """smoothscale rounds down along each axis, by an amount that depends on the two sizes."""
    white = pixels.resize(np.full(shape, pixels.COLOUR), np.empty(size[::-1], np.uint32))
    return 255 - int(white[0, 0] & 255)


def mip_levels(planes: Floats, least_rows: int) -> list[Floats]:
    """The picture, and at least one halving of it."""
    levels = [planes, _halved(planes)]
    while levels[-1].shape[1] >= 2 * least_rows:
        levels.append(_halved(levels[-1]))
    return levels


def _halved(planes: Floats) -> Floats:
    """A side of 1 stays, and an odd last row or column is left out."""
    rows = planes[:, :-1:2] + planes[:, 1::2] if planes.shape[1] > 1 else planes * 2
    return (rows[:, :, :-1:2] + rows[:, :, 1::2] if rows.shape[2] > 1 else rows * 2) * np.float32(0.25)
