"""The GL objects of one pane in 3D: its shape, its mask, and the meshes that carry its mist and film."""

import numpy as np

from ...gl.context import Context
from ...gl.program import Uniforms
from ...gl.texture import Texture
from ...gl.vertices import Quads
from ...glass.arrays import length
from ...glass.pane_glass import FRAME_METRES, PaneGlass
from ...glass.shape import NODES
from ...water.geometry.grid import GRID
from ...water.geometry.tiles import Tile
from ..opengl import programs
from ..opengl.glass_mesh import BANDS, Mesh, quads_over

# A curved pane's mist and film lie on a mesh of this many quads, whatever the game's mesh.
NEAR_CELLS, FAR_CELLS = (32, 18), (8, 4)
LIFT_METRES = 0.0015  # Water is tested this far in front of its glass, so that the game's glass is behind it.


class PaneObjects:
    """`meshes` and `uniforms` each hold one for a far view and one for a near view."""

    def __init__(self, context: Context, pane: PaneGlass, tile: Tile) -> None:
        shape = pane.shape
        self._mask = Texture(context, unit=programs.GLASS)
        self._mask.upload(pane.mask)
        self._shape = Texture(context, unit=programs.SHAPE)
        self._shape.upload_floats(shape.position.reshape(*NODES[::-1], 3))
        scale = 1 / (np.array(shape.step) * NODES)
        offset = 0.5 / np.array(NODES) - scale * (shape.origin.real, shape.origin.imag)
        left, top, width, height = tile.inner
        shared: Uniforms = {
            "shape_axes": (*scale.tolist(), *offset.tolist()),
            "extent": (pane.extent.real, pane.extent.imag),
            "glass_origin": (-tile.corner.real, -tile.corner.imag),
            "grid_x": (width / GRID[0], 0.0, left / GRID[0]),
            "grid_y": (0.0, -height / GRID[1], (top + height) / GRID[1]),
        }
        is_flat = float(np.ptp(pane.normal, axis=0).max()) < 1e-4
        self.meshes: list[Mesh] = []
        self.uniforms: list[Uniforms] = []
        for cells in (FAR_CELLS, NEAR_CELLS):
            quads = Quads(context, [2])
            quads.upload(quads_over(pane.mask, BANDS if is_flat else cells))
            self.meshes.append(Mesh("glass/glass_mesh.vert", quads))
            error = 0.0 if is_flat else _mesh_error(pane, cells)
            self.uniforms.append(shared | {"lift": LIFT_METRES / FRAME_METRES + error})

    def bind(self) -> None:
        self._mask.bind()
        self._shape.bind()


def _mesh_error(pane: PaneGlass, cells: tuple[int, int]) -> float:
    """How far the middles of the mesh's quads stray from the glass."""
    across, down = (np.linspace(0, 1, count + 1) for count in cells)
    places = np.asarray(across * pane.extent.real + 1j * down[:, None] * pane.extent.imag, complex)
    corners, middles = pane.shape.locate(places), (places[:-1, 1:] + places[1:, :-1]) / 2
    error = length((corners[:-1, 1:] + corners[1:, :-1]) / 2 - pane.shape.locate(middles))
    return float(error[pane.shape.on_mesh[pane.shape.nodes(middles)]].max(initial=0))
