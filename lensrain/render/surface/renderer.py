"""One frame on a Surface: the film, then every sprite, joined as in the water map."""

import math
import warnings

import pygame

from ...water import appearance
from ...water.simulation import Water
from .. import optics
from ..cells import Floats
from ..options import RenderOptions
from . import blending, film, raster, shading, sprites
from .lattice import Lattice
from .scene import SurfaceSceneCopy

CROWD, CROWD_ROWS = 400, 540  # With more drops than this, the lattice has at most this many rows.
LEAST_ROWS, FILM_ROWS = 45, 200
MAX_SAMPLES = 500_000  # Past this the samples are spread further apart, which softens sharp drops.
EMPTY_LAYER = 0.1  # A Surface with less than this share of its pixels showing is taken for a layer.


def draw(
    surface: pygame.Surface, water: Water, options: RenderOptions, source: pygame.Surface | None
) -> Floats | None:
    """Draw any water, and return the small copy of the scene, in linear light, if that took one."""
    if source is not None and not all(source.get_size()):
        raise ValueError(f"source must hold the scene, and this Surface is {source.get_size()}")
    if not (water.drops.current.count or water.rivulets.current.count or water.film.visible):
        return None
    is_layer = source is not None and source is not surface and bool(surface.get_masks()[3])
    seen = surface if source is None else source
    if seen.get_masks()[3] and blending.share_showing(seen) < EMPTY_LAYER:
        warnings.warn(
            f"lensrain: {'this Surface' if seen is surface else 'source'} is transparent, so the rain has "
            "nothing to refract: call draw(layer, source=scene)",
            stacklevel=4,
        )
    size, height, blur = surface.get_size(), surface.get_height(), appearance.blur(water)
    spacing = max(min(round(blur * height), height // LEAST_ROWS), 1)
    if water.drops.current.count > CROWD:
        spacing = max(spacing, math.ceil(height / CROWD_ROWS))
    spacing = int(spacing * options.quality.coarseness)
    # Filling the gaps between samples blurs too, so a blurred drop needs no more than a pixel's blur added.
    sprite_blur = optics.with_pixel(blur, math.ceil(height / spacing * (1 + bool(spacing > 1))))
    table = sprites.table_for(water, options, sprite_blur)
    while raster.sample_count(table, lattice := Lattice(size, spacing)) > MAX_SAMPLES:
        spacing += 1 + spacing // 4

    with blending.canvas_for(surface, is_layer) as canvas:
        picture = canvas if source is None else blending.deep(source)
        scene = SurfaceSceneCopy(picture, options.scene_size, blur, options.quality.capture_step // 2)
        water_optics = optics.optics_of(water.profile, water.glass.aspect, options)
        shader = shading.Shader(scene, water_optics, sprite_blur, optics.is_tinted(water.profile))
        if water.film.visible:
            coarse = Lattice(size, math.ceil(max(height, size[0] / 2) / FILM_ROWS))
            blending.lay_over(canvas, coarse, film.samples(water, coarse, picture, shader), water.glass)
        joined = raster.joined(table, lattice, options.atlas, shader.optics)
        blending.lay_over(canvas, lattice, shader.drops(lattice, *joined), water.glass)
    return scene.light
