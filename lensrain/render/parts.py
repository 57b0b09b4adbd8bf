"""The GL objects that the lens pass and the glass pass both draw with."""

import functools

import numpy as np
from numpy.typing import NDArray

from ..gl import enums as GL
from ..gl.context import Context
from ..gl.frame import Frame, texture_frame
from ..gl.program import Uniforms
from ..gl.state import ADD, OVER_KEEPING_ALPHA, draw_guard
from ..gl.texture import TargetPool, Texture
from ..gl.vertices import FullscreenTriangle
from ..profiles import Profile
from . import lamps, optics, programs
from .defocus_atlas import DefocusAtlas
from .defocus_cache import KEPT
from .options import QualityLevel, RenderOptions
from .plan import Plan
from .programs import Colours
from .scene_copy import SceneCopy
from .soft_layer import SoftLayer, layer_size
from .sprite_renderer import SpriteRenderer


class Parts:
    """Use its methods under a `guard`, except for `scene_copy`."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.guard = functools.cache(functools.partial(draw_guard, context))
        self._atlases: dict[DefocusAtlas, Texture] = {}  # The last used comes last.
        self._atlas: Texture
        self._optics: tuple[object, Uniforms] = None, {}
        with self.guard(units=len(programs.SAMPLERS)):
            triangle, self.variants = FullscreenTriangle(context), programs.variants(context)
            self.scene = SceneCopy(context, triangle, self.variants)
            self.lamps = lamps.LampFinder(context, triangle, self.variants)
            self.soft_layer = SoftLayer(context, self.variants)
            self._maps = TargetPool(context, GL.NEAREST, unit=programs.MAP)
            self._source_reader = context.create("Framebuffer")

    def load_atlas(self, atlas: DefocusAtlas) -> None:
        """Each has a texture of its own, so that a camera cut uploads nothing."""
        textures = self._atlases
        full = len(textures) == KEPT and atlas not in textures
        texture = textures.pop(next(iter(textures)) if full else atlas, None)
        textures[atlas] = self._atlas = texture or Texture(self.context, unit=programs.PICTURE)
        self._atlas.upload_if_changed(atlas, lambda: atlas.texels)

    def optics(self, profile: Profile, aspect: float, options: RenderOptions) -> Uniforms:
        """For optics.glsl and liquid.glsl."""
        if self._optics[0] != (profile, aspect, options):
            self._optics = (profile, aspect, options), optics.optics_of(profile, aspect, options)._asdict()
        return self._optics[1]

    def capture(self, frame: Frame, game_encodes: bool, source: int | None, quality: QualityLevel) -> Colours:
        if source is None:
            colours = Colours.of(frame, frame, game_encodes)
            self.scene.capture(frame, colours, quality.capture_step)
            return colours
        with texture_frame(self.context, source, self._source_reader) as scene:
            colours = Colours.of(scene, frame, game_encodes)
            self.scene.capture(scene, colours, quality.capture_step)
        return colours

    def fill_map(
        self, sprites: SpriteRenderer, plan: Plan, frame: Frame, uniforms: Uniforms, *flags: str
    ) -> None:
        """Add the joined sprites into the water map, where they become one surface, and bind it.

        A crowd's map is small. Any other has the frame's size, and is cleared only under its sprites.
        """
        context, size, joined, crowded = self.context, frame.rect[2:], range(plan.joined), plan.route.crowded
        water_map = self._maps.draw_into(layer_size(plan.route.rows, size) if crowded else size, GL.RGBA16F)
        if crowded:
            context.gl.Clear(GL.COLOR_BUFFER_BIT)
        else:
            context.switch(GL.BLEND, False)
            sprites.clear_under(joined, uniforms, *flags)
        context.switch(GL.BLEND, True)
        context.set_blend_function(*ADD)
        self._atlas.bind()
        sprites.draw(joined, uniforms, "TO_MAP", *flags)
        context.set_blend_function(*OVER_KEEPING_ALPHA)
        water_map.bind()

    def draw_sprites(
        self, sprites: SpriteRenderer, plan: Plan, frame: Frame, uniforms: Uniforms, *flags: str
    ) -> None:
        """Into the frame, which must be bound."""
        self._atlas.bind()
        if plan.joined:
            sprites.draw(range(plan.joined), uniforms | {"viewport": frame.rect}, "FROM_MAP", *flags)
        sprites.draw(range(plan.joined, len(plan.order)), uniforms, *flags)

    def scene_copy(self) -> NDArray[np.float32] | None:
        with self.guard(units=1):
            return self.scene.read()
