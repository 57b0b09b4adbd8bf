"""A small picture of mist and blurred drops, which need few pixels. It is then stretched over the frame."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ..gl.context import Context
from ..gl.frame import Frame
from ..gl.program import Variants
from ..gl.state import OVER, OVER_KEEPING_ALPHA, clear
from ..gl.texture import Size, Target, Texture
from ..gl.vertices import Cover
from ..water.appearance import Sprites
from ..water.glass import Glass
from ..water.simulation import Water
from . import samplers

HEIGHT = 240
WIDEST = 8  # Times its height.
LEAST_BLUR = 1.3 / HEIGHT
OVERDRAW = 0.33  # Sprites that add up to this many frames cost more than stretching the layer does.
MIST_BLUR = 1 / 7  # How far mist scatters the nearby scene, in frame heights.


def suits(drops: Sprites, water: Water, height: int) -> bool:
    """Whether these drops cost less in the layer than in a frame of this height, and look the same."""
    if height <= HEIGHT or drops.blur < LEAST_BLUR:
        return False
    reach = drops.radius + drops.blur
    return water.film.misty or 4 * float(np.add.reduce(reach * reach)) > OVERDRAW * water.glass.aspect


class Layer:
    """Its shaders expect the scene, and any windscreen, to be bound."""

    def __init__(self, context: Context, cover: Cover, programs: Variants, scene_size: Size) -> None:
        self._context = context
        self._cover = cover
        self._programs = programs
        self._near_level = round(math.log2(max(MIST_BLUR * scene_size[1], 1)))
        self._target = Target(context, unit=samplers.PICTURE)
        self._mist = Texture(context, unit=samplers.PICTURE)

    def prepare(self, water: Water) -> None:
        film = water.film
        if film.misty:
            self._mist.keep_up((film, film.changes), lambda: _softened(film.mist))

    def begin(self, water: Water, internal_format: int) -> None:
        """Send drawing to the layer, which starts with the mist or with nothing. Blending must be off."""
        self._target.draw_into((math.ceil(HEIGHT * min(water.glass.aspect, WIDEST)), HEIGHT), internal_format)
        if not water.film.misty:
            clear(self._context)
            return
        self._mist.bind()
        across, down = _grid_axes(water.glass)
        self._programs.covering("mist.frag", *samplers.glass_defines(water.glass)).use(
            mist_x=across, mist_y=down, near_level=self._near_level
        )
        self._cover.draw()

    def add(self, draw: Callable[[], None]) -> None:
        """Blend in what `draw` draws, alpha included."""
        self._context.set_blend_function(*OVER)
        draw()
        self._context.set_blend_function(*OVER_KEEPING_ALPHA)

    def lay_over(self, frame: Frame, glass: Glass) -> None:
        """Blend it into the box around the glass. `frame` must be bound, and the viewport stays its own."""
        x, y, width, height = frame.rect
        (left, top), (right, bottom) = glass.box_on_screen
        columns = math.floor(left * width), math.ceil(right * width)
        rows = math.floor((1 - bottom) * height), math.ceil((1 - top) * height)
        size = columns[1] - columns[0], rows[1] - rows[0]
        self._target.bind()
        self._programs.get("part.vert", "copy.frag", ["corner"]).use(
            part=(columns[0] / width, rows[0] / height, size[0] / width, size[1] / height)
        )
        self._context.set_viewport(x + columns[0], y + rows[0], *size)
        self._cover.draw()
        self._context.set_viewport(*frame.rect)


def _softened(mist: NDArray[np.float32]) -> NDArray[np.uint8]:
    """The grid as bytes, blurred a little so that the paths of runners show no steps."""
    soft = mist.copy()
    soft[:, 1:-1] += (mist[:, :-2] + mist[:, 2:] - 2 * mist[:, 1:-1]) / 4
    soft[1:-1] += (soft[:-2] + soft[2:] - 2 * soft[1:-1]) / 4
    return (soft * 255 + 0.5).astype(np.uint8)


def _grid_axes(glass: Glass) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The two rows of the affine map from (u, v, 1) in the frame, v up, to the mist's grid."""
    origin, right, up = (glass.from_screen(np.array([1j, glass.aspect + 1j, 0])) - glass.corner).tolist()
    terms = (right - origin, up - origin, origin)
    return (
        tuple(term.real / glass.extent.real for term in terms),
        tuple(term.imag / glass.extent.imag for term in terms),
    )
