"""Textures and framebuffers."""

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL
from PIL import Image

from lensrain import GLError

from .api import is_es, reserve, upload, upload_part

_PIXELS = {
    GL.GL_RGBA8: (GL.GL_RGBA, GL.GL_UNSIGNED_BYTE),
    GL.GL_RGBA16F: (GL.GL_RGBA, GL.GL_FLOAT),
    GL.GL_DEPTH_COMPONENT32F: (GL.GL_DEPTH_COMPONENT, GL.GL_FLOAT),
}


class Texture:
    """An 8-bit RGBA picture; its first row is at v = 0."""

    def __init__(self, pixels: NDArray[np.uint8], *, mipmaps: bool = False, repeat: bool = False) -> None:
        self.name = int(GL.glGenTextures(1))
        self._mipmaps, self._repeat = mipmaps, repeat
        self.write(pixels)
        self.set_smooth(True)

    def write(self, pixels: NDArray[np.uint8]) -> None:
        self.size = pixels.shape[1], pixels.shape[0]
        GL.glBindTexture(GL.GL_TEXTURE_2D, self.name)
        levels = [np.ascontiguousarray(pixels)]
        # Shrunk here, since a software renderer takes ten times as long over glGenerateMipmap.
        # Called CMYK, the four channels are shrunk alike: RGBA would be weighted by alpha, and slowly.
        while self._mipmaps and not (levels[-1].shape[0] % 2 or levels[-1].shape[1] % 2):
            larger = Image.frombuffer("CMYK", levels[-1].shape[1::-1], levels[-1], "raw", "CMYK", 0, 1)
            levels.append(np.asarray(larger.reduce(2)))
        for level, data in enumerate(levels):
            upload(GL.GL_TEXTURE_2D, level, GL.GL_RGBA8, data)
        GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MAX_LEVEL, len(levels) - 1)

    def set_smooth(self, smooth: bool) -> None:
        """Blend the texels, or take the nearest: a third of the cost on a software renderer."""
        GL.glBindTexture(GL.GL_TEXTURE_2D, self.name)
        _set_sampling(smooth=smooth, mipmaps=self._mipmaps, repeat=self._repeat)

    def paste(self, pixels: NDArray[np.uint8], x: int, y: int) -> None:
        GL.glBindTexture(GL.GL_TEXTURE_2D, self.name)
        upload_part(pixels, x, y)

    def grab(self, size: tuple[int, int]) -> None:
        """Become a copy of the bottom left of the bound framebuffer."""
        self.size = size
        GL.glBindTexture(GL.GL_TEXTURE_2D, self.name)
        GL.glCopyTexImage2D(GL.GL_TEXTURE_2D, 0, GL.GL_RGB8, 0, 0, *size, 0)

    def close(self) -> None:
        GL.glDeleteTextures([self.name])


def _set_sampling(*, smooth: bool, mipmaps: bool = False, repeat: bool = False) -> None:
    wrap = GL.GL_REPEAT if repeat else GL.GL_CLAMP_TO_EDGE
    enlarge = GL.GL_LINEAR if smooth else GL.GL_NEAREST
    # One mip level, not a blend of two: on a software renderer that halves the cost of a fetch.
    shrink = GL.GL_LINEAR_MIPMAP_NEAREST if smooth else GL.GL_NEAREST_MIPMAP_NEAREST
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MAG_FILTER, enlarge)
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MIN_FILTER, shrink if mipmaps else enlarge)
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_WRAP_S, wrap)
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_WRAP_T, wrap)


class Framebuffer:
    """Textures to draw into: `colour`, and `depth` if asked for. With `samples` they are renderbuffers."""

    def __init__(
        self,
        size: tuple[int, int],
        *,
        depth: bool = False,
        hdr: bool = False,
        samples: int = 0,
        repeat: bool = False,
    ) -> None:
        self.size = size
        self._samples, self._repeat = samples, repeat
        self.name = GL.glGenFramebuffers(1)
        self.use()
        self.colour = self._attach(GL.GL_COLOR_ATTACHMENT0, GL.GL_RGBA16F if hdr else GL.GL_RGBA8)
        self.depth = self._attach(GL.GL_DEPTH_ATTACHMENT, GL.GL_DEPTH_COMPONENT32F) if depth else 0
        if GL.glCheckFramebufferStatus(GL.GL_FRAMEBUFFER) != GL.GL_FRAMEBUFFER_COMPLETE:
            raise GLError(
                f"the driver cannot draw at {size[0]}x{size[1]}: try a smaller --size or --quality low"
            )

    def _attach(self, point: int, storage: int) -> int:
        channels, kind = _PIXELS[storage]
        if storage == GL.GL_RGBA8 and not is_es():
            # Left to choose, Mesa stores BGRA as the window does, which llvmpipe's fast copies need.
            storage, channels = GL.GL_RGBA, GL.GL_BGRA
        if self._samples:
            name = int(GL.glGenRenderbuffers(1))
            GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, name)
            GL.glRenderbufferStorageMultisample(GL.GL_RENDERBUFFER, self._samples, storage, *self.size)
            GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, point, GL.GL_RENDERBUFFER, name)
            return name
        name = int(GL.glGenTextures(1))
        GL.glBindTexture(GL.GL_TEXTURE_2D, name)
        reserve(storage, self.size, channels, kind)
        _set_sampling(smooth=channels != GL.GL_DEPTH_COMPONENT, repeat=self._repeat)
        GL.glFramebufferTexture2D(GL.GL_FRAMEBUFFER, point, GL.GL_TEXTURE_2D, name, 0)
        return name

    def use(self) -> None:
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self.name)
        GL.glViewport(0, 0, *self.size)

    def resolve_into(self, other: "Framebuffer") -> None:
        """Average the samples into a framebuffer of the same size that has none."""
        other.use()
        GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, self.name)
        both = GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT
        GL.glBlitFramebuffer(0, 0, *self.size, 0, 0, *self.size, both, GL.GL_NEAREST)

    def close(self) -> None:
        GL.glDeleteFramebuffers(1, [self.name])
        if self._samples:
            GL.glDeleteRenderbuffers(2, [self.colour, self.depth])
        else:
            GL.glDeleteTextures([self.colour, self.depth])
