"""Finding lamps in the frame: a shorter twin of shaders/lens/lamp_cells.frag and lamp_list.frag.

Lamps are rows of (x, y, r, g, b), in screen positions, with light in cells of white.
"""

import numpy as np
import pygame

from ...water.arrays import Reals
from .. import srgb
from ..constants import GLOWING_LAMP_AREA, LAMP_AREA, LAMP_CELLS, USUAL_LAMP
from ..optics import CLIPPED_LAMPS
from . import scene
from .surround import smoothstep

PALENESS = 0.12  # A channel that is too dim to count is seldom black, but this share of the strongest.
FAINT = 6  # A cell with this many levels of core is half rounding.
LINE = (0.2, 0.5)  # The core that runs on from a cell, over its own.
APART, OTHER_COLOUR = 2.0, 2.5  # In cells: the gap between two lamps, and what another colour counts for.
MOST_CELLS = 64  # Only the brightest are grouped.

_CELLS = int(LAMP_CELLS[0]), int(LAMP_CELLS[1])
_SAMPLED = (192, 108)  # Finer than the small copy, so that a small lamp does not slip between the samples.
_DIMMEST, _BRIGHT = (
    round(255 * level) for level in srgb.encode(np.array(CLIPPED_LAMPS, np.float32)).tolist()
)

# Cells are laid out in rows with a dark margin, so that a neighbour is a fixed step away.
_MARGIN = 4
_ROW = _CELLS[0] + 2 * _MARGIN
_BLOCK = (np.arange(-2, 3)[:, None] * _ROW + np.arange(-2, 3)).ravel()
_RIM = _BLOCK[[0, 1, 2, 3, 4, 5, 9, 10]]  # With their opposites, these are the block's outer cells.
_RAYS = np.arange(1, _MARGIN + 1)[:, None] * np.array([1, -1, _ROW, -_ROW], np.intp)


def found_in(surface: pygame.Surface) -> Reals:
    """A row for each cell that holds some of a lamp.

    A lamp has a core that is bright enough, and is small every way. A painted line goes on to both sides, a
    bar runs on from its end, and a wall or an icon is too large.
    """
    light = _cores(surface)
    core = np.zeros((_CELLS[1] + 2 * _MARGIN, _ROW))
    core[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN] = light.max(axis=0)
    (lit,) = core.ravel().nonzero()

    area = core.take(lit + _BLOCK[:, None]).sum(axis=0) / GLOWING_LAMP_AREA**0.5
    both_sides = np.minimum(core.take(lit + _RIM[:, None]), core.take(lit - _RIM[:, None])).max(axis=0)
    running = core.take(lit + _RAYS[..., None]).min(axis=0).max(axis=0)
    line = np.maximum(both_sides, running) / core.take(lit)
    share = (1 - smoothstep(LAMP_AREA, area)) * (1 - smoothstep(LINE, line))

    rows, columns = lit // _ROW - _MARGIN, lit % _ROW - _MARGIN
    x, y = (columns + 0.5) / _CELLS[0], (rows + 0.5) / _CELLS[1]
    return np.asarray(np.array([x, y, *light[:, rows, columns] * share]).T[share > 0])


def _cores(surface: pygame.Surface) -> Reals:
    """Planes of the light in each cell that is bright enough to be a lamp's."""
    stored = scene.sampled(surface, _SAMPLED).view(np.uint8)
    dimmest = np.full_like(stored, _DIMMEST)  # An array, since numpy is far slower with one number.
    levels = scene.shrunk((np.maximum(stored, dimmest) - dimmest).view(np.uint32), _CELLS)
    peak = levels.max(axis=0)
    light = np.maximum(levels, PALENESS * peak) / (_BRIGHT - _DIMMEST)
    return np.asarray(light.clip(0, 1) * (peak / (peak + FAINT)))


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
