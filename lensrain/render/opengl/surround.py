"""The surround: all the light that water can show. It is the small copy with sky, ground and lamps around it.

It is built once a frame, so that a pixel of water costs one offset and one look-up.
"""

import functools
import math

import numpy as np

from ...gl import enums as GL
from ...gl import formats
from ...gl.context import Context
from ...gl.program import Variants
from ...gl.texture import Size, Target
from ...gl.vertices import CorneredQuads, FullscreenTriangle
from ...water.arrays import Reals
from .. import optics
from ..constants import SURROUND_MARGIN
from ..light import Light, within_surround
from . import programs
from .scene_copy import SceneCopy, last_level_of

BRIGHTEST_GLINT = 60.0  # All the lamps that a game may give then add up to no more than a half float holds.


class Surround:
    def __init__(self, context: Context, triangle: FullscreenTriangle, variants: Variants) -> None:
        self._context = context
        self._triangle = triangle
        self._variants = variants
        self._format = formats.for_filtered_light(context)
        self._sky = Target(context, GL.NEAREST, unit=programs.SKY)
        self._target = Target(context, unit=programs.SURROUND)
        self._glints = CorneredQuads(context, [2, 3])

    def estimate_sky(self, scene: SceneCopy, light: Light) -> None:
        """From the bound scene, work out and bind the light of the sky and the ground, for sky.glsl."""
        self._sky.draw_into((2, 1), self._format)
        given = light.linear_sky
        self._variants.fullscreen("lens/sky.frag").use(
            given_sky=(*given, 1.0) if given else (0.0, 0.0, 0.0, 0.0),
            sky_share=light.sky_share,
            level=float(scene.last_level),
        )
        with self._sky.encoding():
            self._triangle.draw()
        self._sky.bind()

    def build(self, scene: SceneCopy, light: Light, aspect: float, crescent: float, lamp_gain: float) -> None:
        """Draw it from the bound scene, sky and lamp cells. It gains `lamp_gain` of the lamps' light."""
        self._target.draw_into(size_around(scene.size), self._format)
        self._variants.fullscreen("lens/surround.frag").use(
            aspect=aspect,
            up=light.up,
            crescent=crescent,
            lamp_gain=lamp_gain,
            coarsest_level=float(scene.last_level),
        )
        with self._target.encoding():
            self._triangle.draw()

    def add_glints(self, lamps: Reals, gain: float) -> None:
        """Add the lamps that the game gave, as `lamps_in_sight` returns them."""
        light = np.minimum(lamps[:, 2:] * gain, BRIGHTEST_GLINT)
        rows = np.hstack([within_surround(lamps[:, :2]), light]).astype(np.float32)
        self._glints.upload(rows)
        self._variants.get("lens/glint.vert", "lens/glint.frag", ["place", "light", "corner"]).use()
        self._context.switch(GL.BLEND, True)
        self._glints.draw()
        self._context.switch(GL.BLEND, False)

    def finish(self, blur: float) -> None:
        """Make its mip levels, and leave it bound."""
        is_sharp = blur < optics.SHARP_BLUR
        self._target.set_filter(GL.LINEAR_MIPMAP_NEAREST if is_sharp else GL.LINEAR_MIPMAP_LINEAR)
        self._target.build_mipmaps(last_level_of(self._target.size[1]))


@functools.lru_cache(maxsize=4)
def size_around(scene_size: Size) -> Size:
    """Each side halves evenly at every mip level, since a driver may skip a row of an odd one."""
    width, height = (round(side * (1 + 2 * SURROUND_MARGIN)) for side in scene_size)
    step = 2 ** last_level_of(height)
    return math.ceil(width / step) * step, height // step * step
