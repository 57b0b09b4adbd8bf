"""The small copy of the scene that every drop samples."""

import functools
import math

import numpy as np
from numpy.typing import NDArray

from ..gl import enums as GL
from ..gl.context import Context
from ..gl.frame import Frame, blit
from ..gl.program import Variants
from ..gl.texture import Size, Target
from ..gl.vertices import Cover
from . import samplers
from .lamps import Light


class SceneCopy:
    def __init__(self, context: Context, cover: Cover, programs: Variants, size: Size) -> None:
        self._context = context
        self._cover = cover
        self._size = size
        self._programs = programs
        self._resolved = Target(context, unit=samplers.PICTURE)
        self._half = Target(context, unit=samplers.PICTURE)
        self._small = Target(context, GL.LINEAR_MIPMAP_LINEAR, unit=samplers.SCENE)

    def capture(self, frame: Frame) -> None:
        """Copy the frame at half size. A linear blit of exactly 2 to 1 is a true average, and no other is."""
        x, y, width, height = frame.rect
        if frame.multisampled:
            # Resolving works only at the same size and coordinates.
            self._resolved.draw_into((max(x + width, 1), max(y + height, 1)), frame.pixels.exact())
            blit(self._context, frame, frame.rect, frame.rect)
            frame = frame._replace(framebuffer=self._resolved.framebuffer, buffer=GL.COLOR_ATTACHMENT0)
        half = max(width // 2, 1), max(height // 2, 1)
        self._half.draw_into(half, frame.pixels.roomy())
        even = min(2 * half[0], width), min(2 * half[1], height)
        blit(self._context, frame, (x, y, *even), (0, 0, *half))

    def shrink(self, frame: Frame, light: Light, *, blend_levels: bool) -> None:
        """Average the capture down, and leave the result bound."""
        captured = self._half.size
        self._small.draw_into(self._size, frame.pixels.roomy())
        self._half.bind()
        columns, rows = map(_pairs, captured, self._size)
        flags = ("FLOATING",) * light.floating + ("ENCODE",) * (light.floating and not light.linear)
        self._programs.covering("shrink.frag", f"COLUMNS {columns}", f"ROWS {rows}", *flags).use(
            picture_size=captured, footprint=(captured[0] / self._size[0], captured[1] / self._size[1])
        )
        self._cover.draw()
        self._small.build_mipmaps(self._size[1].bit_length() - 2)  # Down to two rows: sky and ground.
        self._small.set_min_filter(GL.LINEAR_MIPMAP_LINEAR if blend_levels else GL.LINEAR_MIPMAP_NEAREST)

    def read(self) -> NDArray[np.float32] | None:
        """Its colours, top row first, if it has been made. This waits for the GPU."""
        return self._small.read()[::-1, :, :3] if self._small.size[0] else None


@functools.lru_cache(maxsize=16)
def _pairs(texels: int, cells: int) -> int:
    """The most pairs of texels that any one cell touches."""
    most = max(-(-(cell + 1) * texels // cells) - cell * texels // cells for cell in range(cells))
    return math.ceil(most / 2)
