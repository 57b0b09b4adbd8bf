"""The pass in OpenGL, for the lens and for panes: capture, shrink, surround, sprites."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..gl import enums as GL
from ..gl.context import Context
from ..gl.frame import Frame, drawing_into, encodes_srgb
from ..gl.game_texture import TextureReader
from ..gl.guard import Guard
from ..gl.program import Uniforms
from ..gl.state import draw_guard
from ..gl.texture import Texture
from ..gl.vertices import FullscreenTriangle
from ..glass.sheet import Sheet
from ..profiles import Profile
from ..water import appearance
from ..water.simulation import Water
from . import coating, lamps, optics, pane_sizes, programs, warm_up
from .defocus_atlas import DefocusAtlas
from .defocus_cache import KEPT
from .glass_mesh import LensMesh
from .light import Light, lamps_in_sight
from .options import RenderOptions
from .pane_renderer import PaneRenderer
from .pane_view import PaneView
from .plan import CrowdMemory, Plan
from .programs import Colours
from .scene_copy import SceneCopy
from .soft_layer import SoftLayer
from .sprite_renderer import SpriteRenderer
from .surround import Surround

PANES_MINIMUM_GL = (3, 3)


class WetGlass(NamedTuple):
    """The water to draw: on the lens, or on these views of a vehicle's panes, from far to near."""

    water: Water
    crowd: CrowdMemory
    views: Sequence[PaneView] = ()


