"""All the light that water can show: the twin of shaders/lens/sky.frag and surround.frag."""

import functools
import math
from typing import Any

import numpy as np

from ...water.arrays import Indices, Reals
from ...water.camera import Direction
from ..cells import Floats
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
from ..light import Light, within_surround
from . import scene

LEAST_ROWS = 4  # Of a mip level.
SPAN = 1 + 2 * SURROUND_MARGIN  # In frames.


def smoothstep(edges: tuple[float, float], values: Any) -> Any:
    share = np.clip((values - edges[0]) / (edges[1] - edges[0]), 0, 1)
    return share * share * (3 - 2 * share)


class Surround:
    """`levels` are its mip levels. The first is the small copy alone: there is nothing so fine beyond it."""

    def __init__(self, small: Floats, light: Light, aspect: float, crescent: float) -> None:
        levels = scene.mip_levels(small, LEAST_ROWS)[1:]
        roots = np.sqrt(levels[-1].sum(axis=0) / 3)
        mean_root = float(roots.sum()) / roots.size
        sky = light.linear_sky or _estimated_sky(levels[-1], mean_root)
        sky_light = np.array(sky, np.float32)[:, None, None] * np.float32(light.sky_share)
        self.sky, self.ground = sky_light[:, 0], float(levels[-1][:, -1].mean())
        self.skyward = light.skyward
        self.daylight: float = smoothstep(DAYLIGHT, mean_root)

        shape = round(small.shape[1] * SPAN / 2), round(small.shape[2] * SPAN / 2)
        texels = np.concatenate([level.reshape(3, -1) for level in levels], axis=1)
        edges = texels.take(_nearest_texels(shape, tuple(level.shape[1:] for level in levels)), axis=1)
        own_share, sky_share = _shares(shape, light.up, aspect, crescent)
        self._frame, self._whole = small, edges * own_share + sky_light * sky_share

    def add_glints(self, lamps: Reals, gain: float) -> None:
        """Rows of (x, y, r, g, b), with light in lamp cells of white. Do this before `levels` is read."""
        places, light = within_surround(lamps[:, :2]), lamps[:, 2:] * (gain / math.prod(LAMP_CELLS))
        self._frame = _with_points(self._frame, places, light)
        self._whole = _with_points(self._whole, (places + SURROUND_MARGIN) / SPAN, light / SPAN**2)

    @functools.cached_property
    def levels(self) -> list[Floats]:
        return [self._frame, *scene.mip_levels(self._whole, LEAST_ROWS)]


def _estimated_sky(picture: Floats, mean_root: float) -> tuple[float, ...]:
    mean, past_dusk = mean_root * mean_root, smoothstep(DUSK, mean_root)
    gain = SKY_GAINS[0] + (SKY_GAINS[1] - SKY_GAINS[0]) * past_dusk
    brightest = picture.max(axis=0)
    colourful = np.minimum((brightest - picture.min(axis=0)) / (brightest + 1e-3) / VIVID, 1)
    blue = SKY_BLUE * past_dusk * float(colourful.sum()) / colourful.size
    daylight, top = np.array([1 - blue, 1, 1 + blue]), picture[:, 0].sum(axis=1) + 1e-3
    colour = daylight + (top * (3 / top.sum()) - daylight) * SKY_COLOUR
    return tuple(colour * (mean + min((gain - 1) * mean, MOST_ADDED_SKY)))


def _with_points(planes: Floats, places: Reals, light: Reals) -> Floats:
    """`light` is what each adds to the picture's mean. Four texels share it, so that it moves smoothly."""
    planes, (height, width) = planes.copy(), planes.shape[1:]
    at = places * (width, height) - 0.5
    corners = np.floor(at) + np.array([(0, 0), (1, 0), (0, 1), (1, 1)])[:, None]
    shares = (1 - abs(at - corners)).prod(axis=2, keepdims=True)
    inside = ((corners >= 0) & (corners < (width, height))).all(axis=2)
    column, row = corners[inside].astype(int).T
    np.add.at(planes.transpose(1, 2, 0), (row, column), (light * shares * (width * height))[inside])
    return planes


@functools.lru_cache(maxsize=4)
def _places(shape: tuple[int, ...]) -> tuple[Floats, Floats, Floats]:
    """Each texel's u and v in the frame, and how far through the fade beyond the frame it is."""
    v, u = ((np.arange(side, dtype=np.float32) + 0.5) / side * SPAN - SURROUND_MARGIN for side in shape)
    v = v[:, None]
    return (
        np.asarray(u),
        np.asarray(v),
        np.minimum(np.hypot(u - u.clip(0, 1), v - v.clip(0, 1)) / SURROUND_FADE, 1),
    )


@functools.lru_cache(maxsize=4)
def _nearest_texels(shape: tuple[int, ...], levels: tuple[tuple[int, ...], ...]) -> Indices:
    """In mip levels of these shapes, laid end to end. The edge is blurred as it is carried outward."""
    u, v, beyond = _places(shape)
    level = np.maximum(np.sqrt(beyond) * len(levels) - 0.5, 0).astype(int)
    heights, widths = np.array(levels).T
    height, width, end = heights[level], widths[level], (heights * widths).cumsum()[level]
    row, column = ((at * side).astype(int).clip(0, side - 1) for at, side in ((v, height), (u, width)))
    return np.asarray(end + (row - height) * width + column)


@functools.lru_cache(maxsize=4)
def _rays(shape: tuple[int, ...], aspect: float) -> Floats:
    u, v, _ = _places(shape)
    x, y = np.broadcast_arrays((u - 0.5) * (aspect * FRAME_TANGENT), (v - 0.5) * FRAME_TANGENT)
    return np.asarray(np.array([x, y, np.ones_like(x)]) / np.sqrt(x * x + y * y + 1))


@functools.lru_cache(maxsize=4)
def _shares(shape: tuple[int, ...], up: Direction, aspect: float, crescent: float) -> tuple[Floats, Floats]:
    """How much each texel has of the frame's light, and of the sky's."""
    right, down, ahead = _rays(shape, aspect)
    outside = smoothstep((0, 1), _places(shape)[2]) * crescent
    sky = outside * smoothstep(HORIZON, right * up[0] + down * up[1] + ahead * up[2])
    return 1 - outside + (outside - sky) * GROUND_LIGHT, sky
