"""The glass pass in OpenGL: the lens pass's sprites and layer, laid on each pane and tested against depth."""

from collections.abc import Sequence

import numpy as np

from ..gl import enums as GL
from ..gl.context import Context
from ..gl.frame import Frame, bound_frame, drawing_into, encodes_srgb
from ..gl.program import Uniforms
from ..gl.texture import Size, Texture
from ..glass.arrays import length
from ..glass.pane_glass import FRAME_METRES, PaneGlass
from ..glass.shape import NODES
from ..water.simulation import Water
from . import optics, programs
from .cover import Cover
from .defocus_atlas import DefocusAtlas
from .layer import Layer
from .pane_view import PaneView, plan_for_pane
from .parts import Parts
from .plan import Plan
from .programs import Colours

MINIMUM_GL = (3, 3)
CURVED_CELLS = (32, 18)  # Mist and film lie on a mesh of this many quads, whatever the game's mesh.
LIFT_METRES = 0.0015  # Water is tested this far in front of its glass, so that the game's glass is behind it.


class GlassPass:
    def __init__(self, context: Context, scene_size: Size, panes: Sequence[PaneGlass]) -> None:
        self.parts = parts = Parts(context, scene_size)
        with parts.guard(units=len(programs.SAMPLERS)):
            self._layer = Layer(context, parts.variants, scene_size)
            self._panes = [_PaneObjects(context, glass) for glass in panes]

    def draw(
        self, seen: Sequence[tuple[int, Water, PaneView]], atlas: DefocusAtlas, source: int | None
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
            colours = parts.capture(frame, game_encodes, source)
            parts.painter.load(atlas)
            context.gl.Flush()  # So that the capture runs while the sprites are worked out.
            far_to_near = sorted(seen, key=lambda pane: -pane[2].distance)
            plans = [plan_for_pane(water, view, atlas, frame.rect[2:]) for _, water, view in far_to_near]
            parts.scene.shrink(colours, plans[0].blur)
            if profile.bokeh:
                parts.lamps.find(parts.scene, colours, profile.bokeh, 0.0)
            parts.scene.bind_captured()
            context.gl.DepthFunc(GL.GEQUAL if reversed_depth else GL.LEQUAL)
            shared = optics.optics_of(profile, frame.rect[2] / frame.rect[3], parts.scene.size[1])._asdict()
            for (nth, water, view), plan in zip(far_to_near, plans, strict=True):
                # The guard puts the origin at the lower left, so the projection must do the game's flip.
                upright = view._replace(to_clip=view.to_clip * [[1], [-1], [1], [1]]) if flipped else view
                self._paint(self._panes[nth], water, plan, frame, colours, shared | upright.uniforms())

    def _paint(
        self,
        pane: "_PaneObjects",
        water: Water,
        plan: Plan,
        frame: Frame,
        colours: Colours,
        uniforms: Uniforms,
    ) -> None:
        parts, context = self.parts, self.parts.context
        uniforms, flags = uniforms | pane.uniforms, ("PANE", *programs.output_flags(water.glass, colours))
        pane.shape.bind()
        pane.cover.bind(water)
        parts.painter.upload(plan.table)
        if plan.joined:
            parts.fill_map(plan, frame, uniforms, "PANE")
        if plan.rows:
            self._layer.refract(water, plan, frame, pane.cover, uniforms, *flags)
        context.switch(GL.BLEND, True)
        context.switch(GL.DEPTH_TEST, True)  # Only the frame has a depth buffer.
        with drawing_into(context, frame):
            if plan.rows:
                self._layer.lay_over(frame, pane.cover, uniforms, "PANE")
            parts.draw_sprites(plan, frame, uniforms, *flags)


class _PaneObjects:
    def __init__(self, context: Context, glass: PaneGlass) -> None:
        shape = glass.shape
        self.shape = Texture(context, unit=programs.SHAPE)
        self.shape.upload_floats(shape.position.reshape(*NODES[::-1], 3))
        flat = float(np.ptp(glass.normal, axis=0).max()) < 1e-4
        self.cover = (
            Cover(context, "glass/cover.vert") if flat else Cover(context, "glass/cover.vert", CURVED_CELLS)
        )
        scale = 1 / (np.array(shape.step) * NODES)
        offset = 0.5 / np.array(NODES) - scale * (shape.origin.real, shape.origin.imag)
        self.uniforms: Uniforms = {
            "shape_axes": (*scale.tolist(), *offset.tolist()),
            "lift": LIFT_METRES / FRAME_METRES + (0.0 if flat else _cover_error(glass)),
        }


def _cover_error(glass: PaneGlass) -> float:
    """How far the middles of the cover's quads stray from the glass."""
    across, down = (np.linspace(0, 1, cells + 1) for cells in CURVED_CELLS)
    places = glass.within_box(across, down[:, None])
    corners, middles = glass.locate(places), (places[:-1, 1:] + places[1:, :-1]) / 2
    error = length((corners[:-1, 1:] + corners[1:, :-1]) / 2 - glass.locate(middles))
    return float(error[glass.covers(middles)].max(initial=0))
