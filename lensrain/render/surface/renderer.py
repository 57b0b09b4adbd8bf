"""One frame on a Surface: the film, then every sprite, joined as in the water map."""

import math

import pygame

from ...water import appearance
from ...water.simulation import Water
from .. import optics, srgb
from ..cells import Floats
from ..defocus_atlas import DefocusAtlas
from ..plan import plan_for
from . import blending, film, raster, shading
from .lattice import Lattice
from .scene import Scene

CROWD, CROWD_ROWS = 400, 540  # With more drops than this, the lattice has at most this many rows.
LEAST_ROWS, FILM_ROWS = 45, 200
MAX_SAMPLES = 500_000  # Past this the samples are spread further apart, which softens sharp drops.


def draw(
    surface: pygame.Surface, water: Water, blurred: DefocusAtlas, scene_size: tuple[int, int]
) -> Floats | None:
    """Draw any water, and return the small copy of the scene, from 0 to 1, if that took one."""
    if not (water.drops.current.count or water.rivulets.current.count or water.film.visible):
        return None
    size, height, blur = surface.get_size(), surface.get_height(), appearance.blur(water)
    spacing = max(min(round(blur * height), height // LEAST_ROWS), 1)
    if water.drops.current.count > CROWD:
        spacing = max(spacing, math.ceil(height / CROWD_ROWS))
    # Filling the gaps between samples blurs too, so a blurred drop needs no more than a pixel's blur added.
    table = plan_for(
        water, blurred, math.ceil(height / spacing * (1 + bool(spacing > 1))), can_join=False
    ).table
    while raster.sample_count(table, lattice := Lattice(size, spacing)) > MAX_SAMPLES:
        spacing += 1 + spacing // 4

    with blending.canvas_for(surface) as canvas:
        scene = Scene(canvas, scene_size, blur)
        shader = shading.Shader(scene, optics.optics_of(water.profile, water.glass.aspect, scene_size[1]))
        if water.film.visible:
            coarse = Lattice(size, math.ceil(max(height, size[0] / 2) / FILM_ROWS))
            blending.lay_over(canvas, coarse, film.samples(water, coarse, canvas, shader), water.glass)
        joined = raster.joined(table, lattice, blurred, shader.optics)
        blending.lay_over(canvas, lattice, shader.drops(lattice, *joined), water.glass)
    return srgb.encode(scene.light)
