"""Arithmetic on whole pixels: 32-bit words of 0xAARRGGBB, in sRGB, with plain alpha.

Red and blue have an empty byte between them, so one multiplication scales both.
Here and in the rest of this package, `take` is told to wrap only because that is its quickest mode.
"""

import numpy as np
import pygame
from numpy.typing import NDArray

from ...water.arrays import Indices
from .. import srgb
from ..defocus.cells import Floats

Words = NDArray[np.uint32]

MASKS = (0xFF0000, 0xFF00, 0xFF)
RED_BLUE, GREEN, COLOUR, ALPHA, LEAST_ALPHA = map(
    np.uint32, (0xFF00FF, 0xFF00, 0xFFFFFF, 0xFF << 24, 1 << 24)
)
_SEVEN_BITS = np.uint32(0x7F7F7F7F)
HALVING_FACTORS = (1, 2, 4, 8)  # Taking means enlarges a whole picture by these faster than smoothscale.

_LIGHT = srgb.decode(np.linspace(0, 1, 256, dtype=np.float32))  # Of each stored level.
_STEPS = 4096
_STORED = (srgb.encode((np.arange(_STEPS + 1, dtype=np.float32) + 0.5) / _STEPS) * 255 + 0.5).astype(
    np.uint32
)


def whole(values: Floats) -> Words:
    """Rounded. By way of signed integers, to which floats turn several times faster."""
    return (values + 0.5).astype(np.int32).view(np.uint32)


def with_alpha(colour: Words, alpha: Floats) -> Words:
    """For a colour that has none."""
    return np.asarray(colour | whole(alpha * 255) << 24)


def _over(under: Words, colour: Words, alpha: Floats) -> Words:
    """A colour over pixels that may themselves be transparent."""
    total = channel(under, 3) / 255
    total += alpha * (1 - total)
    share = whole(np.asarray(alpha * 256 / (total + 1e-6)))
    rest = 256 - share
    red_blue = (under & RED_BLUE) * rest + (colour & RED_BLUE) * share + 0x800080
    green = (under & GREEN) * rest + (colour & GREEN) * share + 0x8000
    return with_alpha((red_blue & ~RED_BLUE | green & 0xFF0000) >> 8, np.asarray(total))


def scaled(colour: Words, gain: Floats) -> Words:
    """By a gain of less than 2, on the stored levels."""
    gains = whole(gain * 128)
    red_blue, green = (colour & RED_BLUE) * gains + 0x400040 >> 7, (colour & GREEN) * gains + 0x4000 >> 7
    carried = red_blue & 0x1000100 | green & 0x10000
    return np.asarray(red_blue & RED_BLUE | green & GREEN | carried - (carried >> 8))


def paint(layer: Words, point: Indices, colour: Words, alpha: Floats, *, is_wet: bool) -> None:
    """At these points of a layer, which are counted row after row. Only a wet one needs blending."""
    points = layer.ravel()
    points[point] = _over(points.take(point), colour, alpha) if is_wet else with_alpha(colour, alpha)


def mean(one: Words, other: Words) -> Words:
    """Of each byte. The bits that differ are halved before they are added, so none carries."""
    means = one ^ other
    means >>= 1
    means &= _SEVEN_BITS
    means += one & other
    return np.asarray(means)


def channel(words: Words, nth: int) -> Floats:
    """From 0 to 255. Blue is the first, and alpha the last."""
    return (words >> 8 * nth & 255).view(np.int32).astype(np.float32)


def levels(words: Words) -> NDArray[np.int32]:
    """Planes of red, green and blue, from 0 to 255."""
    return (np.array([words >> 16, words >> 8, words]) & 255).view(np.int32)


def light(words: Words) -> Floats:
    """Planes of red, green and blue in linear light."""
    planes = np.empty((3, *words.shape), np.float32)
    stored = words[..., None].view(np.uint8)  # Blue is the first byte.
    for plane, nth in zip(planes, (2, 1, 0), strict=True):
        _LIGHT.take(stored[..., nth], out=plane, mode="wrap")
    return planes


def encoded(light: Floats) -> Words:
    """From planes of red, green and blue in linear light."""
    steps = light.clip(0, 1)
    steps *= _STEPS
    red, green, blue = (_STORED.take(plane, mode="wrap") for plane in steps.astype(np.int32))
    return np.asarray(red << 16 | green << 8 | blue)


def encoded_colour(light: list[float]) -> np.uint32:
    """The same for one colour."""
    red, green, blue = (int(_STORED[int(min(each, 1) * _STEPS)]) for each in light)
    return np.uint32(red << 16 | green << 8 | blue)


def enlarged(words: Words, factor: int) -> Words:
    """Each gap between two pixels becomes `factor` pixels, so the last row and column are left out."""
    if factor in HALVING_FACTORS:
        return filled_in(words[:, :-1], words[:, 1:], factor)
    height, width = words.shape[0] - 1, words.shape[1] - 1
    return resize(np.ascontiguousarray(words), np.empty((height * factor, width * factor), np.uint32))


def filled_in(left: Words, right: Words, factor: int) -> Words:
    """Enlarged by taking means, from the pixels on the left of each gap and those on its right."""
    wide = np.stack(_steps(left, right, factor), axis=2).reshape(len(left), -1)
    return np.stack(_steps(wide[:-1], wide[1:], factor), axis=1).reshape(-1, wide.shape[1])


def _steps(start: Words, end: Words, count: int) -> list[Words]:
    """Steps from `start` to just short of `end`. They are even for a power of 2, and nearly so otherwise."""
    steps = [start, end]
    while len(steps) <= count:
        for gap in range(len(steps) - 1, 0, -1):
            steps.insert(gap, mean(steps[gap - 1], steps[gap]))
    return [steps[round(nth / count * (len(steps) - 1))] for nth in range(count)]


def in_blocks(words: Words) -> Words:
    """Each pixel becomes four."""
    pairs = words.astype(np.uint64)
    pairs *= np.uint64(1 << 32 | 1)
    return pairs.repeat(2, axis=0).view(np.uint32)


def surface_on(words: Words) -> pygame.Surface:
    """A Surface with alpha that shares their memory."""
    return pygame.image.frombuffer(words.data, words.shape[::-1], "BGRA")


def words_of(surface: pygame.Surface) -> Words:
    """The pixels of a 32-bit Surface, top row first. It is locked for as long as they are kept."""
    return np.asarray(surface.get_view("2")).T


def resize(words: Words, result: Words) -> Words:
    """Filtered, to any size."""
    pygame.transform.smoothscale(surface_on(words), result.shape[::-1], surface_on(result))
    return result


def flat(surface: pygame.Surface) -> Words:
    """The same, row after row, with whatever lies between rows."""
    return np.frombuffer(surface.get_buffer(), np.uint32)  # type: ignore[call-overload, no-any-return]
