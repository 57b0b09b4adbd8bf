"""A pane's shape as a grid over its flat glass, so that looking it up costs the same for any mesh."""

import itertools

import numpy as np

from ..water.arrays import Indices, Points, Reals
from .arrays import length, principal_axes, rasterised, tangents

NODES = (160, 96)
MARGIN = 0.12  # The grid goes on this far past the glass, for the quads of drops at its edge.
_NEWTON_STEPS = 6


class PaneShape:
    """`flat` is in the same unit as `corners`. Fields have a row for each node."""

    def __init__(self, corners: Reals, flat: Points) -> None:
        self.origin = complex(flat.real.min() - MARGIN, flat.imag.min() - MARGIN)
        width, height = (float(np.ptp(part)) + 2 * MARGIN for part in (flat.real, flat.imag))
        self.step = width / (NODES[0] - 1), height / (NODES[1] - 1)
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
        limits = zip(spans.min(axis=1), spans.max(axis=1), strict=True)
        self.box: Reals = np.array(list(itertools.product(*limits))) @ axes

    def nodes(self, places: Points) -> Indices:
        """The nearest to each place."""
        column, row = ((at + 0.5).astype(np.intp) for at in self._in_nodes(places))
        return np.ravel_multi_index((row, column), NODES[::-1], mode="clip")

    def locate(self, places: Points) -> Reals:
        across, down = self._in_nodes(places)
        column = across.clip(0, NODES[0] - 2).astype(np.intp)
        row = down.clip(0, NODES[1] - 2).astype(np.intp)
        # Bilinear, between the four nodes around each place.
        right, lower = (across - column)[..., None], (down - row)[..., None]
        first = row * NODES[0] + column
        a, b, c, d = (self.position.take(first + step, axis=0) for step in (0, 1, NODES[0], NODES[0] + 1))
        top = a + (b - a) * right
        return np.asarray(top + (c + (d - c) * right - top) * lower)

    def project(self, point: Reals) -> complex:
        """The place that a point lies over, on the glass or past its edge."""
        node = int(np.where(self.on_mesh, length(self.position - point), np.inf).argmin())
        place = self.places[node : node + 1]
        for _ in range(_NEWTON_STEPS):
            place = place + np.einsum("i,i", self.axes[node], point - self.locate(place)[0])
        return complex(place[0])

    def nearest(self, point: Reals) -> tuple[complex, float]:
        """The place on the glass that is nearest to a point, and how far away that is."""
        place, glass = np.array([self.project(point)]), self.places[self.on_mesh]
        gaps = np.abs(glass - place)
        if gaps.min() > max(self.step):
            place[0] = glass[gaps.argmin()]
        return complex(place[0]), float(length(point - self.locate(place)[0]))

    def _in_nodes(self, places: Points) -> tuple[Reals, Reals]:
        offset = places - self.origin
        return offset.real / self.step[0], offset.imag / self.step[1]
