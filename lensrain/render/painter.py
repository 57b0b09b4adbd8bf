"""Draws the drops in one call, and the discs of the lamps in them in one more."""

from collections import deque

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


class Painter:
    """Its shaders expect the scene, and the lamps if it `needs_lamps`, to be bound."""

    def __init__(self, context: Context, programs: Variants, scene_size: Size) -> None:
        self._programs = programs
        self._scene_height = scene_size[1]
        self._draws_lamps = lamps.supported(context)
        # Taken in turn, since writing to a buffer that the GPU still reads from can stall.
        self._quads = deque(
            Quads(context, list(sprites.ATTRIBUTES.values())) for _ in range(FRAMES_IN_FLIGHT)
        )
        self._sheet = Texture(context, unit=samplers.PICTURE)
        self._glass = Texture(context, unit=samplers.GLASS)
        self._draws: list[tuple[Program, Uniforms]] = []
        self.needs_lamps = False

    def load(self, atlas: Atlas, profile: Profile) -> Sheet:
        sheet = sheet_for(atlas, profile.rim_width)
        self._sheet.keep_up((atlas, profile.rim_width), lambda: sheet.texels)
        return sheet

    def prepare(self, water: Water, drops: Sprites, atlas: Atlas, height: int, light: lamps.Light) -> None:
        """Upload this frame's drops, for drawing into something `height` pixels high. Bind any windscreen."""
        profile, glass = water.profile, water.glass
        if glass.outline:
            self._glass.keep_up(glass.outline, lambda: glass.mask)
            self._glass.bind()
        self._draws, self.needs_lamps = [], False
        if not len(drops.radius):
            return
        sheet = self.load(atlas, profile)
        table = sprites.quad_table(drops, sheet, profile, (glass.aspect, height), self._scene_height)
        self._quads.rotate()
        self._quads[0].upload(sprites.vertices(table))

        glints, discs = lamps.settings(profile.bokeh * self._draws_lamps, drops.blur, height, light)
        self.needs_lamps = bool(glints)
        optics = sprites.optics(profile, glass.aspect)
        own: Uniforms = {
            "rim": profile.rim,
            "slant": profile.slant,
            "in_focus": float(drops.blur < sprites.SHARP_BLUR),
            "curve": sprites.offset_curve(profile),
        }
        windscreen = ("WINDSCREEN",) * bool(glass.outline)
        extras = ("BOKEH",) * bool(glints) + ("SLANT",) * bool(profile.slant)
        self._draws.append((self._program("drops", *windscreen, *extras), optics | own | glints))
        if discs:
            self._draws.append((self._program("bokeh", *windscreen), optics | discs))

    def draw(self) -> None:
        self._sheet.bind()
        for program, uniforms in self._draws:
            program.use(**uniforms)
            self._quads[0].draw()

    def _program(self, name: str, *defines: str) -> Program:
        return self._programs.get(f"{name}.vert", f"{name}.frag", sprites.ATTRIBUTES, *defines)
