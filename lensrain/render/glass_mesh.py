"""The quads that cover one glass, with the textures that lie on it: its mask, and its mist and film."""

import functools

import numpy as np

from ..gl.context import Context
from ..gl.texture import Texture
from ..gl.vertices import Quads
from ..water.glass import Glass
from ..water.simulation import Water
from . import coating, programs
from .cells import Floats
from .options import QualityLevel

BANDS = (1, 12)  # With one column of cells, each band of the glass is a single quad, cut to fit.


class GlassMesh:
    def __init__(self, context: Context, vertex_shader: str, cells: tuple[int, int] = BANDS) -> None:
        self.vertex_shader = vertex_shader
        self.quads = Quads(context, [2])
        self._cells = cells
        self._mask = Texture(context, unit=programs.GLASS)
        self._coating = Texture(context, unit=programs.COATING)
        self._outline: object = None

    def bind(self, water: Water, quality: QualityLevel) -> None:
        self.upload_outline(water.glass)
        if water.glass.outline:
            self._mask.bind()
        if water.film.visible or quality.shows_mist(water.mist):
            mist = quality.mist_strength(water.mist)
            self._coating.upload_if_changed(
                (coating.state(water), mist), lambda: coating.picture(water, mist)
            )
            self._coating.bind()

    def upload_outline(self, glass: Glass) -> None:
        if self._outline != glass.outline:
            self._outline = None
            if glass.outline:
                self._mask.upload_if_changed(glass.outline, lambda: glass.mask)
            corners = rectangles(glass, self._cells)[:, [[0, 1], [2, 1], [0, 3], [2, 3]]]
            corners[..., 1] = 1 - corners[..., 1]
            self.quads.upload(corners)
            self._outline = glass.outline


@functools.lru_cache(maxsize=8)
def rectangles(glass: Glass, cells: tuple[int, int]) -> Floats:
    """The left, top, right and bottom of each, from 0 to 1 over the glass's mask. They do not overlap."""
    if not glass.outline:
        return np.array([(0, 0, 1, 1)], np.float32)
    columns, bands = cells
    wet = glass.mask.reshape(bands, -1, glass.mask.shape[1]).max(axis=1) > 0
    if columns > 1:
        band, column = np.nonzero(wet.reshape(bands, columns, -1).any(axis=2))
        left, right = column / columns, (column + 1) / columns
    else:
        band = np.flatnonzero(wet.any(axis=1))
        left, spare = ((side[band].argmax(axis=1) - 1) / wet.shape[1] for side in (wet, wet[:, ::-1]))
        right = 1 - spare
    return np.array([left, band / bands, right, (band + 1) / bands], np.float32).T.clip(0, 1)
