"""From drops to quads: the size, tile and blur of each, for either renderer. See shaders/sprite.glsl."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..gl.program import Uniforms
from ..profiles import Profile
from ..water.appearance import Sprites
from .cells import Floats
from .sheet import OFFSET_CURVE, Sheet

Row = NDArray[np.floating[Any]]

ATTRIBUTES = {"corner": 2, "pose": 4, "body": 4, "tile": 4, "water": 4}
PIXEL_BLUR = 0.6  # The disc that stands for one pixel, in pixels.
SHARP_BLUR = 0.003  # With less defocus than this, detail at the scale of a pixel shows.
MAX_TAPER = 0.62
MAX_MIP_LEVEL_SHARE = 0.2  # The widest blur of the scene, over its height.
# How much of the frame's height one drop radius spans, at refraction 1, in the part of a drop that matters.
VIEW_PER_RADIUS = 0.28
_CORNERS = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)], np.float32)


class QuadTable(NamedTuple):
    """One column a drop. A splash comes first, then the smallest, so that a guest slips under its host."""

    x: Row  # In frame heights from the frame's centre.
    y: Row
    heading_x: Row
    heading_y: Row
    half_width: Row  # Negative: mirrored.
    half_length: Row
    taper: Row
    opacity: Row
    tile_x: Row
    tile_y: Row
    tile_half_width: Row
    tile_half_height: Row
    relief: Row
    mip_level: Row
    radius: Row
    solid_opacity: Row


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


def blends_levels(profile: Profile) -> bool:
    """Blending two mip levels is a third of a sprite's cost, and shows only as a zoom sweeps through them."""
    return bool(profile.zoom_size or profile.zoom_blur or profile.slant)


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
    tile = sheet.boundaries.searchsorted(blur_share) * len(sheet.fill) + shape
    tile_x, tile_y, tile_width, tile_height, wet_width, wet_length = sheet.tiles.take(tile, axis=1)
    sharpness = radius / blur
    spread = np.minimum(VIEW_PER_RADIUS / sharpness, MAX_MIP_LEVEL_SHARE) * drops.relief

    quads = QuadTable(
        x=drops.centre.real - aspect / 2,
        y=drops.centre.imag - 0.5,
        heading_x=drops.heading.real,
        heading_y=drops.heading.imag,
        half_width=np.copysign(half_width * wet_width, 0.5 - (choice - shape)),
        half_length=half_length * wet_length,
        taper=(MAX_TAPER - MAX_TAPER / drops.stretch) * (1 - blur_share),
        opacity=drops.opacity * np.minimum(sharpness * sharpness, 1),
        tile_x=tile_x,
        tile_y=tile_y,
        tile_half_width=tile_width,
        tile_half_height=tile_height,
        relief=drops.relief,
        mip_level=np.log2(
            spread * (2 * profile.refraction * (1 + profile.evenness / 2) * scene_height) + 1e-3
        ),
        radius=radius,
        solid_opacity=drops.opacity,
    )
    order = np.where(drops.in_splash, 0, radius).argsort(kind="stable")
    return np.array(quads, np.float32).take(order, axis=1)


def vertices(table: Floats) -> Floats:
    """Four for each drop. Repeating its numbers costs little, and needs no instancing."""
    each = np.empty((table.shape[1], 1, 2 + len(table)), np.float32)
    each[:, 0, 2:] = table.T
    repeated = each.repeat(len(_CORNERS), axis=1)
    repeated[:, :, :2] = _CORNERS
    return repeated
