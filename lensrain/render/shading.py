"""The arithmetic of drops.vert and drops.frag in numpy, for drawing without OpenGL.

A pair of numbers is one array here, with x and y along the first axis.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ..profiles import Profile
from ..water.glass import Glass
from . import sprites
from .sheet import OFFSET_KNEE, OFFSET_RANGE, Floats, Sheet

# As in optics.glsl and drops.vert.
FRAME_TANGENT = 2 * math.tan(math.radians(30))
WATER = 1.333
SPHERE_DEPTH = 0.577
RIM_LEVELS = 1.0  # One mip level serves a whole drop, so a sharp one gets the rim's share of blur throughout.


class Mipmaps:
    """All levels of the scene, one under another in one picture. Channels come first."""

    def __init__(self, scene: Floats) -> None:
        levels = [scene]
        while min(levels[-1].shape[1:]) > 1:
            _, height, width = levels[-1].shape
            rows = levels[-1][:, : height - 1 : 2] + levels[-1][:, 1::2]
            levels.append((rows[..., : width - 1 : 2] + rows[..., 1::2]) * np.float32(0.25))
        self.sizes = np.array([level.shape[:0:-1] for level in levels], np.float32).T
        self._tops = self.sizes[1].cumsum() - self.sizes[1]
        self._texels = np.zeros((3, int(self.sizes[1].sum()), scene.shape[2]), np.float32)
        for level, top in zip(levels, self._tops.astype(int), strict=True):
            self._texels[:, top : top + level.shape[1], : level.shape[2]] = level

    def sample(self, at: Floats, mip_level: Floats) -> Floats:
        """The colour at places 0 to 1 from the top left, filtered within the nearest level."""
        level = (mip_level + 0.5).clip(0, len(self._tops) - 1).astype(np.intp)
        size = self.sizes[:, level]
        at = np.minimum(np.maximum(at * size - 0.5, 0), size - 1)
        at[1] += self._tops[level]
        return _bilinear(self._texels, at)


def shade(
    place: Floats, quad: sprites.QuadTable, sheet: Sheet, scene: Mipmaps, profile: Profile, glass: Glass
) -> tuple[Floats, Floats]:
    """The colour and alpha, 0 to 255, at places in frame heights from the frame's centre."""
    centre, heading = np.stack([quad.x, quad.y]), np.stack([quad.heading_x, quad.heading_y])
    side = np.stack([quad.heading_y, -quad.heading_x]) * np.sign(quad.half_width)
    axes, half_width = np.stack([side, heading]), abs(quad.half_width)
    sideways, from_above, from_below = sprites.pull(profile)
    pull = np.stack([np.full_like(quad.y, sideways), np.where(quad.y < 0, from_above, from_below)])
    own = (1 - pull * quad.relief * (2 - quad.relief)).astype(np.float32)
    tangent = centre * own * FRAME_TANGENT
    ray = np.asarray(tangent / np.sqrt(1 + _dot(tangent, tangent)) * (1 - quad.relief * (1 - 1 / WATER)))
    sharp = quad.radius / np.sqrt(half_width * quad.half_length)

    from_centre: Floats = place - centre
    at = _rotated(axes / np.stack([half_width, quad.half_length])[:, None], from_centre)
    at[0] /= 1 + quad.taper * at[1].clip(-1, 1)
    inside = np.maximum(abs(at[0]), abs(at[1])) < 1
    shape = _from_sheet(sheet.planes[3:], at, quad)[0] * inside

    slant, core = _rotated(axes, ray), sprites.core(profile)
    scale = 1 - (1 - core) * sharp
    at = (at - slant * (sharp * (SPHERE_DEPTH + 0.5 * _dot(at, slant)))) * scale
    baked = _from_sheet(sheet.planes, at, quad)
    squeezed = baked[:2] - np.float32(127.5)
    offset = _rotated(
        axes.swapaxes(0, 1) * quad.relief, OFFSET_KNEE * squeezed / (127.5 * OFFSET_RANGE - abs(squeezed))
    )
    leaving = offset + ray * (1 - 0.5 * _dot(offset, offset + ray))

    gain = np.array(sprites.gain(profile, glass.aspect), np.float32).reshape(2, 1, 1, 1)
    frame = np.array([glass.aspect, 1], np.float32).reshape(2, 1, 1, 1)
    look = leaving / np.sqrt(np.maximum(1 - _dot(leaving, leaving), 0.1)) * (gain / FRAME_TANGENT)
    look += from_centre * own[0] + centre * own * (1 - gain)
    colour = scene.sample(look / frame + 0.5, quad.mip_level + RIM_LEVELS * sharp**4)
    through = np.minimum(baked[2] * baked[3] * ((scale / core) ** 2 / 255) / np.maximum(shape, 0.5), 1)
    colour *= 1 - profile.rim * quad.relief * (1 - through)
    if glass.outline:
        size = np.array(glass.mask.shape[::-1], np.float32).reshape(2, 1, 1, 1)
        column, row = ((place / frame + 0.5) * size).clip(0, size - 1).astype(np.intp)
        shape *= glass.mask[row, column] > 0
    return colour, shape * quad.opacity


def _dot(a: Floats, b: Floats) -> Floats:
    return np.asarray(a[0] * b[0] + a[1] * b[1])


def _rotated(rows: Floats, vector: Floats) -> Floats:
    return np.asarray(rows[:, 0] * vector[0] + rows[:, 1] * vector[1])


def _from_sheet(planes: NDArray[np.uint8], at: Floats, quad: sprites.QuadTable) -> Floats:
    size = np.array(planes.shape[:0:-1], np.float32).reshape(2, 1, 1, 1)
    middle = np.stack([quad.tile_x, quad.tile_y]) * size - 0.5
    return _bilinear(
        planes, at.clip(-1, 1) * (np.stack([quad.tile_half_width, quad.tile_half_height]) * size) + middle
    )


def _bilinear(planes: NDArray[np.float32] | NDArray[np.uint8], at: Floats) -> Floats:
    """Texel centres lie at whole numbers."""
    whole = np.floor(at)
    across, down = at - whole
    width = planes.shape[2]
    first = whole[1].astype(np.intp) * width + whole[0].astype(np.intp)
    flat = planes.reshape(len(planes), -1)
    a, b, c, d = (
        flat.take(first + step, axis=1, mode="clip").astype(np.float32, copy=False)
        for step in (0, 1, width, width + 1)
    )
    a += (b - a) * across
    c += (d - c) * across
    a += (c - a) * down
    return np.asarray(a)
