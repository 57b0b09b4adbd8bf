"""The draw calls of the lens pass, and the programs and textures that they use."""

import math

from ..atlas import Atlas
from ..gl import enums as GL
from ..gl.context import Context
from ..gl.program import Program, Uniforms
from ..gl.state import clear
from ..gl.texture import Size, Target, Texture
from ..gl.vertices import Cover, Quads
from ..profiles import Profile
from ..water.appearance import Sprites
from ..water.simulation import Water
from . import lamps, mist, sprites
from .sheet import Sheet, sheet_for

UNITS = 4
_SCENE, _PICTURE, _GLASS, _LAMPS = range(UNITS)


class Painter:
    def __init__(self, context: Context, cover: Cover, scene: Texture) -> None:
        self._context = context
        self._cover = cover
        self._scene = scene
        self._quads = Quads(context, list(sprites.ATTRIBUTES.values()))
        self._lamp_finder = lamps.LampFinder(context, cover) if lamps.supported(context) else None
        self._layer = Target(context)
        self._sheet, self._glass, self._mist = (Texture(context) for _ in range(3))
        self._uploaded: dict[Texture, object] = {}
        self._programs: dict[tuple[str, ...], Program] = {}
        self._windscreen: tuple[str, ...] = ()
        self._drop_uniforms: Uniforms = {}
        self._disc_uniforms: Uniforms = {}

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
        # Blending two mip levels is a third of a sprite's cost, and shows only as a zoom sweeps through them.
        blended = profile.zoom_size or profile.zoom_blur or profile.slant
        self._scene.set_min_filter(GL.LINEAR_MIPMAP_LINEAR if blended else GL.LINEAR_MIPMAP_NEAREST)
        self._windscreen = ("WINDSCREEN",) if glass.outline else ()
        if glass.outline and self._is_new(self._glass, glass.outline):
            self._glass.upload(glass.mask)
        self._drop_uniforms, self._disc_uniforms = {}, {}
        if not len(drops.id):
            return
        table = sprites.quad_table(drops, sheet, profile, (glass.aspect, height), self._scene.size[1])
        self._quads.upload(sprites.vertices(table))

        optics: Uniforms = {
            "aspect": glass.aspect,
            "gain": sprites.gain(profile, glass.aspect),
            "pull": sprites.pull(profile),
        }
        self._drop_uniforms = {
            **optics,
            "rim": profile.rim,
            "slant": profile.slant,
            "in_focus": float(drops.blur < sprites.SHARP_BLUR),
        }
        if self._lamp_finder:
            in_drops, self._disc_uniforms = lamps.settings(
                profile.bokeh, drops.blur, height, floating, linear
            )
            if in_drops:
                self._lamp_finder.find(self._scene, linear)
                self._lamp_finder.summary.bind(_LAMPS)
            self._drop_uniforms |= in_drops
            self._disc_uniforms |= optics if self._disc_uniforms else {}

    def begin_layer(self, size: Size, internal_format: int, water: Water) -> None:
        """Send drawing to the layer, which starts with the mist or with nothing."""
        self._layer.draw_into(size, internal_format)
        if not water.film.misty:
            clear(self._context)
            return
        if self._is_new(self._mist, (water.film, water.film.time)):
            self._mist.upload(mist.opacity(water.film.mist))
        self._bind(self._mist)
        across, down = mist.grid_axes(water.glass)
        near_level = round(math.log2(max(mist.NEAR_BLUR * self._scene.size[1], 1)))
        self._program("mist", *self._windscreen).use(mist_x=across, mist_y=down, near_level=near_level)
        self._cover.draw()

    def draw_layer(self) -> None:
        self._layer.bind(_PICTURE)
        self._program("copy").use()
        self._cover.draw()

    def draw_drops(self) -> None:
        """All the drops in one call, and the discs of lamps in one more."""
        if not self._drop_uniforms:
            return
        self._bind(self._sheet)
        at_night = ("BOKEH",) if "daylight" in self._drop_uniforms else ()
        slanting = ("SLANT",) if self._drop_uniforms["slant"] else ()
        self._program("drops", *at_night, *slanting, *self._windscreen).use(**self._drop_uniforms)
        self._quads.draw()
        if self._disc_uniforms:
            self._program("bokeh", *self._windscreen).use(**self._disc_uniforms)
            self._quads.draw()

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

    def _program(self, name: str, *defines: str) -> Program:
        """Built on first use, since most games need only a few of the variants."""
        if (name, *defines) not in self._programs:
            on_quads = name in ("drops", "bokeh")
            self._programs[name, *defines] = Program(
                self._context,
                f"{name}.vert" if on_quads else "cover.vert",
                f"{name}.frag",
                attributes=list(sprites.ATTRIBUTES) if on_quads else ["corner"],
                samplers=["scene", "picture", "glass", "lamps"],
                defines=defines,
            )
        return self._programs[name, *defines]
