"""The pictures that a frame passes through, for one size, quality and camera."""

from contextlib import ExitStack, closing

import numpy as np
from numpy.typing import ArrayLike
from OpenGL import GL

from lensrain import RenderTarget

from ..gl import Framebuffer
from ..settings import Quality


def _scaled(size: tuple[int, int], scale: ArrayLike) -> tuple[int, int]:
    width, height = np.maximum(np.multiply(size, scale).round(), 1)
    return int(width), int(height)


class Buffers:
    def __init__(self, size: tuple[int, int], quality: Quality, camera: str) -> None:
        self.size, self.quality, self.scale = size, quality, quality.scales[camera]
        self._open = ExitStack()
        samples = min(quality.samples, int(GL.glGetIntegerv(GL.GL_MAX_SAMPLES)))
        self.resolved = self.scene = self._new(size, self.scale, depth=True)
        if samples > 1:
            self.scene = self._new(size, self.scale, depth=True, samples=samples)
        self.smoothed = self._new(size, self.scale) if quality.filter_edges else self.resolved
        self.mirror = self._new(size, quality.mirror_scale, depth=True)
        self.sheen = self._new(size, quality.mirror_scale)
        self.downsampled, self.overlay = (self._new(self.scene.size, quality.overlay_scale) for _ in range(2))
        self.to_blur, self.blurred = (self._new(self.overlay.size, 0.5) for _ in range(2))
        self.spray = self._new(size, quality.spray_scale, hdr=True)
        self.lens_source = self._open.enter_context(closing(RenderTarget(self.spray.size, hdr=True)))

    def _new(
        self,
        size: tuple[int, int],
        scale: ArrayLike,
        *,
        depth: bool = False,
        hdr: bool = False,
        samples: int = 0,
    ) -> Framebuffer:
        buffer = Framebuffer(_scaled(size, scale), depth=depth, hdr=hdr, samples=samples)
        return self._open.enter_context(closing(buffer))

    def close(self) -> None:
        self._open.close()
