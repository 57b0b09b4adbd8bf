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
        context, soft_layer, height = self._context, self._soft_layer, frame.rect[3]
        faintest = pane_sizes.faintest(water.profile, height)
        shared = self._sprites.uniforms | {"pixel_blur": optics.with_pixel(0, height)}
        context.switch(GL.DEPTH_TEST, True)
        context.switch(GL.BLEND, True)
        for view in views:
            pane = self._panes[view.pane]
            pane.bind()
            mesh = pane.meshes[view.is_near]
            uniforms = shared | pane.uniforms[view.is_near] | view.uniforms
            uniforms |= _light_uniforms(water, view, seen_through, light)
            uniforms["fade"] = fade = pane_sizes.coating_fade(view, faintest)
            # The soft layer saves work only on a pane that is large in the frame.
            if plan.route.rows and view.is_near:
                soft_layer.refract(water, plan, frame, mesh, uniforms, "PANE", *flags)
                context.switch(GL.BLEND, True)
            with drawing_into(context, frame):
                if plan.route.rows and view.is_near:
                    soft_layer.lay_over(frame, mesh, uniforms, "PANE")
                elif plan.route.rows and fade:
                    soft_layer.shade(water, plan, frame.rect, mesh, uniforms, "PANE", *flags)
                if sprites := self._sprites.ranges.seen_in(view, faintest):
                    atlas.bind()
                    self._sprites.draw(uniforms, "PANE", *flags, which=sprites)


def _light_uniforms(water: Water, view: PaneView, inside: Optics, light: Light) -> Uniforms:
    right, down = light.skyward
    if not view.from_outside:
        return inside._asdict() | {"skyward": (right, down)}
    # The top of a drop reflects the sky, where from inside its bottom lets the sky through.
    outside = optics.from_outside(inside, water.profile, view.frame_heights_per_metre)
    return outside._asdict() | {"skyward": (-right, -down)}
