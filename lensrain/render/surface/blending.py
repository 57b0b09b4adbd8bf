"""Laying samples of water over a Surface of any depth."""

import contextlib
from collections.abc import Iterator

import numpy as np
import pygame
from PIL import Image

from ...water.arrays import Bools
from ...water.glass import Glass
from .. import srgb
from ..cells import Floats
from .lattice import Lattice, Samples

TILE_PIXELS = 24  # Only the tiles that hold water are enlarged and blended.
BATCH_PIXELS = 4096  # smoothscale overflows, and crashes, on a picture much taller than this.
_LEVELS = 4095
_STORED = srgb.encode(np.linspace(0, 1, _LEVELS + 1, dtype=np.float32)) * 255


def deep(surface: pygame.Surface) -> pygame.Surface:
    """Itself, or a copy if it has less than 24 bits."""
    if surface.get_bitsize() >= 24:
        return surface
    copy = pygame.Surface(surface.get_size(), 0, 32)
    pygame.surfarray.blit_array(copy, pygame.surfarray.array3d(surface))
    return copy


def share_showing(surface: pygame.Surface) -> float:
    """Of a Surface with alpha, judged from a few pixels."""
    return float((pygame.surfarray.array_alpha(pygame.transform.scale(surface, (32, 18))) > 0).mean())


@contextlib.contextmanager
def canvas_for(surface: pygame.Surface, is_layer: bool) -> Iterator[pygame.Surface]:
    """A Surface of 24 bits or more to draw on in its place. Its alpha is kept, unless it is a layer."""
    if is_layer:
        canvas = pygame.Surface(surface.get_size(), pygame.SRCALPHA, 32)
        yield canvas
        _lay_on_layer(surface, canvas)
    elif surface.get_bitsize() < 24:
        canvas = deep(surface)
        canvas.set_clip(surface.get_clip())
        before = pygame.surfarray.array2d(canvas)
        yield canvas
        _write_back(surface, canvas, pygame.surfarray.pixels2d(canvas) != before)
    elif surface.get_masks()[3]:
        alpha = pygame.surfarray.array_alpha(surface)
        yield surface
        pygame.surfarray.pixels_alpha(surface)[:] = alpha
    else:
        yield surface


def lay_over(canvas: pygame.Surface, lattice: Lattice, samples: Samples, glass: Glass) -> None:
    alpha = samples.alpha * _on_glass(glass, lattice, samples) if glass.outline else samples.alpha
    texels = np.empty((len(alpha), 4), np.uint8)
    texels[:, 2::-1] = (
        _STORED.take((samples.light * _LEVELS + 0.5).astype(np.intp), mode="clip") * alpha + 0.5
    ).T
    texels[:, 3] = alpha * 255 + 0.5

    # A tile takes in the first row and column of the next, to fill the gaps up to them.
    spacing, gaps = lattice.spacing, max(TILE_PIXELS // lattice.spacing, 2)
    columns, rows = (-(-side // gaps) for side in lattice.size)
    layer = np.zeros((rows * gaps + 1, columns * gaps + 1), np.uint32)
    layer[samples.row, samples.column] = texels.view(np.uint32)[:, 0]
    tiles = np.lib.stride_tricks.sliding_window_view(layer, (gaps + 1, gaps + 1))[::gaps, ::gaps]
    wet = np.zeros((rows + 1, columns + 1), bool)
    for row in (samples.row // gaps, (samples.row - 1) // gaps):
        for column in (samples.column // gaps, (samples.column - 1) // gaps):
            wet[row, column] = True
    wet_row, wet_column = np.nonzero(wet[:-1, :-1])

    side, pitch = gaps * spacing, (gaps + 1) * spacing
    batch = max(BATCH_PIXELS // pitch, 1)
    for first in range(0, len(wet_row), batch):
        row, column = wet_row[first : first + batch], wet_column[first : first + batch]
        strip = np.ascontiguousarray(tiles[row, column]).reshape(-1, gaps + 1)
        picture = pygame.image.frombuffer(strip.data, strip.shape[::-1], "BGRA")
        if spacing > 1:
            # smoothscale enlarges the gaps between samples, not the samples.
            picture = pygame.transform.smoothscale(picture, (side, (len(strip) - 1) * spacing))
        places = enumerate(zip((column * side).tolist(), (row * side).tolist(), strict=True))
        blits = [
            (picture, at, (0, nth * pitch, side, side), pygame.BLEND_PREMULTIPLIED) for nth, at in places
        ]
        canvas.blits(blits, doreturn=False)


def _lay_on_layer(layer: pygame.Surface, premultiplied: pygame.Surface) -> None:
    """A layer has plain alpha, so that an ordinary blit puts it on the screen."""
    wet = premultiplied.get_bounding_rect()
    if wet:
        water = Image.frombytes("RGBa", wet.size, pygame.image.tobytes(premultiplied.subsurface(wet), "RGBA"))
        layer.blit(pygame.image.frombuffer(water.convert("RGBA").tobytes(), wet.size, "RGBA"), wet)


def _on_glass(glass: Glass, lattice: Lattice, samples: Samples) -> Floats:
    """Enlarging spreads each sample, and must not carry it off the glass."""
    mask, reach = glass.mask, lattice.spacing - 1
    rows, columns = (
        [
            ((at * lattice.spacing + 0.5 + aside) * (texels / pixels)).astype(np.intp)
            for aside in {-reach, reach}
        ]
        for at, texels, pixels in zip(
            (samples.row, samples.column), mask.shape, lattice.frame[::-1], strict=True
        )
    )
    taps = [mask.take(np.ravel_multi_index((y, x), mask.shape, mode="clip")) for y in rows for x in columns]
    return np.asarray(np.minimum.reduce(taps) * np.float32(1 / 255))


def _write_back(surface: pygame.Surface, canvas: pygame.Surface, changed: Bools) -> None:
    """Only what changed, since a round trip may alter palette indices."""
    colours, which = np.unique(pygame.surfarray.pixels3d(canvas)[changed] & 0xFC, axis=0, return_inverse=True)
    mapped = np.array([surface.map_rgb(colour) for colour in (colours + 2).tolist()], np.int64)
    # Not surfarray.pixels2d, which refuses 15 bits.
    step, alpha_bits = surface.get_bytesize(), surface.get_masks()[3]
    memory = memoryview(surface.get_buffer())  # type: ignore[arg-type]
    pixels = np.ndarray(surface.get_size(), f"u{step}", memory, strides=(step, surface.get_pitch()))
    pixels[changed] = (mapped[which.ravel()] & ~alpha_bits) | (pixels[changed] & alpha_bits)
