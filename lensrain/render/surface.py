"""The lens pass on a plain pygame Surface, with the arithmetic of drops.vert and drops.frag in numpy.

Each drop is worked out as a small tile, with no more samples than its blur calls for. pygame then stretches
the tile and blends it in.
"""

import math

import numpy as np
import pygame
from numpy.typing import NDArray

from ..atlas import Atlas
from ..profiles import Profile
from ..water import appearance
from ..water.simulation import Water
from . import sprites
from .sheet import Floats, Sheet, sheet_for

FRAME_TANGENT = 2 * math.tan(math.radians(30))
TILE_SIDES = np.array([4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256])
SAMPLES_PER_BLUR = 1.25  # Across the blur disc's radius.
_BATCH_SAMPLES = 1 << 15  # Small enough to stay in the processor's cache.


def draw(surface: pygame.Surface, water: Water, atlas: Atlas, scene_size: tuple[int, int]) -> Floats:
    """Draw the drops, and return the small copy of the scene, from 0 to 1."""
    canvas = surface if surface.get_bitsize() >= 24 else _deepened(surface)
    small = pygame.transform.smoothscale(canvas, scene_size)
    scene = pygame.surfarray.array3d(small).swapaxes(0, 1).astype(np.float32)
    tiles = _tiles(water, sheet_for(atlas), _Mipmaps(scene), surface.get_size())
    if canvas is not surface:
        _blend_shallow(surface, canvas, tiles)
    elif surface.get_masks()[3]:
        alpha = pygame.surfarray.array_alpha(surface)
        surface.blits(tiles, doreturn=False)
        pygame.surfarray.pixels_alpha(surface)[:] = alpha
    else:
        surface.blits(tiles, doreturn=False)
    return scene / 255


