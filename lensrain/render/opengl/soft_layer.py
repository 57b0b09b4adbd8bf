"""The soft layer: a small picture of the mist, the film and a blurred crowd, stretched over the frame."""

import math

from ...gl import enums as GL
from ...gl.context import Context
from ...gl.frame import Frame, Rect, always_encodes
from ...gl.program import Variants
from ...gl.state import ADD, OVER_KEEPING_ALPHA
from ...gl.texture import Size, Target, TargetPool, Texture
from . import programs
from .glass_mesh import Mesh
from .plan import Route
from .programs import Shading
from .sprite_renderer import SpriteRenderer

WIDEST = 8  # Times its height.
OVER = (GL.ONE, GL.ONE_MINUS_SRC_ALPHA) * 2  # The blend function that also adds up the layer's own alpha.


class SoftLayer:
    """Blending must be on."""

    def __init__(self, context: Context, variants: Variants) -> None:
        self._context = context
        self._variants = variants
        self._targets = TargetPool(context, unit=programs.PICTURE)
        self._maps = TargetPool(context, GL.NEAREST, unit=programs.PICTURE)
        self._target: Target  # The last drawn of each.
        self._map: Target

    def map_crowd(
        self, sprites: SpriteRenderer, atlas: Texture, route: Route, frame: Frame, shading: Shading
    ) -> None:
        """Add the sprites into the water map, where those that touch become one surface."""
        self._map = self._maps.draw_into(layer_size(route.rows, frame.rect[2:]), GL.RGBA16F)
        self._context.gl.Clear(GL.COLOR_BUFFER_BIT)
        self._context.set_blend_function(*ADD)
        atlas.bind()
        sprites.draw(Shading(shading.steady, shading.changing, ("TO_MAP",)))

    def draw(self, route: Route, frame: Frame, mesh: Mesh, shading: Shading) -> None:
        """It stays the target. Bind the surround, the mesh, the coating and a film's capture."""
        context, size = self._context, layer_size(route.rows, frame.rect[2:])
        # It holds what would be written to the frame, which is linear light if GL is going to encode it.
        storage = GL.SRGB8_ALPHA8 if always_encodes(context, frame) else frame.pixels.rgba_format()
        self._target = self._targets.draw_into(size, storage)
        context.gl.Clear(GL.COLOR_BUFFER_BIT)
        if route.crowded:
            self._map.bind()
        context.set_blend_function(*OVER)
        self.draw_parts(route, (0, 0, *size), mesh, shading)
        context.set_blend_function(*OVER_KEEPING_ALPHA)

    def draw_parts(self, route: Route, viewport: Rect, mesh: Mesh, shading: Shading) -> None:
        """Blend them in turn into whatever is being drawn into."""
        parts = {"lens/mist.frag": route.mist, "lens/film.frag": route.film, "lens/crowd.frag": route.crowded}
        for shader, needed in parts.items():
            if needed:
                program = self._variants.get(mesh.vertex_shader, shader, ["corner"], *shading.flags)
                program.use(shading.steady, viewport=viewport, **shading.changing)
                mesh.quads.draw()

    def lay_over(self, frame: Frame, mesh: Mesh, shading: Shading) -> None:
        self._target.bind()
        if "PANE" in shading.flags:
            program = self._variants.get(mesh.vertex_shader, "lens/lay_over.frag", ["corner"], "PANE")
            program.use(shading.steady, viewport=frame.rect, **shading.changing)
        else:
            self._variants.get(mesh.vertex_shader, "lens/lay_over.frag", ["corner"]).use()
        mesh.quads.draw()


def layer_size(rows: int, frame: Size) -> Size:
    return math.ceil(rows * min(frame[0] / frame[1], WIDEST)), rows
