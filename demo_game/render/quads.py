"""Sprites as rows of numbers, and the three ways to draw a batch of them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..art.sprites import GRID, paint_sprites
from ..gl import Program, Quads, Texture, set_state
from ..race.track import Floats
from .looks import Uniforms

UP = np.array([0.0, 1.0, 0.0])
CENTRE, ACROSS, UPWARD, KIND, LOOK = slice(0, 3), slice(3, 6), slice(6, 9), 9, slice(10, 18)
CUT = 0.4  # the cover below which a cut-out is clear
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
    rows[:, CENTRE], rows[:, ACROSS], rows[:, UPWARD], rows[:, KIND] = centre, across, up, kind
    look = rows[:, LOOK]
    look[:, :3], look[:, 3], look[:, 4:6], look[:, 6], look[:, 7] = colour, cover, light, darkest, glow
    return rows


class Sprites:
    """Draws rows of `quads` in the order given. `air` holds the values for air.glsl."""

    def __init__(self) -> None:
        self._quads = Quads((3, 2, 3, 4, 4))
        self._atlas = Texture(paint_sprites(), mipmaps=True)
        self.set_smooth = self._atlas.set_smooth
        self._hard, self._soft = (Program("sprite.vert", "sprite.frag", SOFT=soft) for soft in (0, 1))

    def draw_cut_out(self, air: Uniforms, rows: Floats) -> None:
        set_state(depth=True)
        self._draw(self._hard, rows, **air, cut=CUT)

    def draw_blended(self, air: Uniforms, rows: Floats) -> None:
        set_state(depth=True, blend=True)
        self._draw(self._hard, rows, **air, cut=0.0)

    def draw_soft(self, air: Uniforms, rows: Floats, size: tuple[int, int]) -> None:
        """Into a framebuffer of that `size` with no depth. `air` holds the values for depth.glsl too."""
        set_state(blend=True)
        self._draw(self._soft, rows, **air, pixel=np.divide(1, size))

    def _draw(self, program: Program, rows: Floats, **uniforms: Any) -> None:
        program.use(sprites=self._atlas.name, **uniforms)
        rows = rows[:, None]
        vertices = np.empty((len(rows), 4, 16), np.float32)
        vertices[..., :3] = (
            rows[..., CENTRE] + rows[..., ACROSS] * _CORNERS[:, :1] + rows[..., UPWARD] * _CORNERS[:, 1:]
        )
        cell = np.stack(np.divmod(rows[..., KIND], GRID[0])[::-1], axis=-1)
        vertices[..., 3:5] = (cell + 0.5 + _CORNERS * (0.49, -0.49)) / GRID
        vertices[..., 5:8], vertices[..., 8:] = rows[..., CENTRE], rows[..., LOOK]
        self._quads.draw(vertices)
