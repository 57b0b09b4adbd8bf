"""Finding lamps in the frame: a shorter twin of shaders/lens/lamp_cells.frag and lamp_list.frag.

Lamps are rows of (x, y, r, g, b), in screen positions, with light in cells of white.
"""

import functools
import math

import numpy as np
import pygame

from ...water.arrays import Indices, Reals
from .. import srgb
from ..constants import GLOWING_LAMP_AREA, LAMP_AREA, LAMP_CELLS, USUAL_LAMP
from ..optics import CLIPPED_LAMPS
from . import pixels
from .surround import smoothstep

PALENESS = 0.12  # A channel that is too dim to count is seldom black, but this share of the strongest.
FAINT = 6  # A cell with this many levels of core is half rounding.
LINE = (0.2, 0.5)  # The core that runs on from a cell, over its own.
APART, OTHER_COLOUR = 2.0, 2.5  # In cells: the gap between two lamps, and what another colour counts for.
MOST_ROWS = 240  # Of pixels that are looked at. With fewer, a small lamp would slip between them.
MOST_CELLS = 64  # Only the brightest are grouped.
MOST_LAMPS = 12  # That have discs. A further one that was found gives its light to the nearest of these.

_CELLS = int(LAMP_CELLS[0]), int(LAMP_CELLS[1])
_DIMMEST, _BRIGHT = (
    round(255 * level) for level in srgb.encode(np.array(CLIPPED_LAMPS, np.float32)).tolist()
)

# Cells are laid out in rows with a dark margin, so that a neighbour is a fixed step away.
_MARGIN = 4
_ROW = _CELLS[0] + 2 * _MARGIN
_BLOCK = (np.arange(-2, 3)[:, None] * _ROW + np.arange(-2, 3)).reshape(-1, 1)
_RIM = _BLOCK[[[0, 1, 2, 3, 4, 5, 9, 10], [24, 23, 22, 21, 20, 19, 15, 14]]]  # Its outer cells, as opposites.
_RAYS = np.arange(1, _MARGIN + 1)[:, None, None] * np.array([[1], [-1], [_ROW], [-_ROW]], np.intp)
_PLACES = np.indices((_CELLS[1] + 2 * _MARGIN, _ROW))[::-1].reshape(2, -1) + 0.5 - _MARGIN
_PLACES /= np.reshape(_CELLS, (2, 1))
_TRAIT_SCALES = np.array([*_CELLS, *[OTHER_COLOUR] * 3])[:, None]
_OVER_HALF = np.uint32(0x808080)  # A pixel that has none of these bits is dimmer than any lamp.


def found_in(surface: pygame.Surface) -> Reals:
    """A row for each cell that holds some of a lamp.

    A lamp has a core that is bright enough, and is small every way. A painted line goes on to both sides, a
    bar runs on from its end, and a wall or an icon is too large.
    """
    lit, light = _cores(surface)
    core = np.zeros((_CELLS[1] + 2 * _MARGIN) * _ROW)
    core[lit] = own = light.max(axis=0)

    area = core.take(lit + _BLOCK).sum(axis=0) / GLOWING_LAMP_AREA**0.5
    both_sides = core.take(lit + _RIM).min(axis=0).max(axis=0)
    running = core.take(lit + _RAYS).min(axis=0).max(axis=0)
    line = np.maximum(both_sides, running) / own
    share = smoothstep(LAMP_AREA[::-1], area) * smoothstep(LINE[::-1], line)
    return np.concatenate([_PLACES.take(lit, axis=1), light * share]).T.compress(share > 0, axis=0)


def _cores(surface: pygame.Surface) -> tuple[Indices, Reals]:
    """The cells that have light bright enough to be a lamp's, and rows of its red, green and blue."""
    step = math.ceil(surface.get_height() / MOST_ROWS)
    taps = pixels.words_of(surface)[::step, ::step].copy()
    (bright,) = (taps.ravel() & _OVER_HALF != 0).nonzero()
    cell = _cell_of(taps.shape).take(bright)
    excess = (pixels.levels(taps.take(bright)).astype(float) - _DIMMEST).clip(0, 255)
    sums = np.array([np.bincount(cell, channel) for channel in excess])
    (lit,) = sums.max(axis=0).nonzero()
    levels = sums.take(lit, axis=1) * (math.prod(_CELLS) / taps.size)
    peak = levels.max(axis=0)
    light = np.maximum(levels, PALENESS * peak) / (_BRIGHT - _DIMMEST)
    return lit, light.clip(0, 1) * (peak / (peak + FAINT))


@functools.lru_cache(maxsize=2)
def _cell_of(shape: tuple[int, int]) -> Indices:
    row, column = (np.arange(side) * cells // side for side, cells in zip(shape, _CELLS[::-1], strict=True))
    return np.asarray((row[:, None] + _MARGIN) * _ROW + column + _MARGIN, np.intp)


def grouped(cells: Reals) -> Reals:
    """From what `found_in` returns to a row for each lamp. Each cell gives its light to the nearest.

    A lamp is a cell that stands apart from all brighter ones, by place or by colour.
    """
    total = cells[:, 2:].sum(axis=1)
    brightest = total.argsort()[: -MOST_CELLS - 1 : -1]
    cells, total = cells.take(brightest, axis=0).T, total.take(brightest)
    traits = cells * _TRAIT_SCALES
    traits[2:] /= total
    gaps = traits[:, None] - traits[..., None]
    gaps = (gaps * gaps).sum(axis=0)
    nth = np.arange(len(total))
    is_lamp = (gaps < APART**2).argmax(axis=0) == nth
    is_lamp &= is_lamp.cumsum() <= MOST_LAMPS
    belongs = gaps[is_lamp].argmin(axis=0)[:, None] == nth[: np.count_nonzero(is_lamp)]
    cells[:2] *= total
    lamps, total = cells @ belongs, total @ belongs
    lamps[:2] /= total
    # Clipping leaves only a lamp's size to go by, and a small one is seldom as much fainter as that.
    lamps[2:] /= np.sqrt(total / (3 * USUAL_LAMP) + 0.1)
    return np.asarray(lamps.T)
