"""Small pictures of the scene, in linear light. Each is three planes: red, green and blue."""

import functools

import numpy as np
import pygame

from ...water.arrays import Indices
from ..cells import Floats
from . import pixels


def sampled(surface: pygame.Surface, size: tuple[int, int]) -> Floats:
    """One pixel for each texel of a picture of this size."""
    taps = _taps(surface.get_size(), surface.get_pitch() // 4, size)
    return pixels.light(pixels.flat(surface).take(taps, mode="wrap"))


@functools.lru_cache(maxsize=4)
def _taps(frame: tuple[int, int], pitch: int, size: tuple[int, int]) -> Indices:
    """In pairs an odd number of pixels apart, which take in both colours of the finest stripes or dither."""
    axes = []
    for side, count in zip(frame, size, strict=True):
        pair, second = np.divmod(np.arange(count), 2)
        gap = side // (2 * count) * 2 + 1
        first = (2 * pair + 1) * side / count - gap / 2
        axes.append((first.astype(np.intp) + second * gap).clip(0, side - 1))
    return np.asarray(axes[0] + axes[1][:, None] * pitch)


def halved(planes: Floats) -> Floats:
    """A side of 1 stays, and an odd last row or column is left out."""
    rows = planes[:, :-1:2] + planes[:, 1::2] if planes.shape[1] > 1 else planes * 2
    return (rows[:, :, :-1:2] + rows[:, :, 1::2] if rows.shape[2] > 1 else rows * 2) * np.float32(0.25)


def resized(planes: Floats, shape: tuple[int, ...], span: float = 1.0) -> Floats:
    """Filtered as a texture is. The result covers `span` times as much, and repeats the edge to fill that."""
    down, across = _filter(planes.shape[1], shape[0], span), _filter(planes.shape[2], shape[1], span)
    return (down.T @ planes) @ across if shape[0] < planes.shape[1] else down.T @ (planes @ across)


@functools.lru_cache(maxsize=64)
def _filter(old: int, new: int, span: float) -> Floats:
    """How much of each old texel each new one takes. It is a box as wide as the larger of the two."""
    centres = (((np.arange(new) + 0.5) / new - 0.5) * span + 0.5) * old
    borders = np.array([-np.inf, *range(1, old), np.inf])[:, None]
    before = ((borders - centres) / max(old * span / new, 1) + 0.5).clip(0, 1)
    return np.diff(before, axis=0).astype(np.float32)
