"""Draws the drops in one call, and the discs of the lamps in them in one more."""

from collections import deque
from typing import NamedTuple

from ..atlas import Atlas
from ..gl.context import Context
from ..gl.program import Program, Uniforms, Variants
from ..gl.texture import Size, Texture
from ..gl.vertices import Quads
from ..profiles import Profile
from ..water.appearance import Sprites
from ..water.simulation import Water
from . import lamps, samplers, sprites
from .sheet import Sheet, sheet_for

FRAMES_IN_FLIGHT = 3


class Plan(NamedTuple):
    """How to draw one frame's drops."""

    draws: list[tuple[Program, Uniforms]]
    needs_lamps: bool


class Painter:
    """Its shaders expect the scene, any windscreen, and the lamps if a plan needs them, to be bound."""

    def __init__(self, context: Context, programs: Variants, scene_size: Size) -> None:
        self._programs = programs
        self._scene_height = scene_size[1]
        self._draws_lamps = lamps.supported(context)
        # Taken in turn, since writing to a buffer that the GPU still reads from can stall.
        self._quads = deque(
            Quads(context, list(sprites.ATTRIBUTES.values())) for _ in range(FRAMES_IN_FLIGHT)
        )
        self._sheet = Texture(context, unit=samplers.PICTURE)

    def load(self, atlas: Atlas, profile: Profile) -> Sheet:
        sheet = sheet_for(atlas, profile.rim_width)
        self._sheet.keep_up((atlas, profile.rim_width), lambda: sheet.texels)
        return sheet

    def prepare(self, water: Water, drops: Sprites, atlas: Atlas, height: int, light: lamps.Light) -> Plan:
        """Upload this frame's drops, for drawing into something `height` pixels high."""
        profile, glass = water.profile, water.glass
        if not len(drops.radius):
            return Plan([], needs_lamps=False)
        sheet = self.load(atlas, profile)
        table = sprites.quad_table(drops, sheet, profile, (glass.aspect, height), self._scene_height)
        self._quads.rotate()
        self._quads[0].upload(sprites.vertices(table))

        in_drops, discs = lamps.settings(profile.bokeh * self._draws_lamps, drops.blur, height, light)
        optics = sprites.optics(profile, glass.aspect)
        own: Uniforms = {
            "rim": profile.rim,
            "slant": profile.slant,
            "in_focus": float(drops.blur < sprites.SHARP_BLUR),
            "curve": sprites.offset_curve(profile),
        }
        windscreen = samplers.glass_defines(glass)
        extras = ("BOKEH",) * bool(in_drops) + ("SLANT",) * bool(profile.slant)
        draws = [(self._program("drops", *windscreen, *extras), optics | own | in_drops)]
        if discs:
            draws.append((self._program("bokeh", *windscreen), optics | discs))
        return Plan(draws, needs_lamps=bool(in_drops))

    def draw(self, plan: Plan) -> None:
        self._sheet.bind()
        for program, uniforms in plan.draws:
            program.use(**uniforms)
            self._quads[0].draw()

    def _program(self, name: str, *defines: str) -> Program:
        return self._programs.get(f"{name}.vert", f"{name}.frag", sprites.ATTRIBUTES, *defines)
