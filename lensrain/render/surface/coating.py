"""The mist and the film on a Surface: the twin of shaders/lens/soft_layer.frag and film.glsl."""

import functools

import numpy as np
import pygame

from ...water import appearance, grid
from ...water.arrays import Indices
from ...water.glass import Glass
from ...water.simulation import Water
from .. import coating
from ..cells import Floats
from ..constants import FILM_OUTLINE, FILM_SHEEN, FILM_WARP, THICKEST, THINNEST, WAVE_LOSS, WAVE_SLOPES
from ..options import QualityLevel
from . import pixels
from .lattice import Lattice, on_glass
from .pixels import Words
from .shading import Shader
from .surround import smoothstep

FILM_ROWS, MIST_ROWS = 280, 140  # At most, of the lattice that each is worked out on.


def layer(
    water: Water, quality: QualityLevel, lattice: Lattice, scene: pygame.Surface, shader: Shader
) -> Words:
    """The mist and the film over it, with a pixel for each point."""
    coarse = lattice.coarser((FILM_ROWS if water.film.visible else MIST_ROWS) / quality.coarseness)
    if quality.shows_mist(water.mist):
        light = shader.mist()
        colours = pixels.resize(pixels.encoded(light), np.empty(coarse.size[::-1], np.uint32))
        opacity = grid.softened(water.mist.opacity) * quality.mist_strength(water.mist)
        opacity = shader.bloomed(light.mean(axis=(1, 2)), opacity)
        opacity = opacity.take(_nearest_cells(water.glass, coarse, opacity.shape))
        picture = pixels.with_alpha(colours, opacity)
    else:
        picture = shader.dry_layer(coarse)
    if water.film.visible:
        picture = pixels.over(picture, *_film(water, coarse, scene, shader))
    if water.glass.outline:
        picture[~on_glass(water.glass, coarse)] &= pixels.COLOUR
    return lattice.enlarged(picture, coarse)


def _film(water: Water, lattice: Lattice, scene: pygame.Surface, shader: Shader) -> tuple[Words, Floats]:
    """Its colour and its alpha at each point."""
    profile, glass = water.profile, water.glass
    # Filtered to twice its size, since each point takes the nearest cell.
    coat = pixels.enlarged(coating.picture(water, 0.0).view(np.uint32)[..., 0], 2)
    coat = coat.take(_nearest_cells(glass, lattice, coat.shape))
    depth = pixels.channel(coat, 1) / 255
    edge = coating.film_edge(appearance.blur(water), lattice.size[1])
    alpha = ((depth - FILM_OUTLINE) / edge + 0.5).clip(0, 1) * (depth > 0) * shader.optics.opacity

    right, down = (pixels.channel(coat, 2) - 128) / 127, (pixels.channel(coat, 3) - 128) / 127
    turn, warp = glass.turn, FILM_WARP * profile.ripple
    slope_x, slope_y = right * turn.real - down * turn.imag, right * turn.imag + down * turn.real
    x, y = lattice.axes()
    u, v = (x + slope_x * warp) / glass.aspect + 0.5, y + slope_y * warp + 0.5
    aside = (lattice.spacing // 4) / lattice.frame[1]  # One tap would make a fine line into a row of dots.
    taps = [pixels.at(scene, u + way / glass.aspect, v + way / 2) for way in (-aside, aside)]
    colour = pixels.mean(*taps)

    light = pixels.LIGHT.take(pixels.levels(colour))
    if shader.tinted:
        thickness = (0.5 * depth / FILM_OUTLINE).clip(THINNEST, THICKEST)
        light = shader.through_liquid(light, x, thickness, 0.0)
    facing_sky = slope_x * shader.skyward[0] + slope_y * shader.skyward[1]
    in_wave = smoothstep(WAVE_SLOPES, np.sqrt(right * right + down * down))
    light *= (1 + FILM_SHEEN * min(profile.ripple, 1) * facing_sky) * (1 - WAVE_LOSS * in_wave)
    return pixels.encoded(light), alpha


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
