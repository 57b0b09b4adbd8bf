"""One frame on a Surface: shrink the scene, build the surround, fill a layer with water, and lay it over."""

import math
import warnings

import numpy as np
import pygame

from ...water import appearance
from ...water.arrays import Reals
from ...water.simulation import Water
from .. import optics
from ..defocus.cells import Floats
from ..light import Light, lamps_in_sight
from ..options import RenderOptions
from . import canvas, coating, discs, lamps, pixels, raster, scene, sprites, tiles
from .lattice import Lattice, even_spacing, on_glass
from .overlay import lay_over
from .pixels import Words
from .shading import Shader
from .surround import Surround

# The lattice has at most this many rows: for sharp water, for the most blurred, and for each blur radius.
MOST_ROWS, LEAST_ROWS, ROWS_PER_BLUR = 540, 120, 1.1
LARGEST_COPY = (512, 256)
# Whatever the small copy's size, the surround has the mip levels of one this large.
SHARP_LEVELS, SOFT_LEVELS = (128, 64), (64, 32)
SOFT_BLUR = 0.004  # Water is soft in more blur than this.
FAINTEST_MIST = 0.07  # A fainter veil costs as much as a thick one, and shows as a level or two.
MERGED_RADIUS = 2.0  # A drop seldom grows to more than this many times the largest that lands.
EMPTY_LAYER = 0.1  # A Surface with less than this share of its pixels showing is taken for a layer.


def draw(
    surface: pygame.Surface, water: Water, options: RenderOptions, source: pygame.Surface | None, light: Light
) -> Floats | None:
    """Draw any water, and return the small copy of the scene, in linear light, if that took one."""
    if source is not None and not all(source.get_size()):
        raise ValueError(f"source must hold the scene, and this Surface is {source.get_size()}")
    if water.dry:
        return None
    seen = surface if source is None else source
    if seen.get_masks()[3] and canvas.share_showing(seen) < EMPTY_LAYER:
        warnings.warn(
            f"lensrain: {'this Surface' if seen is surface else 'source'} is transparent, so the rain has "
            "nothing to refract: call draw(layer, source=scene)",
            stacklevel=4,
        )
    is_layer = seen is not surface and bool(surface.get_masks()[3])
    blur, is_rough = appearance.blur(water), options.quality.coarseness > 1
    is_soft = blur > SOFT_BLUR or is_rough
    width, height = map(min, options.scene_size, LARGEST_COPY)
    options, seen = _for_a_surface(options, is_soft=is_soft), canvas.readable(seen)
    lattice = _lattice_for(blur, options, surface.get_size())

    profile, glass = water.profile, water.glass
    # Soft water shows nothing as fine as a texel of the small copy, so one tap for each is enough.
    taps = scene.sampled(seen, (width, height) if is_soft else (2 * width, 2 * height))
    small = scene.halved(taps)
    surround = Surround(small, options.scene_size, light, glass.aspect, profile.crescent)
    lit, in_discs = _lamps(water, options, light, seen, surround), optics.share_in_discs(blur)
    if len(lit) and in_discs < 1:
        surround.add_glints(lit, profile.bokeh * optics.GLINT_GAIN * (1 - in_discs))
    shader = Shader(
        surround,
        optics.optics_of(profile, glass.aspect, options),
        _sprite_blur(blur, lattice),
        tinted=optics.is_tinted(profile),
        # In sharp water, the steps between texels are lost in the detail.
        filtered=blur >= optics.SHARP_BLUR and not is_rough,
    )

    table = sprites.table_for(water, options, shader.blur)
    layer = _layer(water, table, options, lattice, seen, shader)
    with canvas.canvas_for(surface, is_layer) as target:
        lay_over(target, layer, lattice.spacing, blocky=is_rough)
        if len(lit) and in_discs:
            lit = lamps.grouped(lit) if light.lamps is None else lit
            lit[:, 2:] *= profile.bokeh * in_discs * profile.opacity * (1 - profile.murk)
            discs.draw(target, table, lit, shader, glass)
    return (taps if is_soft else small).transpose(1, 2, 0)


def prepare(water: Water, options: RenderOptions, source: pygame.Surface | None, light: Light) -> None:
    """Bake the tiles that this camera's drops will need, in a frame of up to 1080 rows.

    It also draws one dark frame as large as `source`, or the window, to fill the caches that go by size.
    """
    profile, blur = water.profile, optics.with_pixel(appearance.blur(water), 1080)
    recipe = tiles.Recipe.of(options.atlas, optics.optics_of(profile, water.glass.aspect, options), blur)
    tiles.store.prepare(recipe, least_blur=blur / (MERGED_RADIUS * profile.radius_max + blur))
    frame = pygame.display.get_surface() if source is None else source
    if frame is not None and all(size := frame.get_size()):
        draw(pygame.Surface(size, 0, 32), water.seen_in(size), options, None, light)


def _lattice_for(blur: float, options: RenderOptions, size: tuple[int, int]) -> Lattice:
    """Its points are about a blur radius apart, however much water there is."""
    rows = min(max(ROWS_PER_BLUR / max(blur, 1e-6), LEAST_ROWS), MOST_ROWS)
    return Lattice(size, even_spacing(even_spacing(size[1] / rows) * options.quality.coarseness))


def _for_a_surface(options: RenderOptions, *, is_soft: bool) -> RenderOptions:
    quality = options.quality._replace(faintest_mist=max(options.quality.faintest_mist, FAINTEST_MIST))
    return RenderOptions(options.atlas, SOFT_LEVELS if is_soft else SHARP_LEVELS, quality)


def _sprite_blur(blur: float, lattice: Lattice) -> float:
    """Filling the gaps between points blurs too, so half of a point's blur is enough to add."""
    return optics.with_pixel(blur, math.ceil(lattice.frame[1] / max(lattice.spacing / 2, 1)))


def _lamps(
    water: Water, options: RenderOptions, light: Light, seen: pygame.Surface, surround: Surround
) -> Reals:
    """Rows of (x, y, r, g, b), with light in lamp cells of white."""
    if not (water.profile.bokeh and options.quality.lamps):
        return np.empty((0, 5))
    if light.lamps is not None:
        return lamps_in_sight(light.lamps)
    if surround.daylight == 1:
        return np.empty((0, 5))
    found = lamps.found_in(seen)
    found[:, 2:] *= 1 - surround.daylight
    return found


def _layer(
    water: Water,
    table: Floats,
    options: RenderOptions,
    lattice: Lattice,
    seen: pygame.Surface,
    shader: Shader,
) -> Words:
    """The mist, the film over it, and the sprites over both: a pixel for each point of the lattice."""
    is_coated = options.quality.shows_mist(water.mist) or water.film.visible
    if is_coated:
        layer = coating.layer(water, options.quality, lattice, seen, shader)
    else:
        layer = shader.dry_layer(lattice)

    recipe = tiles.Recipe.of(options.atlas, shader.optics, shader.blur)
    for wet in raster.bands(table, lattice, recipe, shader.optics):
        light = shader.refracted(wet.place, wet.form)
        colour, alpha = pixels.encoded(light), shader.bloomed(light, wet.alpha * shader.optics.opacity)
        if water.glass.outline:
            alpha *= on_glass(water.glass, lattice).take(wet.point)
        pixels.paint(layer, wet.point, colour, alpha, is_wet=is_coated)
    return layer
