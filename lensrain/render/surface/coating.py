"""The mist and the film on a Surface: the twin of shaders/lens/mist.frag and film.frag."""

import functools

import numpy as np
import pygame

from ...water import appearance
from ...water.arrays import Bools, Indices
from ...water.geometry import grid
from ...water.geometry.glass import Glass
from ...water.simulation import Water
from .. import coating
from ..constants import FILM_OUTLINE, FILM_SHEEN, FILM_WARP, THICKEST, THINNEST, WAVE_LOSS, WAVE_SLOPES
from ..defocus.cells import Floats
from ..options import QualityLevel
from . import pixels
from .lattice import Lattice, on_glass
from .pixels import Words
from .shading import Shader
from .surround import smoothstep

FILM_ROWS, MIST_ROWS = 280, 140  # At most, of the lattice that each is worked out on.
STORED_GAIN = 0.47  # A small change of light changes its stored level by this much as large a share.


def layer(
    water: Water, quality: QualityLevel, lattice: Lattice, scene: pygame.Surface, shader: Shader
) -> Words:
    """The mist and the film over it, with a pixel for each point."""
    coarse = lattice.coarser((FILM_ROWS if water.film.visible else MIST_ROWS) / quality.coarseness)
    if is_misted := quality.shows_mist(water.mist):
        light = shader.mist()
        colours = pixels.resize(pixels.encoded(light), np.empty(coarse.size[::-1], np.uint32))
        opacity = grid.softened(water.mist.opacity) * quality.mist_strength(water.mist)
        opacity = opacity.take(_nearest_cells(water.glass, coarse, opacity.shape), mode="wrap")
        picture = pixels.with_alpha(colours, shader.bloomed(light.sum(axis=(1, 2)) / light[0].size, opacity))
    else:
        picture = shader.dry_layer(coarse)
    if water.film.visible:
        pixels.paint(picture, *_film(water, coarse, scene, shader), is_wet=is_misted)
    if water.glass.outline:
        np.bitwise_and(picture, pixels.COLOUR, out=picture, where=~on_glass(water.glass, coarse))
    return lattice.enlarged(picture, coarse)


def _film(
    water: Water, lattice: Lattice, scene: pygame.Surface, shader: Shader
) -> tuple[Indices, Words, Floats]:
    """The points that it covers, with its colour and its alpha at each."""
    profile, glass = water.profile, water.glass
    coat = coating.picture(water, 0.0).view(np.uint32)[..., 0]
    if lattice.size[1] > len(coat) * 0.75:
        coat = pixels.enlarged(coat, 2)  # Each point takes the nearest cell, and the cells would show.
    coat = coat.take(_nearest_cells(glass, lattice, coat.shape).ravel(), mode="wrap")
    edge = coating.film_edge(appearance.blur(water), lattice.size[1])
    covered = coat & 0xFF00 > int(max(FILM_OUTLINE - edge / 2, 0) * 255) << 8
    if glass.outline:
        covered &= on_glass(glass, lattice).ravel()
    (point,) = _with_neighbours(covered, lattice.size[0]).nonzero()
    coat = coat.take(point, mode="wrap")
    depth = pixels.channel(coat, 1) / 255
    alpha = (depth / edge + (0.5 - FILM_OUTLINE / edge)).clip(0, 1) * shader.optics.opacity

    right, down = (pixels.channel(coat, 2) - 128) / 127, (pixels.channel(coat, 3) - 128) / 127
    turn, warp = glass.turn, FILM_WARP * profile.ripple
    slope_x, slope_y = right * turn.real - down * turn.imag, right * turn.imag + down * turn.real
    x, y = lattice.place(point.astype(np.int32))
    colour = _seen_at(scene, (x + slope_x * warp) / glass.aspect, y + slope_y * warp, lattice)
    if shader.tinted:
        thickness = (0.5 * depth / FILM_OUTLINE).clip(THINNEST, THICKEST)
        colour = pixels.encoded(shader.through_liquid(pixels.light(colour), x, thickness, 0.0))

    facing_sky = slope_x * shader.skyward[0] + slope_y * shader.skyward[1]
    in_wave = smoothstep(WAVE_SLOPES, np.sqrt(right * right + down * down))
    gain = (1 + FILM_SHEEN * min(profile.ripple, 1) * facing_sky) * (1 - WAVE_LOSS * in_wave)
    return point, pixels.scaled(colour, gain * STORED_GAIN + (1 - STORED_GAIN)), alpha


def _with_neighbours(covered: Bools, width: int) -> Bools:
    """Enlarging mixes their colour into the film's edge, which would be outlined if they had none."""
    for step in (1, width):
        before = covered.copy()
        covered[step:] |= before[:-step]
        covered[:-step] |= before[step:]
    return covered


def _seen_at(scene: pygame.Surface, u: Floats, v: Floats, lattice: Lattice) -> Words:
    """u and v run from -0.5 to 0.5 over the scene. One tap would make a fine line into a row of dots."""
    (width, height), pitch = scene.get_size(), scene.get_pitch() // 4
    across = min(lattice.spacing // 2 * width // lattice.frame[0], width - 1)
    down = min(lattice.spacing // 4 * height // lattice.frame[1], height - 1)
    column = (u * width + (width - across) / 2).clip(0, width - 1 - across).astype(np.int32)
    row = (v * height + (height - down) / 2).clip(0, height - 1 - down).astype(np.int32)
    first, memory = (row * pitch + column).astype(np.intp), pixels.flat(scene)
    return pixels.mean(*(memory[start:].take(first, mode="wrap") for start in (0, down * pitch + across)))


@functools.lru_cache(maxsize=4)
def _nearest_cells(glass: Glass, lattice: Lattice, shape: tuple[int, ...]) -> Indices:
    """For each point, in a grid of this shape over the glass's box."""
    x, y = lattice.axes()
    u, v = x / glass.aspect + 0.5, 0.5 - y
    column, row = (
        (a * count * u + (b * v + c) * count).clip(0, count - 1).astype(np.int32)
        for (a, b, c), count in zip(glass.to_grid, shape[::-1], strict=True)
    )
    return np.asarray(row * shape[1] + column, np.intp)
