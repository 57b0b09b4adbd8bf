"""The small copy of the scene that every drop samples."""

import functools
import math

from ..gl import enums as GL
from ..gl.context import Context
from ..gl.frame import Frame, blit
from ..gl.program import Variants
from ..gl.texture import Size, Target
from ..gl.vertices import Cover


class SceneCopy:
    def __init__(self, context: Context, cover: Cover, size: Size) -> None:
        self._context = context
        self._cover = cover
        self._size = size
        self._resolved = Target(context)
        self._half = Target(context)
        self.small = Target(context, GL.LINEAR_MIPMAP_LINEAR)
        self._programs = Variants(context, samplers=["frame"])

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

    def shrink(self, frame: Frame, encode: bool) -> None:
        """Average the capture down. `encode` turns linear light into sRGB."""
        captured = self._half.size
        self.small.draw_into(self._size, frame.pixels.roomy())
        self._half.bind()
        columns, rows = map(_pairs, captured, self._size)
        flags = ("FLOATING",) * frame.pixels.floating + ("ENCODE",) * encode
        self._programs.covering("shrink.frag", f"COLUMNS {columns}", f"ROWS {rows}", *flags).use(
            frame_size=captured, footprint=(captured[0] / self._size[0], captured[1] / self._size[1])
        )
        self._cover.draw()
        self.small.build_mipmaps(self._size[1].bit_length() - 2)  # Down to two rows: sky and ground.


@functools.lru_cache(maxsize=16)
def _pairs(texels: int, cells: int) -> int:
    """The most pairs of texels that any one cell touches."""
    most = max(-(-(cell + 1) * texels // cells) - cell * texels // cells for cell in range(cells))
    return math.ceil(most / 2)
