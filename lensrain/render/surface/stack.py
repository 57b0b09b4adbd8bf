"""The surround's mip levels, enlarged to one size and stacked, so that a point of water takes one look-up."""

import functools

import numpy as np
from numpy.typing import NDArray

from ...water.arrays import Indices
from ..cells import Floats
from .surround import SPAN


class Stack:
    """`levels` are a Surround's. Levels 1 to `coarsest` are stacked, at the size of level 1."""

    def __init__(self, levels: list[Floats], coarsest: float, aspect: float) -> None:
        shape = levels[1].shape[1:]
        coarser = (_enlarged(level, shape) for level in levels[2 : round(coarsest) + 1])
        self._frame, self._pictures = levels[0][:, None], np.stack([levels[1], *coarser], axis=1)
        self._aspect = aspect

    def look_up(self, look: Floats, level: Floats, *, filtered: bool) -> Floats:
        """The light at rows of x and y, in frame heights from the frame's centre."""
        x, y = look[0] / self._aspect, look[1]
        picture = (level.clip(1, self._pictures.shape[1]) - 0.5).astype(np.int32)
        light = _read(self._pictures, picture, x / SPAN, y / SPAN, filtered=filtered)

        # The middle of a large, sharp drop shows level 0, which is the small copy, and would show its texels.
        (deep,) = (level < 0.5).nonzero()
        if len(deep):
            deep = deep[np.maximum(abs(x.take(deep)), abs(y.take(deep))) < 0.5]
            sharp = _read(self._frame, 0, x.take(deep), y.take(deep), filtered=True)
            for plane, values in zip(light, sharp, strict=True):
                plane[deep] = values
        return light


def _read(
    pictures: Floats, picture: NDArray[np.int32] | int, x: Floats, y: Floats, *, filtered: bool
) -> Floats:
    """x and y run from -0.5 to 0.5 over a picture, and are clamped to that."""
    texels, (height, width) = pictures.reshape(3, -1), pictures.shape[2:]
    inset = 0.5 if filtered else 0.0
    x, y = ((at * side + (side / 2 - inset)).clip(0, side - 1) for at, side in ((x, width), (y, height)))
    first = ((picture * height + y.astype(np.int32)) * width + x.astype(np.int32)).astype(np.intp)
    if not filtered:
        return np.asarray(texels.take(first, axis=1, mode="wrap"))
    a, b, c, d = (texels.take(first + step, axis=1, mode="wrap") for step in (0, 1, width, width + 1))
    right, down = x - np.floor(x), y - np.floor(y)
    return _mixed(_mixed(a, b, right), _mixed(c, d, right), down)


def _enlarged(planes: Floats, shape: tuple[int, ...]) -> Floats:
    """Filtered as a texture is."""
    before, after, share = _taps(planes.shape[2], shape[1])
    planes = _mixed(planes.take(before, axis=2), planes.take(after, axis=2), share)
    before, after, share = _taps(planes.shape[1], shape[0])
    return _mixed(planes.take(before, axis=1), planes.take(after, axis=1), share[:, None])


@functools.lru_cache(maxsize=64)
def _taps(old: int, new: int) -> tuple[Indices, Indices, Floats]:
    at = ((np.arange(new, dtype=np.float32) + 0.5) * (old / new) - 0.5).clip(0, old - 1)
    return np.floor(at).astype(np.intp), np.ceil(at).astype(np.intp), at % 1


def _mixed(one: Floats, other: Floats, share: Floats) -> Floats:
    """It overwrites `other`."""
    other -= one
    other *= share
    other += one
    return other
