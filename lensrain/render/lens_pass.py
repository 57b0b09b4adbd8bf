"""The lens pass in OpenGL: capture, shrink, then sprites, through the water map or straight to the frame."""

from ..gl import enums as GL
from ..gl.context import Context
from ..gl.frame import Frame, bound_frame, drawing_into, encodes_srgb
from ..gl.program import Uniforms
from ..gl.texture import Size
from ..water.simulation import Water
from . import lamps, optics, programs
from .cover import Cover
from .defocus_atlas import DefocusAtlas
from .layer import Layer
from .parts import Parts
from .plan import Plan, plan_for
from .programs import Colours


class LensPass:
    def __init__(self, context: Context, scene_size: Size) -> None:
        self.parts = parts = Parts(context, scene_size)
        self._finds_lamps = lamps.supported(context)
        with parts.guard(units=len(programs.SAMPLERS)):
            self._layer = Layer(context, parts.variants, scene_size)
            self._cover = Cover(context, "common/fullscreen.vert")

    def draw(self, water: Water, atlas: DefocusAtlas, source: int | None) -> None:
        parts, context = self.parts, self.parts.context
        frame = bound_frame(context)
        if frame is None:
            return
        game_encodes = encodes_srgb(context, frame)
        with parts.guard(units=_units_used(water), multisampled=frame.multisampled):
            colours = parts.capture(frame, game_encodes, source)
            water = water.seen_in(frame.rect[2:])
            parts.painter.load(atlas)
            if not water.dry:
                context.gl.Flush()  # So that the capture runs while the sprites are worked out.
                plan = plan_for(water, atlas, frame.rect[3], can_join=context.has_float_textures)
                parts.scene.shrink(colours, plan.blur)
                self._paint(water, plan, frame, colours)

    def _paint(self, water: Water, plan: Plan, frame: Frame, colours: Colours) -> None:
        parts, context, profile, glass = self.parts, self.parts.context, water.profile, water.glass
        uniforms: Uniforms = optics.optics_of(profile, glass.aspect, parts.scene.size[1])._asdict()
        flags = programs.output_flags(glass, colours)
        bokeh = profile.bokeh * self._finds_lamps
        in_discs = optics.share_in_discs(plan.blur) * bool(bokeh)
        if bokeh:
            parts.lamps.find(parts.scene, colours, bokeh, in_discs)
        parts.painter.upload(plan.table)
        self._cover.bind(water)
        if water.film.visible:
            parts.scene.bind_captured()

        def draw_discs(height: int) -> None:
            own = lamps.disc_uniforms(bokeh * in_discs * profile.opacity, plan.sprite_blur, height, colours)
            parts.painter.draw_discs(uniforms | own, *flags)

        if plan.joined:
            parts.fill_map(plan, frame, uniforms)
        if plan.rows:
            self._layer.refract(water, plan, frame, self._cover, uniforms, *flags)
        context.switch(GL.BLEND, True)
        if in_discs and plan.crowded:
            draw_discs(plan.rows)
        with drawing_into(context, frame):
            if plan.rows:
                self._layer.lay_over(frame, self._cover, {})
            if not plan.crowded:
                parts.draw_sprites(plan, frame, uniforms, *flags)
                if in_discs:
                    draw_discs(frame.rect[3])


def _units_used(water: Water) -> int:
    if water.film.visible:
        return programs.CAPTURED + 1
    if water.mist.visible:
        return programs.COATING + 1
    return programs.GLASS + bool(water.glass.outline)
