"""The water map, where sprites join into one surface, and the layer: a small picture of all soft water.

Both lie over the frame. A crowd's map has the layer's size, and is refracted into it with the mist and the
film. A map of a few drops has the frame's size, and only the tiles around them are cleared and refracted.
"""

import math

from ..gl import enums as GL
from ..gl.context import Context
from ..gl.program import Uniforms, Variants
from ..gl.state import clear
from ..gl.texture import Size, Target, Texture
from ..gl.vertices import Quads
from ..water.simulation import Water
from . import coating, programs, regions
from .plan import Plan
from .sprites import Sprites

WIDEST = 8  # Times its height.
MIST_BLUR = 1 / 7  # How far mist scatters the nearby scene, in frame heights.


class WaterMap:
    """Its shaders expect the scene and any windscreen to be bound."""

    def __init__(self, context: Context, variants: Variants) -> None:
        self._context = context
        self._variants = variants
        self._small, self._full = (Target(context, GL.NEAREST, unit=programs.PICTURE) for _ in range(2))
        self._tiles = Quads(context, [2])

    def begin(self, plan: Plan, frame: Size, aspect: float) -> None:
        """Send drawing to the map, which starts empty where it will be read. Blending must be off."""
        if plan.crowded:
            self._small.draw_into(_layer_size(plan.rows, frame), GL.RGBA16F)
            clear(self._context)
            return
        self._tiles.upload(regions.quads(regions.around(Sprites(*plan.table[:, : plan.joined]), aspect)))
        self._full.draw_into(frame, GL.RGBA16F)
        self._variants.fullscreen("common/clear.frag").use()
        self._tiles.draw()

    def bind_crowd(self) -> None:
        self._small.bind()

    def refract_tiles(self, uniforms: Uniforms, *flags: str) -> None:
        self._full.bind()
        self._variants.fullscreen("lens/water_map.frag", "MAP", *flags).use(**uniforms)
        self._tiles.draw()


class Layer:
    """Its shaders expect the scene, any windscreen, a crowd's map and for a film the capture to be bound."""

    def __init__(self, context: Context, variants: Variants, scene_size: Size) -> None:
        self._context = context
        self._variants = variants
        self._mist_level = round(math.log2(max(MIST_BLUR * scene_size[1], 1)))
        self._target = Target(context, unit=programs.PICTURE)
        self._coating = Texture(context, unit=programs.COATING)
        self._region = Quads(context, [2])
        self._region_of: object = None

    def begin(self, water: Water, plan: Plan, frame: Size, internal_format: int) -> None:
        """Send drawing to the layer."""
        if water.mist.visible or water.film.visible:
            self._coating.upload_if_changed(coating.state(water), lambda: coating.picture(water))
            self._coating.bind()
        if self._region_of != water.glass.outline:
            self._region.upload(regions.quads(regions.of_glass(water.glass)))
            self._region_of = water.glass.outline
        self._target.draw_into(_layer_size(plan.rows, frame), internal_format)
        if water.glass.outline:
            clear(self._context)

    def refract(self, water: Water, plan: Plan, uniforms: Uniforms, *flags: str) -> None:
        """Blending must be off."""
        parts = {"MAP": plan.crowded and plan.joined, "MIST": water.mist.visible, "FILM": water.film.visible}
        flags += tuple(flag for flag, there in parts.items() if there)
        across, down = coating.grid_axes(water.glass)
        self._variants.fullscreen("lens/water_map.frag", "STRETCHED", *flags).use(
            grid_x=across,
            grid_y=down,
            glass_turn=(water.glass.turn.real, water.glass.turn.imag),
            ripple=water.profile.ripple,
            film_edge=coating.film_edge(plan.blur, plan.rows),
            mist_level=self._mist_level,
            texel=(1 / self._target.size[0], 1 / self._target.size[1]),
            **uniforms,
        )
        self._region.draw()

    def lay_over(self) -> None:
        self._target.bind()
        self._variants.fullscreen("common/copy.frag").use()
        self._region.draw()


def _layer_size(rows: int, frame: Size) -> Size:
    return math.ceil(rows * min(frame[0] / frame[1], WIDEST)), rows
