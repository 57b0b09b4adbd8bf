"""The soft layer: a small picture of the mist, the film and a blurred crowd, stretched over the frame."""

import math

from ..gl import enums as GL
from ..gl.context import Context
from ..gl.frame import Frame, Rect, always_encodes
from ..gl.program import Uniforms, Variants
from ..gl.state import ADD, OVER_KEEPING_ALPHA
from ..gl.texture import Size, Target, TargetPool, Texture
from ..water.simulation import Water
from . import coating, programs
from .glass_mesh import Mesh
from .plan import Plan
from .sprite_renderer import SpriteRenderer

WIDEST = 8  # Times its height.


class SoftLayer:
    def __init__(self, context: Context, variants: Variants) -> None:
        self._context = context
        self._variants = variants
        self._targets = TargetPool(context, unit=programs.PICTURE)
        self._maps = TargetPool(context, GL.NEAREST, unit=programs.PICTURE)
        self._target: Target  # The last drawn of each.
        self._map: Target

    def map_crowd(
        self, sprites: SpriteRenderer, atlas: Texture, plan: Plan, frame: Frame, uniforms: Uniforms
    ) -> None:
        """Add the sprites into the water map, where those that touch become one surface."""
        context = self._context
        self._map = self._maps.draw_into(layer_size(plan.route.rows, frame.rect[2:]), GL.RGBA16F)
        context.gl.Clear(GL.COLOR_BUFFER_BIT)
        context.switch(GL.BLEND, True)
        context.set_blend_function(*ADD)
        atlas.bind()
        sprites.draw(uniforms, "TO_MAP")
        context.set_blend_function(*OVER_KEEPING_ALPHA)

    def refract(
        self, water: Water, plan: Plan, frame: Frame, mesh: Mesh, uniforms: Uniforms, *flags: str
    ) -> None:
        """Draw it, and leave it the target. Bind the surround, the mesh and a film's capture."""
        route = plan.route
        size = layer_size(route.rows, frame.rect[2:])
        # It holds what would be written to the frame, which is linear light if GL is going to encode it.
        storage = GL.SRGB8_ALPHA8 if always_encodes(self._context, frame) else frame.pixels.rgba_format()
        self._target = self._targets.draw_into(size, storage)
        if water.glass.outline:
            self._context.gl.Clear(GL.COLOR_BUFFER_BIT)
        self._context.switch(GL.BLEND, False)
        if route.crowded:
            self._map.bind()
        self.shade(water, plan, (0, 0, *size), mesh, uniforms, *flags)

    def shade(
        self, water: Water, plan: Plan, viewport: Rect, mesh: Mesh, uniforms: Uniforms, *flags: str
    ) -> None:
        """Work out its colours in whatever is being drawn into."""
        route = plan.route
        parts = {"MAP": route.crowded, "MIST": route.mist, "FILM": route.film}
        flags += tuple(flag for flag, there in parts.items() if there)
        self._variants.get(mesh.vertex_shader, "lens/soft_layer.frag", ["corner"], *flags).use(
            uniforms,
            viewport=viewport,
            ripple=water.profile.ripple,
            film_edge=coating.film_edge(plan.blur, route.rows),
            texel=(1 / viewport[2], 1 / viewport[3]),
        )
        mesh.quads.draw()

    def lay_over(self, frame: Frame, mesh: Mesh, uniforms: Uniforms, *flags: str) -> None:
        self._target.bind()
        program = self._variants.get(mesh.vertex_shader, "lens/lay_over.frag", ["corner"], *flags)
        program.use(uniforms, viewport=frame.rect)
        mesh.quads.draw()


def layer_size(rows: int, frame: Size) -> Size:
    return math.ceil(rows * min(frame[0] / frame[1], WIDEST)), rows
