"""One frame on a Surface: shrink the scene, build the surround, fill a layer with water, and lay it over."""

import math
import warnings

import numpy as np
import pygame

from ...water import appearance
from ...water.simulation import Water
from .. import optics
from ..cells import Floats
from ..light import Light, lamps_in_sight
from ..options import RenderOptions
from . import canvas, coating, lamps, pixels, raster, scene, sprites, tiles
from .lattice import Lattice, even_spacing, on_glass
from .overlay import lay_over
from .pixels import Words
from .shading import Shader
from .surround import Surround

# The lattice has at most this many rows: for sharp water, for the most blurred, and for each blur radius.
MOST_ROWS, LEAST_ROWS, ROWS_PER_BLUR = 540, 120, 1.1
LARGEST_COPY = (512, 256)
FAINTEST_MIST = 0.07  # A fainter veil costs as much as a thick one, and shows as a level or two.
DISC_GAIN = 20.0  # Blurred water has no discs here. Its glints are this much brighter in their place.
PREPARED_SIDE = 160  # Larger tiles are seldom needed.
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
    options, seen = _within_limits(options), canvas.readable(seen)
    lattice = lattice_for(water, options, surface.get_size())
    is_rough = options.quality.coarseness > 1

    small = scene.small_copy(seen, options.scene_size)
    shader = Shader(
        _surround(water, options, light, seen, small),
        optics.optics_of(water.profile, water.glass.aspect, options),
        _sprite_blur(water, lattice),
        tinted=optics.is_tinted(water.profile),
        # In sharp water, the steps between texels are lost in the detail.
        filtered=appearance.blur(water) >= optics.SHARP_BLUR and not is_rough,
    )
    layer = _layer(water, options, lattice, seen, shader)
    with canvas.canvas_for(surface, is_layer) as target:
        lay_over(target, layer, lattice.spacing, blocky=is_rough)
    return small.transpose(1, 2, 0)


def prepare(water: Water, options: RenderOptions) -> None:
    """Bake the tiles that this camera's drops will need, in a frame of up to 1080 rows."""
    profile, atlas = water.profile, options.atlas
    blur = optics.with_pixel(appearance.blur(water), 1080)
    needed = (atlas.blurs >= blur / (2 * profile.radius_max + blur)) & (tiles.sides(atlas) <= PREPARED_SIDE)
    levels, shapes = np.meshgrid(needed.nonzero()[0], np.arange(tiles.shape_count(atlas)))
    curve = optics.optics_of(profile, water.glass.aspect, options).curve
    tiles.store.find(atlas, curve, levels.ravel(), shapes.ravel())


def lattice_for(water: Water, options: RenderOptions, size: tuple[int, int]) -> Lattice:
    """Its points are about a blur radius apart, however much water there is."""
    rows = min(max(ROWS_PER_BLUR / max(appearance.blur(water), 1e-6), LEAST_ROWS), MOST_ROWS)
    return Lattice(size, even_spacing(even_spacing(size[1] / rows) * options.quality.coarseness))


def _within_limits(options: RenderOptions) -> RenderOptions:
    width, height = map(min, options.scene_size, LARGEST_COPY)
    quality = options.quality._replace(faintest_mist=max(options.quality.faintest_mist, FAINTEST_MIST))
    return options._replace(scene_size=(width, height), quality=quality)


def _sprite_blur(water: Water, lattice: Lattice) -> float:
    """Filling the gaps between points blurs too, so half of a point's blur is enough to add."""
    rows = lattice.frame[1] / max(lattice.spacing / 2, 1)
    return optics.with_pixel(appearance.blur(water), math.ceil(rows))


def _surround(
    water: Water, options: RenderOptions, light: Light, seen: pygame.Surface, small: Floats
) -> Surround:
    profile = water.profile
    surround = Surround(small, light, water.glass.aspect, profile.crescent)
    if profile.bokeh and options.quality.lamps:
        in_discs = optics.share_in_discs(appearance.blur(water))
        gain = profile.bokeh * (optics.GLINT_GAIN + (DISC_GAIN - optics.GLINT_GAIN) * in_discs)
        if light.lamps is not None:
            surround.add_glints(lamps_in_sight(light.lamps), gain)
        elif surround.daylight < 1:
            surround.add_glints(lamps.found_in(seen), gain * (1 - surround.daylight))
    return surround


def _layer(
    water: Water, options: RenderOptions, lattice: Lattice, seen: pygame.Surface, shader: Shader
) -> Words:
    """The mist, the film over it, and the sprites over both: a pixel for each point of the lattice."""
    is_coated = options.quality.shows_mist(water.mist) or water.film.visible
    if is_coated:
        layer = coating.layer(water, options.quality, lattice, seen, shader)
    else:
        layer = shader.dry_layer(lattice)

    points, table = layer.ravel(), sprites.table_for(water, options, shader.blur)
    for wet in raster.bands(table, lattice, options.atlas, shader.optics):
        colour = shader.refracted(wet.place, wet.offset, wet.lost, wet.depth)
        alpha = wet.alpha * shader.optics.opacity
        if water.glass.outline:
            alpha *= on_glass(water.glass, lattice).take(wet.point)
        if is_coated:
            points[wet.point] = pixels.over(points.take(wet.point), colour, alpha)
        else:
            points[wet.point] = pixels.with_alpha(colour, alpha)
    return layer
