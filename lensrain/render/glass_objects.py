"""The GL objects of one glass: the camera's lens, or a pane in 3D."""

import numpy as np

from ..gl.context import Context
from ..gl.program import Uniforms, Variants
from ..gl.texture import Size, Texture
from ..glass.arrays import length
from ..glass.pane_glass import FRAME_METRES, PaneGlass
from ..glass.shape import NODES
from ..water.simulation import Water
from . import optics, programs
from .glass_mesh import BANDS, GlassMesh
from .light import Light
from .options import RenderOptions
from .pane_view import PaneView
from .sprite_renderer import SpriteRenderer

CURVED_CELLS = (32, 18)  # Mist and film lie on a mesh of this many quads, whatever the game's mesh.
LIFT_METRES = 0.0015  # Water is tested this far in front of its glass, so that the game's glass is behind it.


class GlassObjects:
    """Those of `pane`, or with none those of the lens."""

    def __init__(self, context: Context, variants: Variants, pane: PaneGlass | None = None) -> None:
        self.sprites = SpriteRenderer(context, variants, on_pane=pane is not None)
        self.flags = () if pane is None else ("PANE",)
        if pane is None:
            self.mesh = GlassMesh(context, "common/fullscreen.vert")
            return
        is_flat = float(np.ptp(pane.normal, axis=0).max()) < 1e-4
        self.mesh = GlassMesh(context, "glass/glass_mesh.vert", BANDS if is_flat else CURVED_CELLS)
        self.mesh.upload_outline(pane)
        shape = pane.shape
        self._shape = Texture(context, unit=programs.SHAPE)
        self._shape.upload_floats(shape.position.reshape(*NODES[::-1], 3))
        scale = 1 / (np.array(shape.step) * NODES)
        offset = 0.5 / np.array(NODES) - scale * (shape.origin.real, shape.origin.imag)
        self._shape_uniforms: Uniforms = {
            "shape_axes": (*scale.tolist(), *offset.tolist()),
            "lift": LIFT_METRES / FRAME_METRES + (0.0 if is_flat else _mesh_error(pane)),
        }

    def bind(
        self, water: Water, view: PaneView | None, options: RenderOptions, light: Light, size: Size
    ) -> Uniforms:
        """Bind its textures, and return the uniforms to draw it with in a frame of this size."""
        self.mesh.bind(water, options.quality)
        seen_through = optics.optics_of(water.profile, size[0] / size[1], options)
        uniforms = self.sprites.uniforms | {"skyward": light.skyward}
        if view is not None:
            self._shape.bind()
            uniforms |= self._shape_uniforms | view.uniforms()
            uniforms["pixel_blur"] = optics.with_pixel(0, size[1])
            if view.from_outside:
                # The top of a drop reflects the sky, where from inside its bottom lets the sky through.
                uniforms["skyward"] = (-light.skyward[0], -light.skyward[1])
                seen_through = optics.from_outside(seen_through, water.profile, view.frame_heights_per_metre)
        return uniforms | seen_through._asdict()


def _mesh_error(glass: PaneGlass) -> float:
    """How far the middles of the mesh's quads stray from the glass."""
    across, down = (np.linspace(0, 1, cells + 1) for cells in CURVED_CELLS)
    places = glass.within_box(across, down[:, None])
    corners, middles = glass.locate(places), (places[:-1, 1:] + places[1:, :-1]) / 2
    error = length((corners[:-1, 1:] + corners[1:, :-1]) / 2 - glass.locate(middles))
    return float(error[glass.covers(middles)].max(initial=0))
