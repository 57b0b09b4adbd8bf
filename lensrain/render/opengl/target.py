"""RenderTarget: somewhere to draw the scene, for a game that wants it as a texture."""

from typing import Self

from ...arguments import checks
from ...errors import GLError
from ...gl import enums as GL
from ...gl import formats
from ...gl.context import Context
from ...gl.copier import Copier
from ...gl.frame import Rect, bound_frame, draw_into, srgb_conversion, srgb_is_on
from ...gl.resources import Resources
from ...gl.state import draw_guard
from ...gl.texture import Size, Target, Texture

MAX_SIDE = 16384


class RenderTarget:
    """Colour, depth and stencil. `with target:` sends drawing to it.

    Without a `size` it follows the viewport. It holds floats if `hdr` is set or the bound framebuffer does.
    """

    def __init__(self, size: tuple[int, int] | None = None, *, hdr: bool = False) -> None:
        self._fixed_size = None if size is None else checks.size("size", size, 1, MAX_SIDE)
        self._hdr = checks.flag("hdr", hdr)
        self._buffers = Resources("RenderTarget", _Buffers)
        self._outside: tuple[_Buffers, int, int, Rect] | None = None

    @property
    def size(self) -> tuple[int, int]:
        """In pixels. One that follows the viewport is (0, 0) until its first use."""
        return self._fixed_size or (self._buffers.get().colour.size if self._buffers.built else (0, 0))

    @property
    def texture(self) -> int:
        """The GL name of the colour texture. Ask each frame: a lost context changes it."""
        return self._filled().colour.name

    def __enter__(self) -> Self:
        if self._in_use():
            raise GLError("this RenderTarget is already in use: `with target:` cannot be nested in itself")
        buffers = self._buffers.get()
        context = buffers.context
        buffers.fit(self._fixed_size, self._hdr)
        bindings = context.integer(GL.DRAW_FRAMEBUFFER_BINDING), context.integer(GL.READ_FRAMEBUFFER_BINDING)
        self._outside = buffers, *bindings, context.viewport()
        context.gl.BindFramebuffer(GL.FRAMEBUFFER, buffers.colour.framebuffer)
        context.set_viewport(0, 0, *buffers.colour.size)
        return self

    def __exit__(self, *_: object) -> None:
        outside, self._outside = self._outside, None
        if outside is not None and outside[0].context.is_current():
            buffers, draw, read, viewport = outside
            context = buffers.context
            buffers.srgb_was_on = srgb_is_on(context)
            context.gl.BindFramebuffer(GL.DRAW_FRAMEBUFFER, draw)
            context.gl.BindFramebuffer(GL.READ_FRAMEBUFFER, read)
            context.set_viewport(*viewport)

    def present(self) -> None:
        """Copy the colours over the bound framebuffer's viewport."""
        if self._in_use():
            raise GLError("call present() after the `with target:` block, not inside it")
        self._filled().present()

    def close(self) -> None:
        """Free the GL objects."""
        self.__exit__()
        self._buffers.close()

    def _in_use(self) -> bool:
        """An exception can skip the end of a `with` block. The game has then bound its own frame again."""
        if self._outside is None:
            return False
        buffers, games, *_ = self._outside
        return buffers.context.is_current() and buffers.context.integer(GL.DRAW_FRAMEBUFFER_BINDING) != games

    def _filled(self) -> "_Buffers":
        buffers = self._buffers.get()
        if not buffers.colour.size[0]:
            buffers.fit(self._fixed_size, self._hdr)
        return buffers


class _Buffers:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._guard = draw_guard(context, units=1)
        self._encodes = False
        self.srgb_was_on = False  # At the end of the last block. A game may switch it on inside.
        self._fitted: tuple[Size, int] | None = None
        with self._guard:
            self.colour = Target(context)
            self._depth = Texture(context, GL.NEAREST)
            self._copier = Copier(context)

    def fit(self, size: Size | None, hdr: bool) -> None:
        """Match the bound framebuffer, so that drawing here gives the picture that drawing there would."""
        context = self.context
        frame = bound_frame(context)
        if frame is None and self.colour.size[0]:
            return
        # Some desktop windows encode though they say that they are linear. Decoding in `present` suits both.
        may_encode = frame is not None and (frame.pixels.srgb or not (frame.framebuffer or context.es))
        self._encodes = may_encode and (self.srgb_was_on or srgb_is_on(context))
        if hdr and not formats.usable(context, GL.RGBA16F):
            raise GLError(
                "RenderTarget(hdr=True) needs a driver that can draw into floats: OpenGL 3.0 or "
                "GL_ARB_texture_float, or on OpenGL ES, GL_EXT_color_buffer_float"
            )
        if frame and frame.pixels.bits > 16:
            internal_format = GL.RGBA32F
        elif frame and (frame.pixels.floating or (frame.pixels.bits > 8 and not hdr)):
            internal_format = frame.pixels.rgba_format()
        else:
            internal_format = GL.RGBA16F if hdr else GL.SRGB8_ALPHA8 if self._encodes else GL.RGBA8
        size = size or (frame.rect[2:] if frame else (1, 1))
        if self._fitted == (size, internal_format):
            return
        self._fitted = None
        with self._guard:
            self._depth.reserve(size, GL.DEPTH24_STENCIL8)
            self.colour.draw_into(size, internal_format)
            context.gl.FramebufferTexture2D(
                GL.DRAW_FRAMEBUFFER, GL.DEPTH_STENCIL_ATTACHMENT, GL.TEXTURE_2D, self._depth.name, 0
            )
        self._fitted = size, internal_format

    def present(self) -> None:
        context = self.context
        frame = bound_frame(context)
        if frame is None:
            return
        with self._guard:
            draw_into(context, frame)
            self.colour.bind()
            context.set_colour_mask(1, 1, 1, 0)
            with srgb_conversion(context, self._encodes):
                self._copier.draw()
