"""The pass in OpenGL, for the lens and for panes: capture, shrink, surround, sprites."""

import functools
import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...gl import enums as GL
from ...gl.context import Context
from ...gl.frame import Frame, encodes_srgb
from ...gl.game_texture import TextureReader
from ...gl.guard import Guard
from ...gl.state import draw_guard
from ...gl.texture import Texture
from ...gl.vertices import FullscreenTriangle
from ...glass.sheet import Sheet
from ...profiles import Profile
from ...water.simulation import Water
from .. import coating, optics
from ..defocus.defocus_atlas import DefocusAtlas
from ..defocus.defocus_cache import KEPT
from ..light import lamps_in_sight
from ..options import RenderOptions
from ..panes import pane_sizes
from ..panes.pane_renderer import PaneRenderer
from ..panes.pane_view import PaneView
from . import lamps, programs, warm_up
from .lamps import LampShares
from .lens_renderer import LensRenderer
from .plan import CrowdMemory, Plan
from .programs import Colours
from .scene_copy import SceneCopy
from .shot import Shot
from .soft_layer import SoftLayer
from .sprite_renderer import SpriteRenderer
from .surround import Surround

PANES_MINIMUM_GL = (3, 3)


class WetGlass(NamedTuple):
    """The water to draw: on the lens, or on these views of a vehicle's panes, from far to near."""

    water: Water
    crowd: CrowdMemory
    views: Sequence[PaneView] = ()


