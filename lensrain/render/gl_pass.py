"""The lens pass in OpenGL: capture, shrink, sprites."""

import math

import numpy as np
from numpy.typing import NDArray

from ..atlas import Atlas
from ..gl import enums as GL
from ..gl.context import Context
from ..gl.frame import Frame, bound_frame, drawing_into, encodes_srgb, texture_frame
from ..gl.state import draw_guard
from ..gl.texture import Size
from ..gl.vertices import Cover
from ..water import appearance
from ..water.simulation import Water
from .painter import UNITS, Painter
from .scene_copy import SceneCopy

# Blurred water needs few pixels. Where there is much of it, or mist, it is drawn into a layer of this height,
# which is then stretched over the frame for about the cost of one vignette.
LAYER_HEIGHT = 240
LEAST_LAYER_BLUR = 1.3 / LAYER_HEIGHT
LAYER_OVERDRAW = 0.33  # Sprites that add up to this many frames cost more than the layer does.


class GlPass:
    def __init__(self, context: Context, scene_size: Size) -> None:
        self._context = context
        self._guard = draw_guard(context, units=UNITS)
        with self._guard:
            cover = Cover(context)
            self._scene = SceneCopy(context, cover, scene_size)
            self._painter = Painter(context, cover, self._scene.small)
            self._source_reader = context.create("Framebuffer")

    def draw(self, water: Water, atlas: Atlas, source: int | None) -> None:
        context = self._context
        frame = bound_frame(context)
        if frame is None:
            return
        game_encodes = encodes_srgb(context, frame)
        with self._guard:
            context.set_colour_mask(1, 1, 1, 1)
            if source is None:
                scene = frame
                self._scene.capture(frame)
            else:
                with texture_frame(context, source, self._source_reader) as scene:
                    self._scene.capture(scene)
            water.set_aspect(frame.rect[2] / frame.rect[3])
            if water.dry:
                self._painter.load(atlas, water.profile)  # Slow, so better now than at the first drop.
            else:
                # The pass works on stored values, so it must encode what the game's own drawing would.
                encode = game_encodes and scene.pixels.floating
                self._scene.shrink(scene, encode)
                self._paint(water, atlas, frame, scene, linear=scene.pixels.floating and not encode)

    def scene_copy(self) -> NDArray[np.float32] | None:
        if not self._scene.small.size[0]:
            return None
        with self._guard:
            return self._scene.small.read()[::-1, :, :3]

    def _paint(self, water: Water, atlas: Atlas, frame: Frame, scene: Frame, linear: bool) -> None:
        context, painter, height = self._context, self._painter, frame.rect[3]
        drops = appearance.sprites(water)
        overdraw = 4 * float(np.square(drops.radius + drops.blur).sum()) / water.glass.aspect
        layered = (
            height > LAYER_HEIGHT
            and drops.blur >= LEAST_LAYER_BLUR
            and (water.film.misty or overdraw > LAYER_OVERDRAW)
        )
        painter.prepare(
            water, drops, atlas, LAYER_HEIGHT if layered else height, scene.pixels.floating, linear
        )

        if layered or water.film.misty:
            size = math.ceil(LAYER_HEIGHT * min(water.glass.aspect, 8)), LAYER_HEIGHT
            painter.begin_layer(size, scene.pixels.roomy(), water)
        context.switch(GL.BLEND, True)
        if layered:
            painter.draw_drops()
        context.set_colour_mask(1, 1, 1, 0)
        with drawing_into(context, frame):
            if layered or water.film.misty:
                painter.draw_layer()
            if not layered:
                painter.draw_drops()
