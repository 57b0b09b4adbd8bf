"""The arithmetic of drops.vert and drops.frag in numpy, for drawing without OpenGL.

Colours are packed as 0xAARRGGBB, and most are read unfiltered, so that a look-up is one `take`.
"""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..profiles import Profile
from ..water.simulation import Water
from . import sprites
from .cells import Floats
from .sheet import Sheet

Texels = NDArray[np.uint32]
Integers = NDArray[np.intp]

# As in optics.glsl.
FRAME_TANGENT = 2 * math.tan(math.radians(30))
WATER = 1.333
TANGENT_FIT = (0.45, 0.8)

RIM_LEVELS = 1.0  # One mip level serves a whole drop, so a sharp one gets some of its rim's blur throughout.
ENLARGEMENT = 3
_STORED = np.linspace(-1, 1, 256, dtype=np.float32)


class Scene:
    """The mip levels that these drops need, each enlarged smoothly so that it can be read unfiltered."""

    def __init__(self, rgb: bytes, size: tuple[int, int], quads: sprites.QuadTable) -> None:
        sharp = quads.radius**2 / abs(quads.half_width * quads.half_length)
        level = np.maximum(quads.mip_level + RIM_LEVELS * sharp**2 + 0.5, 0).astype(np.intp)
        image = Image.frombytes("RGB", size, rgb)
        pictures: list[bytes] = []
        layout = np.zeros((3, level.max() + 1), np.float32)
        for needed in np.bincount(level).nonzero()[0].tolist():
            reduced = image.reduce(1 << needed)
            width, height = (side * ENLARGEMENT for side in reduced.size)
            layout[:, needed] = sum(map(len, pictures)) // 4, width, height
            pictures.append(reduced.resize((width, height), Image.Resampling.BILINEAR).tobytes("raw", "BGRX"))
        self.texels = np.frombuffer(b"".join(pictures), np.uint32)
        self.layout = layout.take(level, axis=1)  # For each drop: its picture's start, width and height.


def drop_terms(
    quads: sprites.QuadTable, sheet: Sheet, scene: Scene, profile: Profile, aspect: float
) -> Floats:
    """What all of a drop's samples share, a column each."""
    sheet_rows, sheet_columns = sheet.texels.shape[:2]
    sideways, from_above, from_below = sprites.pull(profile)
    gain_x, gain_y = sprites.gain(profile, aspect)
    domed = quads.relief * (2 - quads.relief)
    own = 1 - sideways * domed
    view_x, view_y = quads.x * own, quads.y * (1 - np.where(quads.y < 0, from_above, from_below) * domed)
    to_ray = (1 - quads.relief * (1 - 1 / WATER)) / np.sqrt(FRAME_TANGENT**-2 + view_x**2 + view_y**2)
    terms = (
        (quads.x, quads.y, quads.heading_x, quads.heading_y),
        (1 / quads.half_width, 1 / quads.half_length, quads.taper, quads.opacity),
        (quads.tile_x * sheet_columns, quads.tile_half_width * sheet_columns),
        (quads.tile_y * sheet_rows, quads.tile_half_height * sheet_rows),
        (np.copysign(quads.relief, quads.half_width), quads.relief, view_x * to_ray, view_y * to_ray),
        (own, view_x * (1 - gain_x) + aspect / 2, view_y * (1 - gain_y) + 0.5, *scene.layout),
    )
    return np.array([term for group in terms for term in group], np.float32)


def shade(
    place: tuple[Floats, Floats], terms: Floats, sheet: Sheet, scene: Scene, water: Water, *, filtered: bool
) -> Texels:
    """Colours at places in frame heights from the frame's centre, each with its drop's `terms`.

    Sharp drops need the sheet `filtered`, or their edges show its texels.
    """
    (x, y), profile, glass = place, water.profile, water.glass
    centre_x, centre_y, heading_x, heading_y, per_width, per_length, taper, opacity = terms[:8]
    tile_x, tile_width, tile_y, tile_height, side_relief, relief, ray_x, ray_y = terms[8:16]
    own, origin_x, origin_y, start, width, height = terms[16:]

    dx, dy = x - centre_x, y - centre_y
    along = ((dx * heading_x + dy * heading_y) * per_length).clip(-1, 1)
    across = ((dx * heading_y - dy * heading_x) * per_width / (1 + taper * along)).clip(-1, 1)
    read = _filtered if filtered else _unfiltered
    stored_x, stored_y, through, shape = read(
        sheet.texels, tile_y + along * tile_height, tile_x + across * tile_width
    )
    alpha = shape * opacity * (np.maximum(abs(along), abs(across)) < 1)
    if glass.outline:
        alpha *= glass.mask.take(_in_picture(x / glass.aspect + 0.5, y + 0.5, *glass.mask.shape[::-1])) > 0

    linear, cubic = sprites.offset_curve(profile)
    offsets = _STORED * (linear + cubic * _STORED**2)
    sideways, forward = offsets.take(stored_x) * side_relief, offsets.take(stored_y) * relief
    ray_x = ray_x + sideways * heading_y + forward * heading_x
    ray_y = ray_y + forward * heading_y - sideways * heading_x
    squared = ray_x * ray_x + ray_y * ray_y
    to_place = (1 + squared * (TANGENT_FIT[0] + TANGENT_FIT[1] * squared)) * (1 / FRAME_TANGENT)
    gain_x, gain_y = sprites.gain(profile, glass.aspect)
    look_x, look_y = (
        origin_x + dx * own + ray_x * to_place * gain_x,
        origin_y + dy * own + ray_y * to_place * gain_y,
    )
    seen = scene.texels.take(
        start.astype(np.intp) + _in_picture(look_x / glass.aspect, look_y, width, height)
    )

    light = (256 - (profile.rim * relief) * ~through).astype(np.uint32)
    red_and_blue = ((seen & 0xFF00FF) * light + 0x800080) & 0xFF00FF00
    green = ((seen & 0xFF00) * light + 0x8000) & 0xFF0000
    return np.asarray((red_and_blue | green) >> 8 | (alpha + 0.5).astype(np.uint32) << 24)


def _unfiltered(texels: NDArray[np.uint8], row: Floats, column: Floats) -> NDArray[np.uint8]:
    return texels.reshape(-1, 4).take(flat_index(row, column, texels.shape[1]), axis=0, mode="clip").T


def _filtered(texels: NDArray[np.uint8], row: Floats, column: Floats) -> NDArray[np.uint8]:
    down, across = (row - 0.5) % 1, (column - 0.5) % 1
    upper, lower = (
        _unfiltered(texels, at, column - 0.5) * (1 - across) + _unfiltered(texels, at, column + 0.5) * across
        for at in (row - 0.5, row + 0.5)
    )
    return np.asarray(upper + (lower - upper) * down + 0.5, np.uint8)


def flat_index(row: Floats, column: Floats, width: Floats | int) -> Integers:
    return np.asarray(row.astype(np.intp) * np.asarray(width, np.intp) + column.astype(np.intp))


def _in_picture(x: Floats, y: Floats, width: Floats | int, height: Floats | int) -> Integers:
    """The texel at a place 0 to 1 from a picture's top left, or the nearest on its edge."""
    row, column = (np.minimum(np.maximum(at * side, 0), side - 1) for at, side in ((y, height), (x, width)))
    return flat_index(row, column, width)
