"""The layer: a small picture of the soft water, which is then stretched over the frame.

It holds the mist and the film, and a blurred crowd of drops.
"""

import math

from ..gl import enums as GL
from ..gl.context import Context
from ..gl.frame import Frame
from ..gl.program import Uniforms, Variants
from ..gl.state import clear
from ..gl.texture import Size, Target, TargetPool
from ..water.simulation import Water
from . import coating, programs
from .cover import Cover
from .plan import Plan

WIDEST = 8  # Times its height.
MIST_BLUR = 1 / 7  # How far mist scatters the nearby scene, in frame heights.


class Layer:
    def __init__(self, context: Context, variants: Variants, scene_size: Size) -> None:
        self._context = context
        self._variants = variants
        self._mist_level = round(math.log2(max(MIST_BLUR * scene_size[1], 1)))
        self._targets = TargetPool(context, unit=programs.PICTURE)
        self._target: Target  # The last drawn.

    def refract(
        self, water: Water, plan: Plan, frame: Frame, cover: Cover, uniforms: Uniforms, *flags: str
    ) -> None:
        """Draw it, and leave it the target. Bind the scene, cover, a crowd's map and a film's capture."""
        size = layer_size(plan.rows, frame.rect[2:])
        self._target = self._targets.draw_into(size, frame.pixels.rgba_format())
        if water.glass.outline:
            clear(self._context)
        self._context.switch(GL.BLEND, False)
        parts = {"MAP": plan.crowded and plan.joined, "MIST": water.mist.visible, "FILM": water.film.visible}
        flags += tuple(flag for flag, there in parts.items() if there)
        across, down = coating.grid_axes(water.glass)
        self._variants.get(cover.vertex_shader, "lens/layer.frag", ["corner"], *flags).use(
            grid_x=across,
            grid_y=down,
            glass_turn=(water.glass.turn.real, water.glass.turn.imag),
            ripple=water.profile.ripple,
            film_edge=coating.film_edge(plan.blur, plan.rows),
            mist_level=self._mist_level,
            texel=(1 / size[0], 1 / size[1]),
            **uniforms,
        )
        cover.quads.draw()

    def lay_over(self, frame: Frame, cover: Cover, uniforms: Uniforms, *flags: str) -> None:
        self._target.bind()
        program = self._variants.get(cover.vertex_shader, "lens/lay_over.frag", ["corner"], *flags)
        program.use(viewport=frame.rect, **uniforms)
        cover.quads.draw()


def layer_size(rows: int, frame: Size) -> Size:
    return math.ceil(rows * min(frame[0] / frame[1], WIDEST)), rows
