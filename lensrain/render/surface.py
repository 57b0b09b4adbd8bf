"""The lens pass on a plain pygame Surface.

Each drop is worked out as a small tile, with no more samples than its blur calls for. pygame then stretches
the tile and blends it in.
"""

import numpy as np
import pygame

from ..atlas import Atlas
from ..water import appearance
from ..water.simulation import Water
from . import sprites
from .shading import Mipmaps, shade
from .sheet import Floats, Sheet, sheet_for

TILE_SIDES = np.array([4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256])
SAMPLES_PER_BLUR = 1.25  # Across the blur disc's radius.
_BATCH_SAMPLES = 1 << 15  # Small enough to stay in the processor's cache.


def draw(surface: pygame.Surface, water: Water, atlas: Atlas, scene_size: tuple[int, int]) -> Floats:
    """Draw the drops, and return the small copy of the scene, from 0 to 1."""
    canvas = surface if surface.get_bitsize() >= 24 else _deepened(surface)
    small = pygame.transform.smoothscale(canvas, scene_size)
    scene = pygame.surfarray.pixels3d(small).T.astype(np.float32, order="C")
    tiles = _tiles(water, sheet_for(atlas), Mipmaps(scene), surface.get_size())
    if canvas is not surface:
        _blend_shallow(surface, canvas, tiles)
    elif surface.get_masks()[3]:
        alpha = pygame.surfarray.array_alpha(surface)
        surface.blits(tiles, doreturn=False)
        pygame.surfarray.pixels_alpha(surface)[:] = alpha
    else:
        surface.blits(tiles, doreturn=False)
    return np.moveaxis(scene, 0, -1) * np.float32(1 / 255)


def _tiles(
    water: Water, sheet: Sheet, scene: Mipmaps, size: tuple[int, int]
) -> list[tuple[pygame.Surface, tuple[int, int]]]:
    drops, aspect, height = appearance.sprites(water), water.glass.aspect, size[1]
    table = sprites.quad_table(drops, sheet, water.profile, (aspect, height), int(scene.sizes[1, 0]))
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
            place = np.stack(np.broadcast_arrays(x[:, None, :], y[:, :, None]))
            colour, alpha = shade(place, batch_quads, sheet, scene, water.profile, water.glass)
            rgba = np.stack([*colour[::-1] + 0.5, alpha + 0.5], axis=-1, dtype=np.uint8, casting="unsafe")
            for index, picture in zip(batch.tolist(), rgba, strict=True):
                tiles[index] = pygame.image.frombuffer(picture.data, (side, side), "BGRA")
    corners, extents = low.T.tolist(), extent.T.tolist()
    return [(pygame.transform.smoothscale(tiles[i], extents[i]), corners[i]) for i in sorted(tiles)]


def _deepened(surface: pygame.Surface) -> pygame.Surface:
    """A 32-bit copy, since smoothscale refuses fewer than 24 bits."""
    canvas = pygame.Surface(surface.get_size(), 0, 32)
    pygame.surfarray.blit_array(canvas, pygame.surfarray.array3d(surface))
    return canvas


def _blend_shallow(
    surface: pygame.Surface, canvas: pygame.Surface, tiles: list[tuple[pygame.Surface, tuple[int, int]]]
) -> None:
    """Blend on the deep copy, and write back only what changed: a round trip may alter palette indices."""
    before = pygame.surfarray.array2d(canvas)
    canvas.set_clip(surface.get_clip())
    canvas.blits(tiles, doreturn=False)
    changed = pygame.surfarray.pixels2d(canvas) != before
    colours, which = np.unique(pygame.surfarray.pixels3d(canvas)[changed] & 0xFC, axis=0, return_inverse=True)
    mapped = np.array([surface.map_rgb(colour) for colour in (colours + 2).tolist()], np.int64)
    # Not surfarray.pixels2d, which refuses 15 bits.
    step, alpha_bits = surface.get_bytesize(), surface.get_masks()[3]
    memory = memoryview(surface.get_buffer())  # type: ignore[arg-type]
    pixels = np.ndarray(surface.get_size(), f"u{step}", memory, strides=(step, surface.get_pitch()))
    pixels[changed] = (mapped[which.ravel()] & ~alpha_bits) | (pixels[changed] & alpha_bits)
