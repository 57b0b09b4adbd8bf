"""The film on a Surface: the twin of shaders/lens/soft_layer.frag with FILM."""

import numpy as np
import pygame

from ...water import appearance
from ...water.grid import GRID
from ...water.simulation import Water
from .. import coating, srgb
from ..constants import (
    FILM_OUTLINE,
    FILM_SHEEN,
    FILM_WARP,
    THICKEST,
    THINNEST,
)
from .lattice import Lattice, Samples, bilinear
from .shading import Shader

_LIGHT = srgb.decode(np.linspace(0, 1, 256, dtype=np.float32))


def samples(water: Water, lattice: Lattice, scene: pygame.Surface, shader: Shader) -> Samples:
    profile, glass, (width, height) = water.profile, water.glass, scene.get_size()
    row, column = np.indices(lattice.size[::-1]).reshape(2, -1)
    place = lattice.place(column, row)
    u, v = place[0] / glass.aspect + 0.5, 0.5 - place[1]
    x, y = ((a * u + b * v + c) * cells for (a, b, c), cells in zip(glass.to_grid, GRID, strict=True))
    texels = coating.picture(water, 0.0).reshape(-1, 4).T[1:].astype(np.float32, order="C")
    depth = bilinear(texels[:1], 0, np.array(GRID), x, y)[0] / 255 - FILM_OUTLINE
    flooded = (depth / coating.film_edge(appearance.blur(water), lattice.size[1]) + 0.5).clip(0, 1)
    wet = flooded.nonzero()[0]
    place, depth, flooded = place.take(wet, axis=1), depth[wet], flooded[wet]

    right, down = (bilinear(texels[1:], 0, np.array(GRID), x[wet], y[wet]) - 128) / 127
    turn = glass.turn
    slope = np.array([right * turn.real - down * turn.imag, right * turn.imag + down * turn.real])
    look = (place + slope * (FILM_WARP * profile.ripple)) / [[glass.aspect], [1]] + 0.5
    across, below = (look * [[width], [height]]).astype(int)
    stored = pygame.surfarray.pixels3d(scene)[across.clip(0, width - 1), below.clip(0, height - 1)]
    light = _LIGHT.take(stored.T)
    if shader.tinted:
        thickness = (0.5 + 0.5 * depth / FILM_OUTLINE).clip(THINNEST, THICKEST)
        light = shader.through_liquid(light, place[0], thickness, 0.0)
    light = light * (1 - FILM_SHEEN * min(profile.ripple, 1) * slope[1])

    return Samples(column[wet], row[wet], light, flooded * shader.optics.opacity)
