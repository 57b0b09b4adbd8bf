"""The Screen of an OpenGL window. Whatever the game has bound or switched on stays so."""

import contextlib
from collections.abc import Iterable, Iterator

import numpy as np
import pygame
from PIL import Image

from ..effect import LensRain
from ..gl import enums as GL
from ..gl.context import Context
from ..gl.frame import Frame, PixelFormat, blit, bound_frame
from ..gl.resources import Resources
from ..gl.state import draw_guard
from ..gl.texture import Size, Target
from .screens import Rect, covers

_BYTES = PixelFormat(floating=False, bits=8, alpha=True, srgb=False)


class _Kit:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.guard = draw_guard(context, units=1)
        with self.guard:
            self.kept, self.scratch, self.offscreen = (Target(context) for _ in range(3))

    def copy(self, frame: Frame, target: Target) -> None:
        target.draw_into(frame.rect[2:], frame.pixels.exact())
        blit(self.context, frame, frame.rect, frame.rect)

    def paste(self, target: Target, source: Rect, destination: Rect) -> None:
        whole = Frame(target.framebuffer, GL.COLOR_ATTACHMENT0, (0, 0, *target.size), _BYTES)
        blit(self.context, whole, source, destination)


class GLScreen:
    """With `offscreen_size` it is a framebuffer of its own: a hidden window need not keep its pixels."""

    def __init__(self, offscreen_size: Size | None = None) -> None:
        self._offscreen_size = offscreen_size
        self._resources = Resources("the rain", _Kit)

    def keep(self) -> None:
        with self._bound() as (kit, frame):
            if frame:
                kit.copy(frame, kit.kept)

    def put_back(self, rects: Iterable[Rect] | None = None) -> None:
        with self._bound() as (kit, frame):
            if frame and frame.rect[2:] == kit.kept.size:
                whole = pygame.Rect(frame.rect)
                for rect in [whole] if rects is None else filter(None, map(whole.clip, rects)):
                    from_below = (rect.x, whole.height - rect.bottom, *rect.size)
                    kit.paste(kit.kept, from_below, from_below)

    def hide(self, rects: Iterable[Rect]) -> None:
        with self._bound() as (kit, frame):
            if frame and frame.rect[2:] == kit.kept.size:
                for pair in covers(rects, pygame.Rect(frame.rect)):
                    beside, part = ((rect.x, frame.rect[3] - rect.bottom, *rect.size) for rect in pair)
                    # By way of a texture, since a blit into a multisampled window may not stretch.
                    kit.scratch.draw_into(kit.kept.size, frame.pixels.exact())
                    kit.paste(kit.kept, beside, part)
                    kit.context.gl.BindFramebuffer(GL.DRAW_FRAMEBUFFER, frame.framebuffer)
                    kit.paste(kit.scratch, part, part)

    def paint(self, picture: Image.Image, top: int = 0) -> None:
        with self._bound() as (kit, frame):
            if frame:
                kit.scratch.upload(np.asarray(picture.convert("RGBA"))[::-1])
                kit.context.gl.BindFramebuffer(GL.DRAW_FRAMEBUFFER, frame.framebuffer)
                bottom = frame.rect[3] - top - picture.height
                kit.paste(kit.scratch, (0, 0, *picture.size), (0, bottom, *picture.size))

    def draw(self, rain: LensRain) -> None:
        with self._bound():
            rain.draw()

    def read(self) -> Image.Image | None:
        with self._bound() as (kit, frame):
            if not frame:
                return None
            kit.copy(frame, kit.scratch)
            texels = kit.scratch.read()
        np.clip(texels, 0, 1, out=texels)
        texels *= 255
        return Image.fromarray(np.rint(texels, out=texels).astype(np.uint8)[::-1]).convert("RGB")

    @contextlib.contextmanager
    def _bound(self) -> Iterator[tuple[_Kit, Frame | None]]:
        """At the flip a game may have its own framebuffer bound, or half a split screen as viewport."""
        kit = self._resources.get()
        with kit.guard:
            if self._offscreen_size:
                kit.offscreen.draw_into(self._offscreen_size, GL.RGBA8)
            else:
                kit.context.gl.BindFramebuffer(GL.DRAW_FRAMEBUFFER, 0)
                kit.context.set_viewport(0, 0, *pygame.display.get_window_size())
            yield kit, bound_frame(kit.context)
