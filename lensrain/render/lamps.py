"""Finding the scene's lamps, so that they glint in sharp water and become discs in blurred water."""

import math

from ..gl import enums as GL
from ..gl.context import Context
from ..gl.program import Uniforms, Variants
from ..gl.texture import Target
from ..gl.vertices import FullscreenTriangle
from . import optics, programs
from .constants import LAMP_CELLS, LAMP_REGIONS
from .programs import Colours
from .scene_copy import SceneCopy

# A frame that stops at white has clipped its lamps. For their discs they are taken to be this much brighter.
CLIPPED_LAMP_GAIN = 60.0
FAINTEST_ENCODED, FAINTEST_LINEAR = 1e-3, 5e-5
EDGE_PIXELS = 1.5
_CELLS = int(LAMP_CELLS[0]), int(LAMP_CELLS[1])
_LIST_SIZE = 3 * int(LAMP_REGIONS[0] * LAMP_REGIONS[1]), 2
_VARYING_FLOATS = 44  # What discs.vert passes on.


def supported(context: Context) -> bool:
    """Every OpenGL 3 has what the lamps need, and so has nearly every 2.1."""
    return context.has((3, 0)) or (
        context.has_float_textures
        and context.has((3, 0), "ARB_shader_texture_lod")
        and context.integer(GL.MAX_VERTEX_TEXTURE_IMAGE_UNITS) > 0
        and context.integer(GL.MAX_VARYING_FLOATS) >= _VARYING_FLOATS
    )


def disc_uniforms(strength: float, blur: float, height: int, colours: Colours) -> Uniforms:
    """For discs.vert and discs.frag, drawing into something `height` pixels high."""
    return {
        "sharpness": blur * height / EDGE_PIXELS,
        "brightness": strength * (CLIPPED_LAMP_GAIN if colours.clipped else 1.0),
        "clipped": float(colours.clipped),
        "faintest": FAINTEST_ENCODED if colours.encode else FAINTEST_LINEAR,
    }


class LampFinder:
    def __init__(self, context: Context, triangle: FullscreenTriangle, variants: Variants) -> None:
        self._triangle = triangle
        self._variants = variants
        self._cells = Target(context, unit=programs.LAMPS)
        self._list = Target(context, GL.NEAREST, unit=programs.LAMPS)

    def find(self, scene: SceneCopy, colours: Colours, bokeh: float, in_discs: float) -> None:
        """Set the brightness of the lamps in the bound scene, and bind their list if some go into discs."""
        # A float frame has all of a lamp's light, so what goes into discs must leave the picture.
        gain = bokeh * optics.GLINT_GAIN * (1 - in_discs) if colours.clipped else -in_discs
        if not (gain or in_discs):
            return
        self._cells.draw_into(_CELLS, GL.RGBA16F)  # Not every GPU can filter 32 bits.
        self._variants.get("lens/lamp_cells.vert", "lens/lamp_cells.frag", ["corner"]).use(
            level=max(math.log2(scene.size[0] / _CELLS[0]), 0.0), clipped=float(colours.clipped)
        )
        self._triangle.draw()
        if gain:
            self._cells.bind()
            scene.relight(gain)
        if in_discs:
            self._list.draw_into(_LIST_SIZE, GL.RGBA16F)
            self._cells.bind()
            self._variants.fullscreen("lens/lamp_list.frag").use()
            self._triangle.draw()
            self._list.bind()
