"""All the light that water can show: the twin of shaders/lens/sky.frag and surround.frag."""

import functools
import math
from typing import Any

import numpy as np

from ...water.arrays import Indices, Reals
from ...water.camera import Direction
from ..constants import (
    DAYLIGHT,
    DUSK,
    FRAME_TANGENT,
    GROUND_LIGHT,
    HORIZON,
    LAMP_CELLS,
    MOST_ADDED_SKY,
    SKY_BLUE,
    SKY_COLOUR,
    SKY_GAINS,
    SURROUND_FADE,
    SURROUND_MARGIN,
    VIVID,
)
from ..defocus.cells import Floats
from ..light import Light, within_surround
from . import scene

SPAN = 1 + 2 * SURROUND_MARGIN  # In frames.
COARSE = (4, 8)  # The rows and columns of the picture from which the sky and the far surround are made.
LEAST_ROWS = 7  # Of a mip level.
GLINT_REACH = 0.47  # A glint further from the centre would be carried outward with the frame's edge.
BLURRED_BY = 0.7  # The share of the fade over which the frame's edge gives way to the coarse picture's.


def smoothstep(edges: tuple[float, float], values: Any) -> Any:
    share = (values - edges[0]) / (edges[1] - edges[0])
    share = min(max(share, 0.0), 1.0) if isinstance(share, float) else share.clip(0, 1)
    return share * share * (3 - 2 * share)


