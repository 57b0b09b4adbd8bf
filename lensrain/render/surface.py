"""The lens pass on a plain pygame Surface.

Each drop is worked out as a small tile, with no more samples than its blur calls for. pygame then enlarges
all the tiles at once and blends them in.
"""

import itertools
import math
from typing import Any

import numpy as np
import pygame

from ..atlas import Atlas
from ..water import appearance
from ..water.simulation import Water
from . import shading, sprites
from .cells import Floats
from .shading import Integers
from .sheet import Sheet, sheet_for

MAX_SAMPLES = 300_000  # Past this the samples are spread further apart, which softens sharp drops.
_BOX_MARGIN = 1.06  # An egg reaches a little past the ellipse in its quad.
_BATCH_SAMPLES = 8000  # Few enough to stay in the processor's cache.

Blit = tuple[pygame.Surface, Any, Any]  # The picture, where to put it, and which part of it.


def draw(surface: pygame.Surface, water: Water, atlas: Atlas, scene_size: tuple[int, int]) -> Floats | None:
    """Draw any drops, and return the small copy of the scene, from 0 to 1, if that took one."""
    sheet = sheet_for(atlas, water.profile.rim_width)  # Slow the first time, so better before the first drop.
    if not water.drops.count:
        return None
    canvas = surface if surface.get_bitsize() >= 24 else _deepened(surface)
    small = pygame.transform.smoothscale(canvas, scene_size)
    tiles = _tiles(water, sheet, small, surface.get_size())
    if canvas is not surface:
        _blend_shallow(surface, canvas, tiles)
    elif surface.get_masks()[3]:
        alpha = pygame.surfarray.array_alpha(surface)
        surface.blits(tiles, doreturn=False)
        pygame.surfarray.pixels_alpha(surface)[:] = alpha
    else:
        surface.blits(tiles, doreturn=False)
    return np.asarray(pygame.surfarray.pixels3d(small).swapaxes(0, 1) * np.float32(1 / 255))


def _tiles(water: Water, sheet: Sheet, small: pygame.Surface, size: tuple[int, int]) -> list[Blit]:
    drops, aspect, height = appearance.sprites(water), water.glass.aspect, size[1]
    table = sprites.quad_table(drops, sheet, water.profile, (aspect, height), small.get_height())
    corner, extent = _boxes(sprites.QuadTable(*table), size)
    on_screen = (extent[0] * extent[1]).nonzero()[0]
    if not len(on_screen):
        return []
    table, corner, extent = (rows.take(on_screen, axis=1) for rows in (table, corner, extent))
    quads = sprites.QuadTable(*table)
    scene = shading.Scene(pygame.image.tobytes(small, "RGB"), small.get_size(), quads)

    area = float((extent[0] * extent[1]).sum())
    spacing = max(round(drops.blur * height), math.ceil(math.sqrt(area / MAX_SAMPLES)))
    samples = (extent + 2 * spacing - 2) // spacing
    place, packed_size = _shelves(samples)
    first = (corner + 0.5 - np.array(size)[:, None] / 2) / height
    terms = [first, samples[:1], place, shading.drop_terms(quads, sheet, scene, water.profile, aspect)]
    columns = np.concatenate(terms, dtype=np.float32)
    counts = samples[0] * samples[1]

    packed = np.zeros(packed_size[::-1], np.uint32)
    for batch in _batches(counts):
        each, count = columns[:, batch].repeat(counts[batch], axis=1), counts[batch]
        nth = (np.arange(each.shape[1]) - (count.cumsum() - count).repeat(count)).astype(np.float32)
        row = np.floor((nth + 0.5) / each[2])
        column = nth - row * each[2]
        at = each[0] + column * (spacing / height), each[1] + row * (spacing / height)
        texels = shading.shade(at, each[5:], sheet, scene, water, filtered=drops.blur < sprites.SHARP_BLUR)
        packed.put(shading.flat_index(each[4] + row, each[3] + column, packed_size[0]), texels)

    picture = pygame.image.frombuffer(packed.data, packed_size, "BGRA")
    if spacing > 1:
        # smoothscale enlarges the gaps between samples, not the samples.
        picture = pygame.transform.smoothscale(picture, [(side - 1) * spacing for side in packed_size])
    parts = np.concatenate([place * spacing, extent]).T.tolist()
    return list(zip(itertools.repeat(picture), corner.T.tolist(), parts))


def _boxes(quads: sprites.QuadTable, size: tuple[int, int]) -> tuple[Integers, Integers]:
    """The corner and the size of the box of whole pixels around each drop, cut to the frame."""
    frame, heading = np.array(size)[:, None], np.array([quads.heading_x, quads.heading_y])
    reach = np.hypot(heading[::-1] * (quads.half_width * (1 + quads.taper / 2)), heading * quads.half_length)
    reach *= _BOX_MARGIN * size[1]
    centre = np.array([quads.x, quads.y]) * size[1] + frame / 2
    low, high = np.minimum(np.maximum([centre - reach, centre + reach + 1], 0), frame).astype(np.intp)
    return low, high - low


def _shelves(sizes: Integers) -> tuple[Integers, tuple[int, int]]:
    """Places for rectangles in rows, and the size that holds them all with a texel to spare."""
    widths, heights = sizes
    starts = widths.cumsum() - widths
    shelf = starts // max(int(math.sqrt((widths * heights).sum()) * 2), int(widths.max()))
    firsts = shelf.searchsorted(np.arange(shelf[-1] + 1))
    shelf_heights = np.maximum.reduceat(heights, firsts)
    place = np.array([starts - starts[firsts][shelf], (shelf_heights.cumsum() - shelf_heights)[shelf]])
    return place, (int((place[0] + widths).max()) + 1, int(shelf_heights.sum()) + 1)


def _batches(counts: Integers) -> list[slice]:
    ends = (np.diff(counts.cumsum() // _BATCH_SAMPLES).nonzero()[0] + 1).tolist()
    return list(map(slice, [0, *ends], [*ends, None]))


def _deepened(surface: pygame.Surface) -> pygame.Surface:
    """A 32-bit copy, since smoothscale refuses fewer than 24 bits."""
    canvas = pygame.Surface(surface.get_size(), 0, 32)
    pygame.surfarray.blit_array(canvas, pygame.surfarray.array3d(surface))
    return canvas


def _blend_shallow(surface: pygame.Surface, canvas: pygame.Surface, tiles: list[Blit]) -> None:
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
