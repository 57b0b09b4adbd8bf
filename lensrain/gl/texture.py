"""2D textures, and textures that can be drawn into. Use them under a draw guard."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ..errors import GLError
from . import enums as GL
from .context import Context
from .state import transfer_guard

Size = tuple[int, int]

# The layout and type of the pixels that go with an internal format, where those are not RGBA bytes.
_PIXELS = {
    GL.R8: (GL.RED, GL.UNSIGNED_BYTE),
    GL.LUMINANCE8: (GL.LUMINANCE, GL.UNSIGNED_BYTE),
    GL.DEPTH24_STENCIL8: (GL.DEPTH_STENCIL, GL.UNSIGNED_INT_24_8),
}
# A driver need not be able to draw into a format with no alpha.
_WITH_ALPHA = {
    GL.SRGB8: GL.SRGB8_ALPHA8,
    GL.RGB8: GL.RGBA8,
    GL.RGB565: GL.RGBA8,
    GL.RGB16: GL.RGBA16,
    GL.RGB16F: GL.RGBA16F,
    GL.RGB32F: GL.RGBA32F,
}
_POOL_SIZE, _POOL_PATIENCE = 8, 32
_UNFILTERED = (GL.NEAREST, GL.NEAREST_MIPMAP_NEAREST)


class Texture:
    """Filtered and clamped to its edge. Any method may bind it to its own `unit`.

    What it remembers is forgotten before a change and noted after it, so an exception leaves nothing stale.
    """

    def __init__(self, context: Context, min_filter: int = GL.LINEAR, *, unit: int = 0) -> None:
        self._context = context
        self._unit = GL.TEXTURE0 + unit
        self._gl = context.gl
        self._uploading = transfer_guard(context)
        self.name = context.create("Texture")
        self.size: Size = (0, 0)
        self._format = 0
        self._last_level = -1
        self._content: object = None
        self._min_filter = 0
        self.set_filter(min_filter)
        for wrap in (GL.TEXTURE_WRAP_S, GL.TEXTURE_WRAP_T):
            self._gl.TexParameteri(GL.TEXTURE_2D, wrap, GL.CLAMP_TO_EDGE)

    def bind(self, unit: int | None = None) -> None:
        self._gl.ActiveTexture(self._unit if unit is None else GL.TEXTURE0 + unit)
        self._gl.BindTexture(GL.TEXTURE_2D, self.name)

    def set_filter(self, min_filter: int) -> None:
        if min_filter != self._min_filter:
            self._min_filter = 0
            self.bind()
            magnify = GL.NEAREST if min_filter in _UNFILTERED else GL.LINEAR
            self._gl.TexParameteri(GL.TEXTURE_2D, GL.TEXTURE_MIN_FILTER, min_filter)
            self._gl.TexParameteri(GL.TEXTURE_2D, GL.TEXTURE_MAG_FILTER, magnify)
            self._min_filter = min_filter

    def holds(self, size: Size, internal_format: int) -> bool:
        return (size, internal_format) == (self.size, self._format)

    def reserve(self, size: Size, internal_format: int) -> bool:
        """Give it this size and format. True if that took new storage, whose content is undefined."""
        if self.holds(size, internal_format):
            return False
        limit = self._context.integer(GL.MAX_TEXTURE_SIZE)
        if max(size) > limit:
            raise GLError(f"a texture of {size[0]}x{size[1]} is too large: this driver's limit is {limit}")
        self._format = 0
        self._allocate(size, internal_format)
        self.size, self._format = size, internal_format
        return True

    def upload(self, pixels: NDArray[np.uint8]) -> None:
        """Fill it from rows of RGBA or of single bytes, which a shader reads as red. Row 0 lies at t = 0."""
        single = GL.R8 if self._context.has((3, 0)) else GL.LUMINANCE8
        self.reserve((pixels.shape[1], pixels.shape[0]), GL.RGBA8 if pixels.ndim == 3 else single)
        self.bind()
        packed = np.ascontiguousarray(pixels)
        with self._uploading:
            self._gl.TexSubImage2D(
                GL.TEXTURE_2D, 0, 0, 0, *self.size, *_layout(self._format), packed.ctypes.data
            )

    def upload_floats(self, pixels: NDArray[np.float64]) -> None:
        """Fill it from rows of three numbers a texel."""
        self.reserve((pixels.shape[1], pixels.shape[0]), GL.RGBA32F)
        self.bind()
        packed = np.pad(pixels, ((0, 0), (0, 0), (0, 1))).astype(np.float32, order="C")
        with self._uploading:
            self._gl.TexSubImage2D(GL.TEXTURE_2D, 0, 0, 0, *self.size, GL.RGBA, GL.FLOAT, packed.ctypes.data)

    def upload_if_changed(self, content: object, pixels: Callable[[], NDArray[np.uint8]]) -> None:
        """Upload `pixels()`, unless `content`, which stands for them, is the same as last time."""
        if content != self._content:
            self._content = None
            self.upload(pixels())
            self._content = content

    def build_mipmaps(self, last_level: int) -> None:
        """It stays bound."""
        self._end_levels_at(last_level)
        self._gl.GenerateMipmap(GL.TEXTURE_2D)

    def read(self) -> NDArray[np.float32]:
        """Its RGBA texels, row 0 first. This waits for the GPU."""
        texels = np.empty((self.size[1], self.size[0], 4), np.float32)
        self.bind()
        with transfer_guard(self._context, reading=True):
            self._gl.GetTexImage(GL.TEXTURE_2D, 0, GL.RGBA, GL.FLOAT, texels.ctypes.data)
        return texels

    def _end_levels_at(self, last_level: int) -> None:
        self.bind()
        if last_level != self._last_level:
            self._last_level = -1
            self._gl.TexParameteri(GL.TEXTURE_2D, GL.TEXTURE_MAX_LEVEL, last_level)
            self._last_level = last_level

    def _allocate(self, size: Size, internal_format: int) -> None:
        self._end_levels_at(0)  # Some drivers will not draw into a texture that lacks the levels it names.
        with self._uploading:
            self._gl.TexImage2D(GL.TEXTURE_2D, 0, internal_format, *size, 0, *_layout(internal_format), None)


class Target(Texture):
    """A texture with a framebuffer of its own."""

    def __init__(self, context: Context, min_filter: int = GL.LINEAR, *, unit: int = 0) -> None:
        super().__init__(context, min_filter, unit=unit)
        self.framebuffer = context.create("Framebuffer")

    def draw_into(self, size: Size, internal_format: int) -> None:
        """Send the drawing that follows to the whole of this texture."""
        self.reserve(size, internal_format)
        self._gl.BindFramebuffer(GL.DRAW_FRAMEBUFFER, self.framebuffer)
        self._context.set_viewport(0, 0, *size)

    def close(self) -> None:
        self._context.delete("Framebuffer", self.framebuffer)
        self._context.delete("Texture", self.name)

    def _allocate(self, size: Size, internal_format: int) -> None:
        super()._allocate(size, internal_format)
        self._gl.BindFramebuffer(GL.DRAW_FRAMEBUFFER, self.framebuffer)
        self._gl.FramebufferTexture2D(GL.DRAW_FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, self.name, 0)
        if self._gl.CheckFramebufferStatus(GL.DRAW_FRAMEBUFFER) == GL.FRAMEBUFFER_COMPLETE:
            return
        if internal_format not in _WITH_ALPHA:
            self.size = (0, 0)
            raise GLError(
                f"the driver cannot draw into a {size[0]}x{size[1]} texture of format {internal_format:#x}: "
                "use a smaller frame, or one of 8 bits a channel"
            )
        self._allocate(size, _WITH_ALPHA[internal_format])


class TargetPool:
    """A target for each size that is in use, so that several viewports make none in a steady frame."""

    def __init__(self, context: Context, min_filter: int = GL.LINEAR, *, unit: int = 0) -> None:
        self._make = partial(Target, context, min_filter, unit=unit)
        self._targets: dict[tuple[Size, int], tuple[Target, int]] = {}  # With its last use; the oldest first.
        self._uses = 0

    def draw_into(self, size: Size, internal_format: int) -> Target:
        """Send the drawing that follows to the whole of a texture. Its content is undefined."""
        targets, key = self._targets, (size, internal_format)
        self._uses += 1
        target = targets.pop(key)[0] if key in targets else self._make()
        targets[key] = target, self._uses
        oldest = next(iter(targets))
        if len(targets) > _POOL_SIZE or targets[oldest][1] < self._uses - _POOL_PATIENCE:
            targets.pop(oldest)[0].close()
        target.draw_into(size, internal_format)
        return target


def _layout(internal_format: int) -> tuple[int, int]:
    return _PIXELS.get(internal_format, (GL.RGBA, GL.UNSIGNED_BYTE))
