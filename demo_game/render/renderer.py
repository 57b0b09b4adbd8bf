"""One frame of the race: the scene, its image in the road, then rain, spray and blur.

The order lets a software renderer's threads fill one pass while Python prepares the next.
"""

import numpy as np
from OpenGL import GL
from pyglm import glm

from lensrain import RenderTarget, WorldRain

from ..gl import Framebuffer, clear, unit_square
from ..race.track import Floats, Track
from ..settings import QUALITIES, Settings
from .atmosphere import Atmosphere
from .bikes import Bikes
from .buffers import Buffers
from .film import Film, depth_uniforms
from .lamps import Lamps, streaks
from .looks import LOOKS, Uniforms, air_uniforms
from .moment import Moment
from .quads import Sprites
from .trees import Trees
from .world import World

UPSIDE_DOWN = glm.scale(glm.vec3(1, -1, 1))


class Renderer:
    def __init__(self, track: Track, settings: Settings) -> None:
        self._track, self._settings = track, settings
        square = unit_square()
        self.lamps = Lamps(track)
        self._atmosphere = Atmosphere(track, self.lamps.floods)
        self._trees = Trees(track, self.lamps.floods)
        self._bikes = Bikes(self._atmosphere, self.lamps)
        self._world, self._sprites, self._film = World(track, square), Sprites(), Film(square)
        self._buffers = Buffers((1, 1), QUALITIES[settings.quality], settings.camera)

    def draw(self, moment: Moment, size: tuple[int, int], rain: WorldRain) -> RenderTarget:
        """Draw into the bound framebuffer. Returns the same picture with its lamps above 1, for the lens."""
        output = GL.glGetIntegerv(GL.GL_DRAW_FRAMEBUFFER_BINDING)
        shot, aspect = moment.shot, size[0] / size[1]
        self._fit_buffers(size)
        shelter = float(self._track.shelter(shot.s))
        air = {
            **air_uniforms(LOOKS[self._settings.light], moment.wetness, shot.zoom, shelter),
            "view_projection": shot.projection(aspect) * shot.view,
            "eye": shot.eye,
            "in_mirror": 0.0,
            "sharpness": self._buffers.quality.reach * shot.zoom**0.5,
        }
        trees = self._draw_scene(air, moment, aspect)
        lights = self.lamps.seen(moment)
        self._draw_mirror(air, moment, trees, streaks(moment, lights, air["lamp_power"]))
        spray = self._atmosphere.spray(shot, moment.puffs, aspect, self._buffers.quality.spray_layers)
        self._draw_road(air, moment)
        glows = self.lamps.glows(moment, lights, air["lamp_power"])
        rain.draw(shot.view, shot.projection(aspect))
        self._draw_spray(air, moment, np.vstack([spray, glows]))
        self._film.develop(self._buffers, moment, output)
        return self._buffers.lens_source

    @property
    def scene(self) -> Framebuffer:
        """The last frame's solid things, with their depth."""
        return self._buffers.resolved

    def close(self) -> None:
        self._buffers.close()

    def _fit_buffers(self, size: tuple[int, int]) -> None:
        old, quality, camera = self._buffers, QUALITIES[self._settings.quality], self._settings.camera
        if (old.size, old.quality, old.scale) != (size, quality, quality.scales[camera]):
            old.close()
            self._buffers = Buffers(size, quality, camera)
            self._sprites.set_smooth(quality.smooth_sprites)

    def _draw_scene(self, air: Uniforms, moment: Moment, aspect: float) -> Floats:
        """All but the ground, nearest first. Returns the trees, for the mirror."""
        self._buffers.scene.use()
        clear((*air["land"], 1))
        self._bikes.draw(moment, air, self._buffers.quality.detail_range)
        GL.glFlush()
        trees = self._trees.seen(moment.shot, aspect)
        self._draw_surroundings(air, moment, trees)
        GL.glFlush()
        return trees

    def _draw_surroundings(self, air: Uniforms, moment: Moment, trees: Floats) -> None:
        self._world.draw_scenery(air)
        self._sprites.draw_cut_out(air, trees)
        self._world.draw_sky(air, moment.time)

    def _draw_mirror(self, air: Uniforms, moment: Moment, trees: Floats, lamps: Floats) -> None:
        air = air | {
            "view_projection": air["view_projection"] * UPSIDE_DOWN,
            "in_mirror": 1.0,
            "sharpness": air["sharpness"] * self._buffers.quality.mirror_scale,
        }
        self._buffers.mirror.use()
        clear((*air["land"], 0))
        GL.glFrontFace(GL.GL_CW)
        self._bikes.draw_mirrored(moment, air)
        GL.glFrontFace(GL.GL_CCW)
        self._draw_surroundings(air, moment, trees)
        self._sprites.draw_blended(air, lamps)
        GL.glFlush()

    def _draw_road(self, air: Uniforms, moment: Moment) -> None:
        buffers, shadows = self._buffers, self._atmosphere.shadows(moment.pack)
        buffers.sheen.use()
        clear((*np.sqrt(air["haze"]) / 2, 0.5))
        self._world.draw_sheen(air, moment, buffers.mirror, buffers.quality.blur_taps)
        buffers.scene.use()
        self._world.draw_ground(air, moment, buffers.sheen, buffers.scene.size)
        self._sprites.draw_blended(air, shadows)
        GL.glFlush()

    def _draw_spray(self, air: Uniforms, moment: Moment, sprites: Floats) -> None:
        buffers = self._buffers
        self._film.start_spray(buffers)
        self._sprites.draw_soft(air | depth_uniforms(buffers, moment.shot), sprites, buffers.spray.size)
        if moment.shot.from_seat:
            self._bikes.draw_windscreen(moment, air)
