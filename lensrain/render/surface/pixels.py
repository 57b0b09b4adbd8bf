"""Arithmetic on whole pixels: 32-bit words of 0xAARRGGBB, in sRGB, with plain alpha.

Red and blue have an empty byte between them, so one multiplication scales both.
"""

from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from .. import srgb
from ..cells import Floats

Words = NDArray[np.uint32]

MASKS = (0xFF0000, 0xFF00, 0xFF)
RED_BLUE, GREEN, COLOUR, ALPHA, LEAST_ALPHA = map(
    np.uint32, (0xFF00FF, 0xFF00, 0xFFFFFF, 0xFF << 24, 1 << 24)
)
_SEVEN_BITS = np.uint32(0x7F7F7F7F)

LIGHT = srgb.decode(np.linspace(0, 1, 256, dtype=np.float32))  # Of each stored level.
_STEPS = 4096
_STORED = (srgb.encode(np.linspace(0, 1, _STEPS + 1, dtype=np.float32)) * 255 + 0.5).astype(np.uint32)


def whole(values: Floats) -> Words:
    """Rounded. By way of signed integers, to which floats turn several times faster."""
    return (values + 0.5).astype(np.int32).view(np.uint32)


def with_alpha(colour: Words, alpha: Floats) -> Words:
    """For a colour that has none."""
    return np.asarray(colour | whole(alpha * 255) << 24)


def over(under: Words, colour: Words, alpha: Floats) -> Words:
    """A colour over pixels that may themselves be transparent."""
    total = channel(under, 3) / 255
    total += alpha * (1 - total)
    share = whole(np.asarray(alpha * 256 / (total + 1e-6)))
    rest = 256 - share
    red_blue = (under & RED_BLUE) * rest + (colour & RED_BLUE) * share + 0x800080
    green = (under & GREEN) * rest + (colour & GREEN) * share + 0x8000
    return with_alpha((red_blue & ~RED_BLUE | green & 0xFF0000) >> 8, np.asarray(total))


def mean(one: Words, other: Words) -> Words:
    return np.asarray((one & other) + ((one ^ other) >> 1 & _SEVEN_BITS))


def channel(words: Words, nth: int) -> Floats:
    """From 0 to 255. Blue is the first, and alpha the last."""
    return (words >> 8 * nth & 255).view(np.int32).astype(np.float32)


def levels(words: Words) -> NDArray[np.int32]:
    """Planes of red, green and blue, from 0 to 255."""
    return (np.array([words >> 16, words >> 8, words]) & 255).view(np.int32)


def encoded(light: Floats) -> Words:
    """From planes of red, green and blue in linear light."""
    red, green, blue = (_STORED.take((plane.clip(0, 1) * _STEPS + 0.5).astype(np.int32)) for plane in light)
    return np.asarray(red << 16 | green << 8 | blue)


def enlarged(words: Words, factor: int) -> Words:
    """Each gap between two pixels becomes `factor` pixels, so the last row and column are left out."""
    height, width = words.shape[0] - 1, words.shape[1] - 1
    if factor == 1:
        return words[:-1, :-1].copy()
    result = np.empty((height * factor, width * factor), np.uint32)
    if factor > 2:
        return resize(np.ascontiguousarray(words), result)

    # For a factor of 2 this takes half as long. Bytes are halved before they are added, so nothing carries.
    # It is quickest along the flattened picture, and what that leaves at the end of each row is cut off.
    flat = words.ravel()
    halves = flat >> 1 & _SEVEN_BITS
    pairs = flat.astype(np.uint64).view(np.uint32)
    np.add((flat - halves)[:-1], halves[1:], out=pairs[1:-1:2])
    wide = pairs.reshape(height + 1, -1)
    result[::2] = wide[:-1, :-2]
    halves = wide >> 1
    halves &= _SEVEN_BITS
    wide -= halves
    np.add(wide[:-1, :-2], halves[1:, :-2], out=result[1::2])
    return result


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
    rows = words_of(surface)
    length = (len(rows) - 1) * (surface.get_pitch() // 4) + rows.shape[1]
    return np.lib.stride_tricks.as_strided(rows, (length,), (4,))


def at(surface: pygame.Surface, u: NDArray[Any], v: NDArray[Any]) -> Words:
    """The pixels of a 32-bit Surface at places that run from 0 to 1 over it, and are clamped to that."""
    width, height = surface.get_size()
    column, row = (
        (u * width).clip(0, width - 1).astype(np.int32),
        (v * height).clip(0, height - 1).astype(np.int32),
    )
    return np.asarray(flat(surface).take(row * (surface.get_pitch() // 4) + column))
