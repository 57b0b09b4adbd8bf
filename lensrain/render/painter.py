"""The draw calls of the lens pass, and the programs and textures that they use."""

import math
from collections import deque

from ..atlas import Atlas
from ..gl import enums as GL
from ..gl.context import Context
from ..gl.program import Program, Uniforms, Variants
from ..gl.state import clear
from ..gl.texture import Size, Target, Texture
from ..gl.vertices import Cover, Quads
from ..profiles import Profile
from ..water.appearance import Sprites
from ..water.simulation import Water
from . import lamps, mist, sprites
from .sheet import Sheet, sheet_for

FRAMES_IN_FLIGHT = 3
UNITS = 4
_SCENE, _PICTURE, _GLASS, _LAMPS = range(UNITS)


class Painter:
    def __init__(self, context: Context, cover: Cover, scene: Texture) -> None:
        self._context = context
        self._cover = cover
        self._scene = scene
        # Taken in turn, since writing to a buffer that the GPU still reads from can stall.
        self._quads = deque(
            Quads(context, list(sprites.ATTRIBUTES.values())) for _ in range(FRAMES_IN_FLIGHT)
        )
        self._lamp_finder = lamps.LampFinder(context, cover) if lamps.supported(context) else None
        self._layer = Target(context)
        self._sheet, self._glass, self._mist = (Texture(context) for _ in range(3))
        self._uploaded: dict[Texture, object] = {}
        self._programs = Variants(context, samplers=["scene", "picture", "glass", "lamps"])
        self._windscreen: tuple[str, ...] = ()
        self._sprite_draws: list[tuple[Program, Uniforms]] = []

    def load(self, atlas: Atlas, profile: Profile) -> Sheet:
        sheet = sheet_for(atlas, profile.rim_width)
        if self._is_new(self._sheet, (atlas, profile.rim_width)):
            self._sheet.upload(sheet.texels)
        return sheet

    def prepare(
        self, water: Water, drops: Sprites, atlas: Atlas, height: int, floating: bool, linear: bool
    ) -> None:
        """Upload this frame's drops, for drawing into something `height` pixels high."""
        profile, glass = water.profile, water.glass
        sheet = self.load(atlas, profile)
        self._windscreen = ("WINDSCREEN",) if glass.outline else ()
        if glass.outline and self._is_new(self._glass, glass.outline):
            self._glass.upload(glass.mask)
        # Blending two mip levels is a third of a sprite's cost, and shows only as a zoom sweeps through them.
        blended = profile.zoom_size or profile.zoom_blur or profile.slant
        self._scene.set_min_filter(GL.LINEAR_MIPMAP_LINEAR if blended else GL.LINEAR_MIPMAP_NEAREST)
        self._sprite_draws = []
        if not len(drops.id):
            return
        table = sprites.quad_table(drops, sheet, profile, (glass.aspect, height), self._scene.size[1])
        self._quads.rotate()
        self._quads[0].upload(sprites.vertices(table))

        glints: Uniforms = {}
        discs: Uniforms = {}
        if self._lamp_finder:
            glints, discs = lamps.settings(profile.bokeh, drops.blur, height, floating, linear)
            if glints:
                self._lamp_finder.find(self._scene, linear).bind(_LAMPS)
        optics = sprites.optics(profile, glass.aspect)
        own: Uniforms = {
            "rim": profile.rim,
            "slant": profile.slant,
            "in_focus": float(drops.blur < sprites.SHARP_BLUR),
            "curve": sprites.offset_curve(profile),
        }
        defines = ("BOKEH",) * bool(glints) + ("SLANT",) * bool(profile.slant)
        self._sprite_draws.append((self._on_quads("drops", *defines), optics | own | glints))
        if discs:
            self._sprite_draws.append((self._on_quads("bokeh"), optics | discs))

    def begin_layer(self, size: Size, internal_format: int, water: Water) -> None:
        """Send drawing to the layer, which starts with the mist or with nothing."""
        self._layer.draw_into(size, internal_format)
        if not water.film.misty:
            clear(self._context)
            return
        if self._is_new(self._mist, (water.film, water.film.changes)):
            self._mist.upload(mist.opacity(water.film.mist))
        self._bind(self._mist)
        across, down = mist.grid_axes(water.glass)
        near_level = round(math.log2(max(mist.NEAR_BLUR * self._scene.size[1], 1)))
        self._programs.covering("mist.frag", *self._windscreen).use(
            mist_x=across, mist_y=down, near_level=near_level
        )
        self._cover.draw()

    def draw_layer(self) -> None:
        self._layer.bind(_PICTURE)
        self._programs.covering("copy.frag").use()
        self._cover.draw()

    def draw_drops(self) -> None:
        """All the drops in one call, and the discs of lamps in one more."""
        self._bind(self._sheet)
        for program, uniforms in self._sprite_draws:
            program.use(**uniforms)
            self._quads[0].draw()

    def _bind(self, picture: Texture) -> None:
        self._scene.bind(_SCENE)
        picture.bind(_PICTURE)
        if self._windscreen:
            self._glass.bind(_GLASS)

    def _is_new(self, texture: Texture, content: object) -> bool:
        """Whether the texture holds something else. From now on it counts as holding `content`."""
        new = self._uploaded.get(texture) != content
        self._uploaded[texture] = content
        return new

    def _on_quads(self, name: str, *defines: str) -> Program:
        return self._programs.get(
            f"{name}.vert", f"{name}.frag", sprites.ATTRIBUTES, *defines, *self._windscreen
        )
