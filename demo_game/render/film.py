"""The buffers that a frame passes through, and the passes that depend on their size and quality."""

from typing import Any

from OpenGL import GL
from pyglm import glm

from lensrain import RenderTarget

from ..gl import Framebuffer, Geometry, Program, set_state
from ..race.cameras import FAR
from ..settings import Quality
from .moment import Moment

APERTURE = 0.06  # of the frame's height: the blur of the far distance, focused at a metre with a 60° lens
LENS_SOURCE_SCALE = 1 / 3  # the lens shrinks it to 128x64, so a larger one would be wasted


class Film:
    def __init__(self, size: tuple[int, int], quality: Quality, square: Geometry) -> None:
        self.size, self.quality, self._square = size, quality, square
        samples = min(quality.samples, int(GL.glGetIntegerv(GL.GL_MAX_COLOR_TEXTURE_SAMPLES)))
        samples = samples if samples > 1 else 0
        self.scene = Framebuffer(self._scaled(quality.scale), depth=True, samples=samples)
        self.mirror = Framebuffer(self._scaled(quality.mirror_scale), depth=True)
        self.sheen = Framebuffer(self.mirror.size)
        self._veil = Framebuffer(self._scaled(quality.veil_scale), hdr=True)
        self._lens_source = RenderTarget(self._scaled(LENS_SOURCE_SCALE), hdr=True)
        self.smear = Program("solid.vert", "sheen.frag", BONES=0, GROUND=1, TAPS=quality.blur_taps + 2)
        self.soft_sprites = Program("sprite.vert", "sprite.frag", SAMPLES=samples, SOFT=1)
        self._motion = Program("screen.vert", "motion.frag", SAMPLES=samples, TAPS=quality.blur_taps)
        self._compose = [
            Program("screen.vert", "compose.frag", SAMPLES=samples, FULL_SIZE=full) for full in (0, 1)
        ]

    def _scaled(self, scale: float) -> tuple[int, int]:
        return max(round(self.size[0] * scale), 1), max(round(self.size[1] * scale), 1)

    def scene_uniforms(self, near: float) -> dict[str, Any]:
        """The values for frame.glsl."""
        return {
            "scene": self.scene.colour,
            "scene_depth": self.scene.depth,
            "scene_size": self.scene.size,
            "depth_terms": (1 / near, 1 / near - 1 / FAR),
            "to_scene": (self.scene.size[0] / self._veil.size[0], self.scene.size[1] / self._veil.size[1]),
        }

    def blur_into_veil(self, moment: Moment) -> None:
        """Start the veil, and leave it bound."""
        shot, aspect = moment.shot, self.size[0] / self.size[1]
        # In double precision: far from the origin, single precision would make a still picture tremble.
        now, then = (
            glm.dmat4(each.projection(aspect)) * glm.dmat4(each.view) for each in (shot, moment.earlier)
        )
        focus = (1 / shot.focus, APERTURE * shot.zoom) if shot.focus else (0, 0)
        self._veil.use()
        set_state()
        self._motion.use(
            **self.scene_uniforms(shot.near), to_earlier=glm.mat4(then * glm.inverse(now)), focus=focus
        )
        self._square.draw()

    def compose(self) -> RenderTarget:
        """Into the bound framebuffer; and again, smaller and in floats, into the target that is returned."""
        set_state()
        pictures = {"scene": self.scene.colour, "scene_size": self.scene.size, "veil": self._veil.colour}
        with self._lens_source:
            self._compose[0].use(**pictures)
            self._square.draw()
        self._compose[1].use(**pictures)
        self._square.draw()
        return self._lens_source

    def close(self) -> None:
        for buffer in (self.scene, self.mirror, self.sheen, self._veil, self._lens_source):
            buffer.close()
        for program in (self.smear, self.soft_sprites, self._motion, *self._compose):
            program.close()