class _Mipmaps:
    """All levels of the scene, one under another in one picture."""

    def __init__(self, scene: Floats) -> None:
        levels = [scene]
        while min(levels[-1].shape[:2]) > 1:
            last = levels[-1][: len(levels[-1]) // 2 * 2, : levels[-1].shape[1] // 2 * 2]
            levels.append((last[::2, ::2] + last[1::2, ::2] + last[::2, 1::2] + last[1::2, 1::2]) / 4)
        self.heights, self.widths = np.array([level.shape[:2] for level in levels], np.float32).T
        self.tops = self.heights.cumsum() - self.heights
        # A spare row and column let every texel have a neighbour to filter with.
        self.texels = np.zeros((int(self.heights.sum()) + 1, scene.shape[1] + 1, 4), np.float32)
        for level, top in zip(levels, self.tops.astype(int), strict=True):
            self.texels[top : top + len(level), : level.shape[1], :3] = level

    def sample(self, u: Floats, v: Floats, mip_level: Floats) -> Floats:
        level = np.minimum(mip_level + 0.5, len(self.tops) - 1).astype(np.intp)
        width, height = self.widths[level], self.heights[level]
        x = np.minimum(np.maximum(u * width - 0.5, 0), width - 1)
        y = np.minimum(np.maximum(v * height - 0.5, 0), height - 1) + self.tops[level]
        return _bilinear(self.texels, x, y)


def _bilinear(texels: NDArray[np.float32] | NDArray[np.uint8], x: Floats, y: Floats) -> Floats:
    """Channels first. Texel centres lie at whole numbers."""
    left, top = np.floor(x), np.floor(y)
    first = top.astype(np.intp) * texels.shape[1] + left.astype(np.intp)
    flat = texels.reshape(-1, 4)
    a, b, c, d = (
        np.moveaxis(flat.take(first + step, axis=0, mode="clip"), -1, 0).astype(np.float32, order="C")
        for step in (0, 1, texels.shape[1], texels.shape[1] + 1)
    )
    across = x - left
    a += (b - a) * across
    c += (d - c) * across
    return np.asarray(a + (c - a) * (y - top))


def _tiles(
    water: Water, sheet: Sheet, scene: _Mipmaps, size: tuple[int, int]
) -> list[tuple[pygame.Surface, tuple[int, int]]]:
    drops, aspect, height = appearance.sprites(water), water.glass.aspect, size[1]
    table = sprites.quad_table(drops, sheet, water.profile, (aspect, height), int(scene.heights[0]))
    quads = sprites.QuadTable(*table)
    # The box of whole pixels around each drop's ellipse, cut to the frame.
    width, length = abs(quads.half_width) * (1 + quads.taper / 2), quads.half_length
    reach = np.hypot(np.stack([quads.heading_y, quads.heading_x]) * width, table[2:4] * length) * 1.03
    frame = np.array(size)[:, None]
    centre = table[:2] * height + frame / 2
    low = np.floor(centre - reach * height).clip(0, frame).astype(int)
    extent = np.ceil(centre + reach * height).clip(0, frame).astype(int) - low
    wanted = extent.max(axis=0) * min(SAMPLES_PER_BLUR / max(drops.blur * height, 1e-6), 1)
    sides = TILE_SIDES[np.minimum(TILE_SIDES.searchsorted(wanted), len(TILE_SIDES) - 1)] * (
        extent.min(axis=0) > 0
    )

    tiles = {}
    for side in np.unique(sides[sides > 0]).tolist():
        alike = (sides == side).nonzero()[0]
        for batch in np.array_split(alike, min(-(-len(alike) * side**2 // _BATCH_SAMPLES), len(alike))):
            # smoothscale shrinks by area, but enlarges from the first sample's centre to the last one's.
            pixels = extent[:, batch, None]
            steps = np.arange(side)
            along = np.where(pixels > side, steps * pixels / (side - 1) + 0.5, (steps + 0.5) * pixels / side)
            x, y = ((low[:, batch, None] + along - frame[:, None] / 2) / height).astype(np.float32)
            batch_quads = sprites.QuadTable(*table[:, batch, None, None])
            rgba = _shade(x[:, None, :], y[:, :, None], batch_quads, sheet, scene, water)
            for index, picture in zip(batch.tolist(), rgba, strict=True):
                tiles[index] = pygame.image.frombuffer(picture.data, (side, side), "BGRA")
    corners, extents = low.T.tolist(), extent.T.tolist()
    return [(pygame.transform.smoothscale(tiles[i], extents[i]), corners[i]) for i in sorted(tiles)]


def _shade(
    x: Floats, y: Floats, quad: sprites.QuadTable, sheet: Sheet, scene: _Mipmaps, water: Water
) -> NDArray[np.uint8]:
    """Blue, green, red and alpha at these places, which are in frame heights from the frame's centre."""
    profile, aspect = water.profile, water.glass.aspect
    dx, dy = x - quad.x, y - quad.y
    along = (dx * (quad.heading_x / quad.half_length) + dy * (quad.heading_y / quad.half_length)).clip(-1, 1)
    across = dx * (quad.heading_y / quad.half_width) - dy * (quad.heading_x / quad.half_width)
    across = (across / (1 + quad.taper * along)).clip(-1, 1)
    rows, columns = sheet.pixels.shape[:2]
    offset_x, offset_y, through, alpha = _bilinear(
        sheet.pixels,
        across * (quad.tile_half_width * columns) + (quad.tile_x * columns - 0.5),
        along * (quad.tile_half_height * rows) + (quad.tile_y * rows - 0.5),
    )
    alpha *= quad.opacity * (np.maximum(abs(along), abs(across)) < 1)
    if water.glass.outline:
        mask = water.glass.mask
        row = ((y + 0.5) * len(mask)).astype(np.intp).clip(0, len(mask) - 1)
        column = ((x / aspect + 0.5) * mask.shape[1]).astype(np.intp).clip(0, mask.shape[1] - 1)
        alpha *= mask[row, column] > 0

    u, v = _look(x, y, offset_x - 127.5, offset_y - 127.5, quad, profile, aspect)
    darkest = profile.rim * np.minimum(quad.relief, 1)
    seen = scene.sample(u, v, quad.mip_level)
    seen[:3] = seen[2::-1] * (1 - darkest + through * (darkest / 255))
    seen[3] = alpha
    return np.moveaxis(seen + 0.5, 0, -1).astype(np.uint8, order="C")


def _look(
    x: Floats,
    y: Floats,
    across: Floats,
    along: Floats,
    quad: sprites.QuadTable,
    profile: Profile,
    aspect: float,
) -> tuple[Floats, Floats]:
    """Where in the frame, 0 to 1 from the top left, offsets of -127.5 to 127.5 lead."""
    own = 1 - profile.pull * np.minimum(quad.relief, 1)
    centre_x, centre_y = quad.x * own, quad.y * own
    to_ray = FRAME_TANGENT / np.sqrt(1 + FRAME_TANGENT**2 * (centre_x**2 + centre_y**2))
    turn_x, turn_y = quad.heading_x * quad.relief / 127.5, quad.heading_y * quad.relief / 127.5
    mirror = np.sign(quad.half_width)
    ray_x = centre_x * to_ray + across * (turn_y * mirror) + along * turn_x
    ray_y = centre_y * to_ray - across * (turn_x * mirror) + along * turn_y
    to_place = (1 / FRAME_TANGENT) / np.sqrt(np.maximum(1 - ray_x**2 - ray_y**2, 0.1))
    gain_x, gain_y = sprites.gain(profile, aspect)
    return (
        ray_x * to_place * (gain_x / aspect) + ((x * own - centre_x * gain_x) / aspect + 0.5),
        ray_y * to_place * gain_y + (y * own - centre_y * gain_y + 0.5),
    )


def _deepened(surface: pygame.Surface) -> pygame.Surface:
    """A 32-bit copy, since smoothscale refuses fewer than 24 bits."""
    canvas = pygame.Surface(surface.get_size(), 0, 32)
    pygame.surfarray.blit_array(canvas, pygame.surfarray.array3d(surface))
    return canvas


def _blend_shallow(
    surface: pygame.Surface, canvas: pygame.Surface, tiles: list[tuple[pygame.Surface, tuple[int, int]]]
) -> None:
    """Blend on the deep copy, and write back only what changed: a round trip may alter a palette's indices."""
    before = pygame.surfarray.array2d(canvas)
    canvas.set_clip(surface.get_clip())
    canvas.blits(tiles, doreturn=False)
    changed = pygame.surfarray.pixels2d(canvas) != before
    colours, which = np.unique(pygame.surfarray.pixels3d(canvas)[changed] & 0xFC, axis=0, return_inverse=True)
    mapped = np.array([surface.map_rgb(colour) for colour in (colours + 2).tolist()], np.int64)
    pixels, alpha_bits = pygame.surfarray.pixels2d(surface), surface.get_masks()[3]
    pixels[changed] = (mapped[which.ravel()] & ~alpha_bits) | (pixels[changed] & alpha_bits)
