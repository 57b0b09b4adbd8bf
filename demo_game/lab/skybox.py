"""The yard's surroundings: painted into a cubemap once for each light, then drawn behind everything."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL
from pyglm import glm

from ..gl import Framebuffer, Program, is_es, read_pixels, set_state, unit_square, upload
from .lights import LabLighting, Triple

SHADERS = Path(__file__).parent / "shaders"
_SCREEN = "../../shaders/screen.vert"
_SIDE = 640
_BLUR_TAPS = 4


class Skybox:
    def __init__(self) -> None:
        self._texture = int(GL.glGenTextures(1))
        self._square = unit_square()
        self._painter = Program(_SCREEN, "paint_sky.frag", SHADERS)
        self._sharp, self._blurred = (
            Program("skybox.vert", "skybox.frag", SHADERS, TAPS=taps) for taps in (1, _BLUR_TAPS)
        )
        self._painted: dict[LabLighting, NDArray[np.float32]] = {}

    def show(self, light: LabLighting) -> NDArray[np.float32]:
        """Change to this light, and return the six faces, as RGBA."""
        if light not in self._painted:
            self._painted[light] = self._paint(light)
        GL.glBindTexture(GL.GL_TEXTURE_CUBE_MAP, self._texture)
        for target, face in enumerate(self._painted[light], GL.GL_TEXTURE_CUBE_MAP_POSITIVE_X):
            upload(target, 0, GL.GL_RGBA16F, face)
        GL.glTexParameteri(GL.GL_TEXTURE_CUBE_MAP, GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR_MIPMAP_NEAREST)
        GL.glGenerateMipmap(GL.GL_TEXTURE_CUBE_MAP)
        if not is_es():  # There it always is.
            GL.glEnable(GL.GL_TEXTURE_CUBE_MAP_SEAMLESS)
        return self._painted[light]

    def draw(self, view: glm.mat4, projection: glm.mat4, *, blurred: bool, haze: Triple, mist: float) -> None:
        """Fill what the depth buffer says is still empty."""
        turn = glm.mat4(view)
        turn[3] = glm.vec4(0, 0, 0, 1)
        to_world = glm.inverse(projection * turn)
        (self._blurred if blurred else self._sharp).use(
            to_world=to_world, sky=self._texture, haze=haze, mist=mist
        )
        self._square.draw()

    def _paint(self, light: LabLighting) -> NDArray[np.float32]:
        bound, viewport = GL.glGetIntegerv(GL.GL_FRAMEBUFFER_BINDING), GL.glGetIntegerv(GL.GL_VIEWPORT)
        canvas = Framebuffer((_SIDE, _SIDE), hdr=True)
        set_state()
        faces = np.empty((6, _SIDE, _SIDE, 4), np.float32)
        for index, face in enumerate(faces):
            self._painter.use(face=index, **light._asdict())
            self._square.draw()
            face[:] = read_pixels((_SIDE, _SIDE), np.float32)
        canvas.close()
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, int(bound))
        GL.glViewport(*viewport)
        return faces
