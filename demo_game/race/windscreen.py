"""The rain on the bike's own curved windscreen, as the rider sees it."""

import os

import numpy as np
from OpenGL import GL

from lensrain import GlassRain, Pane, Profile, RenderTarget, Wiper

from ..art.bodywork import windscreen
from ..gl import Framebuffer
from ..render.moment import Moment

FORWARD = (0.0, 0.0, 1.0)
# A bike has no wiper. This arc, which is not drawn, is a swipe of the rider's glove.
GLOVE = (0, 0.9, 0.74), (0.2, 1.0, 0.56), (-0.2, 1.0, 0.56)


class Windscreen:
    def __init__(self, profile: Profile | str, seed: int, textures: str | os.PathLike[str] | None) -> None:
        grid = windscreen(6)
        rows, columns = grid.shape[:2]
        first = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
        triangles = np.vstack([np.add(first, (0, 1, columns)), np.add(first, (1, columns + 1, columns))])
        pane = Pane(grid.reshape(-1, 3), triangles, wipers=[Wiper(*GLOVE, inner=0.1)])
        self.rain = GlassRain([pane], profile, forward=FORWARD, seed=seed, textures=textures)
        self._with_depth: Framebuffer | None = None

    def draw(
        self, moment: Moment, scene: Framebuffer, source: RenderTarget | None, size: tuple[int, int]
    ) -> None:
        """The window has no depth buffer, so its picture goes through one that has the `scene`'s depth."""
        window = int(GL.glGetIntegerv(GL.GL_DRAW_FRAMEBUFFER_BINDING))
        own = self._buffer(size).name
        _blit(window, size, own, size, GL.GL_COLOR_BUFFER_BIT)
        _blit(scene.name, scene.size, own, size, GL.GL_DEPTH_BUFFER_BIT)
        self.rain.draw(moment.shot.view, moment.shot.projection(size[0] / size[1]), source=source)
        _blit(own, size, window, size, GL.GL_COLOR_BUFFER_BIT)

    def prepare(self, source: RenderTarget | None, size: tuple[int, int]) -> None:
        self._buffer(size).use()
        self.rain.prepare(source=source)

    def close(self) -> None:
        self._close_buffer()
        self.rain.close()

    def _buffer(self, size: tuple[int, int]) -> Framebuffer:
        if self._with_depth is None or self._with_depth.size != size:
            self._close_buffer()
            self._with_depth = Framebuffer(size, depth=True)
        return self._with_depth

    def _close_buffer(self) -> None:
        if self._with_depth is not None:
            self._with_depth.close()


def _blit(source: int, source_size: tuple[int, int], target: int, size: tuple[int, int], mask: int) -> None:
    """The target stays bound."""
    GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, source)
    GL.glBindFramebuffer(GL.GL_DRAW_FRAMEBUFFER, target)
    GL.glBlitFramebuffer(0, 0, *source_size, 0, 0, *size, mask, GL.GL_NEAREST)
    GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, target)
