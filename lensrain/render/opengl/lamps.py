"""The scene's lamps, found or given, which glint in sharp water and become discs in blurred water."""

import math
from typing import NamedTuple

import numpy as np

from ...gl import enums as GL
from ...gl import formats
from ...gl.context import ES_3_0, Context
from ...gl.program import Uniforms, Variants
from ...gl.texture import Target, Texture
from ...gl.vertices import FullscreenTriangle
from ...profiles import Profile
from ...water.arrays import Reals
from ..constants import LAMP_CELLS, LAMP_REGIONS
from ..optics import CLIPPED_LAMP_GAIN
from . import programs
from .plan import Plan
from .programs import Colours
from .scene_copy import SceneCopy

FAINTEST_ENCODED, FAINTEST_LINEAR = 1e-3, 5e-5
EDGE_PIXELS = 1.5
_CELLS = int(LAMP_CELLS[0]), int(LAMP_CELLS[1])
_REGIONS = int(LAMP_REGIONS[0] * LAMP_REGIONS[1])
_LISTED = 3 * _REGIONS
_VARYING_FLOATS = 44  # What discs.vert passes on.


class LampShares(NamedTuple):
    """How much of the lamps' light each effect gets. They add up to the profile's `bokeh`, or to 0."""

    in_glints: float
    in_discs: float
    given: bool  # By the game. Otherwise they are looked for in the frame.


def supported(context: Context) -> bool:
    """Every OpenGL 3 has what the lamps need, and so has nearly every 2.1."""
    if not formats.usable(context, GL.RGBA16F):
        return False
    return context.has((3, 0), ES_3_0) or (
        context.has((3, 0), "ARB_shader_texture_lod")
        and context.integer(GL.MAX_VERTEX_TEXTURE_IMAGE_UNITS) > 0
        and context.integer(GL.MAX_VARYING_FLOATS) >= _VARYING_FLOATS
    )


def disc_uniforms(
    profile: Profile, shares: LampShares, plan: Plan, height: int, colours: Colours
) -> Uniforms:
    """For discs.vert and discs.frag, drawing into something `height` pixels high."""
    strength = shares.in_discs * profile.opacity * (1 - profile.murk)
    return {
        "sharpness": plan.sprite_blur * height / EDGE_PIXELS,
        "brightness": strength * (CLIPPED_LAMP_GAIN if shares.given or colours.clipped else 1.0),
        "clipped": float(colours.clipped and not shares.given),
        "faintest": FAINTEST_ENCODED if colours.encode else FAINTEST_LINEAR,
    }


class Lamps:
    def __init__(self, context: Context, triangle: FullscreenTriangle, variants: Variants) -> None:
        self._triangle = triangle
        self._variants = variants
        self._cells = Target(context, unit=programs.LAMPS)
        self._found = Target(context, GL.NEAREST, unit=programs.LAMPS)
        self._given = Texture(context, GL.NEAREST, unit=programs.LAMPS)

    def find(self, scene: SceneCopy, colours: Colours) -> None:
        """Bind a grid of the scene's light that comes from lamps. The scene and the sky must be bound."""
        self._cells.draw_into(_CELLS, GL.RGBA16F)
        self._variants.fullscreen("lens/lamp_cells.frag").use(
            level=max(math.log2(scene.size[0] / _CELLS[0]), 0.0), clipped=float(colours.clipped)
        )
        self._triangle.draw()
        self._cells.bind()

    def list_found(self) -> None:
        """Bind the list that discs.vert reads, made from that grid."""
        self._found.draw_into((_LISTED, 2), GL.RGBA16F)
        self._cells.bind()
        self._variants.fullscreen("lens/lamp_list.frag").use()
        self._triangle.draw()
        self._found.bind()

    def list_given(self, lamps: Reals) -> None:
        """Bind that list for the brightest of these, as `lamps_in_sight` returns them."""
        brightest = lamps[np.argsort(-lamps[:, 2:].sum(axis=1))[:_LISTED]]
        texels = np.zeros((2, _LISTED, 3))
        texels[0, : len(brightest)] = brightest[:, 2:]
        texels[1, : len(brightest), 0] = brightest[:, 0]
        texels[1, : len(brightest), 1] = 1 - brightest[:, 1]
        self._given.upload_floats(texels)
        self._given.bind()
