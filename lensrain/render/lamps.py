"""Bokeh: finding the scene's lamps, and the settings of the shaders that draw their discs."""

from typing import NamedTuple

from ..gl import enums as GL
from ..gl.context import Context
from ..gl.program import Uniforms, Variants
from ..gl.texture import Size, Target
from ..gl.vertices import Cover
from . import samplers

SUMMARY_SIZE = (4, 4)  # See shaders/night.glsl.
# Between these blurs a lamp's light moves from the picture inside a drop to a disc.
LEAST_BLUR, FULL_BLUR = 0.002, 0.004
# An 8-bit frame has clipped its lamps to white. They are taken to have been this much brighter.
CLIPPED_LAMP_GAIN = 90.0
# In a sharp drop the gain is far less, since the lamp's image is not spread and would clip again.
CLIPPED_GLINT_GAIN = 7.0
# The background brightness at which night ends. Only a float frame can tell a lamp from white paint by day.
DAYLIGHT = {False: (0.2, 0.33), True: (1e6, 2e6)}
FAINTEST = {False: 1e-3, True: 5e-5}
EDGE_PIXELS = 1.5
_VARYING_FLOATS = 44  # What bokeh.vert passes on.


class Light(NamedTuple):
    """What the values in the small copy of the scene mean."""

    floating: bool  # They can pass 1.
    linear: bool  # They are not encoded for display.


def supported(context: Context) -> bool:
    """Every OpenGL 3 has what the discs need, and so has nearly every 2.1."""
    return context.has((3, 0)) or (
        context.has_float_textures
        and context.has((3, 0), "ARB_shader_texture_lod")
        and context.integer(GL.MAX_VERTEX_TEXTURE_IMAGE_UNITS) > 0
        and context.integer(GL.MAX_VARYING_FLOATS) >= _VARYING_FLOATS
    )


def settings(bokeh: float, blur: float, height: int, light: Light) -> tuple[Uniforms, Uniforms]:
    """The uniforms for lamps in the drops' shaders, and those of the discs'. Empty: nothing to do."""
    floating, linear = light
    in_discs = min(max((blur - LEAST_BLUR) / (FULL_BLUR - LEAST_BLUR), 0.0), 1.0)
    if not bokeh or (floating and not in_discs):
        return {}, {}
    glint = 0.0 if floating else bokeh * CLIPPED_GLINT_GAIN * (1 - in_discs)
    discs: Uniforms = {
        "blur": blur,
        "sharpness": blur * height / EDGE_PIXELS,
        "brightness": bokeh * in_discs * (1.0 if floating else CLIPPED_LAMP_GAIN),
        "faintest": FAINTEST[linear],
        "encoded": float(not linear),
    }
    return {"to_discs": in_discs - glint}, discs if in_discs else {}


class LampFinder:
    def __init__(self, context: Context, cover: Cover, programs: Variants, scene_size: Size) -> None:
        self._cover = cover
        self._programs = programs
        self._scene_width = scene_size[0]
        self._summary = Target(context, unit=samplers.LAMPS)

    def find(self, light: Light) -> None:
        """Sum up the lamps in the bound scene, and leave that bound for night.glsl."""
        self._summary.draw_into(SUMMARY_SIZE, GL.RGBA16F)  # Not every GPU can filter 32 bits.
        self._programs.covering("lamps.frag").use(
            encoded=float(not light.linear), scene_width=self._scene_width, daylight=DAYLIGHT[light.floating]
        )
        self._cover.draw()
        self._summary.bind()
