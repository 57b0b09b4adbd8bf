"""What water shows: the twin of shaders/lens/optics.glsl and liquid.glsl, whose comments explain it.

A place, a ray or an offset is two rows, x and y. Light is three, in linear red, green and blue.
"""

import numpy as np

from ..constants import (
    FRAME_TANGENT,
    GRAZING,
    HIGHLIGHT_OFFSETS,
    MURK_LIGHT,
    MURK_SHADING,
    SKY_IN_VIEW,
    THICKEST,
    THIN_OFFSET,
    THINNEST,
    THINNEST_BLUR,
    TINT_DEPTH,
)
from ..defocus.cells import Floats
from ..optics import Optics
from . import pixels, scene
from .lattice import Lattice
from .pixels import Words
from .surround import SPAN, Surround, smoothstep

MIST_SHAPE = (8, 16)


def ray_through(place: Floats) -> Floats:
    return np.asarray(place / np.sqrt(FRAME_TANGENT**-2 + _squared(place)))


def _squared(vector: Floats) -> Floats:
    x, y = vector
    return np.asarray(x * x + y * y)


def _dot(vector: Floats, direction: tuple[float, float]) -> Floats:
    x, y = vector
    return np.asarray(x * direction[0] + y * direction[1])


def _column(values: tuple[float, ...]) -> Floats:
    return np.array(values, np.float32)[:, None]


def _log2(values: Floats) -> Floats:
    """To within 0.05, and many times quicker than numpy's: a float's bits are about its logarithm."""
    return values.view(np.int32).astype(np.float32) * 2**-23 - 126.96


class Shader:
    def __init__(
        self, surround: Surround, optics: Optics, blur: float, *, tinted: bool, filtered: bool
    ) -> None:
        self.optics, self.blur, self.tinted, self._filtered = optics, blur, tinted, filtered
        self._surround, self.skyward = surround, surround.skyward

    def view_centre(self, place: Floats) -> Floats:
        sideways, from_above, from_below = self.optics.pull
        centre = place * _column((1 - sideways, 1 - from_above))
        if from_below != from_above:
            centre[1] += np.maximum(place[1], 0) * (from_above - from_below)
        return centre

    def refracted(self, place: Floats, form: Floats) -> Floats:
        """`form` has rows of the offset's x and y, the share of light lost, and depth."""
        optics, centre, offset, lost, depth = self.optics, self.view_centre(place), form[:2], *form[2:]
        look = ray_through(centre)
        look += offset
        look /= np.sqrt((1 - _squared(look)).clip(GRAZING, 1)) * FRAME_TANGENT
        look -= centre
        look *= _column(optics.gain)
        look += centre

        at_edge, widest, averaged_levels = optics.edge_levels
        averaged = -lost.clip(-1, 0)
        level = (at_edge - _log2(depth)).clip(0, widest) + averaged * averaged_levels
        light = self._surround.look_up(look, level, filtered=self._filtered)
        tilted = smoothstep(HIGHLIGHT_OFFSETS, _dot(offset, self.skyward))
        right, down, ahead = self._surround.up
        elevation = _dot(centre, (right, down)) + ahead / FRAME_TANGENT
        sky_in_view = (1 + optics.sky_slope * elevation).clip(*SKY_IN_VIEW)
        change = self._surround.sky - light
        change *= (optics.glow * averaged + optics.highlight * tilted) * sky_in_view
        light += change
        light.clip(0, optics.rim_light * self._surround.ground, out=change)
        change -= light
        change *= lost + averaged
        light += change
        if self.tinted:
            dome = np.sqrt(np.maximum(1 - _squared(offset) / THIN_OFFSET**2, 0))
            thickness = np.sqrt(depth * (max(self.blur, THINNEST_BLUR) / TINT_DEPTH)) * dome
            light = self.through_liquid(light, centre[0], thickness.clip(THINNEST, THICKEST), offset[1])
        return light

    def bloomed(self, light: Floats, alpha: Floats) -> Floats:
        """Bright water is taken to cover more, as in `premultiplied`."""
        red, green, blue = light
        spread = (red + green + blue).clip(0, 3) * (self.optics.bloom / 3) * alpha
        return np.asarray((alpha + spread) / (1 + spread))

    def dry_layer(self, lattice: Lattice) -> Words:
        """It is transparent but not black, since enlarging mixes a dry point's colour into the water."""
        return np.full(lattice.size[::-1], pixels.encoded_colour(self._surround.mean))

    def mist(self) -> Floats:
        """A small picture of its light over the frame."""
        stack = self._surround.stack
        near = stack[:, min(max(round(self.optics.mist_level), 1), stack.shape[1]) - 1]
        near = scene.resized(near, MIST_SHAPE, 1 / SPAN)
        light = near.reshape(3, -1) * (1 - self.optics.haze) + self._surround.sky * self.optics.haze
        if self.tinted:
            light = self.through_liquid(light, 0.0, 2 * THINNEST, 0.0)
        return np.asarray(light.reshape(near.shape))

    def through_liquid(
        self, light: Floats, x: Floats | float, thickness: Floats | float, upward: Floats | float
    ) -> Floats:
        tint = np.array(self.optics.tint, np.float32).reshape(3, *[1] * (light.ndim - 1))
        columns = self._surround.coarse.mean(axis=(0, 1))
        across = (np.arange(len(columns)) + 0.5) / len(columns) - 0.5
        ambient = np.interp(x / (2 * self.optics.aspect), across, columns).astype(np.float32)
        scattered = tint * (ambient * MURK_LIGHT * (1 + MURK_SHADING * upward))
        passed = max(1 - self.optics.murk, 1e-30) ** thickness
        return np.asarray(scattered + (light * np.maximum(tint, 1e-4) ** thickness - scattered) * passed)
