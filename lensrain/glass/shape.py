"""A pane's shape as a grid over its flat glass, so that looking it up costs the same for any mesh."""

import itertools

import numpy as np

from ..water.arrays import Indices, Points, Reals
from .arrays import dot, length, principal_axes, rasterised, tangents

NODES = (160, 96)
MARGIN = 0.12  # The grid goes on this far past the glass, for the quads of drops at its edge.


class Shape:
    """`flat` runs from 0 to `extent`, in the same unit as `corners`. Fields have a row for each node."""

    def __init__(self, corners: Reals, flat: Points, extent: complex) -> None:
        self.origin = -MARGIN * (1 + 1j)
        self.step = (extent.real + 2 * MARGIN) / (NODES[0] - 1), (extent.imag + 2 * MARGIN) / (NODES[1] - 1)
        across, down = self._in_nodes(flat)
        owner = rasterised(across + 1j * down, NODES)
        self.on_mesh = (owner >= 0).ravel()
        # Past the edge, each triangle's plane goes on.
        while (empty := owner < 0).any():
            around = np.pad(owner, 1, constant_values=-1)
            sides = around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]
            owner[empty] = np.maximum.reduce(sides)[empty]
        triangle = owner.ravel()
        row, column = np.indices(NODES[::-1]).reshape(2, -1)
        self.places: Points = np.asarray(
            self.origin + column * self.step[0] + 1j * row * self.step[1], complex
        )
        steps = tangents(corners, flat)[triangle]
        self.position: Reals = (
            corners[triangle, 0] + (steps * (self.places - flat[triangle, 0]).conj()[:, None]).real
        )
        # A vector's dot product with this is its part along the glass, as x + iy.
        right, down = (step / length(step)[:, None] for step in (steps.real, steps.imag))
        self.axes: Points = np.asarray(right + 1j * down, complex)
        normal = np.cross(steps.real, steps.imag)
        self.normal: Reals = normal / length(normal)[:, None]
        # The corners of a box around the glass, along its own axes.
        points = corners.reshape(-1, 3)
        axes = principal_axes(points)
        spans = np.einsum("ni,ai->an", points, axes)
        self.box: Reals = (
            np.array(list(itertools.product(*zip(spans.min(axis=1), spans.max(axis=1), strict=True)))) @ axes
        )

    def nodes(self, places: Points) -> Indices:
        """The nearest to each place."""
        column, row = ((at + 0.5).astype(np.intp) for at in self._in_nodes(places))
        return np.ravel_multi_index((row, column), NODES[::-1], mode="clip")

    def locate(self, places: Points) -> Reals:
        across, down = self._in_nodes(places)
        column, row = across.clip(0, NODES[0] - 2).astype(np.intp), down.clip(0, NODES[1] - 2).astype(np.intp)
        right, lower, first = (across - column)[..., None], (down - row)[..., None], row * NODES[0] + column
        a, b, c, d = (self.position.take(first + step, axis=0) for step in (0, 1, NODES[0], NODES[0] + 1))
        top = a + (b - a) * right
        return np.asarray(top + (c + (d - c) * right - top) * lower)

    def nearest(self, point: Reals) -> tuple[complex, float]:
        """The place on the glass that is nearest to a point, and how far away that is."""
        distance = np.where(self.on_mesh, length(self.position - point), np.inf)
        node = int(distance.argmin())
        place = self.places[node : node + 1]
        for _ in range(4):
            miss = point - self.locate(place)[0]
            place = place + dot(self.axes[node].real, miss) + 1j * dot(self.axes[node].imag, miss)
        if distance[node] > 2 * max(self.step) and abs(place[0] - self.places[node]) > 2 * max(self.step):
            return complex(self.places[node]), float(distance[node])  # It lies past the edge.
        return complex(place[0]), float(length(point - self.locate(place)[0]))

    def _in_nodes(self, places: Points) -> tuple[Reals, Reals]:
        return (places.real - self.origin.real) / self.step[0], (places.imag - self.origin.imag) / self.step[
            1
        ]
