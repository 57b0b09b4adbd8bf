"""One frame of the race: the scene, its image in the road, then rain, spray and blur.

The order lets a software renderer's threads fill one pass while Python prepares the next.
"""

import numpy as np
from OpenGL import GL
from pyglm import glm

from lensrain import RenderTarget, WorldRain

from ..gl import Framebuffer, clear, unit_square
from ..race.track import FloatArray, Track
from ..settings import QUALITIES, Settings
from .atmosphere import Atmosphere
from .bikes import Bikes
from .buffers import Buffers
from .lamps import Lamps, for_the_water, streaks
from .lighting import LIGHTING, Uniforms, lighting_uniforms
from .moment import Moment
from .post_process import PostProcess, depth_uniforms
from .quads import Sprites
from .static_scene import StaticScene
from .trees import Trees

UPSIDE_DOWN = glm.scale(glm.vec3(1, -1, 1))


class Renderer:
    def __init__(self, track: Track, settings: Settings) -> None:
        self._track, self._settings = track, settings
        square = unit_square()
        self.lamps = Lamps(track)
        self.lit_lamps: FloatArray = np.empty((0, 6))  # Those of the last frame, for the water.
        self._atmosphere = Atmosphere(track, self.lamps.floods)
        self._trees = Trees(track, self.lamps.floods)
        self._bikes = Bikes(self._atmosphere, self.lamps)
        self._static, self._sprites, self._post = StaticScene(track, square), Sprites(), PostProcess(square)
        self._buffers = Buffers((1, 1), QUALITIES[settings.quality], settings.camera)

    def draw(self, moment: Moment, size: tuple[int, int], rain: WorldRain) -> RenderTarget:
        """Draw into the bound framebuffer. Returns a small copy of the picture, for the lens."""
        output = GL.glGetIntegerv(GL.GL_DRAW_FRAMEBUFFER_BINDING)
        shot, aspect = moment.shot, size[0] / size[1]
        self._fit_buffers(size)
        shelter = float(self._track.shelter(shot.s))
        shared = {
            **lighting_uniforms(LIGHTING[self._settings.light], moment.wetness, shot.zoom, shelter),
            "view_projection": shot.projection(aspect) * shot.view,
            "eye": shot.eye,
            "in_mirror": 0.0,
            "sharpness": self._buffers.quality.reach * shot.zoom**0.5,
        }
        trees = self._draw_scene(shared, moment, aspect)
        lights = self.lamps.seen(moment)
        self.lit_lamps = for_the_water(lights, shared["lamp_power"])
        self._draw_mirror(shared, moment, trees, streaks(moment, lights, shared["lamp_power"]))
        spray = self._atmosphere.spray(shot, moment.puffs, aspect, self._buffers.quality.spray_overdraw)
        self._draw_road(shared, moment)
        glows = self.lamps.glows(moment, lights, shared["lamp_power"])
        rain.draw(shot.view, shot.projection(aspect))
        self._draw_spray(shared, moment, np.vstack([spray, glows]))
        self._post.composite(self._buffers, moment, output)
        return self._buffers.lens_source

    def prepare(self, rain: WorldRain) -> None:
        self._buffers.scene.use()
        rain.prepare()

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

    def _draw_scene(self, shared: Uniforms, moment: Moment, aspect: float) -> FloatArray:
        """All but the ground, nearest first. Returns the trees, for the mirror."""
        self._buffers.scene.use()
        clear((*shared["land"], 1))
        self._bikes.draw(moment, shared, self._buffers.quality.detail_range)
        GL.glFlush()
        trees = self._trees.seen(moment.shot, aspect)
        self._draw_surroundings(shared, moment, trees)
        GL.glFlush()
        return trees

    def _draw_surroundings(self, shared: Uniforms, moment: Moment, trees: FloatArray) -> None:
        self._static.draw_scenery(shared)
        self._sprites.draw_cut_out(shared, trees)
        self._static.draw_sky(shared, moment.time)

    def _draw_mirror(self, shared: Uniforms, moment: Moment, trees: FloatArray, lamps: FloatArray) -> None:
        shared = shared | {
            "view_projection": shared["view_projection"] * UPSIDE_DOWN,
            "in_mirror": 1.0,
            "sharpness": shared["sharpness"] * self._buffers.quality.mirror_scale,
        }
        self._buffers.mirror.use()
        clear((*shared["land"], 0))
        GL.glFrontFace(GL.GL_CW)
        self._bikes.draw_mirrored(moment, shared)
        GL.glFrontFace(GL.GL_CCW)
        self._draw_surroundings(shared, moment, trees)
        self._sprites.draw_blended(shared, lamps)
        GL.glFlush()

    def _draw_road(self, shared: Uniforms, moment: Moment) -> None:
        buffers, shadows = self._buffers, self._atmosphere.shadows(moment.pack)
        buffers.sheen.use()
        clear((*np.sqrt(shared["haze"]) / 2, 0.5))
        self._static.draw_sheen(shared, moment, buffers.mirror, buffers.quality.blur_taps)
        buffers.scene.use()
        self._static.draw_ground(shared, moment, buffers.sheen, buffers.scene.size)
        self._sprites.draw_blended(shared, shadows)
        GL.glFlush()

    def _draw_spray(self, shared: Uniforms, moment: Moment, sprites: FloatArray) -> None:
        buffers = self._buffers
        self._post.start_spray(buffers)
        self._sprites.draw_soft(shared | depth_uniforms(buffers, moment.shot), sprites, buffers.spray.size)
        if moment.shot.from_seat:
            self._bikes.draw_windscreen(moment, shared)