class Shot(NamedTuple):
    """What one `draw` is given, apart from the water."""

    frame: Frame
    source: int | None  # The texture that holds the scene, if the frame does not.
    options: RenderOptions
    light: Light
    reversed_depth: bool = False  # Depth rises toward the eye.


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
            self._soft_layer = SoftLayer(context, variants)
            self._sprites = SpriteRenderer(context, variants, sheet)
            self._coating = Texture(context, unit=programs.COATING)
            if sheet:
                self._panes = PaneRenderer(context, sheet, self._sprites, self._soft_layer)
            else:
                self._lens = LensMesh(context)

    def draw(self, glass: WetGlass, shot: Shot) -> None:
        water = glass.water
        game_encodes = encodes_srgb(self.context, shot.frame)
        with self._guard(shot.frame, water):
            atlas = self._upload(water, shot.options)
            colours = self._capture(shot, game_encodes)
            self._scene.shrink(colours, shot.options.scene_size)
            self._build_surround(water.profile, appearance.blur(water), shot, colours)
            self._draw_water(glass, self._plan(glass, shot), atlas, shot, colours)

    def prepare(self, glass: WetGlass, shot: Shot) -> None:
        """Draw this water in each way that its profile can need, where no pixel of it shows."""
        water, sprites = glass.water, self._sprites
        game_encodes = encodes_srgb(self.context, shot.frame)
        for options in warm_up.qualities(shot.options):
            hidden = shot._replace(frame=warm_up.unseen(shot.frame), options=options)
            with self._guard(shot.frame, water):
                atlas = self._upload(water, options)
                colours = self._capture(shot._replace(options=options), game_encodes)
                self._scene.shrink(colours, options.scene_size)
                own_plan = self._plan(glass, hidden)
                for blur in warm_up.blurs(water):
                    for light in warm_up.lights(shot.light):
                        lit = hidden._replace(light=light)
                        self.context.switch(GL.BLEND, False)
                        self._build_surround(water.profile, blur, lit, colours)
                        for plan in warm_up.plans(own_plan, blur, can_crowd=sprites.can_crowd):
                            self._draw_water(glass, plan, atlas, lit, colours)

    def scene_copy(self) -> NDArray[np.float32] | None:
        with self._guards(units=programs.PICTURE + 1):
            return self._scene.read()

    def _guard(self, frame: Frame, water: Water) -> Guard:
        units = len(programs.SAMPLERS) if self._on_panes else programs.units_for_lens(water)
        return self._guards(units=units, multisampled=frame.multisampled, tests_depth=self._on_panes)

    def _upload(self, water: Water, options: RenderOptions) -> Texture:
        """Uploads make queries, which are best made before anything is drawn. Returns the atlas."""
        if not self._on_panes:
            self._lens.bind(water.glass)
        if water.film.visible or options.quality.shows_mist(water.mist):
            mist = options.quality.mist_strength(water.mist)
            self._coating.upload_if_changed(
                (coating.state(water), mist), lambda: coating.picture(water, mist)
            )
            self._coating.bind()
        # Each atlas has a texture of its own, so that a camera cut uploads nothing.
        textures, atlas = self._atlases, options.atlas
        is_full = len(textures) == KEPT and atlas not in textures
        texture = textures.pop(next(iter(textures)) if is_full else atlas, None)
        textures[atlas] = texture = texture or Texture(self.context, unit=programs.PICTURE)
        texture.upload_if_changed(atlas, lambda: atlas.texels)
        return texture

    def _capture(self, shot: Shot, game_encodes: bool) -> Colours:
        step = shot.options.quality.capture_step
        if shot.source is None:
            colours = Colours.of(self.context, shot.frame, shot.frame, game_encodes)
            self._scene.capture(shot.frame, colours, step)
            return colours
        with self._source_reader.frame(shot.source, shot.frame.rect[2:]) as scene:
            colours = Colours.of(self.context, scene, shot.frame, game_encodes)
            self._scene.capture(scene, colours, step)
        return colours

    def _build_surround(self, profile: Profile, blur: float, shot: Shot, colours: Colours) -> None:
        """Leave it bound, and with it the list of lamps if they are to be discs."""
        light, (width, height) = shot.light, shot.frame.rect[2:]
        bokeh, in_discs = self._lamp_shares(profile, blur, shot)
        glint_gain = bokeh * optics.GLINT_GAIN * (1 - in_discs)
        found_gain = 0.0
        self._surround.estimate_sky(self._scene, light)
        if bokeh and light.lamps is None:
            # A float frame has all of a lamp's light, so what goes into discs must leave the picture.
            found_gain = glint_gain if colours.clipped else -in_discs
            self._lamps.find(self._scene, colours)
        self._surround.build(self._scene, light, width / height, profile.crescent, found_gain)
        if bokeh and light.lamps is not None:
            given = lamps_in_sight(light.lamps)
            if glint_gain:
                self._surround.add_glints(given, glint_gain)
            if in_discs:
                self._lamps.list_given(given)
        elif in_discs:
            self._lamps.list_found()
        self._surround.finish(blur)

    def _lamp_shares(self, profile: Profile, blur: float, shot: Shot) -> tuple[float, float]:
        """The lamps' brightness, and the share of their light that goes into discs and not into glints."""
        given = shot.light.lamps
        has_lamps = self._has_lamps and shot.options.quality.lamps and (given is None or len(given))
        if not (has_lamps and profile.bokeh):
            return 0.0, 0.0
        return profile.bokeh, 0.0 if self._on_panes else optics.share_in_discs(blur)

    def _plan(self, glass: WetGlass, shot: Shot) -> Plan:
        water, height = glass.water, shot.frame.rect[3]
        sizes = pane_sizes.first_sizes(water, glass.views, height) if self._on_panes else ()
        return self._sprites.upload(water, shot.options, height, glass.crowd, sizes)

    def _draw_water(self, glass: WetGlass, plan: Plan, atlas: Texture, shot: Shot, colours: Colours) -> None:
        water, (width, height) = glass.water, shot.frame.rect[2:]
        seen_through = optics.optics_of(water.profile, width / height, shot.options)
        flags = programs.output_flags(water, colours)
        if plan.route.film:
            self._scene.bind_captured()
        if self._on_panes:
            self.context.gl.DepthFunc(GL.GEQUAL if shot.reversed_depth else GL.LEQUAL)
            self._panes.draw(water, glass.views, plan, shot.frame, atlas, seen_through, shot.light, flags)
            return
        context, frame, route, mesh = self.context, shot.frame, plan.route, self._lens.mesh
        uniforms = self._sprites.uniforms | seen_through._asdict()
        uniforms["skyward"] = shot.light.skyward
        uniforms["grid_x"], uniforms["grid_y"] = water.glass.to_grid
        if route.crowded:
            self._soft_layer.map_crowd(self._sprites, atlas, plan, frame, uniforms)
        if route.rows:
            self._soft_layer.refract(water, plan, frame, mesh, uniforms, *flags)
        context.switch(GL.BLEND, True)
        if route.crowded:
            self._draw_discs(water.profile, plan, shot, colours, uniforms, flags)
        with drawing_into(context, frame):
            if route.rows:
                self._soft_layer.lay_over(frame, mesh, uniforms)
            if not route.crowded:
                atlas.bind()
                self._sprites.draw(uniforms, *flags)
                self._draw_discs(water.profile, plan, shot, colours, uniforms, flags)

    def _draw_discs(
        self,
        profile: Profile,
        plan: Plan,
        shot: Shot,
        colours: Colours,
        uniforms: Uniforms,
        flags: tuple[str, ...],
    ) -> None:
        bokeh, in_discs = self._lamp_shares(profile, plan.blur, shot)
        if in_discs:
            strength = bokeh * in_discs * profile.opacity * (1 - profile.murk)
            height = plan.route.rows if plan.route.crowded else shot.frame.rect[3]
            given = shot.light.lamps is not None
            own = lamps.disc_uniforms(strength, plan.sprite_blur, height, colours, given=given)
            self._sprites.draw_discs(uniforms | own, *flags)
