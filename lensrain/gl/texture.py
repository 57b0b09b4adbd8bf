"""2D textures, and textures that can be drawn into. Use them under a draw guard."""

from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import GLError
from . import enums as GL
from . import formats
from .context import ES_3_0, Context
from .frame import Frame, Rect, read_from, srgb_conversion
from .state import transfer_guard

Size = tuple[int, int]

_RING_SIZE = 4  # A GPU may be three frames behind.
_POOL_SIZE, _POOL_PATIENCE = 8, 32
_UNFILTERED = (GL.NEAREST, GL.NEAREST_MIPMAP_NEAREST)
_READ_AS = {GL.FLOAT: np.float32, GL.UNSIGNED_SHORT: np.uint16}


@dataclass
class _Storage:
    """One GL texture. A field is cleared before a change and set after it, so none is ever stale."""

    name: int
    size: Size = (0, 0)
    format: int = 0
    last_level: int = -1
    min_filter: int = 0


class Texture:
    """Filtered and clamped to its edge. Any method may bind it to its own `unit`.

    Each upload goes to the next of a ring of GL textures. Rewriting one that the GPU has yet to read would
    make the driver wait for it.
    """

    def __init__(self, context: Context, min_filter: int = GL.LINEAR, *, unit: int = 0) -> None:
        self._context = context
        self._unit = GL.TEXTURE0 + unit
        self._gl = context.gl
        self._uploading = transfer_guard(context)
        self._content: object = None
        self._min_filter = min_filter
        self._ring = deque([self._new_storage()])  # The one in use comes first, and the oldest last.
        self.set_filter(min_filter)

    @property
    def name(self) -> int:
        return self._ring[0].name

    @property
    def size(self) -> Size:
        return self._ring[0].size

    @property
    def format(self) -> int:
        return self._ring[0].format

    def bind(self, unit: int | None = None) -> None:
        self._gl.ActiveTexture(self._unit if unit is None else GL.TEXTURE0 + unit)
        self._gl.BindTexture(GL.TEXTURE_2D, self._ring[0].name)

    def set_filter(self, min_filter: int) -> None:
        storage, self._min_filter = self._ring[0], min_filter
        if min_filter != storage.min_filter:
            storage.min_filter = 0
            self.bind()
            magnify = GL.NEAREST if min_filter in _UNFILTERED else GL.LINEAR
            self._gl.TexParameteri(GL.TEXTURE_2D, GL.TEXTURE_MIN_FILTER, min_filter)
            self._gl.TexParameteri(GL.TEXTURE_2D, GL.TEXTURE_MAG_FILTER, magnify)
            storage.min_filter = min_filter

    def reserve(self, size: Size, internal_format: int) -> None:
        """Give it this size and format. If that is a change, its content is undefined."""
        storage = self._ring[0]
        if (size, internal_format) == (storage.size, storage.format):
            return
        limit = self._context.max_texture_size
        if max(size) > limit:
            raise GLError(f"a texture of {size[0]}x{size[1]} is too large: this driver's limit is {limit}")
        storage.size, storage.format = (0, 0), 0
        self._allocate(size, internal_format)
        storage.size, storage.format = size, internal_format

    def upload(self, pixels: NDArray[np.uint8]) -> None:
        """Fill it from rows of RGBA or of single bytes, which a shader reads as red. Row 0 lies at t = 0."""
        single = GL.R8 if self._context.has((3, 0), ES_3_0) else GL.LUMINANCE8
        self._fill(np.ascontiguousarray(pixels), GL.RGBA8 if pixels.ndim == 3 else single)

    def upload_floats(self, pixels: NDArray[np.float64]) -> None:
        """Fill it from rows of three numbers a texel. Not every GPU can filter them."""
        self._fill(np.pad(pixels, ((0, 0), (0, 0), (0, 1))).astype(np.float32, order="C"), GL.RGBA32F)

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

    def _new_storage(self) -> _Storage:
        storage = _Storage(self._context.create("Texture"))
        self._gl.ActiveTexture(self._unit)
        self._gl.BindTexture(GL.TEXTURE_2D, storage.name)
        for wrap in (GL.TEXTURE_WRAP_S, GL.TEXTURE_WRAP_T):
            self._gl.TexParameteri(GL.TEXTURE_2D, wrap, GL.CLAMP_TO_EDGE)
        return storage

    def _fill(self, packed: NDArray[Any], internal_format: int) -> None:
        if self.format:
            if len(self._ring) < _RING_SIZE:
                self._ring.append(self._new_storage())
            self._ring.rotate()
        self.set_filter(self._min_filter)
        self.reserve((packed.shape[1], packed.shape[0]), internal_format)
        self.bind()
        layout, kind, *_ = formats.FORMATS[internal_format]
        with self._uploading:
            self._gl.TexSubImage2D(GL.TEXTURE_2D, 0, 0, 0, *self.size, layout, kind, packed.ctypes.data)

    def _end_levels_at(self, last_level: int) -> None:
        storage = self._ring[0]
        self.bind()
        if last_level != storage.last_level:
            storage.last_level = -1
            self._gl.TexParameteri(GL.TEXTURE_2D, GL.TEXTURE_MAX_LEVEL, last_level)
            storage.last_level = last_level

    def _allocate(self, size: Size, internal_format: int) -> None:
        self._end_levels_at(0)  # Some drivers will not draw into a texture that lacks the levels it names.
        layout, kind, *_ = formats.FORMATS[internal_format]
        with self._uploading:
            self._gl.TexImage2D(GL.TEXTURE_2D, 0, internal_format, *size, 0, layout, kind, None)


