"""Draws a vehicle's water on each pane in view: first its mist and film, then its sprites."""

from collections.abc import Sequence

from ...gl import enums as GL
from ...gl.context import Context
from ...gl.frame import Frame, draw_into
from ...gl.program import Uniforms
from ...gl.texture import Texture
from ...glass.sheet import Sheet
from ...water.simulation import Water
from .. import optics
from ..opengl import programs
from ..opengl.glass_mesh import Mesh
from ..opengl.plan import Plan, Route
from ..opengl.programs import Colours, Shading
from ..opengl.shot import Shot
from ..opengl.soft_layer import SoftLayer
from ..opengl.sprite_renderer import SpriteRenderer
from ..optics import Optics
from . import pane_sizes
from .pane_objects import PaneObjects
from .pane_view import PaneView


class PaneRenderer:
    def __init__(
        self, context: Context, sheet: Sheet, sprites: SpriteRenderer, soft_layer: SoftLayer
    ) -> None:
        self._context, self._sprites, self._soft_layer = context, sprites, soft_layer
        self._panes = [PaneObjects(context, *pane) for pane in zip(sheet.panes, sheet.tiles, strict=True)]

    def draw(
        self,
        water: Water,
        views: Sequence[PaneView],
        plan: Plan,
        atlas: Texture,
        shot: Shot,
        colours: Colours,
    ) -> None:
        """In the order of `views`. The surround and the coating must be bound."""
        context, sprites, frame = self._context, self._sprites, shot.frame
        _, _, width, height = frame.rect
        inside = optics.optics_of(water.profile, width / height, shot.options)
        outside = optics.from_outside(inside, water.profile)
        right, down = shot.light.skyward
        # The top of a drop reflects the sky, where from inside its bottom lets the sky through.
        for_inside = self._steady_uniforms(inside, height), (right, down)
        for_outside = self._steady_uniforms(outside, height), (-right, -down)
        flags = ("PANE", *programs.output_flags(water, colours))
        faintest, progress = pane_sizes.faintest(water.profile, height), water.progress

        context.gl.DepthFunc(GL.GEQUAL if shot.reversed_depth else GL.LEQUAL)
        context.switch(GL.DEPTH_TEST, True)
        context.switch(GL.BLEND, True)
        for view in views:
            pane = self._panes[view.pane]
            pane.bind()
            steady, skyward = for_outside if view.from_outside else for_inside
            outside_gain = outside.gain[0] * view.frame_heights_per_metre
            changing = pane.uniforms[view.is_near] | view.uniforms
            changing["gain"] = (outside_gain, outside_gain) if view.from_outside else inside.gain
            changing |= {"skyward": skyward, "up": shot.light.up, "progress": progress}
            if plan.route.rows and (fade := pane_sizes.coating_fade(water, view, faintest)):
                faded = Shading(steady, changing | {"fade": fade}, flags)
                self._draw_coating(plan.route, frame, pane.meshes[view.is_near], faded, view.is_near)
            if which := sprites.ranges.seen_in(view, faintest):
                atlas.bind()
                draw_into(context, frame)
                sprites.draw(Shading(steady, changing, flags), which)

    def _steady_uniforms(self, seen_through: Optics, height: int) -> Uniforms:
        uniforms = self._sprites.uniforms | seen_through._asdict()
        uniforms["pixel_blur"] = optics.with_pixel(0, height)
        del uniforms["gain"], uniforms["glass_origin"]  # Each view has its own.
        return uniforms

    def _draw_coating(self, route: Route, frame: Frame, mesh: Mesh, shading: Shading, is_near: bool) -> None:
        """The soft layer saves work only on a pane that is large in the frame."""
        if is_near:
            self._soft_layer.draw(route, frame, mesh, shading)
        draw_into(self._context, frame)
        if is_near:
            self._soft_layer.lay_over(frame, mesh, shading)
        else:
            self._soft_layer.draw_parts(route, frame.rect, mesh, shading)
