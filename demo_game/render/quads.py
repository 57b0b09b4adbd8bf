"""Sprites as rows of numbers, and the three ways to draw a batch of them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..art.sprites import GRID, paint_sprites
from ..gl import Program, Quads, Texture, set_state
from ..race.track import FloatArray
from .lighting import Uniforms

UP = np.array([0.0, 1.0, 0.0])
# A sprite's row. sprite.vert takes everything from COLOUR on as it is.
CENTRE, ACROSS, UPWARD, KIND = slice(0, 3), slice(3, 6), slice(6, 9), 9
COLOUR, OPACITY, LIGHT_SHARE, DARKEST, GLOW = slice(10, 13), 13, slice(14, 16), 16, 17
CUT = 0.4  # the opacity below which a cut-out is clear
_CORNERS = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)], np.float32)


def quads(
    centre: FloatArray,
    across: ArrayLike,
    up: ArrayLike,
    kind: ArrayLike,
    colour: ArrayLike,
    *,
    opacity: ArrayLike = 0.0,
    glow: ArrayLike = 0.0,
    light: ArrayLike = (1.0, 0.0),
    darkest: float = 1.0,
) -> FloatArray:
    """One row for each centre; `across` and `up` reach to the edges. sprite.vert explains the rest."""
    rows = np.empty((len(centre), GLOW + 1), np.float32)
    rows[:, CENTRE], rows[:, ACROSS], rows[:, UPWARD], rows[:, KIND] = centre, across, up, kind
    rows[:, COLOUR], rows[:, OPACITY], rows[:, LIGHT_SHARE] = colour, opacity, light
    rows[:, DARKEST], rows[:, GLOW] = darkest, glow
    return rows


class Sprites:
    """Draws rows of `quads` in the order given. `shared` holds the values for lighting.glsl."""

    def __init__(self) -> None:
        self._quads = Quads((3, 2, 3, 4, 4))
        self._atlas = Texture(paint_sprites(), mipmaps=True)
        self.set_smooth = self._atlas.set_smooth
        self._hard, self._soft = (Program("sprite.vert", "sprite.frag", SOFT=soft) for soft in (0, 1))

    def draw_cut_out(self, shared: Uniforms, rows: FloatArray) -> None:
        set_state(depth=True)
        self._draw(self._hard, rows, **shared, cut=CUT)

    def draw_blended(self, shared: Uniforms, rows: FloatArray) -> None:
        set_state(depth=True, blend=True)
        self._draw(self._hard, rows, **shared, cut=0.0)

    def draw_soft(self, shared: Uniforms, rows: FloatArray, size: tuple[int, int]) -> None:
        """Into a framebuffer of that `size` with no depth. `shared` holds the values for depth.glsl too."""
        set_state(blend=True)
        self._draw(self._soft, rows, **shared, pixel=np.divide(1, size))

    def _draw(self, program: Program, rows: FloatArray, **uniforms: Any) -> None:
        program.use(sprites=self._atlas.name, **uniforms)
        rows = rows[:, None]
        corners = (
            rows[..., CENTRE] + rows[..., ACROSS] * _CORNERS[:, :1] + rows[..., UPWARD] * _CORNERS[:, 1:]
        )
        cell = np.stack(np.divmod(rows[..., KIND], GRID[0])[::-1], axis=-1)
        uv = (cell + 0.5 + _CORNERS * (0.49, -0.49)) / GRID
        same_at_each = np.concatenate([rows[..., CENTRE], rows[..., COLOUR.start :]], axis=2).repeat(
            4, axis=1
        )
        self._quads.draw(np.concatenate([corners, uv, same_at_each], axis=2, dtype=np.float32))
