"""Small pictures of the scene, in linear light. Each is three planes: red, green and blue."""

import functools

import numpy as np
import pygame

from ...water.arrays import Indices, Reals
from ..defocus.cells import Floats
from . import pixels

_STAGGER = np.array([1, 5, 3, 7]) / 8  # Where a tap lies within its texel, in each of four rows or columns.


def sampled(surface: pygame.Surface, size: tuple[int, int]) -> Floats:
    """One pixel for each texel of a picture of this size."""
    taps = _taps(surface.get_size(), surface.get_pitch() // 4, size)
    return pixels.light(pixels.flat(surface).take(taps, mode="wrap"))


@functools.lru_cache(maxsize=4)
def _taps(frame: tuple[int, int], pitch: int, size: tuple[int, int]) -> Indices:
    """Staggered, as in rotated-grid antialiasing. On a plain grid, a painted line would blink as it scrolls.

    Neighbours lie on even and odd pixels in turn, to take in both colours of the finest stripes or dither.
    """
    row, column = np.indices(size[::-1], sparse=True)
    x = _pixel_for(column, _STAGGER[row % 4], frame[0], size[0])
    y = _pixel_for(row, 1 - _STAGGER[column % 4], frame[1], size[1])
    return np.asarray(y * pitch + x)


def _pixel_for(texel: Indices, within: Reals, side: int, texels: int) -> Indices:
    """The nearest pixel that is odd if the texel is, and even if it is not."""
    odd, place = texel & 1, (texel + within) * (side / texels)
    return np.minimum(((place - odd + 0.5) / 2).astype(np.intp) * 2 + odd, side - 1)


def halved(planes: Floats) -> Floats:
    """A side of 1 stays, and an odd last row or column is left out."""
    rows = planes[:, :-1:2] + planes[:, 1::2] if planes.shape[1] > 1 else planes * 2
    return (rows[:, :, :-1:2] + rows[:, :, 1::2] if rows.shape[2] > 1 else rows * 2) * np.float32(0.25)


def shrunk(planes: Floats, most_texels: int) -> Floats:
    """Halved until it is this small."""
    while planes[0].size > most_texels:
        planes = halved(planes)
    return planes


def resized(planes: Floats, shape: tuple[int, ...], span: float = 1.0) -> Floats:
    """Filtered as a texture is. The result covers `span` times as much, and repeats the edge to fill that.

    Shrink a large picture first: numpy shares a large product of matrices among threads, which then spin.
    """
    down, across = _filter(planes.shape[1], shape[0], span), _filter(planes.shape[2], shape[1], span)
    # The two orders give the same picture, and the one with the smaller step between is quicker.
    if shape[0] < planes.shape[1]:
        return np.asarray((down.T @ planes) @ across)
    return np.asarray(down.T @ (planes @ across))


@functools.lru_cache(maxsize=64)
def _filter(old: int, new: int, span: float) -> Floats:
    """How much of each old texel each new one takes. It is a box as wide as the larger of the two."""
    centres = (((np.arange(new) + 0.5) / new - 0.5) * span + 0.5) * old
    borders = np.array([-np.inf, *range(1, old), np.inf])[:, None]
    before = ((borders - centres) / max(old * span / new, 1) + 0.5).clip(0, 1)
    return np.asarray(np.diff(before, axis=0), np.float32)
