"""Draws a vehicle's water on each pane in view: first its mist and film, then its sprites."""

from collections.abc import Sequence

from ..gl import enums as GL
from ..gl.context import Context
from ..gl.frame import Frame, drawing_into
from ..gl.program import Uniforms
from ..gl.texture import Texture
from ..glass.sheet import Sheet
from ..water.simulation import Water
from . import optics, pane_sizes
from .light import Light
from .optics import Optics
from .pane_objects import PaneObjects
from .pane_view import PaneView
from .plan import Plan
from .soft_layer import SoftLayer
from .sprite_renderer import SpriteRenderer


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
        frame: Frame,
        atlas: Texture,
        seen_through: Optics,
        light: Light,
        flags: tuple[str, ...],
    ) -> None:
        """In the order of `views`. The surround, the coating and the depth function must be ready."""
        context, sprites, height = self._context, self._sprites, frame.rect[3]
        faintest, (right, down) = pane_sizes.faintest(water.profile, height), light.skyward
        inside = sprites.uniforms | seen_through._asdict()
        inside["pixel_blur"], inside["skyward"] = optics.with_pixel(0, height), (right, down)
        from_outside = optics.from_outside(seen_through, water.profile, 1.0)
        # The top of a drop reflects the sky, where from inside its bottom lets the sky through.
        outside = inside | from_outside._asdict() | {"skyward": (-right, -down)}
        del inside["gain"], outside["gain"], inside["glass_origin"], outside["glass_origin"]  # A view's own.
        flags = ("PANE", *flags)
        context.switch(GL.DEPTH_TEST, True)
        context.switch(GL.BLEND, True)
        for view in views:
            pane, shared = self._panes[view.pane], outside if view.from_outside else inside
            pane.bind()
            own = pane.uniforms[view.is_near] | view.uniforms
            gain = from_outside.gain[0] * view.frame_heights_per_metre
            own["gain"] = (gain, gain) if view.from_outside else seen_through.gain
            if plan.route.rows and (fade := pane_sizes.coating_fade(water, view, faintest)):
                uniforms = shared | own | pane.grid_uniforms | {"fade": fade}
                self._draw_coating(water, view, plan, frame, uniforms, flags)
            if which := sprites.ranges.seen_in(view, faintest):
                atlas.bind()
                with drawing_into(context, frame):
                    sprites.draw(shared, *flags, which=which, own=own)

    def _draw_coating(
        self,
        water: Water,
        view: PaneView,
        plan: Plan,
        frame: Frame,
        uniforms: Uniforms,
        flags: tuple[str, ...],
    ) -> None:
        """The soft layer saves work only on a pane that is large in the frame."""
        context, soft_layer, mesh = (
            self._context,
            self._soft_layer,
            self._panes[view.pane].meshes[view.is_near],
        )
        if view.is_near:
            soft_layer.refract(water, plan, frame, mesh, uniforms, *flags)
            context.switch(GL.BLEND, True)
        with drawing_into(context, frame):
            if view.is_near:
                soft_layer.lay_over(frame, mesh, uniforms, "PANE")
            else:
                soft_layer.shade(water, plan, frame.rect, mesh, uniforms, *flags)
