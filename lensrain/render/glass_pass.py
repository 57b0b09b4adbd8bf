"""The glass pass in OpenGL: the lens pass's sprites and layer, laid on each pane and tested against depth."""

from collections.abc import Sequence

import numpy as np

from ..gl import enums as GL
from ..gl.context import Context
from ..gl.frame import Frame, bound_frame, drawing_into, encodes_srgb
from ..gl.program import Uniforms
from ..gl.texture import Texture
from ..glass.arrays import length
from ..glass.pane_glass import FRAME_METRES, PaneGlass
from ..glass.shape import NODES
from ..profiles import Profile
from ..water import appearance
from ..water.simulation import Water
from . import optics, programs, warm_up
from .glass_mesh import BANDS, GlassMesh
from .options import RenderOptions
from .pane_view import PaneView
from .parts import Parts
from .plan import Plan
from .programs import Colours
from .sprite_renderer import SpriteRenderer

MINIMUM_GL = (3, 3)
CURVED_CELLS = (32, 18)  # Mist and film lie on a mesh of this many quads, whatever the game's mesh.
LIFT_METRES = 0.0015  # Water is tested this far in front of its glass, so that the game's glass is behind it.


class GlassPass:
    def __init__(self, context: Context, panes: Sequence[PaneGlass]) -> None:
        self.parts = parts = Parts(context)
        with parts.guard(units=len(programs.SAMPLERS)):
            self._panes = [_PaneObjects(parts, glass) for glass in panes]

    def draw(
        self, seen: Sequence[tuple[int, Water, PaneView]], options: RenderOptions, source: int | None
    ) -> None:
        """`seen` has the index, the water and the view of each wet pane in sight."""
        parts, context = self.parts, self.parts.context
        frame = bound_frame(context)
        if frame is None or not seen:
            return
        game_encodes, profile = encodes_srgb(context, frame), seen[0][1].profile
        reversed_depth = (
            context.integer(GL.DEPTH_FUNC) in (GL.GREATER, GL.GEQUAL) or seen[0][2].reversed_depth
        )
        flipped = context.has((4, 5), "ARB_clip_control") and context.integer(GL.CLIP_ORIGIN) != GL.LOWER_LEFT
        with parts.guard(units=len(programs.SAMPLERS), multisampled=frame.multisampled, tests_depth=True):
            # Uploads have queries of their own, which are best made before anything is drawn.
            parts.load_atlas(options.atlas)
            for nth, water, _ in seen:
                self._panes[nth].mesh.bind(water, options.quality)
            colours = parts.capture(frame, game_encodes, source, options.quality)
            self._prepare_scene(profile, appearance.blur(seen[0][1]), options, colours)
            context.gl.Flush()  # So that the copy is made while the sprites are worked out.
            context.gl.DepthFunc(GL.GEQUAL if reversed_depth else GL.LEQUAL)
            for nth, water, view in sorted(seen, key=lambda pane: -pane[2].distance):
                # The guard puts the origin at the lower left, so the projection must do the game's flip.
                upright = view._replace(to_clip=view.to_clip * [[1], [-1], [1], [1]]) if flipped else view
                plan = self._panes[nth].sprites.upload(water, options, frame.rect[3])
                self._paint(self._panes[nth], water, plan, options, frame, colours, upright)

    def prepare(self, water: Water, options: RenderOptions, source: int | None) -> None:
        """`water` lies on the first pane."""
        parts, context, pane = self.parts, self.parts.context, self._panes[0]
        frame = warm_up.frame_for(context)
        if frame is None:
            return
        game_encodes, view = encodes_srgb(context, frame), PaneView.of(pane.glass, np.eye(4), np.eye(4))
        for each in warm_up.qualities(options):
            with parts.guard(units=len(programs.SAMPLERS), multisampled=frame.multisampled, tests_depth=True):
                parts.load_atlas(each.atlas)
                for other in self._panes:
                    other.mesh.upload_outline(other.glass)
                own = pane.sprites.upload(water, each, frame.rect[3])
                colours = parts.capture(frame, game_encodes, source, each.quality)
                self._prepare_scene(water.profile, own.blur, each, colours)
                context.gl.DepthFunc(GL.LEQUAL)
                for plan in warm_up.plans(own, water.profile, can_join=True, on_pane=True):
                    self._paint(pane, water, plan, each, warm_up.unseen(frame), colours, view)

    def _prepare_scene(self, profile: Profile, blur: float, options: RenderOptions, colours: Colours) -> None:
        self.parts.scene.shrink(colours, options.scene_size, blur)
        if profile.bokeh and options.quality.lamps:
            self.parts.lamps.find(self.parts.scene, colours, profile.bokeh, 0.0)
        self.parts.scene.bind_captured()

    def _paint(
        self,
        pane: "_PaneObjects",
        water: Water,
        plan: Plan,
        options: RenderOptions,
        frame: Frame,
        colours: Colours,
        view: PaneView,
    ) -> None:
        parts, context, (width, height) = self.parts, self.parts.context, frame.rect[2:]
        uniforms = parts.optics(water.profile, width / height, options) | pane.sprites.uniforms
        uniforms |= pane.uniforms | view.uniforms() | {"pixel_blur": optics.with_pixel(0, height)}
        flags = ("PANE", *programs.output_flags(water, colours))
        pane.shape.bind()
        pane.mesh.bind(water, options.quality)
        if plan.joined:
            parts.fill_map(pane.sprites, plan, frame, uniforms, "PANE")
        if plan.route.rows:
            parts.soft_layer.refract(water, plan, frame, pane.mesh, options, uniforms, *flags)
        context.switch(GL.BLEND, True)
        context.switch(GL.DEPTH_TEST, True)  # Only the frame has a depth buffer.
        with drawing_into(context, frame):
            if plan.route.rows:
                parts.soft_layer.lay_over(frame, pane.mesh, uniforms, "PANE")
            parts.draw_sprites(pane.sprites, plan, frame, uniforms, *flags)


class _PaneObjects:
    def __init__(self, parts: Parts, glass: PaneGlass) -> None:
        context, shape, self.glass = parts.context, glass.shape, glass
        self.sprites = SpriteRenderer(context, parts.variants, on_pane=True)
        self.shape = Texture(context, unit=programs.SHAPE)
        self.shape.upload_floats(shape.position.reshape(*NODES[::-1], 3))
        flat = float(np.ptp(glass.normal, axis=0).max()) < 1e-4
        self.mesh = GlassMesh(context, "glass/glass_mesh.vert", BANDS if flat else CURVED_CELLS)
        scale = 1 / (np.array(shape.step) * NODES)
        offset = 0.5 / np.array(NODES) - scale * (shape.origin.real, shape.origin.imag)
        self.uniforms: Uniforms = {
            "shape_axes": (*scale.tolist(), *offset.tolist()),
            "lift": LIFT_METRES / FRAME_METRES + (0.0 if flat else _mesh_error(glass)),
        }


def _mesh_error(glass: PaneGlass) -> float:
    """How far the middles of the mesh's quads stray from the glass."""
    across, down = (np.linspace(0, 1, cells + 1) for cells in CURVED_CELLS)
    places = glass.within_box(across, down[:, None])
    corners, middles = glass.locate(places), (places[:-1, 1:] + places[1:, :-1]) / 2
    error = length((corners[:-1, 1:] + corners[1:, :-1]) / 2 - glass.locate(middles))
    return float(error[glass.covers(middles)].max(initial=0))
