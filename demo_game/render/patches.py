"""A large fixed mesh in patches, so that only what can be seen is drawn, and the nearest first."""

import numpy as np
from pyglm import glm

from ..art.mesh import LAYOUT, POSITION, Mesh, cross
from ..gl import Geometry

PATCH_METRES = 40.0
# Within a patch, triangles are grouped by width in metres, and each group has its own range.
WIDTHS = np.array([0.0, 0.06, 0.18, 0.7, 2.0, 10.0])
RANGES = np.array([35.0, 90.0, 170.0, 380.0, 600.0, np.inf])


def upload(mesh: Mesh) -> Geometry:
    return Geometry(LAYOUT, *mesh)


class Patches:
    def __init__(self, mesh: Mesh, *, least_width: float = 0.0) -> None:
        """Triangles narrower than `least_width` are drawn as far out as if they were that wide."""
        corners = mesh.vertices[:, POSITION][mesh.triangles]
        sides = corners - np.roll(corners, 1, axis=1)
        width = np.linalg.norm(cross(sides[:, 0], sides[:, 1]), axis=1) / np.linalg.norm(sides, axis=2).max(
            axis=1
        )
        group = np.searchsorted(WIDTHS, np.maximum(width, least_width), side="right") - 1
        x, _, z = (corners.mean(axis=1) // PATCH_METRES).T
        patch = (x * 1000 + z) * len(WIDTHS) + group
        order = np.argsort(patch, kind="stable")
        self._firsts = np.flatnonzero(np.diff(patch[order], prepend=-np.inf))
        self._counts = np.diff(self._firsts, append=len(order))
        points = corners[order].reshape(-1, 3)
        low, high = (extreme.reduceat(points, 3 * self._firsts) for extreme in (np.minimum, np.maximum))
        self._middles, self._halves = (low + high) / 2, (high - low) / 2
        self._ranges = RANGES[group[order][self._firsts]]
        self._geometry = upload(Mesh(mesh.vertices, mesh.triangles[order]))

    def draw(self, view_projection: glm.mat4, eye: glm.vec3, sharpness: float) -> None:
        """`sharpness` scales the ranges: 1 suits 720 lines at 60°."""
        x, y, _, w = np.array(view_projection)
        planes = np.array([w + x, w - x, w + y, w - y]).T
        in_view = (self._middles @ planes[:3] + self._halves @ np.abs(planes[:3]) + planes[3] > 0).all(axis=1)
        distance = np.linalg.norm((np.abs(self._middles - eye) - self._halves).clip(0), axis=1)
        seen = np.flatnonzero(in_view & (distance < self._ranges * sharpness))
        seen = seen[np.argsort(distance[seen], kind="stable")]
        self._geometry.draw_runs(self._firsts[seen], self._counts[seen])
