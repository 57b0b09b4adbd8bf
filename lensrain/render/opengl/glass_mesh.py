"""The quads that cover a glass, which its mist and film are drawn on."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...gl.context import Context
from ...gl.texture import Texture
from ...gl.vertices import Quads
from ...water.geometry.glass import Glass
from ..defocus.cells import Floats
from . import programs

BANDS = (1, 12)  # With one column of cells, each band of the glass is a single quad, cut to fit.


class Mesh(NamedTuple):
    vertex_shader: str
    quads: Quads


class LensMesh:
    """The mesh and the mask of the lens, or of a windscreen's outline on the screen."""

    def __init__(self, context: Context) -> None:
        self.mesh = Mesh("common/fullscreen.vert", Quads(context, [2]))
        self._mask = Texture(context, unit=programs.GLASS)
        self._outline: object = None

    def bind(self, glass: Glass) -> None:
        if self._outline != glass.outline:
            self._outline = None
            if glass.outline:
                self._mask.upload_if_changed(glass.outline, lambda: glass.mask)
            self.mesh.quads.upload(_lens_quads(glass))
            self._outline = glass.outline
        if glass.outline:
            self._mask.bind()


@functools.lru_cache(maxsize=8)
def _lens_quads(glass: Glass) -> Floats:
    return quads_over(glass.mask, BANDS) if glass.outline else _quads(np.array([(0, 0, 1, 1)], np.float32))


def quads_over(mask: NDArray[np.uint8], cells: tuple[int, int]) -> Floats:
    """Corners run from 0 to 1 over the mask, with v up. The quads do not overlap."""
    columns, bands = cells
    wet = mask.reshape(bands, -1, mask.shape[1]).max(axis=1) > 0
    if columns > 1:
        band, column = np.nonzero(wet.reshape(bands, columns, -1).any(axis=2))
        left, right = column / columns, (column + 1) / columns
    else:
        # From a texel before the band's first wet one, to a texel after its last.
        band, width = np.flatnonzero(wet.any(axis=1)), wet.shape[1]
        left = (wet[band].argmax(axis=1) - 1) / width
        right = 1 - (wet[band, ::-1].argmax(axis=1) - 1) / width
    top, bottom = band / bands, (band + 1) / bands
    return _quads(np.array([left, top, right, bottom], np.float32).T.clip(0, 1))


def _quads(rectangles: Floats) -> Floats:
    """From the left, top, right and bottom of each."""
    corners = rectangles[:, [[0, 1], [2, 1], [0, 3], [2, 3]]]
    corners[..., 1] = 1 - corners[..., 1]
    return corners
