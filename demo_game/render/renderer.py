"""One frame of the race: its mirror image, the scene, a half-size veil of blur and spray, and their sum."""

from typing import Any

import numpy as np
from OpenGL import GL
from pyglm import glm

from lensrain import RenderTarget, WorldRain

from ..art import circuit, ground
from ..art.signs import paint_signs
from ..art.sprites import paint_sprites
from ..gl import Program, Texture, clear, set_state, unit_square
from ..race.track import Floats, Track
from ..settings import QUALITIES, Settings
from . import sky
from .atmosphere import Atmosphere
from .bikes import Bikes
from .film import Film
from .lamps import Lamps, streaks
from .looks import LOOKS, air_uniforms
from .moment import Moment
from .patches import Patches
from .quads import QuadBatch

UPSIDE_DOWN = glm.scale(glm.vec3(1, -1, 1))
FLOOD_LEVELS = (
    (0, 0.4, 1, 4),
    (1.1, 0.7, 0.48, 0.3),
)  # by wetness: the road map's red above which water stands
STREAK_REACH = 0.06  # of the frame's height, at 60°
TREE_CUT = 0.4

Uniforms = dict[str, Any]


class Renderer:
    def __init__(self, track: Track, settings: Settings) -> None:
        self._track, self._settings = track, settings
        self._square = unit_square()
        self._film: Film | None = None
        self._dome = sky.dome()
        self.lamps = Lamps(track)
        self._atmosphere = Atmosphere(track, self.lamps.floods)
        self._bikes = Bikes(self._atmosphere, self.lamps)
        self._quads = QuadBatch()
        self._ground = Patches(ground.ground(track), least_width=0.7)
        self._wet_ground = Patches(ground.ribbon(track))
        self._scenery = Patches(circuit.scenery(track))
        self._fixed = {
            "clouds": sky.paint_clouds(self._square).name,
            "picture": Texture(paint_signs(), mipmaps=True).name,
            "sprites": Texture(paint_sprites(), mipmaps=True).name,
            "road_map": Texture(ground.road_map(track), repeat=True).name,
            "grain": Texture(ground.grain(), mipmaps=True, repeat=True).name,
            "map_scale": (0.5 / ground.MAP_HALF_WIDTH, 1 / track.length),
        }
        self._tarmac = Program("solid.vert", "ground.frag", BONES=0, GROUND=1)
        self._sky = Program("sky.vert", "sky.frag")
        self._matt = Program("solid.vert", "matt.frag", BONES=0, GROUND=0)
        self._sprites = Program("sprite.vert", "sprite.frag", SAMPLES=0, SOFT=0)

    def draw(self, moment: Moment, size: tuple[int, int], rain: WorldRain) -> RenderTarget:
        """Draw into the bound framebuffer. Returns the same picture with its lamps above 1, for the lens."""
        output = GL.glGetIntegerv(GL.GL_DRAW_FRAMEBUFFER_BINDING)
        film, shot, aspect = self._film_for(size), moment.shot, size[0] / size[1]
        shelter = float(self._track.shelter(shot.s))
        air = {
            **self._fixed,
            **air_uniforms(LOOKS[self._settings.light], moment.wetness, shot.zoom, shelter),
            "view_projection": shot.projection(aspect) * shot.view,
            "eye": shot.eye,
            "drift": moment.time * sky.DRIFT,
            "in_mirror": 0,
            "sharpness": film.quality.reach * shot.zoom**0.5,
        }
        trees, lights = self._atmosphere.trees(shot, aspect), self.lamps.seen(moment)
        self._draw_mirror(film, moment, air, trees, streaks(moment, lights, air["lamp_power"]))
        self._draw_sheen(film, moment, air)
        self._draw_scene(film, moment, air, trees)
        rain.draw(shot.view, shot.projection(aspect))
        self._draw_veil(film, moment, air, self.lamps.glows(moment, lights, air["lamp_power"]))
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, output)
        GL.glViewport(0, 0, *size)
        return film.compose()

    def close(self) -> None:
        if self._film:
            self._film.close()

    def _film_for(self, size: tuple[int, int]) -> Film:
        quality = QUALITIES[self._settings.quality]
        if self._film is None or (self._film.size, self._film.quality) != (size, quality):
            self.close()
            self._film = Film(size, quality, self._square)
        return self._film

    @staticmethod
    def _draw_patches(patches: Patches, program: Program, air: Uniforms, **more: Any) -> None:
        program.use(**air, **more)
        patches.draw(air["view_projection"], air["eye"], air["sharpness"])

    def _draw_backdrop(self, air: Uniforms, trees: Floats, blended: Floats) -> None:
        self._sprites.use(**air, cut=TREE_CUT)
        self._quads.draw(trees)
        self._sky.use(**air)
        self._dome.draw()
        set_state(depth=True, blend=True)
        self._sprites.use(sprites=air["sprites"], cut=0)
        self._quads.draw(blended)

    def _draw_mirror(self, film: Film, moment: Moment, air: Uniforms, trees: Floats, lamps: Floats) -> None:
        flipped, sharpness = (
            air["view_projection"] * UPSIDE_DOWN,
            air["sharpness"] * film.quality.mirror_scale,
        )
        air = {**air, "view_projection": flipped, "in_mirror": 1, "sharpness": sharpness}
        film.mirror.use()
        clear((*air["land"], 0))
        GL.glFrontFace(GL.GL_CW)
        self._bikes.draw_mirrored(moment, air)
        GL.glFrontFace(GL.GL_CCW)
        set_state(depth=True)
        self._draw_patches(self._scenery, self._matt, air)
        self._draw_backdrop(air, trees, lamps)

    def _draw_sheen(self, film: Film, moment: Moment, air: Uniforms) -> None:
        film.sheen.use()
        clear((*np.sqrt(air["haze"]) / 2, 0.5))
        upright = np.array(moment.shot.axes)[:, 1]
        reach = upright * STREAK_REACH * moment.shot.zoom**0.5 * film.sheen.size[1]
        level = np.interp(moment.wetness, *FLOOD_LEVELS)
        self._draw_patches(
            self._wet_ground, film.smear, air, mirror=film.mirror.colour, reach=reach, flood_level=level
        )

    def _draw_scene(self, film: Film, moment: Moment, air: Uniforms, trees: Floats) -> None:
        film.scene.use()
        clear((*air["land"], 1))
        self._bikes.draw(moment, air, film.quality.detail_range)
        set_state(depth=True)
        self._draw_patches(self._scenery, self._matt, air)
        pixel, wetness = np.divide(1, film.scene.size), min(2 * moment.wetness, 1)
        self._draw_patches(
            self._ground, self._tarmac, air, sheen=film.sheen.colour, pixel=pixel, wetness=wetness
        )
        self._draw_backdrop(air, trees, self._atmosphere.shadows(moment.pack))

    def _draw_veil(self, film: Film, moment: Moment, air: Uniforms, glows: Floats) -> None:
        shot = moment.shot
        film.blur_into_veil(moment)
        set_state(blend=True)
        film.soft_sprites.use(**air, **film.scene_uniforms(shot.near))
        self._quads.draw(np.vstack([self._atmosphere.spray(shot, moment.puffs), glows]))
        if shot.from_seat:
            self._bikes.draw_windscreen(moment, air)