class RainPass:
    """It draws on the panes of `sheet`, or with none on the lens."""

    def __init__(self, context: Context, sheet: Sheet | None = None) -> None:
        self.context = context
        self._on_panes = sheet is not None
        self._has_lamps = lamps.supported(context)
        self._guards = functools.cache(functools.partial(draw_guard, context))
        self._atlases: dict[DefocusAtlas, Texture] = {}  # The last used comes last.
        with self._guards(units=len(programs.SAMPLERS)):
            triangle, variants = FullscreenTriangle(context), programs.variants(context)
            self._source_reader = TextureReader(context)
            self._scene = SceneCopy(context, triangle, variants)
            self._lamps = lamps.Lamps(context, triangle, variants)
            self._surround = Surround(context, triangle, variants)
            soft_layer = SoftLayer(context, variants)
            self._sprites = SpriteRenderer(context, variants, sheet)
            self._coating = Texture(context, unit=programs.COATING)
            if sheet:
                self._panes = PaneRenderer(context, sheet, self._sprites, soft_layer)
            else:
                self._lens = LensRenderer(context, self._sprites, soft_layer)

    def draw(self, glass: WetGlass, shot: Shot) -> None:
        game_encodes = encodes_srgb(self.context, shot.frame)
        with self._guard(shot.frame, glass.water):
            atlas = self._upload(glass.water, shot.options)
            plan = self._plan(glass, shot)
            colours = self._capture(shot, game_encodes)
            self._draw_captured(glass, plan, atlas, shot, colours)

    def prepare(self, glass: WetGlass, shot: Shot) -> None:
        """Draw this water in each way that its profile can need, where no pixel of it shows."""
        water, game_encodes = glass.water, encodes_srgb(self.context, shot.frame)
        unseen = warm_up.unseen(shot.frame)
        for options in warm_up.qualities(shot.options):
            shot = shot._replace(options=options)
            with self._guard(shot.frame, water):
                atlas = self._upload(water, options)
                plans = warm_up.plans(water, self._plan(glass, shot), can_crowd=self._sprites.can_crowd)
                colours = self._capture(shot, game_encodes)
                for plan, light in itertools.product(plans, warm_up.lights(shot.light)):
                    self.context.switch(GL.BLEND, False)
                    self._draw_captured(glass, plan, atlas, shot._replace(frame=unseen, light=light), colours)

    def scene_copy(self) -> NDArray[np.float32] | None:
        with self._guards(units=programs.PICTURE + 1):
            return self._scene.read()

    def _guard(self, frame: Frame, water: Water) -> Guard:
        units = len(programs.SAMPLERS) if self._on_panes else programs.units_for_lens(water)
        return self._guards(units=units, multisampled=frame.multisampled, tests_depth=self._on_panes)

    def _upload(self, water: Water, options: RenderOptions) -> Texture:
        """Uploads make queries, which are best made before anything is drawn. Returns the atlas."""
        if not self._on_panes:
            self._lens.glass.bind(water.glass)
        if water.film.visible or options.quality.shows_mist(water.mist):
            mist = options.quality.mist_strength(water.mist)
            self._coating.upload_if_changed(
                (coating.state(water), mist), lambda: coating.picture(water, mist)
            )
            self._coating.bind()
        return self._atlas_texture(options.atlas)

    def _atlas_texture(self, atlas: DefocusAtlas) -> Texture:
        """Each atlas has a texture of its own, so that a camera cut uploads nothing."""
        texture = self._atlases.pop(atlas, None)
        if texture is None and len(self._atlases) == KEPT:
            texture = self._atlases.pop(next(iter(self._atlases)))
        elif texture is None:
            texture = Texture(self.context, unit=programs.PICTURE)
        self._atlases[atlas] = texture
        texture.upload_if_changed(atlas, lambda: atlas.texels)
        return texture

    def _plan(self, glass: WetGlass, shot: Shot) -> Plan:
        water, height = glass.water, shot.frame.rect[3]
        sizes = pane_sizes.first_sizes(water, glass.views, height) if self._on_panes else ()
        return self._sprites.upload(water, shot.options, height, glass.crowd, sizes)

    def _capture(self, shot: Shot, game_encodes: bool) -> Colours:
        scene = shot.frame
        if shot.source is not None:
            scene = self._source_reader.frame(shot.source, shot.frame.rect[2:])
        colours = Colours.of(self.context, scene, shot.frame, game_encodes)
        self._scene.capture(scene, colours, shot.options.quality.capture_step)
        return colours

    def _draw_captured(
        self, glass: WetGlass, plan: Plan, atlas: Texture, shot: Shot, colours: Colours
    ) -> None:
        """Shrink, surround, sprites."""
        water = glass.water
        shares = self._lamp_shares(water.profile, plan.blur, shot)
        self._scene.shrink(colours, shot.options.scene_size)
        self._build_surround(water.profile, shares, shot, colours)
        self._surround.finish(plan.blur)
        if plan.route.film:
            self._scene.bind_captured()
        if self._on_panes:
            self._panes.draw(water, glass.views, plan, atlas, shot, colours)
        else:
            self._lens.draw(water, plan, atlas, shot, colours, shares)

    def _lamp_shares(self, profile: Profile, blur: float, shot: Shot) -> LampShares:
        given = shot.light.lamps
        shown = self._has_lamps and shot.options.quality.lamps and (given is None or len(given) > 0)
        brightness = profile.bokeh if shown else 0.0
        in_discs = 0.0 if self._on_panes else optics.share_in_discs(blur)
        return LampShares(brightness * (1 - in_discs), brightness * in_discs, given is not None)

    def _build_surround(self, profile: Profile, shares: LampShares, shot: Shot, colours: Colours) -> None:
        """Also bind the list of lamps, if they are to be discs."""
        light, (_, _, width, height) = shot.light, shot.frame.rect
        brightness, glint_gain = shares.in_glints + shares.in_discs, shares.in_glints * optics.GLINT_GAIN
        found_gain = 0.0
        self._surround.estimate_sky(self._scene, light)
        if brightness and light.lamps is None:
            self._lamps.find(self._scene, colours)
            # A float frame has all of a lamp's light, so what goes into discs must leave the picture.
            found_gain = glint_gain if colours.clipped else -shares.in_discs / brightness
        self._surround.build(self._scene, light, width / height, profile.crescent, found_gain)
        if brightness and light.lamps is not None:
            given = lamps_in_sight(light.lamps)
            if shares.in_glints:
                self._surround.add_glints(given, glint_gain)
            if shares.in_discs:
                self._lamps.list_given(given)
        elif shares.in_discs:
            self._lamps.list_found()
