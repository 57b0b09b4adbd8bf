"""Draws sprites: into the water map, straight to the frame, and as the discs of the lamps in them."""

import numpy as np

from ..gl.context import Context
from ..gl.program import Uniforms, Variants
from ..gl.texture import Texture
from ..gl.vertices import Quads
from . import programs, sprites
from .cells import Floats
from .defocus_atlas import DefocusAtlas

MAX_DISC_DROPS = 600  # In a larger crowd only the largest drops have discs.


class Painter:
    """Its shaders expect the scene, any windscreen, and for discs the list of lamps, to be bound."""

    def __init__(self, context: Context, variants: Variants) -> None:
        self._variants = variants
        self._quads = Quads(context, list(sprites.ATTRIBUTES.values()))
        self._texture = Texture(context, unit=programs.PICTURE)
        self._table: Floats = np.empty((0, 0), np.float32)

    def load(self, atlas: DefocusAtlas) -> None:
        self._texture.upload_if_changed(atlas, lambda: atlas.texels)

    def upload(self, table: Floats) -> None:
        self._table = table
        self._quads.upload(sprites.vertices(table))

    def draw(self, which: range, uniforms: Uniforms, *flags: str) -> None:
        flags += ("SLANT",) * bool(uniforms["slant"])
        self._texture.bind()
        program = self._variants.get("lens/sprite.vert", "lens/sprite.frag", sprites.ATTRIBUTES, *flags)
        program.use(**uniforms)
        self._quads.draw(which)

    def clear_under(self, which: range, uniforms: Uniforms, *flags: str) -> None:
        """Blending must be off."""
        self._variants.get("lens/sprite.vert", "common/clear.frag", sprites.ATTRIBUTES, *flags).use(
            **uniforms
        )
        self._quads.draw(which)

    def draw_discs(self, uniforms: Uniforms, *flags: str) -> None:
        """Call it after the other draws, since it may upload fewer sprites."""
        if self._table.shape[1] > MAX_DISC_DROPS:
            table = sprites.Sprites(*self._table)
            size = table.sharpness * (table.slope_along > 0)
            self.upload(self._table[:, size.argpartition(-MAX_DISC_DROPS)[-MAX_DISC_DROPS:]])
        self._variants.get("lens/discs.vert", "lens/discs.frag", sprites.ATTRIBUTES, *flags).use(**uniforms)
        self._quads.draw(range(self._table.shape[1]))