class Target(Texture):
    """A texture with a framebuffer of its own. Draw into it; do not upload to it."""

    def __init__(self, context: Context, min_filter: int = GL.LINEAR, *, unit: int = 0) -> None:
        super().__init__(context, min_filter, unit=unit)
        self.framebuffer = context.create("Framebuffer")

    @property
    def srgb(self) -> bool:
        """Whether a shader reads it decoded."""
        return self.format in formats.SRGB_FORMATS

    def draw_into(self, size: Size, internal_format: int) -> None:
        """Send the drawing that follows to the whole of this texture. Its format may be a second choice."""
        self.reserve(size, formats.first_usable(self._context, internal_format))
        self._gl.BindFramebuffer(GL.DRAW_FRAMEBUFFER, self.framebuffer)
        self._context.set_viewport(0, 0, *size)

    def copy_from(self, frame: Frame, rect: Rect, *, ours: bool = False) -> None:
        """Become a copy of part of a frame, as it is stored. If multisampled, the frame must be a window."""
        self.reserve(rect[2:], formats.first_usable(self._context, frame.pixels.exact()))
        self.bind()
        read_from(self._context, frame, ours)
        with self._uploading:
            self._gl.CopyTexSubImage2D(GL.TEXTURE_2D, 0, 0, 0, *rect)

    def encoding(self) -> AbstractContextManager[None]:
        """For drawing linear light, which an sRGB target must encode."""
        return srgb_conversion(self._context, self.srgb)

    def read(self) -> NDArray[np.float32]:
        """Its RGBA texels as they are stored, row 0 first. This waits for the GPU."""
        kind = formats.FORMATS[self.format].type
        kind = kind if kind in _READ_AS else GL.UNSIGNED_BYTE
        texels: NDArray[Any] = np.empty((self.size[1], self.size[0], 4), _READ_AS.get(kind, np.uint8))
        self._gl.BindFramebuffer(GL.READ_FRAMEBUFFER, self.framebuffer)
        with transfer_guard(self._context, reading=True):
            self._gl.ReadPixels(0, 0, *self.size, GL.RGBA, kind, texels.ctypes.data)
        return texels if kind == GL.FLOAT else texels / np.float32(np.iinfo(texels.dtype).max)

    def close(self) -> None:
        self._context.delete("Framebuffer", self.framebuffer)
        self._context.delete("Texture", self.name)

    def _allocate(self, size: Size, internal_format: int) -> None:
        super()._allocate(size, internal_format)
        self._gl.BindFramebuffer(GL.DRAW_FRAMEBUFFER, self.framebuffer)
        self._gl.FramebufferTexture2D(GL.DRAW_FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, self.name, 0)
        if self._gl.CheckFramebufferStatus(GL.DRAW_FRAMEBUFFER) != GL.FRAMEBUFFER_COMPLETE:
            raise GLError(
                f"the driver cannot draw into a {size[0]}x{size[1]} texture of format {internal_format:#x}: "
                "use a smaller frame, or one of 8 bits a channel"
            )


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
