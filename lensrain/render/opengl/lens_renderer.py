"""Draws the water on the lens: the soft layer, the sprites, and the discs of lamps."""

from ...gl import enums as GL
from ...gl.context import Context
from ...gl.frame import draw_into
from ...gl.program import Uniforms
from ...gl.texture import Texture
from ...water.simulation import Water
from .. import optics
from . import lamps, programs
from .glass_mesh import LensMesh
from .lamps import LampShares
from .plan import Plan
from .programs import Colours, Shading
from .shot import Shot
from .soft_layer import SoftLayer
from .sprite_renderer import SpriteRenderer


class LensRenderer:
    def __init__(self, context: Context, sprites: SpriteRenderer, soft_layer: SoftLayer) -> None:
        self._context, self._sprites, self._soft_layer = context, sprites, soft_layer
        self.glass = LensMesh(context)
        self._plan: Plan | None = None  # That which `_steady` was made for.
        self._steady: Uniforms = {}

    def draw(
        self, water: Water, plan: Plan, atlas: Texture, shot: Shot, colours: Colours, shares: LampShares
    ) -> None:
        """The glass, the surround, the coating and any list of lamps must be bound."""
        context, sprites, soft_layer = self._context, self._sprites, self._soft_layer
        frame, route, mesh = shot.frame, plan.route, self.glass.mesh
        if plan is not self._plan:
            self._steady, self._plan = self._uniforms(water, shot), plan
        changing: Uniforms = {"progress": water.progress, "skyward": shot.light.skyward, "up": shot.light.up}
        shading = Shading(self._steady, changing, programs.output_flags(water, colours))

        context.switch(GL.BLEND, True)
        if route.crowded:
            soft_layer.map_crowd(sprites, atlas, route, frame, shading)
        if route.rows:
            soft_layer.draw(route, frame, mesh, shading)
        if route.crowded and shares.in_discs:
            sprites.draw_discs(shading, lamps.disc_uniforms(water.profile, shares, plan, route.rows, colours))
        draw_into(context, frame)
        if route.rows:
            soft_layer.lay_over(frame, mesh, shading)
        if not route.crowded:
            atlas.bind()
            sprites.draw(shading)
        if not route.crowded and shares.in_discs:
            height = frame.rect[3]
            sprites.draw_discs(shading, lamps.disc_uniforms(water.profile, shares, plan, height, colours))

    def _uniforms(self, water: Water, shot: Shot) -> Uniforms:
        _, _, width, height = shot.frame.rect
        grid_x, grid_y = water.glass.to_grid
        seen_through = optics.optics_of(water.profile, width / height, shot.options)
        return {**self._sprites.uniforms, **seen_through._asdict(), "grid_x": grid_x, "grid_y": grid_y}
