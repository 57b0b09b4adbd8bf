"""Draws one glass's sprites: into the water map, straight to the frame, and as the discs of lamps."""

import numpy as np

from ...gl import enums as GL
from ...gl import formats
from ...gl.context import Context
from ...gl.program import Uniforms, Variants
from ...gl.vertices import CorneredQuads
from ...glass.sheet import Sheet
from ...water import appearance
from ...water.simulation import Water
from .. import coating
from ..options import RenderOptions
from ..panes.pane_sizes import SpriteRanges
from . import vertex_data
from .plan import CrowdMemory, Plan, plan_for
from .programs import Shading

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
        self.uniforms: Uniforms = {}  # For sprite.glsl and film.frag. They last as long as the plan.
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
        profile, zooms = water.profile, water.profile.zoom_blur or water.profile.zoom_size
        fov_deg = water.conditions.fov_deg if zooms else None
        wanted = water.version, profile, options, height, water.glass.aspect, fov_deg, first_sizes
        if wanted != self._planned_for:
            self._planned_for, self._discs_uploaded, self._options = None, False, options
            self._plan = plan_for(
                water, options, height, crowd, can_crowd=self.can_crowd, on_pane=self._on_pane
            )
            table, order = self._plan.table, self._plan.order
            if self._sheet:
                self.ranges = SpriteRanges(self._sheet, table, order, first_sizes)
                order = self.ranges.order
            self._quads.upload(table.floats.take(order, axis=0))
            self.uniforms, self._planned_for = self._uniforms(water), wanted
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
            "shutter": profile.shutter * glass.scale,
            "shrink": profile.shrink,
            "rim": profile.rim,
            "ripple": profile.ripple,
            "film_edge": coating.film_edge(self._plan.blur, self._plan.route.rows or 1),
            **atlas.uniforms,
        }

    def draw(self, shading: Shading, which: range | None = None) -> None:
        """All the sprites, or `which` of them."""
        flags = (*shading.flags, "SLANT") if shading.steady["slant"] else shading.flags
        program = self._variants.get("lens/sprite.vert", "lens/sprite.frag", vertex_data.ATTRIBUTES, *flags)
        program.use(shading.steady, **shading.changing)
        program.set_vectors("levels", self._options.atlas.levels)
        self._quads.draw(which)

    def draw_discs(self, shading: Shading, of_lamps: Uniforms) -> None:
        flags = shading.flags
        program = self._variants.get("lens/discs.vert", "lens/discs.frag", vertex_data.ATTRIBUTES, *flags)
        program.use(shading.steady, **shading.changing, **of_lamps)
        program.set_vectors("levels", self._options.atlas.levels)
        table, order = self._plan.table, self._plan.order
        if len(order) <= MAX_DISC_DROPS:
            self._quads.draw()
            return
        if not self._discs_uploaded:
            drops = order[order < table.drop_count]
            radius = table.drops["current"]["drawn_radius"].take(drops)
            largest = np.sort(radius.argsort()[-MAX_DISC_DROPS:])
            self._disc_quads.upload(table.floats.take(drops.take(largest), axis=0))
            self._discs_uploaded = True
        self._disc_quads.draw()
