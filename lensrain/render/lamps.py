"""Bokeh: finding the scene's lamps, and the settings of the shaders that draw their discs."""

import math

from ..gl import enums as GL
from ..gl.context import Context
from ..gl.program import Program, Uniforms
from ..gl.texture import Target, Texture
from ..gl.vertices import Cover

SUMMARY_SIZE, SUMMARY_LEVELS = (32, 32), 4  # See shaders/night.glsl.
# Between these blurs a lamp's light moves from the picture inside a drop to a disc.
LEAST_BLUR, FULL_BLUR = 0.002, 0.004
# An 8-bit frame has clipped its lamps to white. They are taken to have been this much brighter.
CLIPPED_LAMP_GAIN = 90.0
# In a sharp drop the gain is far less, since the lamp's image is not spread and would clip again.
CLIPPED_GLINT_GAIN = 7.0
# The background brightness at which night ends. Only a float frame can tell a lamp from white paint by day.
DAYLIGHT = {False: (0.2, 0.33), True: (1e6, 2e6)}
FAINTEST = {False: 1.5e-3, True: 1e-4}
EDGE_PIXELS = 1.4
_VARYING_FLOATS = 44


def supported(context: Context) -> bool:
    """Every OpenGL 3 has what the discs need, and so has nearly every 2.1."""
    return context.has((3, 0)) or (
        context.has_float_textures
        and context.integer(GL.MAX_VERTEX_TEXTURE_IMAGE_UNITS) > 0
        and context.integer(GL.MAX_VARYING_FLOATS) >= _VARYING_FLOATS
    )


def settings(
    bokeh: float, blur: float, height: int, floating: bool, linear: bool
) -> tuple[Uniforms, Uniforms]:
    """What the drops' shaders need to know of lamps, and what the discs' do. Empty: nothing to do."""
    in_discs = min(max((blur - LEAST_BLUR) / (FULL_BLUR - LEAST_BLUR), 0.0), 1.0)
    if not bokeh or (floating and not in_discs):
        return {}, {}
    glint = 0.0 if floating else bokeh * CLIPPED_GLINT_GAIN * (1 - in_discs)
    discs: Uniforms = {
        "daylight": DAYLIGHT[floating],
        "blur": blur,
        "sharpness": blur * height / EDGE_PIXELS,
        "brightness": bokeh * in_discs * (1.0 if floating else CLIPPED_LAMP_GAIN),
        "faintest": FAINTEST[linear],
        "encoded": float(not linear),
    }
    return {"to_discs": in_discs - glint, "daylight": DAYLIGHT[floating]}, discs if in_discs else {}


class LampFinder:
    def __init__(self, context: Context, cover: Cover) -> None:
        self._cover = cover
        self._program = Program(
            context, "cover.vert", "lamps.frag", attributes=["corner"], samplers=["scene"]
        )
        self._summary = Target(context, GL.NEAREST_MIPMAP_NEAREST)

    def find(self, scene: Texture, linear: bool) -> Texture:
        """Their summary, for night.glsl."""
        self._summary.draw_into(SUMMARY_SIZE, GL.RGBA32F)
        scene.bind()
        self._program.use(encoded=float(not linear), level=max(math.log2(scene.size[0] / SUMMARY_SIZE[0]), 0))
        self._cover.draw()
        self._summary.build_mipmaps(SUMMARY_LEVELS)
        return self._summary
