"""The atlas as an aperture sees it: every shape at many degrees of blur, packed into one picture.

Defocus spreads each point of a drop over a disc. A tile holds that for one ratio of disc to drop: the blurred
shape, and the offsets and transmission averaged over the same disc. A pixel is a small disc too, so the tiles
also serve as mip levels.
"""

import dataclasses
import math

import numpy as np
from numpy.typing import NDArray

from ..atlas import Atlas
from .cells import RIM_WEIGHT, Floats, layers_of

LEVELS = 26
MAX_SHAPES = 128
WIDTH = 2048
GUTTER = 1  # Texels around a tile that filtering may reach.
OFFSET_CURVE = (0.24, 0.48)  # A stored s, from -1 to 1, is the offset a s + b s^3.
_MOST_BLUR, _LEVEL_CURVE = 0.86, 1.5
_TILE_SIDES = (32, 64, 128, 256)
_VEIL_BLUR, _VEIL_SIDE = 0.3, 20  # Past this blur a still smaller tile will do.
_SHAPES_AT_LARGEST_SIDE = 32
_BLUR_TEXELS = 0.9  # A tile is as small as leaves the disc this radius.
_DISC_TEXELS = 1.5  # A smaller disc cannot be told from a tent filter, which is far quicker.
_UNSEEN_ALPHA, _MOST_CUT = 4, 8  # Out of 255: as it is drawn, and as a share of a faint drop's peak.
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
    boundaries: NDArray[np.float64]  # The blurs at which one level gives way to the next.
    # A column for each shape of each level: the centre and the half-size of the part that holds water, as
    # shares of the picture, then that part's width and height as shares of the tile's.
    tiles: NDArray[np.float64]
    fill: NDArray[np.float64]  # By shape: the radius of a circle of its area, over its cell's half-width.

    def tile(self, blur: NDArray[np.float64], shape: NDArray[np.intp] | int) -> NDArray[np.float64]:
        return self.tiles.take(self.boundaries.searchsorted(blur) * len(self.fill) + shape, axis=1)


def defocus_atlas(atlas: Atlas, rim_width: float) -> DefocusAtlas:
    chosen = np.linspace(0, len(atlas.cells) - 1, min(len(atlas.cells), MAX_SHAPES)).round().astype(int)
    largest = _TILE_SIDES[-1 if len(chosen) <= _SHAPES_AT_LARGEST_SIDE else -2]
    finest = next(side for side in _TILE_SIDES if side >= min(atlas.cells.shape[1], largest))
    layers = np.stack([_resampled(layers_of(atlas.cells[index], rim_width), finest, 1.0) for index in chosen])
    area = layers[:, 0].mean(axis=(1, 2), dtype=float) * 4
    least = 2 * _BLUR_TEXELS / finest
    blurs = least + (_MOST_BLUR - least) * np.linspace(0, 1, LEVELS) ** _LEVEL_CURVE

    levels, wet = [], []
    for blur in blurs.tolist():
        side = next((side for side in _TILE_SIDES if blur * side / 2 >= _BLUR_TEXELS), finest)
        side = _VEIL_SIDE if blur > _VEIL_BLUR else min(side, finest)
        while layers.shape[-1] >= 2 * side * (1 - blur):
            layers = _resampled(layers, layers.shape[-1] // 2, 1.0)
        # A drop smaller than the disc never gets opaque. Its sprite's opacity carries that, to save bits.
        peak = np.minimum(area / np.pi * ((1 - blur) / blur) ** 2, 1).clip(1e-6).astype(np.float32)
        levels.append(_level(layers, peak, blur, side))
        wet.append(_wet_half_size(levels[-1], peak))
    pixels, tiles = _packed(levels, np.array(wet))
    return DefocusAtlas(
        pixels,
        (blurs[1:] + blurs[:-1]) / 2,
        tiles,
        np.maximum(np.sqrt(area / np.pi), _LEAST_FILL),
    )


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
    weights = np.maximum(1 - abs(taps - centres) / reach, 0) * ((taps >= 0) & (taps < old))
    taps = taps.clip(0, old - 1)
    # Each old texel keeps its light.
    weights /= step * np.bincount(taps.ravel(), weights.ravel())[taps].clip(1e-9)
    for _ in range(2):
        total = np.zeros((*layers.shape[:-2], side, layers.shape[-1]), np.float32)
        for tap, weight in zip(taps, weights.astype(np.float32), strict=True):
            rows = layers.take(tap, axis=-2)
            rows *= weight[:, None]
            total += rows
        layers = np.ascontiguousarray(total.swapaxes(-1, -2))
    return layers


def _level(layers: Floats, peak: Floats, blur: float, side: int) -> NDArray[np.uint8]:
    half = side / 2 - GUTTER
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


def _packed(
    levels: list[NDArray[np.uint8]], wet: NDArray[np.float64]
) -> tuple[NDArray[np.uint8], NDArray[np.float64]]:
    """Tiles in rows, largest first."""
    places, x, y, row_height = [], 0, 0, levels[0].shape[1]
    for level in levels:
        for tile in level:
            if x + len(tile) > WIDTH:
                x, y, row_height = 0, y + row_height, len(tile)
            places.append((x, y, tile))
            x += len(tile)
    pixels = np.zeros((y + row_height, WIDTH, 4), np.uint8)
    tiles = []
    for x, y, tile in places:
        pixels[y : y + len(tile), x : x + len(tile)] = tile
        tiles.append((x + len(tile) / 2, y + len(tile) / 2))
    centres = np.reshape(tiles, (len(levels), -1, 2))
    whole = np.array([level.shape[1] / 2 - GUTTER for level in levels])[:, None, None]
    wet = np.minimum(wet, whole)
    size = (WIDTH, len(pixels))
    table = np.concatenate([centres / size, wet / size, wet / whole], axis=2)
    return pixels, np.ascontiguousarray(table.reshape(len(places), -1).T)


def _wet_half_size(level: NDArray[np.uint8], peak: Floats) -> NDArray[np.float64]:
    """How far from each tile's centre there is water to see, across and down. No quad need be larger."""
    wet = level[..., 3] > np.minimum(_UNSEEN_ALPHA / peak, _MOST_CUT)[:, None, None]
    from_centre = abs(np.arange(level.shape[1]) + 0.5 - level.shape[1] / 2) + 0.6
    return np.stack([(wet.any(axis) * from_centre).max(axis=1, initial=1) for axis in (1, 2)], axis=1)
