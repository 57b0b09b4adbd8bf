"""The small copy of the scene in the middle of the surround. It holds linear light."""

import numpy as np
from numpy.typing import NDArray

from ...gl import enums as GL
from ...gl import formats
from ...gl.context import Context
from ...gl.frame import Frame, Rect, blit, srgb_conversion
from ...gl.program import Variants
from ...gl.texture import Size, Target, TargetPool
from ...gl.vertices import FullscreenTriangle
from .. import optics, srgb
from . import programs
from .programs import Colours


def last_level_of(height: int) -> int:
    """The mip level that has four to seven rows. Each level costs a pass."""
    return max(height.bit_length() - 3, 0)


class SceneCopy:
    def __init__(self, context: Context, triangle: FullscreenTriangle, variants: Variants) -> None:
        self._context = context
        self._triangle = triangle
        self._variants = variants
        self.size: Size = (0, 0)
        self.last_level = 0
        self._resolved = TargetPool(context, unit=programs.PICTURE)
        self._unfiltered = TargetPool(context, GL.NEAREST, unit=programs.PICTURE)
        self._captures = TargetPool(context, GL.NEAREST, unit=programs.PICTURE)
        self._captured: Target
        self._small = Target(context, GL.LINEAR_MIPMAP_NEAREST, unit=programs.PICTURE)
        self._format = 0
        self._decoded = False

    def capture(self, frame: Frame, colours: Colours, step: int) -> None:
        """Copy the frame at 1 / `step` of its size. Only a blit of 2 to 1 is a true average."""
        context, (x, y, width, height) = self._context, frame.rect
        self._format = formats.for_light(context, above_white=frame.pixels.floating)
        self._decoded = colours.decode
        # From OpenGL 4.4 a blit is sure to decode an sRGB buffer before it filters, which saves a whole copy.
        blit_decodes = frame.pixels.srgb and context.has((4, 4))
        copy_resolves = frame.pixels.srgb and not blit_decodes and not frame.framebuffer
        ours = frame.multisampled and not copy_resolves
        if ours:
            # Resolving works only at the same size and coordinates.
            resolved = self._resolved.draw_into((max(x + width, 1), max(y + height, 1)), frame.pixels.exact())
            blit(context, frame, frame.rect, frame.rect)
            frame = frame._replace(framebuffer=resolved.framebuffer, buffer=GL.COLOR_ATTACHMENT0)
        size = max(width // step, 1), max(height // step, 1)
        rect = x, y, min(step * size[0], width), min(step * size[1], height)
        if colours.decode and not blit_decodes:
            self._decode(frame, rect, size, ours)
            return
        self._captured = self._captures.draw_into(size, self._format)
        with srgb_conversion(context, blit_decodes):
            blit(context, frame, rect, (0, 0, *size), filtered=True, ours=ours)

    def shrink(self, colours: Colours, size: Size) -> None:
        """Average the capture down, and leave the small copy bound."""
        captured = self._captured.size
        self.size, self.last_level = size, last_level_of(size[1])
        self._small.draw_into(size, self._format)
        self._captured.set_filter(GL.NEAREST)
        self._captured.bind()
        flags = () if colours.clipped else ("FLOATING",)
        self._variants.fullscreen("lens/shrink.frag", *flags).use(
            picture_size=captured,
            footprint=(captured[0] / size[0], captured[1] / size[1]),
            lamp_range=optics.CLIPPED_LAMPS if colours.clipped else optics.FLOAT_LAMPS,
        )
        with self._small.encoding():
            self._triangle.draw()
        self._small.build_mipmaps(self.last_level)

    def bind_captured(self) -> None:
        self._captured.set_filter(GL.LINEAR)
        self._captured.bind(programs.CAPTURED)

    def read(self) -> NDArray[np.float32] | None:
        """Its colours as the scene held them, top row first, if it has been made. This waits for the GPU."""
        if not self._small.size[0]:
            return None
        texels = self._small.read()[::-1, :, :3]
        return srgb.encode(texels) if self._decoded and not self._small.srgb else texels

    def _decode(self, frame: Frame, rect: Rect, size: Size, ours: bool) -> None:
        """A blit would average the stored values, and so darken every fine detail."""
        pixels = min(2 * size[0], rect[2]), min(2 * size[1], rect[3])
        if frame.pixels.srgb:
            unfiltered = self._unfiltered.draw_into(rect[2:], frame.pixels.exact())
            unfiltered.copy_from(frame, rect, ours=ours)
        else:
            unfiltered = self._unfiltered.draw_into(pixels, frame.pixels.rgba_format())
            blit(self._context, frame, rect, (0, 0, *pixels), filtered=pixels != rect[2:], ours=ours)
        self._captured = self._captures.draw_into(size, self._format)
        unfiltered.bind()
        flags = () if unfiltered.srgb else ("DECODE",)  # An sRGB texture decodes as it is read.
        self._variants.fullscreen("lens/capture.frag", *flags).use(pixel=(1 / pixels[0], 1 / pixels[1]))
        with self._captured.encoding():
            self._triangle.draw()