class Surround:
    """Its mip levels are those of a small copy of `size`. Level 0 is the copy alone, with no margin."""

    def __init__(
        self, small: Floats, size: tuple[int, int], light: Light, aspect: float, crescent: float
    ) -> None:
        self._frame, self._aspect = small, aspect
        self._half = scene.shrunk(small, size[0] * size[1] // 4)
        self.coarse = scene.resized(self._half, COARSE)
        sky, mean_root = _estimated_sky(self.coarse)
        self.sky = np.array([[each * light.sky_share] for each in light.linear_sky or sky], np.float32)
        rows = (self.coarse.sum(axis=2) / COARSE[1]).tolist()
        self.mean = [sum(plane) / COARSE[0] for plane in rows]
        self.ground = sum(plane[-1] for plane in rows) / 3
        self.up, self.skyward = light.up, light.skyward
        self.daylight = smoothstep(DAYLIGHT, mean_root)

        shape = round(size[1] * SPAN / 2), round(size[0] * SPAN / 2)
        self._near_share, far_share, sky_share = _shares(shape, light.up, aspect, crescent)
        self._beyond = scene.resized(self.coarse, shape, SPAN) * far_share + self.sky[:, None] * sky_share

    def add_glints(self, lamps: Reals, gain: float) -> None:
        """Rows of (x, y, r, g, b), with light in lamp cells of white. Do this before any look-up."""
        gain /= math.prod(LAMP_CELLS)
        inside = abs(lamps[:, :2] - 0.5).max(axis=1) < GLINT_REACH
        self._frame = _with_points(self._frame, lamps[inside], gain, 1.0)
        self._half = scene.shrunk(self._frame, self._half[0].size)
        if not inside.all():
            lamps = np.hstack([within_surround(lamps[:, :2]), lamps[:, 2:]])
            self._beyond = _with_points(self._beyond, lamps[~inside], gain, SPAN)

    @functools.cached_property
    def stack(self) -> Floats:
        """The levels from 1 up, all enlarged to the size of the first: [colour, level, row, column]."""
        shape = self._near_share.shape
        level = scene.resized(self._half, shape, SPAN) * self._near_share + self._beyond
        stack = np.empty((3, (shape[0] // LEAST_ROWS).bit_length(), *shape), np.float32)
        stack[:, 0] = level
        for nth in range(1, stack.shape[1]):
            level = scene.halved(level)
            stack[:, nth] = scene.resized(level, shape)
        return stack

    def look_up(self, look: Floats, level: Floats, *, filtered: bool) -> Floats:
        """The light at rows of x and y, in frame heights from the frame's centre."""
        count, height, width = self.stack.shape[1:]
        at = _in_texels(look, (height, width), (SPAN * self._aspect, SPAN))
        starts = (level.clip(1, count) - 0.5).astype(np.int32) * (height * width)
        if filtered:
            light = _filtered(self.stack, at, starts)
        else:
            column, row = (at + 0.5).astype(np.int32)
            light = self.stack.reshape(3, -1).take(starts + row * width + column, axis=1, mode="wrap")

        # The middle of a large, sharp drop shows level 0, and would show its texels with no filter.
        (deep,) = (level < 0.5).nonzero()
        if len(deep):
            x, y = abs(look.take(deep, axis=1))
            deep = deep[(x < self._aspect / 2) & (y < 0.5)]
            at = _in_texels(look.take(deep, axis=1), self._frame.shape[1:], (self._aspect, 1.0))
            for plane, values in zip(light, _filtered(self._frame, at, 0), strict=True):
                plane[deep] = values
        return light


def _in_texels(places: Floats, shape: tuple[int, ...], extent: tuple[float, float]) -> Floats:
    """From rows of x and y about a picture's centre to its columns and rows, clamped just inside the last."""
    to_unit, to_texels = _scales(shape, extent)
    at = places * to_unit
    at += 0.5
    at.clip(0, 1, out=at)
    at *= to_texels
    return np.asarray(at)


@functools.lru_cache(maxsize=8)
def _scales(shape: tuple[int, ...], extent: tuple[float, float]) -> Floats:
    last = np.maximum(np.array(shape[::-1]) - 1.001, 1e-3)
    return np.array([shape[::-1] / (last * extent), last], np.float32)[..., None]


def _corners(at: Floats, width: int) -> tuple[Indices, Floats]:
    """The four texels around each place, as [row, column, place], and how far it is right and down."""
    first = np.floor(at)
    index = (first[1] * width + first[0]).astype(np.intp)
    return index + np.array([[[0], [1]], [[width], [width + 1]]]), at - first


def _filtered(pictures: Floats, at: Floats, starts: Any) -> Floats:
    corners, (right, down) = _corners(at, pictures.shape[-1])
    texels = pictures.reshape(3, -1).take(corners + starts, axis=1, mode="wrap")
    columns = _mixed(texels[:, 0], texels[:, 1], down)
    return _mixed(columns[:, 0], columns[:, 1], right)


def _mixed(one: Floats, other: Floats, share: Floats) -> Floats:
    mixed = other - one
    mixed *= share
    mixed += one
    return mixed


def _with_points(planes: Floats, lamps: Reals, gain: float, span: float) -> Floats:
    """Four texels share each lamp's light, so that it moves smoothly. The picture is `span` frames wide."""
    rows, planes, size = lamps.T.astype(np.float32), planes.copy(), planes[0].size
    at = _in_texels(rows[:2] - 0.5, planes.shape[1:], (span, span))
    corners, share = _corners(at, planes.shape[2])
    shares = np.array([1 - share, share])
    light = rows[2:, None, None] * (shares[:, None, 1] * shares[:, 0] * (gain * size / span**2))
    for plane, added in zip(planes, light, strict=True):
        np.add.at(plane.ravel(), corners.ravel() % size, added.ravel())
    return planes


def _estimated_sky(coarse: Floats) -> tuple[list[float], float]:
    """Its colour, and the mean root of the frame's light."""
    texels = coarse.reshape(3, -1)
    mean_root = float(np.sqrt(texels.sum(axis=0) / 3).sum()) / texels.shape[1]
    mean, past_dusk = mean_root * mean_root, smoothstep(DUSK, mean_root)
    gain = SKY_GAINS[0] + (SKY_GAINS[1] - SKY_GAINS[0]) * past_dusk
    brightness = mean + min((gain - 1) * mean, MOST_ADDED_SKY)

    brightest = texels.max(axis=0)
    saturation = np.minimum((brightest - texels.min(axis=0)) / (brightest + 1e-3), VIVID)
    blue = SKY_BLUE * past_dusk * float(saturation.sum()) / (VIVID * saturation.size)
    top = [sum(row) + 1e-3 for row in coarse[:, 0].tolist()]
    hues = zip((1 - blue, 1, 1 + blue), top, strict=True)
    return [(day + (3 * own / sum(top) - day) * SKY_COLOUR) * brightness for day, own in hues], mean_root


@functools.lru_cache(maxsize=4)
def _texels(shape: tuple[int, ...], aspect: float) -> tuple[Floats, Floats, Floats]:
    """Each texel's ray, how far through the fade beyond the frame it is, and how blurred its light is."""
    y, x = ((np.indices(shape) + 0.5) / np.reshape(shape, (2, 1, 1)) - 0.5) * SPAN
    beyond = np.minimum(np.hypot(x - x.clip(-0.5, 0.5), y - y.clip(-0.5, 0.5)) / SURROUND_FADE, 1)
    rays = np.array([x * aspect * FRAME_TANGENT, y * FRAME_TANGENT, np.ones(shape)])
    rays /= np.linalg.norm(rays, axis=0)
    fade, blurred = smoothstep((0, 1), beyond), np.minimum(beyond / BLURRED_BY, 1)
    return rays.astype(np.float32), fade.astype(np.float32), blurred.astype(np.float32)


@functools.lru_cache(maxsize=4)
def _shares(shape: tuple[int, ...], up: Direction, aspect: float, crescent: float) -> tuple[Floats, ...]:
    """How much each texel has of the frame's light, of that light blurred, and of the sky's."""
    (right, down, ahead), fade, blurred = _texels(shape, aspect)
    outside = fade * crescent
    sky = outside * smoothstep(HORIZON, right * up[0] + down * up[1] + ahead * up[2])
    own = 1 - outside + (outside - sky) * GROUND_LIGHT
    return own * (1 - blurred), own * blurred, sky
