"""The lens pass in OpenGL: capture, shrink, then sprites, through the water map or straight to the frame."""

import functools

import numpy as np
from numpy.typing import NDArray

from ..atlas import Atlas
from ..gl import enums as GL
from ..gl.context import Context
from ..gl.frame import Frame, bound_frame, drawing_into, encodes_srgb, texture_frame
from ..gl.program import Uniforms
from ..gl.state import ADD, OVER_KEEPING_ALPHA, draw_guard
from ..gl.texture import Size, Texture
from ..gl.vertices import FullscreenTriangle
from ..water.simulation import Water
from . import lamps, optics, programs
from .painter import Painter
from .plan import Plan, plan_for
from .programs import Colours
from .scene_copy import SceneCopy
from .water_map import Layer, WaterMap


class GlPass:
    def __init__(self, context: Context, scene_size: Size) -> None:
        self._context = context
        self._guard = functools.cache(functools.partial(draw_guard, context))
        self._finds_lamps = lamps.supported(context)
        with self._guard(units=len(programs.SAMPLERS)):
            triangle, variants = FullscreenTriangle(context), programs.variants(context)
            self._scene = SceneCopy(context, triangle, variants, scene_size)
            self._lamps = lamps.LampFinder(context, triangle, variants)
            self._painter = Painter(context, variants)
            self._map = WaterMap(context, variants)
            self._layer = Layer(context, variants, scene_size)
            self._glass = Texture(context, unit=programs.GLASS)
            self._source_reader = context.create("Framebuffer")

    def draw(self, water: Water, atlas: Atlas, source: int | None) -> None:
        context = self._context
        frame = bound_frame(context)
        if frame is None:
            return
        game_encodes = encodes_srgb(context, frame)
        with self._guard(units=_units_used(water), multisampled=frame.multisampled):
            if source is None:
                colours = Colours.of(frame, frame, game_encodes)
                self._scene.capture(frame, colours)
            else:
                with texture_frame(context, source, self._source_reader) as scene:
                    colours = Colours.of(scene, frame, game_encodes)
                    self._scene.capture(scene, colours)
            water.set_aspect(frame.rect[2] / frame.rect[3])
            blurred = self._painter.load(atlas, water.profile)  # Slow, so better now than at the first drop.
            if not water.dry:
                context.gl.Flush()  # So that the capture runs while the sprites are worked out.
                plan = plan_for(water, blurred, frame.rect[3], can_join=context.has_float_textures)
                self._scene.shrink(colours, plan.blur)
                self._paint(water, plan, frame, colours)

    def scene_copy(self) -> NDArray[np.float32] | None:
        with self._guard(units=1):
            return self._scene.read()

    def _paint(self, water: Water, plan: Plan, frame: Frame, colours: Colours) -> None:
        context, profile, glass = self._context, water.profile, water.glass
        uniforms: Uniforms = optics.optics_of(profile, glass.aspect, self._scene.size[1])._asdict()
        flags, count = programs.output_flags(glass, colours), plan.table.shape[1]
        bokeh = profile.bokeh * self._finds_lamps
        in_discs = optics.share_in_discs(plan.blur) * bool(bokeh)
        if bokeh:
            self._lamps.find(self._scene, colours, bokeh, in_discs)
        self._painter.upload(plan.table)
        if glass.outline:
            self._glass.upload_if_changed(glass.outline, lambda: glass.mask)
            self._glass.bind()
        if water.film.visible:
            self._scene.bind_captured()

        def draw_discs(height: int) -> None:
            own = lamps.disc_uniforms(bokeh * in_discs * profile.opacity, plan.sprite_blur, height, colours)
            self._painter.draw_discs(uniforms | own, *flags)

        if plan.joined:
            self._map.begin(plan, frame.rect[2:], glass.aspect)
            context.switch(GL.BLEND, True)
            context.set_blend_function(*ADD)
            self._painter.draw(range(plan.joined), uniforms, "TO_MAP")
            context.set_blend_function(*OVER_KEEPING_ALPHA)
        if plan.rows:
            self._layer.begin(water, plan, frame.rect[2:], frame.pixels.rgba_format())
            self._map.bind_crowd()
            context.switch(GL.BLEND, False)
            self._layer.refract(water, plan, uniforms, *flags)
        context.switch(GL.BLEND, True)
        if in_discs and plan.crowded:
            draw_discs(plan.rows)
        with drawing_into(context, frame):
            if plan.rows:
                self._layer.lay_over()
            if plan.crowded:
                return
            if plan.joined:
                self._map.refract_tiles(uniforms, *flags)
            self._painter.draw(range(plan.joined, count), uniforms, *flags)
            if in_discs:
                draw_discs(frame.rect[3])


def _units_used(water: Water) -> int:
    if water.film.visible:
        return programs.CAPTURED + 1
    if water.mist.visible:
        return programs.COATING + 1
    return programs.GLASS + bool(water.glass.outline)
