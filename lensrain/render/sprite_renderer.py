"""Draws one glass's sprites: into the water map, straight to the frame, and as the discs of lamps."""

import numpy as np

from ..gl import enums as GL
from ..gl import formats
from ..gl.context import Context
from ..gl.program import Uniforms, Variants
from ..gl.vertices import CorneredQuads
from ..glass.sheet import Sheet
from ..water import appearance
from ..water.simulation import STEP, Water
from . import vertex_data
from .options import RenderOptions
from .pane_sizes import SpriteRanges
from .plan import CrowdMemory, Plan, plan_for

MAX_DISC_DROPS = 600  # In a larger crowd only the largest drops have discs.


class SpriteRenderer:
    """Its shaders expect the surround, the atlas, any windscreen, and for discs the lamps, to be bound."""

    def __init__(self, context: Context, variants: Variants, sheet: Sheet | None) -> None:
        self._variants, self._sheet, self._on_pane = variants, sheet, sheet is not None
        self.can_crowd = sheet is None and formats.usable(context, GL.RGBA16F)
        self._quads = CorneredQuads(context, vertex_data.WIDTHS)
        self._disc_quads = CorneredQuads(context, vertex_data.WIDTHS)
        self._planned_for: object = None
        self._discs_uploaded = False
        self._progress = 0.0
        self.uniforms: Uniforms = {}  # For sprite.glsl.
        self.ranges: SpriteRanges  # On a sheet.
        self._plan: Plan
        self._options: RenderOptions

    def upload(
        self,
        water: Water,
        options: RenderOptions,
        height: int,
        crowd: CrowdMemory,
        first_sizes: tuple[int, ...],
    ) -> Plan:
        """Between two steps there is nothing to upload, unless the view or the frame has changed.

        On a sheet, `first_sizes` says which drops of each pane can be seen.
        """
        glass, zoom = water.glass, (appearance.blur(water), appearance.swell(water))
        wanted = water.version, water.profile, options, height, glass.aspect, zoom, first_sizes
        if wanted != self._planned_for:
            self._planned_for, self._discs_uploaded, self._options = None, False, options
            self._plan = plan_for(
                water, options, height, crowd, can_crowd=self.can_crowd, on_pane=self._on_pane
            )
            table, order = self._plan.table, self._plan.order
            if self._sheet:
                self.ranges = SpriteRanges(self._sheet, table, order, first_sizes)
                order = self.ranges.order
            self._quads.upload_rows(table, order)
            self.uniforms, self._planned_for = self._uniforms(water), wanted
        self._progress = water.progress
        return self._plan

    def _uniforms(self, water: Water) -> Uniforms:
        profile, glass, atlas = water.profile, water.glass, self._options.atlas
        to_frame, origin = glass.to_frame
        return {
            "blur": self._plan.blur if self._on_pane else self._plan.sprite_blur,
            "glass_to_frame": to_frame,
            "glass_origin": origin,
            "glass_turn": (glass.turn.real, glass.turn.imag),
            "size_scale": appearance.swell(water) * glass.scale,
            "shutter": profile.shutter / STEP * glass.scale,
            "shrink": profile.shrink,
            "rim": profile.rim,
            **atlas.uniforms,
        }

    def draw(
        self, uniforms: Uniforms, *flags: str, which: range | None = None, own: Uniforms | None = None
    ) -> None:
        """`which` and `own` are the sprites and the further uniforms of one view of a pane."""
        if uniforms["slant"]:
            flags += ("SLANT",)
        self._use("lens/sprite.vert", "lens/sprite.frag", uniforms, own or {}, *flags)
        self._quads.draw(which)

    def draw_discs(self, uniforms: Uniforms, *flags: str) -> None:
        self._use("lens/discs.vert", "lens/discs.frag", uniforms, {}, *flags)
        if len(self._plan.order) <= MAX_DISC_DROPS:
            self._quads.draw()
            return
        if not self._discs_uploaded:
            table, order = self._plan.table, self._plan.order
            drops = table.view(vertex_data.DROP)[:, 0]
            size = (drops["current"]["drawn_radius"] * (drops["fill"] > 0)).take(order)
            self._disc_quads.upload_rows(
                table, order[np.sort(size.argpartition(-MAX_DISC_DROPS)[-MAX_DISC_DROPS:])]
            )
            self._discs_uploaded = True
        self._disc_quads.draw()

    def _use(self, vertex: str, fragment: str, uniforms: Uniforms, own: Uniforms, *flags: str) -> None:
        program = self._variants.get(vertex, fragment, vertex_data.ATTRIBUTES, *flags)
        program.use(uniforms, progress=self._progress, **own)
        program.set_vectors("levels", self._options.atlas.levels)
