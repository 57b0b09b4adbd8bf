"""The atlas as an aperture sees it: every shape at many degrees of blur, packed into one picture.

Defocus spreads each point of a drop over a disc. A tile holds that for one ratio of disc to drop: the blurred
shape, and the offsets and transmission averaged over the same disc. A pixel is a small disc too, so the tiles
also serve as mip levels.
"""

import dataclasses
import functools
import itertools
import math

import numpy as np
from numpy.typing import NDArray

from ...atlas import Atlas
from ...water.arrays import Indices, Reals
from ..constants import ATLAS_WIDTH, BLUR_LEVELS, LEVEL_CURVE, MOST_BLUR, TILE_GUTTER
from .cells import RIM_WEIGHT, Floats, layers_of

MAX_SHAPES = 128
OFFSET_CURVE = (0.24, 0.48)  # A stored s, from -1 to 1, is the offset a s + b s^3.
_TILE_SIDES = (32, 64, 128, 256)
_VEIL_BLUR, _VEIL_SIDE = 0.3, 20  # Past this blur a still smaller tile will do.
_SHAPES_AT_LARGEST_SIDE = 32
_BLUR_TEXELS = 0.9  # A tile is as small as leaves the disc this radius.
_DISC_TEXELS = 1.5  # A smaller disc cannot be told from a tent filter, which is far quicker.
_UNSEEN_ALPHA, _MOST_CUT = 7, 12  # Out of 255: as it is drawn, and as a share of a faint drop's peak.
_LEAST_FILL = 0.35
_EDGE_OFFSET = 0.6
# The inverse of OFFSET_CURVE, for offsets from -1 to 1.
_STEPS = np.linspace(-1, 1, 4096)
_STORED = np.interp(
    _STEPS, _STEPS * (OFFSET_CURVE[0] + OFFSET_CURVE[1] * _STEPS**2), _STEPS / 2 + 0.5
).astype(np.float32)


@dataclasses.dataclass(frozen=True, eq=False)
class DefocusAtlas:
    """A level's blur is the disc's radius over the tile's half-width, which is the cell's plus the disc's."""

    texels: NDArray[np.uint8]
    least_blur: float
    # Tiles of one size fill rows, level after level. For each level: the index of its first tile among
    # those, the top of their first row, their side, and how much of `wet` its quads need once blurred.
    levels: Floats
    wet: Reals  # By shape: the share of its cell's width, and of its height, that holds water.
    fill: Reals  # By shape: the radius of a circle of its area, over its cell's half-width.

    @functools.cached_property
    def uniforms(self) -> dict[str, float]:
        """For sprite.glsl."""
        return {
            "atlas_height": float(len(self.texels)),
            "least_blur": self.least_blur,
            "rivulet_fill": float(self.fill[0]),
        }

    def shapes(self, choice: Reals) -> tuple[Indices, Reals]:
        """For numbers from 0 to 1: the shape that each picks, and -1 if it is mirrored or else 1."""
        shape = np.minimum((choice * len(self.fill)).astype(np.intp), len(self.fill) - 1)
        return shape, np.copysign(1, 0.5 - (choice * len(self.fill) - shape))

    @functools.cached_property
    def blurs(self) -> Reals:
        return _blur_of(np.arange(BLUR_LEVELS), self.least_blur)

    def tile(self, blur: Reals, wet: Reals) -> tuple[Indices, Reals]:
        """The level for each blur, and rows of its tile's wet share: `tile_for` in sprite.glsl."""
        through = ((blur - self.least_blur) / (MOST_BLUR - self.least_blur)).clip(0, 1) ** (1 / LEVEL_CURVE)
        level = (through * (BLUR_LEVELS - 1) + 0.5).astype(np.intp)
        return level, np.minimum((wet + (1 - wet) * self.blurs[level]) * self.levels[:, 3][level], 1)


def _blur_of(level: Indices, least: float) -> Reals:
    return np.asarray(least + (MOST_BLUR - least) * (level / (BLUR_LEVELS - 1)) ** LEVEL_CURVE)


