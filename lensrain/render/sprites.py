"""From drops to quads: the size, tile and blur of each, for either renderer. See shaders/sprite.glsl."""

import math
from typing import NamedTuple

import numpy as np

from ..gl.program import Uniforms
from ..profiles import Profile
from ..water.appearance import Sprites
from .cells import Floats
from .sheet import OFFSET_CURVE, Sheet

ATTRIBUTES = {"corner": 2, "pose": 4, "body": 4, "tile": 4, "water": 4}
PIXEL_BLUR = 0.6  # The disc that stands for one pixel, in pixels.
SHARP_BLUR = 0.003  # With less defocus than this, detail at the scale of a pixel shows.
MAX_TAPER = 0.62
FILM_RELIEF = 0.12  # Water flatter than this is a film, and lies under the drops.
MAX_MIP_LEVEL_SHARE = 0.2  # The widest blur of the scene, over its height.
# How much of the frame's height one drop radius spans, at refraction 1, in the part of a drop that matters.
VIEW_PER_RADIUS = 0.28
_CORNERS = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)], np.float32)


class QuadTable(NamedTuple):
    """One column a drop, the smallest first, so that a drop that drains away slips under its host."""

    x: Floats  # In frame heights from the frame's centre.
    y: Floats
    heading_x: Floats
    heading_y: Floats
    half_width: Floats  # Negative: mirrored.
    half_length: Floats
    taper: Floats
    opacity: Floats
    tile_x: Floats
    tile_y: Floats
    tile_half_width: Floats
    tile_half_height: Floats
    relief: Floats
    mip_level: Floats
    radius: Floats
    solid_opacity: Floats


def gain(profile: Profile, aspect: float) -> tuple[float, float]:
    """The scale of the offsets in x and y."""
    return profile.refraction * aspect**profile.squeeze, profile.refraction


def pull(profile: Profile) -> tuple[float, float, float]:
    """The pull toward the frame's centre: sideways, from the upper half, and from the lower."""
    return profile.pull, profile.pull * (1 - profile.sky_bias), profile.pull * (1 + 2 * profile.sky_bias)


def offset_curve(profile: Profile) -> tuple[float, float]:
    """The curve that decodes the sheet's offsets. Its straight part takes over with `evenness`."""
    linear, cubic = OFFSET_CURVE
    return linear + cubic * profile.evenness, cubic * (1 - profile.evenness)


def optics(profile: Profile, aspect: float) -> Uniforms:
    """For optics.glsl."""
    return {"aspect": aspect, "gain": gain(profile, aspect), "pull": pull(profile)}


def quad_table(
    drops: Sprites, sheet: Sheet, profile: Profile, frame: tuple[float, int], scene_height: int
) -> Floats:
    """The rows of a QuadTable. `frame` is the aspect, and the height in pixels of what is drawn into."""
    aspect, height = frame
    blur = math.hypot(drops.blur, PIXEL_BLUR / height)
    choice = drops.shape * len(sheet.fill)
    shape = choice.astype(np.intp)
    radius = drops.radius
    cell, lengthen = radius / sheet.fill[shape], np.sqrt(drops.stretch)
    half_width, half_length = cell / lengthen + blur, cell * lengthen + blur
    blur_share = blur / half_width
    *tile, wet_width, wet_length = sheet.tiles[sheet.boundaries.searchsorted(blur_share), shape].T
    spread = np.minimum(VIEW_PER_RADIUS * blur / radius, MAX_MIP_LEVEL_SHARE) * drops.relief

    table = np.empty((len(QuadTable._fields), len(radius)), np.float32)
    quads = QuadTable(*table)
    quads.x[:] = drops.centre.real - aspect / 2
    quads.y[:] = drops.centre.imag - 0.5
    quads.heading_x[:] = drops.heading.real
    quads.heading_y[:] = drops.heading.imag
    quads.half_width[:] = np.copysign(half_width * wet_width, 0.5 - (choice - shape))
    quads.half_length[:] = half_length * wet_length
    quads.taper[:] = (MAX_TAPER - MAX_TAPER / drops.stretch) * (1 - blur_share)
    quads.opacity[:] = drops.opacity * np.minimum((radius / blur) ** 2, 1)
    quads.tile_x[:], quads.tile_y[:], quads.tile_half_width[:], quads.tile_half_height[:] = tile
    quads.relief[:] = drops.relief
    quads.mip_level[:] = np.log2(
        spread * (2 * profile.refraction * (1 + profile.evenness / 2) * scene_height) + 1e-3
    )
    quads.radius[:] = radius
    quads.solid_opacity[:] = drops.opacity
    return table.take((radius * (drops.relief > FILM_RELIEF)).argsort(kind="stable"), axis=1)


def vertices(table: Floats) -> Floats:
    """Four for each drop. Repeating its numbers costs little, and needs no instancing."""
    repeated = np.empty((table.shape[1], 4, 2 + len(table)), np.float32)
    repeated[:, :, :2] = _CORNERS
    repeated[:, :, 2:] = np.ascontiguousarray(table.T)[:, None]
    return repeated
