"""The Screen of an OpenGL window. Whatever the game has bound or switched on stays so."""

import contextlib
from collections.abc import Iterable, Iterator

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image

from ...gl import enums as GL
from ...gl import sdl
from ...gl.context import Context
from ...gl.copier import Copier
from ...gl.frame import Frame, blit, bound_frame
from ...gl.resources import Resources
from ...gl.state import draw_guard
from ...gl.texture import Size, Target, Texture
from ...lens_rain import LensRain
from .screens import SAMPLED_LINES, Lines, Rect, covers


class _Targets:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.guard = draw_guard(context, units=1)
        with self.guard:
            self.kept, self.scratch, self.offscreen, self.rows, self.columns = (
                Target(context, GL.NEAREST) for _ in range(5)
            )
            self.picture = Texture(context, GL.NEAREST)
            self.copier = Copier(context)

    def paste(self, frame: Frame, source: Rect, destination: Rect) -> None:
        """From the kept copy of `frame`. Where a blit will do, it takes llvmpipe a third of a draw's time."""
        if not frame.multisampled and (self.context.has((4, 4)) or not frame.pixels.srgb):
            kept = Frame(self.kept.framebuffer, GL.COLOR_ATTACHMENT0, frame.rect, frame.pixels)
            blit(self.context, kept, source, destination, ours=True)
            return
        (x, y, width, height), (across, down) = source, self.kept.size
        self.kept.bind()
        self.context.set_viewport(*destination)
        with self.kept.encoding():
            self.copier.draw((x / across, y / down, width / across, height / down))


class GLScreen:
    """With `offscreen_size` it is a framebuffer of its own: a hidden window need not keep its pixels."""

    def __init__(self, offscreen_size: Size | None = None) -> None:
        self._offscreen_size = offscreen_size
        self._resources = Resources("the rain", _Targets)

    @property
    def size(self) -> Size:
        return self._offscreen_size or sdl.drawable_size()

    def viewport(self) -> pygame.Rect:
        x, y, width, height = self._resources.get().context.viewport()
        return pygame.Rect(x, self.size[1] - y - height, width, height)

    def keep(self) -> None:
        with self._bound() as (targets, frame):
            if frame:
                targets.kept.copy_from(frame, frame.rect)

    def sample_lines(self) -> Lines:
        with self._bound() as (targets, frame):
            if not frame:
                return np.empty((0, 0, 3), np.uint8), np.empty((0, 0, 3), np.uint8)
            width, height = frame.rect[2:]
            for lines, size in (
                (targets.rows, (width, SAMPLED_LINES)),
                (targets.columns, (SAMPLED_LINES, height)),
            ):
                lines.draw_into(size, frame.pixels.exact())
                targets.paste(frame, frame.rect, (0, 0, *size))
            return _rgb(targets.rows), _rgb(targets.columns).swapaxes(0, 1)

    def put_back(self, rects: Iterable[Rect] | None = None) -> None:
        with self._bound() as (targets, frame):
            if frame and frame.rect[2:] == targets.kept.size:
                whole = pygame.Rect(frame.rect)
                for rect in [whole] if rects is None else filter(None, map(whole.clip, rects)):
                    targets.paste(frame, _from_below(rect, frame), _from_below(rect, frame))

    def hide(self, rects: Iterable[Rect], area: pygame.Rect) -> None:
        with self._bound() as (targets, frame):
            if frame and frame.rect[2:] == targets.kept.size:
                for beside, part in covers(rects, area):
                    targets.paste(frame, _from_below(beside, frame), _from_below(part, frame))

    def paint(self, picture: Image.Image, top: int = 0) -> None:
        with self._bound() as (targets, frame):
            if frame:
                targets.picture.upload(np.asarray(picture.convert("RGBA"))[::-1])
                targets.context.set_viewport(0, frame.rect[3] - top - picture.height, *picture.size)
                targets.copier.draw()

    def draw(self, rain: LensRain, area: pygame.Rect | None = None) -> None:
        with self._bound() as (targets, frame):
            if frame and area:
                targets.context.set_viewport(*_from_below(area, frame))
            rain.draw()

    def read(self) -> Image.Image | None:
        with self._bound() as (targets, frame):
            if not frame:
                return None
            targets.scratch.copy_from(frame, frame.rect)
            return Image.fromarray(_rgb(targets.scratch))

    @contextlib.contextmanager
    def _bound(self) -> Iterator[tuple[_Targets, Frame | None]]:
        """At the flip a game may have its own framebuffer bound, or half a split screen as viewport."""
        targets = self._resources.get()
        with targets.guard:
            if self._offscreen_size:
                targets.offscreen.draw_into(self._offscreen_size, GL.RGBA8)
            else:
                targets.context.gl.BindFramebuffer(GL.DRAW_FRAMEBUFFER, 0)
                targets.context.set_viewport(0, 0, *self.size)
            yield targets, bound_frame(targets.context)


def _from_below(rect: pygame.Rect, frame: Frame) -> Rect:
    return rect.x, frame.rect[3] - rect.bottom, *rect.size


def _rgb(target: Target) -> NDArray[np.uint8]:
    """Top row first."""
    texels = target.read()
    np.clip(texels, 0, 1, out=texels)
    texels *= 255
    return np.rint(texels, out=texels).astype(np.uint8)[::-1, :, :3]
