"""One of the game's textures, as a frame that can be copied from. Use it under a draw guard."""

import ctypes

from . import enums as GL
from .context import ES_3_1, Context
from .copier import Copier
from .frame import Frame, PixelFormat, pixel_format, srgb_conversion
from .texture import Size, TargetPool


class TextureReader:
    """It reads a texture as a framebuffer, so that its filters and missing mip levels do not matter."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._framebuffer = context.create("Framebuffer")
        self._stretcher: _Stretcher | None = None

    def frame(self, texture: int, likely_size: Size) -> Frame:
        """OpenGL ES 3.0 cannot ask a texture's size, so there the frame is a copy of `likely_size`."""
        pixels = self._attach(texture)
        if self._context.has((2, 1), ES_3_1):
            size = self._measure(GL.TEXTURE_WIDTH), self._measure(GL.TEXTURE_HEIGHT)
            return Frame(self._framebuffer, GL.COLOR_ATTACHMENT0, (0, 0, *size), pixels)
        self._stretcher = self._stretcher or _Stretcher(self._context)
        return self._stretcher.copy(texture, pixels, likely_size)

    def _attach(self, texture: int) -> PixelFormat:
        context, gl = self._context, self._context.gl
        unusable = ValueError(
            f"source {texture} is no 2D colour texture of this context: pass a RenderTarget, a moderngl "
            "texture or a name from glGenTextures that holds the scene, and resolve a multisampled one first"
        )
        if not gl.IsTexture(texture):
            raise unusable
        gl.ActiveTexture(GL.TEXTURE0)
        gl.BindTexture(GL.TEXTURE_2D, texture)
        if context.integer(GL.TEXTURE_BINDING_2D) != texture:
            gl.GetError()  # The bind failed, and that error is ours to clear.
            raise unusable
        # Left attached, the texture would keep its memory after the game deleted it.
        context.to_undo.append((self._set_attachment, (0,)))
        self._set_attachment(texture)
        complete = gl.CheckFramebufferStatus(GL.READ_FRAMEBUFFER) == GL.FRAMEBUFFER_COMPLETE
        pixels = pixel_format(context, GL.READ_FRAMEBUFFER, GL.COLOR_ATTACHMENT0) if complete else None
        if pixels is None:
            raise unusable
        return pixels

    def _set_attachment(self, texture: int) -> None:
        gl = self._context.gl
        gl.BindFramebuffer(GL.READ_FRAMEBUFFER, self._framebuffer)
        gl.FramebufferTexture2D(GL.READ_FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, texture, 0)

    def _measure(self, side: int) -> int:
        size = ctypes.c_int()
        self._context.gl.GetTexLevelParameteriv(GL.TEXTURE_2D, 0, side, ctypes.byref(size))
        return size.value


class _Stretcher:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._copier = Copier(context)
        self._copies = TargetPool(context)
        # The sampler's filter takes the place of the texture's. Unfiltered, any format can be read.
        self._sampler = context.create("Sampler")
        for name in (GL.TEXTURE_MIN_FILTER, GL.TEXTURE_MAG_FILTER):
            context.gl.SamplerParameteri(self._sampler, name, GL.NEAREST)

    def copy(self, texture: int, pixels: PixelFormat, size: Size) -> Frame:
        context, gl = self._context, self._context.gl
        copy = self._copies.draw_into(size, pixels.exact())
        gl.ActiveTexture(GL.TEXTURE0)
        gl.BindTexture(GL.TEXTURE_2D, texture)
        context.to_undo.append((gl.BindSampler, (0, 0)))
        gl.BindSampler(0, self._sampler)
        with srgb_conversion(context, pixels.srgb):
            self._copier.draw()
        gl.BindSampler(0, 0)
        return Frame(copy.framebuffer, GL.COLOR_ATTACHMENT0, (0, 0, *size), pixels)
