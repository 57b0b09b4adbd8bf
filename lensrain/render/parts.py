"""The GL objects that the lens pass and the glass pass both draw with."""

import functools

import numpy as np
from numpy.typing import NDArray

from ..gl import enums as GL
from ..gl.context import Context
from ..gl.frame import Frame, texture_frame
from ..gl.program import Uniforms
from ..gl.state import ADD, OVER_KEEPING_ALPHA, clear, draw_guard
from ..gl.texture import Size, TargetPool
from ..gl.vertices import FullscreenTriangle
from . import lamps, programs
from .layer import layer_size
from .painter import Painter
from .plan import Plan
from .programs import Colours
from .scene_copy import SceneCopy


class Parts:
    """Use its methods under a `guard`, except for `scene_copy`."""

    def __init__(self, context: Context, scene_size: Size) -> None:
        self.context = context
        self.guard = functools.cache(functools.partial(draw_guard, context))
        with self.guard(units=len(programs.SAMPLERS)):
            triangle, self.variants = FullscreenTriangle(context), programs.variants(context)
            self.scene = SceneCopy(context, triangle, self.variants, scene_size)
            self.lamps = lamps.LampFinder(context, triangle, self.variants)
            self.painter = Painter(context, self.variants)
            self._maps = TargetPool(context, GL.NEAREST, unit=programs.MAP)
            self._source_reader = context.create("Framebuffer")

    def capture(self, frame: Frame, game_encodes: bool, source: int | None) -> Colours:
        if source is None:
            colours = Colours.of(frame, frame, game_encodes)
            self.scene.capture(frame, colours)
            return colours
        with texture_frame(self.context, source, self._source_reader) as scene:
            colours = Colours.of(scene, frame, game_encodes)
            self.scene.capture(scene, colours)
        return colours

    def fill_map(self, plan: Plan, frame: Frame, uniforms: Uniforms, *flags: str) -> None:
        """Add the joined sprites into the water map, where they become one surface, and bind it.

        A crowd's map is small. Any other has the frame's size, and is cleared only under its sprites.
        """
        context, size, joined = self.context, frame.rect[2:], range(plan.joined)
        water_map = self._maps.draw_into(layer_size(plan.rows, size) if plan.crowded else size, GL.RGBA16F)
        if plan.crowded:
            clear(context)
        else:
            context.switch(GL.BLEND, False)
            self.painter.clear_under(joined, uniforms, *flags)
        context.switch(GL.BLEND, True)
        context.set_blend_function(*ADD)
        self.painter.draw(joined, uniforms, "TO_MAP", *flags)
        context.set_blend_function(*OVER_KEEPING_ALPHA)
        water_map.bind()

    def draw_sprites(self, plan: Plan, frame: Frame, uniforms: Uniforms, *flags: str) -> None:
        """Into the frame, which must be bound."""
        if plan.joined:
            self.painter.draw(range(plan.joined), uniforms | {"viewport": frame.rect}, "FROM_MAP", *flags)
        self.painter.draw(range(plan.joined, plan.table.shape[1]), uniforms, *flags)

    def scene_copy(self) -> NDArray[np.float32] | None:
        with self.guard(units=1):
            return self.scene.read()