def defocus_atlas(atlas: Atlas, rim_width: float) -> DefocusAtlas:
    chosen = np.linspace(0, len(atlas.cells) - 1, min(len(atlas.cells), MAX_SHAPES)).round().astype(int)
    largest = _TILE_SIDES[-1 if len(chosen) <= _SHAPES_AT_LARGEST_SIDE else -2]
    finest = next(side for side in _TILE_SIDES if side >= min(atlas.cells.shape[1], largest))
    layers = np.stack([_resampled(layers_of(atlas.cells[index], rim_width), finest, 1.0) for index in chosen])
    area = layers[:, 0].mean(axis=(1, 2), dtype=float) * 4
    least = 2 * _BLUR_TEXELS / finest
    blurs = _blur_of(np.arange(BLUR_LEVELS), least)

    levels, wet = [], []
    for blur in blurs.tolist():
        side = next((side for side in _TILE_SIDES if blur * side / 2 >= _BLUR_TEXELS), finest)
        side = _VEIL_SIDE if blur > _VEIL_BLUR else min(side, finest)
        while layers.shape[-1] >= 2 * side * (1 - blur):
            layers = _resampled(layers, layers.shape[-1] // 2, 1.0)
        # A drop smaller than the disc never gets opaque. Its sprite's opacity carries that, to save bits.
        peak = np.minimum(area / np.pi * ((1 - blur) / blur) ** 2, 1).clip(1e-6).astype(np.float32)
        levels.append(_level(layers, peak, blur, side))
        wet.append(_wet_share(levels[-1], peak))
    pixels, places = _packed(levels)
    sharp = np.maximum((wet[0] - least) / (1 - least), 0.01)
    trim = [(seen / (sharp + (1 - sharp) * blur)).max() for seen, blur in zip(wet, blurs, strict=True)]
    table = np.column_stack([places, trim]).astype(np.float32)
    return DefocusAtlas(pixels, least, table, sharp, np.maximum(np.sqrt(area / np.pi), _LEAST_FILL))


def _resampled(layers: Floats, side: int, scale: float, softness: float = 1.0) -> Floats:
    """Tent-filtered to `side` texels, of which the old picture spans the middle `scale`.

    Not a matrix product: on a busy machine the threads of numpy's BLAS make that take seconds.
    """
    old = layers.shape[-1]
    if (side, scale) == (old, 1):
        return layers
    step = old / (side * scale)
    reach = max(step * softness, 1.0)
    centres = (np.arange(side) + 0.5 - side / 2) * step + old / 2 - 0.5
    taps = np.ceil(centres - reach).astype(int) + np.arange(math.ceil(2 * reach))[:, None]
    weights = np.maximum(1 - abs(taps - centres) / reach, 0)
    weights /= weights.sum(axis=0)  # So that solid water stays solid.
    weights *= (taps >= 0) & (taps < old)
    taps = taps.clip(0, old - 1)
    for _ in range(2):
        total = np.zeros((*layers.shape[:-2], side, layers.shape[-1]), np.float32)
        for tap, weight in zip(taps, weights.astype(np.float32), strict=True):
            rows = layers.take(tap, axis=-2)
            rows *= weight[:, None]
            total += rows
        layers = np.ascontiguousarray(total.swapaxes(-1, -2))
    return layers


def _level(layers: Floats, peak: Floats, blur: float, side: int) -> NDArray[np.uint8]:
    half = side / 2 - TILE_GUTTER
    scale, radius = (1 - blur) * half / (side / 2), blur * half
    if radius < _DISC_TEXELS:
        blurred = _resampled(layers, side, scale, softness=max(1.2 * radius, 1))
    else:
        steps = np.fft.fftfreq(side, 1 / side)
        disc = np.clip(radius + 0.4 - np.hypot(steps, steps[:, None]), 0, 1)
        kernel = np.fft.rfft2(disc / disc.sum()).astype(np.complex64)
        spectrum = np.fft.rfft2(_resampled(layers, side, scale)) * kernel
        blurred = np.fft.irfft2(spectrum, (side, side)).astype(np.float32, copy=False)
    alpha, through, x, y = (blurred / peak[:, None, None, None]).swapaxes(0, 1)

    # Where there is no water the averages fade into an edge's values, so that filtering draws no fringe.
    trace = np.float32(2e-4)
    centred = (np.arange(side) + 0.5 - side / 2).astype(np.float32)
    inward = -_EDGE_OFFSET * trace / np.hypot(centred, centred[:, None])
    weight = np.maximum(through + RIM_WEIGHT * alpha, 0) + trace
    channels = (
        _stored((x + inward * centred) / weight),
        _stored((y + inward * centred[:, None]) / weight),
        through / (np.maximum(alpha, 0) + trace),
        alpha,
    )
    return np.asarray(np.stack(channels, axis=-1).clip(0, 1) * 255 + 0.5, np.uint8)


def _stored(offset: Floats) -> Floats:
    """To 0..1, with most of the steps near 0: the middle of a drop magnifies, and would show them."""
    return _STORED.take(((offset + 1) * (len(_STORED) / 2)).astype(np.intp), mode="clip")


def _packed(levels: list[NDArray[np.uint8]]) -> tuple[NDArray[np.uint8], list[tuple[int, int, int]]]:
    """The picture, and the first three columns of `DefocusAtlas.levels`."""
    strips: list[NDArray[np.uint8]] = []
    places = []
    for side, same in itertools.groupby(levels, key=lambda level: level.shape[1]):
        tiles, per_row, top = np.concatenate(list(same)), int(ATLAS_WIDTH // side), sum(map(len, strips))
        places += [(first, top, side) for first in range(0, len(tiles), len(levels[0]))]
        for first in range(0, len(tiles), per_row):
            strip = np.hstack(list(tiles[first : first + per_row]))
            strips.append(np.pad(strip, ((0, 0), (0, int(ATLAS_WIDTH) - strip.shape[1]), (0, 0))))
    return np.concatenate(strips), places


def _wet_share(level: NDArray[np.uint8], peak: Floats) -> Reals:
    """How far from each tile's centre there is water to see, across and down, over its half-size."""
    wet, half = level[..., 3] > np.minimum(_UNSEEN_ALPHA / peak, _MOST_CUT)[:, None, None], level.shape[1] / 2
    from_centre = abs(np.arange(level.shape[1]) + 0.5 - half) + 0.6
    reach = np.stack([(wet.any(axis) * from_centre).max(axis=1, initial=1) for axis in (1, 2)], axis=1)
    return np.asarray(np.minimum(reach / (half - TILE_GUTTER), 1))
