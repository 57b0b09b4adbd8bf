"""Surface: some triangles of the glass, and the measures that the import takes of them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...water.arrays import Bools, Indices, Reals
from ..arrays import area_vectors, dot, length

_SCATTER = np.array([0.7548776662, 0.5698402910])  # Its multiples, modulo 1, fill a square evenly.


@dataclass(frozen=True, eq=False)
class Surface:
    corners: Reals  # (triangles, 3, 3), in metres
    vertices: Indices  # A label for each corner, which welded corners share.

    def __getitem__(self, which: Indices | Bools) -> "Surface":
        return Surface(self.corners[which], self.vertices[which])

    def __add__(self, other: "Surface") -> "Surface":
        return Surface(np.vstack([self.corners, other.corners]), np.vstack([self.vertices, other.vertices]))

    @cached_property
    def area_vectors(self) -> Reals:
        return area_vectors(self.corners)

    @cached_property
    def areas(self) -> Reals:
        return length(self.area_vectors)

    @cached_property
    def area(self) -> float:
        return float(self.areas.sum())

    @cached_property
    def normals(self) -> Reals:
        return self.area_vectors / self.areas[:, None]

    @cached_property
    def mean_normal(self) -> Reals:
        """Shorter than 1, the more the surface curves."""
        return np.asarray(self.area_vectors.sum(axis=0) / self.area)

    @cached_property
    def centre(self) -> Reals:
        return np.asarray(np.average(self.corners.mean(axis=1), axis=0, weights=self.areas))

    def facing_away_from(self, point: Reals) -> "Surface":
        """The same triangles, wound so that their normals point away from there."""
        backward = dot(self.area_vectors, self.corners[:, 0] - point) < 0
        corners, vertices = self.corners.copy(), self.vertices.copy()
        corners[backward], vertices[backward] = corners[backward, ::-1], vertices[backward, ::-1]
        return Surface(corners, vertices)

    def samples(self, count: int) -> tuple[Reals, Reals]:
        """Points spread evenly over the area, and the normal at each."""
        nth = np.arange(count) + 0.5
        triangle = self.areas.cumsum().searchsorted(nth / count * self.area)
        weights = nth[:, None] * _SCATTER % 1
        weights = np.where(weights.sum(axis=1, keepdims=True) > 1, 1 - weights, weights)
        first, second, third = self.corners[triangle].swapaxes(0, 1)
        points = first + weights[:, :1] * (second - first) + weights[:, 1:] * (third - first)
        return points, self.normals[triangle]

    def pierced(self, point: Reals, direction: Reals) -> tuple[Bools, Reals]:
        """Which triangles a line through `point` goes through, and how far along `direction` each is."""
        rays = self.corners - point
        sides = dot(np.cross(rays, np.roll(rays, 1, axis=1)), direction)
        hit = (sides <= 0).all(axis=1) | (sides >= 0).all(axis=1)
        hit &= sides.any(axis=1) & (np.abs(dot(self.normals, direction)) > 1e-6)
        return hit, dot(rays[hit, 0], self.normals[hit]) / dot(self.normals[hit], direction)

    def distance_to(self, point: Reals) -> float:
        rays = self.corners - point
        edges = np.roll(rays, -1, axis=1) - rays
        along = (-dot(rays, edges) / dot(edges, edges)).clip(0, 1)
        over = (dot(np.cross(rays, edges), self.normals[:, None]) >= 0).all(axis=1)
        heights = np.abs(dot(rays[over, 0], self.normals[over]))
        return float(heights.min(initial=length(rays + edges * along[..., None]).min()))
