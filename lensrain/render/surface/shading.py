"""What water shows: the twin of shaders/lens/optics.glsl, whose comments explain it."""

from typing import NamedTuple

import numpy as np

from ...water.arrays import Indices
from ..cells import Floats
from ..constants import CRESCENT_OFFSETS, FRAME_TANGENT, GRAZING, GROUND_LOSS, SKY_GAIN, SKY_REACH
from ..optics import Optics
from .lattice import Lattice, Samples
from .scene import Scene


def ray_through(place: Floats) -> Floats:
    return np.asarray(place / np.sqrt(FRAME_TANGENT**-2 + (place * place).sum(axis=0)))


class Shader(NamedTuple):
    scene: Scene
    optics: Optics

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

        low, high = CRESCENT_OFFSETS
        steep = ((np.abs(offset[1]) - low) / (high - low)).clip(0, 1) ** 2 * optics.crescent
        skyward = steep * (offset[1] < 0)
        light = (1 - lost * (1 - skyward)) * (1 + skyward * (SKY_GAIN + GROUND_LOSS) - steep * GROUND_LOSS)
        level = np.minimum(optics.edge_levels[0] - log_depth, optics.edge_levels[1])
        u, v = look[0] / optics.aspect + 0.5, look[1] - skyward * SKY_REACH + 0.5
        return np.asarray(self.scene.sample(u, v, level) * light)
