"""The lens pass in OpenGL: capture, shrink, then sprites, through the water map or straight to the frame."""

from ..gl import enums as GL
from ..gl.context import Context
from ..gl.frame import Frame, bound_frame, drawing_into, encodes_srgb
from ..water.simulation import Water
from . import lamps, optics, programs, warm_up
from .glass_mesh import GlassMesh
from .options import RenderOptions
from .parts import Parts
from .plan import Plan
from .programs import Colours
from .sprite_renderer import SpriteRenderer


class LensPass:
    def __init__(self, context: Context) -> None:
        self.parts = parts = Parts(context)
        self._finds_lamps = lamps.supported(context)
        with parts.guard(units=len(programs.SAMPLERS)):
            self._sprites = SpriteRenderer(context, parts.variants)
            self._mesh = GlassMesh(context, "common/fullscreen.vert")

    def draw(self, water: Water, options: RenderOptions, source: int | None) -> None:
        parts, context = self.parts, self.parts.context
        frame = bound_frame(context)
        if frame is None:
            return
        game_encodes, water = encodes_srgb(context, frame), water.seen_in(frame.rect[2:])
        with parts.guard(units=_units_used(water), multisampled=frame.multisampled):
            # Uploads have queries of their own, which are best made before anything is drawn.
            parts.load_atlas(options.atlas)
            self._mesh.bind(water, options.quality)
            colours = parts.capture(frame, game_encodes, source, options.quality)
            if not water.dry:
                context.gl.Flush()  # So that the capture runs while the sprites are worked out.
                plan = self._sprites.upload(water, options, frame.rect[3])
                self._paint(water, plan, options, frame, colours)

    def prepare(self, water: Water, options: RenderOptions, source: int | None) -> None:
        parts, context = self.parts, self.parts.context
        frame = warm_up.frame_for(context)
        if frame is None:
            return
        game_encodes, water = encodes_srgb(context, frame), water.seen_in(frame.rect[2:])
        for each in warm_up.qualities(options):
            with parts.guard(units=len(programs.SAMPLERS), multisampled=frame.multisampled):
                parts.load_atlas(each.atlas)
                self._mesh.bind(water, each.quality)
                colours = parts.capture(frame, game_encodes, source, each.quality)
                own = self._sprites.upload(water, each, frame.rect[3])
                for plan in warm_up.plans(
                    own, water.profile, can_join=context.has_float_textures, on_pane=False
                ):
                    context.switch(GL.BLEND, False)
                    self._paint(water, plan, each, warm_up.unseen(frame), colours)

    def _paint(
        self, water: Water, plan: Plan, options: RenderOptions, frame: Frame, colours: Colours
    ) -> None:
        parts, context, profile, route = self.parts, self.parts.context, water.profile, plan.route
        parts.scene.shrink(colours, options.scene_size, plan.blur)
        uniforms = parts.optics(profile, water.glass.aspect, options) | self._sprites.uniforms
        flags = programs.output_flags(water, colours)
        bokeh = profile.bokeh * (self._finds_lamps and options.quality.lamps)
        in_discs = optics.share_in_discs(plan.blur) * bool(bokeh)
        if bokeh:
            parts.lamps.find(parts.scene, colours, bokeh, in_discs)
        if route.film:
            parts.scene.bind_captured()

        def draw_discs(height: int) -> None:
            strength = bokeh * in_discs * profile.opacity * (1 - profile.murk)
            own = lamps.disc_uniforms(strength, plan.sprite_blur, height, colours)
            self._sprites.draw_discs(uniforms | own, *flags)

        if plan.joined or route.crowded:
            parts.fill_map(self._sprites, plan, frame, uniforms)
        if route.rows:
            parts.soft_layer.refract(water, plan, frame, self._mesh, options, uniforms, *flags)
        context.switch(GL.BLEND, True)
        if in_discs and route.crowded:
            draw_discs(route.rows)
        with drawing_into(context, frame):
            if route.rows:
                parts.soft_layer.lay_over(frame, self._mesh, {})
            if not route.crowded:
                parts.draw_sprites(self._sprites, plan, frame, uniforms, *flags)
                if in_discs:
                    draw_discs(frame.rect[3])


def _units_used(water: Water) -> int:
    if water.film.visible:
        return programs.CAPTURED + 1
    if water.mist.visible:
        return programs.COATING + 1
    return programs.GLASS + bool(water.glass.outline)
