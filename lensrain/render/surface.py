"""The lens pass on a plain pygame Surface.

Each drop is worked out as a small tile, with no more samples than its blur calls for. pygame then stretches
the tile and blends it in.
"""

import numpy as np
import pygame
from PIL import Image

from ..atlas import Atlas
from ..water import appearance
from ..water.simulation import Water
from . import shading, sprites
from .cells import Floats
from .sheet import Sheet, sheet_for

SAMPLES_PER_BLUR = 1.1  # Across the blur disc's radius.
MAX_TILE_SIDE = 160
SHARP_BLUR = 0.003
SHARP_ENLARGEMENT = 2  # Large sharp drops magnify the small copy, whose texels would show.
_BOX_MARGIN = 1.06  # An egg reaches a little past the ellipse in its quad.
_BATCH_SAMPLES = 6000  # Few enough to stay in the processor's cache.

Tile = tuple[pygame.Surface, tuple[int, int]]


def draw(surface: pygame.Surface, water: Water, atlas: Atlas, scene_size: tuple[int, int]) -> Floats:
    """Draw the drops, and return the small copy of the scene, from 0 to 1."""
    canvas = surface if surface.get_bitsize() >= 24 else _deepened(surface)
    small = pygame.transform.smoothscale(canvas, scene_size)
    tiles = _tiles(water, sheet_for(atlas, water.profile.rim_width), small, surface.get_size())
    if canvas is not surface:
        _blend_shallow(surface, canvas, tiles)
    elif surface.get_masks()[3]:
        alpha = pygame.surfarray.array_alpha(surface)
        surface.blits(tiles, doreturn=False)
        pygame.surfarray.pixels_alpha(surface)[:] = alpha
    else:
        surface.blits(tiles, doreturn=False)
    return np.asarray(pygame.surfarray.pixels3d(small).swapaxes(0, 1) * np.float32(1 / 255))


def _tiles(water: Water, sheet: Sheet, small: pygame.Surface, size: tuple[int, int]) -> list[Tile]:
    drops, aspect, height = appearance.sprites(water), water.glass.aspect, size[1]
    table = sprites.quad_table(drops, sheet, water.profile, (aspect, height), small.get_height())
    low, extent = _boxes(table, size)
    on_screen = extent.min(axis=0).nonzero()[0]
    if not len(on_screen):
        return []
    quads, low, extent = sprites.QuadTable(*table[:, on_screen]), low[:, on_screen], extent[:, on_screen]
    levels, picture = np.unique(shading.mip_levels(quads), return_inverse=True)
    scene = _mip_pictures(small, levels.tolist())
    terms = shading.drop_terms(quads, sheet, picture, water.profile, aspect)

    wanted = np.ceil(extent * (SAMPLES_PER_BLUR / max(drops.blur * height, 1e-6))) + 1
    samples = np.minimum(np.minimum(wanted, MAX_TILE_SIDE), extent).astype(np.intp)
    # smoothscale enlarges from the first sample's centre to just past the last one's.
    spacing = np.where(samples < extent, extent / np.maximum(samples - 1, 1), 1) / height
    first = (low + 0.5 - np.array(size)[:, None] / 2) / height
    terms = np.concatenate([first, spacing, samples[:1], terms], dtype=np.float32)
    counts = samples[0] * samples[1]
    starts = counts.cumsum() - counts

    tiles = []
    for batch in np.split(np.arange(len(counts)), np.diff(starts // _BATCH_SAMPLES).nonzero()[0] + 1):
        each = terms[:, batch].repeat(counts[batch], axis=1)
        offsets = starts[batch] - starts[batch[0]]
        nth = np.arange(each.shape[1], dtype=np.float32) - offsets.astype(np.float32).repeat(counts[batch])
        row = np.floor((nth + 0.5) / each[4])
        x, y = each[0] + (nth - row * each[4]) * each[2], each[1] + row * each[3]
        texels = shading.shade((x, y), each[5:], sheet, scene, water, filtered=drops.blur < SHARP_BLUR).data
        pairs = (pair[:, batch].T.tolist() for pair in (samples, extent, low))
        for start, (across, down), box, corner in zip(offsets.tolist(), *pairs, strict=True):
            tile = pygame.image.frombuffer(texels[start : start + across * down], (across, down), "BGRA")
            tiles.append((tile if [across, down] == box else pygame.transform.smoothscale(tile, box), corner))
    return tiles


def _boxes(table: Floats, size: tuple[int, int]) -> tuple[shading.Integers, shading.Integers]:
    """The corner and the size of the box of whole pixels around each drop, cut to the frame."""
    quads, frame = sprites.QuadTable(*table), np.array(size)[:, None]
    heading = np.stack([quads.heading_x, quads.heading_y])
    reach = np.hypot(heading[::-1] * quads.half_width * (1 + quads.taper / 2), heading * quads.half_length)
    centre = np.stack([quads.x, quads.y])
    low, high = ((centre + side * reach) * size[1] + frame / 2 for side in (-_BOX_MARGIN, _BOX_MARGIN))
    corner = np.floor(low).clip(0, frame).astype(np.intp)
    return corner, np.ceil(high).clip(0, frame).astype(np.intp) - corner


def _mip_pictures(small: pygame.Surface, levels: list[int]) -> shading.Texels:
    """These mip levels, each enlarged again so that it can be read unfiltered.

    By Pillow, since smoothscale would move the texels' centres out to the edges.
    """
    width, height = small.get_size()
    size = (width, height) if levels[0] > 1 else (width * SHARP_ENLARGEMENT, height * SHARP_ENLARGEMENT)
    image = Image.frombytes("RGB", (width, height), pygame.image.tobytes(small, "RGB"))
    reduced = (image.reduce(1 << level) for level in levels)
    enlarged = (each.resize(size, Image.Resampling.BILINEAR).tobytes("raw", "BGRX") for each in reduced)
    return np.frombuffer(b"".join(enlarged), np.uint32).reshape(len(levels), size[1], size[0])


def _deepened(surface: pygame.Surface) -> pygame.Surface:
    """A 32-bit copy, since smoothscale refuses fewer than 24 bits."""
    canvas = pygame.Surface(surface.get_size(), 0, 32)
    pygame.surfarray.blit_array(canvas, pygame.surfarray.array3d(surface))
    return canvas


def _blend_shallow(surface: pygame.Surface, canvas: pygame.Surface, tiles: list[Tile]) -> None:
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
