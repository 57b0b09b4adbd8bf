"""The lens pass in OpenGL: capture, shrink, sprites."""

import functools

import numpy as np
from numpy.typing import NDArray

from ..atlas import Atlas
from ..gl import enums as GL
from ..gl.context import Context
from ..gl.frame import Frame, bound_frame, drawing_into, encodes_srgb, texture_frame
from ..gl.program import Variants
from ..gl.state import draw_guard
from ..gl.texture import Size, Texture
from ..gl.vertices import Cover
from ..water import appearance
from ..water.simulation import Water
from . import layer, samplers, sprites
from .lamps import LampFinder, Light
from .painter import Painter
from .scene_copy import SceneCopy


class GlPass:
    def __init__(self, context: Context, scene_size: Size) -> None:
        self._context = context
        self._guard = functools.cache(functools.partial(draw_guard, context))
        with self._guard(units=len(samplers.NAMES)):
            cover, programs = Cover(context), Variants(context, samplers.NAMES)
            self._scene = SceneCopy(context, cover, programs, scene_size)
            self._lamps = LampFinder(context, cover, programs, scene_size)
            self._painter = Painter(context, programs, scene_size)
            self._layer = layer.Layer(context, cover, programs, scene_size)
            self._glass = Texture(context, unit=samplers.GLASS)
            self._source_reader = context.create("Framebuffer")

    def draw(self, water: Water, atlas: Atlas, source: int | None) -> None:
        context = self._context
        frame = bound_frame(context)
        if frame is None:
            return
        game_encodes = encodes_srgb(context, frame)
        with self._guard(units=samplers.GLASS + bool(water.glass.outline), multisampled=frame.multisampled):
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
                self._paint(water, atlas, frame, scene, game_encodes)

    def scene_copy(self) -> NDArray[np.float32] | None:
        with self._guard(units=1):
            return self._scene.read()

    def _paint(self, water: Water, atlas: Atlas, frame: Frame, scene: Frame, game_encodes: bool) -> None:
        # The pass works on stored values, so it must encode what the game's own drawing would.
        floating = scene.pixels.floating
        light = Light(floating, linear=floating and not game_encodes)
        drops = appearance.sprites(water)
        layered, misty = layer.suits(drops, water, frame.rect[3]), water.film.misty
        plan = self._painter.prepare(water, drops, atlas, layer.HEIGHT if layered else frame.rect[3], light)
        self._layer.prepare(water)
        if water.glass.outline:
            self._glass.keep_up(water.glass.outline, lambda: water.glass.mask)
            self._glass.bind()

        self._scene.shrink(scene, light, blend_levels=sprites.blends_levels(water.profile))
        if plan.needs_lamps:
            self._lamps.find(light)

        if layered or misty:
            self._layer.begin(water, (scene if frame.pixels.floating else frame).pixels.roomy())
        self._context.switch(GL.BLEND, True)
        if layered:
            self._layer.add(lambda: self._painter.draw(plan))
        with drawing_into(self._context, frame):
            if layered or misty:
                self._layer.lay_over(frame, water.glass)
            if not layered:
                self._painter.draw(plan)
