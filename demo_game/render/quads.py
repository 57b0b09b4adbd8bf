"""Sprites as rows of numbers, and the one draw call that shows a batch of them."""

import numpy as np
from numpy.typing import ArrayLike

from ..art.sprites import GRID
from ..gl import Quads
from ..race.track import Floats

CENTRE, ACROSS, UP, KIND, LOOK = slice(0, 3), slice(3, 6), slice(6, 9), 9, slice(10, 18)
_CORNERS = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)], np.float32)


def quads(
    centre: Floats,
    across: ArrayLike,
    up: ArrayLike,
    kind: ArrayLike,
    colour: ArrayLike,
    *,
    cover: ArrayLike = 0.0,
    glow: ArrayLike = 0.0,
    light: ArrayLike = (1.0, 0.0),
    darkest: float = 1.0,
) -> Floats:
    """One row for each centre; `across` and `up` reach to the edges. sprite.vert explains the rest."""
    rows = np.empty((len(centre), LOOK.stop), np.float32)
    rows[:, CENTRE], rows[:, ACROSS], rows[:, UP], rows[:, KIND] = centre, across, up, kind
    look = rows[:, LOOK]
    look[:, :3], look[:, 3], look[:, 4:6], look[:, 6], look[:, 7] = colour, cover, light, darkest, glow
    return rows


class QuadBatch:
    def __init__(self) -> None:
        self._quads = Quads((3, 2, 3, 4, 4))

    def draw(self, rows: Floats) -> None:
        """In the order given."""
        rows = rows[:, None]
        vertices = np.empty((len(rows), 4, 16), np.float32)
        vertices[..., :3] = (
            rows[..., CENTRE] + rows[..., ACROSS] * _CORNERS[:, :1] + rows[..., UP] * _CORNERS[:, 1:]
        )
        cell = np.stack(np.divmod(rows[..., KIND], GRID[0])[::-1], axis=-1)
        vertices[..., 3:5] = (cell + 0.5 + _CORNERS * (0.49, -0.49)) / GRID
        vertices[..., 5:8], vertices[..., 8:] = rows[..., CENTRE], rows[..., LOOK]
        self._quads.draw(vertices)
