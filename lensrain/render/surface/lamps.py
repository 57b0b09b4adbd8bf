"""Finding lamps in the frame: a shorter twin of shaders/lens/lamp_cells.frag and lamp_list.frag."""

import numpy as np
import pygame

from ...water.arrays import Reals
from .. import srgb
from ..constants import GLOWING_LAMP_AREA, LAMP_AREA, LAMP_CELLS, USUAL_LAMP
from ..optics import CLIPPED_LAMPS
from . import scene
from .surround import smoothstep

_CELLS = int(LAMP_CELLS[0]), int(LAMP_CELLS[1])
_DIMMEST, _BRIGHT = (round(255 * each) for each in srgb.encode(np.array(CLIPPED_LAMPS, np.float32)).tolist())
_SAMPLED = (192, 108)  # Finer than the small copy, so that a small lamp does not slip between the samples.
_REACH = 4  # In cells.
_RING = [(-2, x) for x in range(-2, 3)] + [(y, 2) for y in range(-1, 2)]  # Half of that two cells away.
_WAYS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
LINE = (0.1, 0.3)  # The core that runs on from a cell, over that around it.
PALENESS, _FAINT = 0.12, 6
MOST_CELLS = 64
APART, OTHER_COLOUR = 2.0, 2.5  # In cells: the gap between two lamps, and what another colour counts for.


def found_in(surface: pygame.Surface) -> Reals:
    """Rows of (x, y, r, g, b), for each cell that holds some of a lamp. Light is in cells of white.

    A lamp has a core that is bright enough, and is small every way. A painted line goes on to both sides, a
    bar runs on from its end, and a wall or an icon is too large.
    """
    picture = scene.sampled(surface, _SAMPLED)
    bright = picture.view(np.uint8).clip(_DIMMEST, 255) - _DIMMEST
    levels = scene.shrunk(bright.view(np.uint32), _CELLS)
    peak = levels.max(axis=0)
    # A channel that is too dim to count is seldom black, and the faintest cells are mostly rounding.
    light = np.minimum(np.maximum(levels, PALENESS * peak) / (_BRIGHT - _DIMMEST), 1) * (
        peak / (peak + _FAINT)
    )
    core = np.zeros((_CELLS[1] + 2 * _REACH, _CELLS[0] + 2 * _REACH))
    core[_REACH:-_REACH, _REACH:-_REACH] = light.max(axis=0)
    rows, columns = light.any(axis=0).nonzero()
    around = np.lib.stride_tricks.sliding_window_view(core, (2 * _REACH + 1,) * 2)[rows, columns]

    def cells(steps: list[tuple[int, int]], times: int) -> Reals:
        down, right = np.array(steps).T * times + _REACH
        return np.asarray(around[:, down, right])

    inner, whole = around[:, 3:6, 3:6], around[:, 2:7, 2:7]
    area = np.maximum(inner.sum(axis=(1, 2)), 0.6 * whole.sum(axis=(1, 2))) / GLOWING_LAMP_AREA**0.5
    both_sides = np.minimum(cells(_RING, 1), cells(_RING, -1))
    running = np.minimum.reduce([cells(_WAYS, times) for times in range(1, _REACH + 1)])
    line = np.hstack([both_sides, running]).max(axis=1) / inner.max(axis=(1, 2))
    share = (1 - smoothstep(LAMP_AREA, area)) * (1 - smoothstep(LINE, line))
    lamps = np.array(
        [(columns + 0.5) / _CELLS[0], (rows + 0.5) / _CELLS[1], *light[:, rows, columns] * share]
    )
    return np.asarray(lamps.T[share > 0])


def grouped(cells: Reals) -> Reals:
    """From what `found_in` returns to a row for each lamp. Each cell gives its light to the nearest.

    A lamp is a cell that stands apart from all brighter ones, by place or by colour.
    """
    cells = cells[np.argsort(-cells[:, 2:].sum(axis=1))[:MOST_CELLS]]
    if not len(cells):
        return cells
    place, light = cells[:, :2], cells[:, 2:]
    total = light.sum(axis=1, keepdims=True)
    traits = np.hstack([place * _CELLS, light / total * OTHER_COLOUR])
    gaps = np.linalg.norm(traits[:, None] - traits, axis=2)
    is_lamp = ~np.tril(gaps < APART, -1).any(axis=1)
    belongs = gaps[is_lamp].argmin(axis=0) == np.arange(is_lamp.sum())[:, None]
    light, moment, total = ((belongs[..., None] * each).sum(axis=1) for each in (light, place * total, total))
    # Clipping leaves only a lamp's size to go by, and a small one is seldom as much fainter as that.
    return np.hstack([moment / total, light / np.sqrt(total / (3 * USUAL_LAMP) + 0.1)])
