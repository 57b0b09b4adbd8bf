"""From the drawn scene to the frame: edges, blur, spray and vignette. Each pass fills one of the buffers."""

import functools
from typing import Any

from OpenGL import GL
from pyglm import glm

from ..gl import Framebuffer, Geometry, Program, clear, set_state
from ..race.cameras import FAR, Shot
from .buffers import Buffers
from .lighting import Uniforms
from .moment import Moment

APERTURE = 0.06  # of the frame's height: the blur of the far distance, focused at a metre with a 60° lens
FULL_BLUR = 6.0  # rows of the overlay: any blur as wide is taken wholly from the smallest copy


def depth_uniforms(buffers: Buffers, shot: Shot) -> Uniforms:
    """The values for depth.glsl."""
    return {"scene_depth": buffers.resolved.depth, "inverse_near": 1 / shot.near, "inverse_far": 1 / FAR}


class PostProcess:
    def __init__(self, square: Geometry) -> None:
        self._square = square
        self._program = functools.cache(functools.partial(Program, "screen.vert"))

    def start_spray(self, buffers: Buffers) -> None:
        """The scene is finished. What is drawn next goes over it, smaller and in floats."""
        if buffers.scene is not buffers.resolved:
            buffers.scene.resolve_into(buffers.resolved)
        set_state()
        self._copy(buffers.resolved, buffers.downsampled)
        self._copy(buffers.downsampled, buffers.to_blur)
        if buffers.smoothed is not buffers.resolved:
            buffers.smoothed.use()
            self._draw(
                self._program("edges.frag"), picture=buffers.resolved.colour, size=buffers.resolved.size
            )
        buffers.spray.use()
        clear((0, 0, 0, 0))

    def composite(self, buffers: Buffers, moment: Moment, output: int) -> None:
        """Into the framebuffer `output`; and again, small and in floats, into the lens's source."""
        layers = {name: getattr(buffers, name).colour for name in ("downsampled", "blurred", "spray")}
        set_state()
        self._blur(buffers, moment)
        with buffers.lens_source:
            self._draw(self._program("lens_source.frag"), **layers)
        buffers.overlay.use()
        self._draw(self._program("overlay.frag"), **layers)
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, output)
        GL.glViewport(0, 0, *buffers.size)
        self._copy(buffers.smoothed)
        set_state(blend=True)
        self._copy(buffers.overlay)
        GL.glFlush()  # the renderer can start on these while Python prepares the lens pass

    def _blur(self, buffers: Buffers, moment: Moment) -> None:
        shot, aspect = moment.shot, buffers.size[0] / buffers.size[1]
        # In double precision: far from the origin, single precision would make a still picture tremble.
        now, then = (
            glm.dmat4(each.projection(aspect)) * glm.dmat4(each.view) for each in (shot, moment.earlier)
        )
        buffers.blurred.use()
        self._draw(
            self._program("blur.frag", TAPS=buffers.quality.blur_taps),
            **depth_uniforms(buffers, shot),
            picture=buffers.to_blur.colour,
            to_earlier=glm.mat4(then * glm.inverse(now)),
            inverse_focus=1 / shot.focus if shot.focus else 0,
            aperture=APERTURE * shot.zoom if shot.focus else 0,
            aspect=aspect,
            full_blur=FULL_BLUR / buffers.overlay.size[1],
        )

    def _copy(self, source: Framebuffer, target: Framebuffer | None = None) -> None:
        if target:
            target.use()
        self._draw(self._program("copy.frag"), picture=source.colour)

    def _draw(self, program: Program, **uniforms: Any) -> None:
        program.use(**uniforms)
        self._square.draw()
