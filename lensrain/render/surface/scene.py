"""The small copy of a Surface, in linear light, with its mip levels."""

import functools

import numpy as np
import pygame

from .. import srgb
from ..cells import Floats
from ..optics import SHARP_BLUR
from .lattice import bilinear

# pygame averages stored values, and light is a convex function of those. So a texel's light is that of its
# mean, plus this much of its variance: exactly so for black and white, and within 3% of white for any mix.
LIGHT_PER_VARIANCE = 1.144
_ROUNDING = 1.5 / 255  # A variance of no more than this is made by 8 bits.


class SurfaceSceneCopy:
    def __init__(self, canvas: pygame.Surface, size: tuple[int, int], blur: float, stride: int) -> None:
        """It takes in every `stride`th pixel, across and down."""
        self._blends_levels = blur >= SHARP_BLUR
        if stride > 1:
            canvas = pygame.transform.scale(canvas, [max(side // stride, 1) for side in canvas.get_size()])
        squared = canvas.copy()
        squared.set_clip(None)
        squared.blit(canvas, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
        mean, mean_square = (_shrunk(picture, size) for picture in (canvas, squared))
        variance = np.maximum(mean_square - mean * mean - _ROUNDING, 0)
        self.light: Floats = np.asarray(srgb.decode(mean) + LIGHT_PER_VARIANCE * variance)

        levels = [self.light]
        while len(levels[-1]) >= 8:
            levels.append(_halved(_halved(levels[-1]).swapaxes(0, 1)).swapaxes(0, 1))
        self._texels = np.concatenate([level.reshape(-1, 3) for level in levels]).T.copy()
        self._sizes = np.array([level.shape[1::-1] for level in levels]).T
        self._firsts = self._sizes.prod(axis=0).cumsum() - self._sizes.prod(axis=0)

    def sample(self, u: Floats, v: Floats, level: Floats) -> Floats:
        """u and v run 0 to 1 from the top left."""
        if not self._blends_levels:
            return self._from_level(u, v, level + 0.5)
        fine, coarse = self._from_level(u, v, level), self._from_level(u, v, level + 1)
        return np.asarray(fine + (coarse - fine) * np.modf(np.maximum(level, 0))[0])

    def _from_level(self, u: Floats, v: Floats, level: Floats) -> Floats:
        whole = level.astype(np.intp)
        size, first = self._sizes.take(whole, axis=1, mode="clip"), self._firsts.take(whole, mode="clip")
        return bilinear(self._texels, first, size, u * size[0], v * size[1])


def _shrunk(picture: pygame.Surface, size: tuple[int, int]) -> Floats:
    small = pygame.transform.smoothscale(picture, size)
    levels = pygame.surfarray.pixels3d(small).swapaxes(0, 1).astype(np.float32)
    return np.asarray((levels + np.minimum(levels, _lost_levels(picture.get_size(), size))) / 255)


@functools.lru_cache(maxsize=256)
def _lost_levels(frame: tuple[int, int], size: tuple[int, int]) -> int:
    """smoothscale rounds down along each axis, by an amount that depends on the two sizes."""
    white = pygame.Surface(frame, 0, 32)
    white.fill("white")
    return 255 - pygame.transform.smoothscale(white, size).get_at((0, 0)).r


def _halved(picture: Floats) -> Floats:
    return picture if len(picture) < 2 else (picture[:-1:2] + picture[1::2]) * 0.5
