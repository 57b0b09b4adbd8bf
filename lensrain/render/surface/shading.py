"""What water shows: the twin of shaders/lens/optics.glsl and liquid.glsl, whose comments explain it."""

from typing import NamedTuple

import numpy as np

from ...water.arrays import Indices
from ..cells import Floats
from ..constants import (
    FRAME_TANGENT,
    GRAZING,
    MURK_LIGHT,
    MURK_SHADING,
    THICKEST,
    THIN_OFFSET,
    THINNEST,
    THINNEST_BLUR,
    TINT_DEPTH,
)
from ..optics import Optics
from .lattice import Lattice, Samples
from .scene import SurfaceSceneCopy


def ray_through(place: Floats) -> Floats:
    return np.asarray(place / np.sqrt(FRAME_TANGENT**-2 + (place * place).sum(axis=0)))


class Shader(NamedTuple):
    scene: SurfaceSceneCopy
    optics: Optics
    blur: float
    tinted: bool

    def drops(self, lattice: Lattice, points: Indices, water: Floats) -> Samples:
        """Refract the wet points of a water map."""
        row, column = np.divmod(points, lattice.size[0])
        weight = water[3]
        log_depth = np.log2(np.maximum(weight, 1)) / (1 + self.optics.joining)
        light = self.refracted(lattice.place(column, row), water[:2] / weight, water[2] / weight, log_depth)
        return Samples(column, row, light, np.minimum(weight, 1) * self.optics.opacity)

    def refracted(self, place: Floats, offset: Floats, lost: Floats | float, log_depth: Floats) -> Floats:
        optics, (x, y) = self.optics, place
        sideways, from_above, from_below = optics.pull
        centre = np.array(
            [x * (1 - sideways), y * np.where(y < 0, 1 - from_above, 1 - from_below)], np.float32
        )
        ray = ray_through(centre) + offset
        seen = ray / (np.sqrt(np.maximum(1 - (ray * ray).sum(axis=0), GRAZING)) * FRAME_TANGENT)
        look = centre + np.array(optics.gain, np.float32)[:, None] * (seen - centre)

        level = np.minimum(optics.edge_levels[0] - log_depth, optics.edge_levels[1])
        shown: Floats = self.scene.sample(look[0] / optics.aspect + 0.5, look[1] + 0.5, level) * (1 - lost)
        if not self.tinted:
            return shown
        dome = np.sqrt(np.maximum(1 - (offset * offset).sum(axis=0) / THIN_OFFSET**2, 0))
        thickness = np.sqrt(2**log_depth * (max(self.blur, THINNEST_BLUR) / TINT_DEPTH)) * dome
        return self.through_liquid(shown, centre[0], thickness.clip(THINNEST, THICKEST), offset[1])

    def through_liquid(self, light: Floats, x: Floats, thickness: Floats, upward: Floats | float) -> Floats:
        tint, none = np.array(self.optics.tint, np.float32)[:, None], np.zeros_like(x)
        ambient = self.scene.sample(
            np.asarray(0.5 + 0.5 * x / self.optics.aspect), none + 0.4, none + 20
        ).mean(axis=0)
        scattered = tint * (ambient * MURK_LIGHT * (1 + MURK_SHADING * upward))
        passed = max(1 - self.optics.murk, 1e-30) ** thickness
        return np.asarray(scattered + (light * np.maximum(tint, 1e-4) ** thickness - scattered) * passed)
