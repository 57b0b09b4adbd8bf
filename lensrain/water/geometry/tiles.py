"""Tiles: each pane's part of the grid. A lens has one pane, and a vehicle's panes share the grid."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Points, Reals
from .grid import GRID

BLOCK = 4  # Tiles are made of squares of this many cells a side.
ASPECTS = (0.7, 2.5)  # The narrowest and the widest that a tile is meant to be.
LEAST_WEIGHT = 1 / 8  # Of any pane's claim on the grid, over the largest claim.

Rectangle = tuple[int, int, int, int]  # Left, top, width and height.


class Tile(NamedTuple):
    """A pane's bounding box on the glass, and the cells that lie over it."""

    corner: complex
    extent: complex
    rectangle: Rectangle = (0, 0, *GRID)
    gutter: int = 0  # The cells on each side that lie beyond the box, so that a blur takes in no other tile.

    @property
    def cells(self) -> tuple[slice, slice]:
        """Its rows and columns of the grid."""
        left, top, width, height = self.rectangle
        return slice(top, top + height), slice(left, left + width)

    @property
    def inner(self) -> Rectangle:
        """The cells that lie over the box."""
        left, top, width, height = self.rectangle
        return left + self.gutter, top + self.gutter, width - 2 * self.gutter, height - 2 * self.gutter

    @property
    def cell_sides(self) -> complex:
        _, _, width, height = self.inner
        return complex(self.extent.real / width, self.extent.imag / height)

    def centres(self, side: int = 1) -> Points:
        """The places of its cells, or of squares of `side` cells, top row first."""
        across, down = (np.arange(side / 2, cells, side) - self.gutter for cells in self.rectangle[2:])
        return np.asarray(
            self.corner + across * self.cell_sides.real + 1j * down[:, None] * self.cell_sides.imag
        )

    def within_box(self, across: Reals | float, down: Reals | float) -> Points:
        """The places these shares of the way across and down its box."""
        return np.asarray(self.corner + across * self.extent.real + down * (1j * self.extent.imag))


def share_grid(weights: Sequence[float], extents: Sequence[complex]) -> list[Rectangle]:
    """A rectangle of cells for each pane, about as large as its weight and about the shape of its extent."""
    weights = [max(weight, LEAST_WEIGHT * max(weights)) for weight in weights]
    aspects = [min(max(extent.real / extent.imag, ASPECTS[0]), ASPECTS[1]) for extent in extents]
    found: dict[int, Rectangle] = {}

    def misfit(panes: list[int], rectangle: Rectangle) -> float:
        wanted = aspects[panes[0]] if len(panes) == 1 else GRID[0] / GRID[1]
        return abs(math.log(rectangle[2] / rectangle[3] / wanted)) * math.pow(weights[panes[0]], 0.25)

    def divide(panes: list[int], rectangle: Rectangle) -> None:
        if len(panes) == 1:
            found[panes[0]] = rectangle
            return
        shares = np.cumsum([weights[pane] for pane in panes]) / sum(weights[pane] for pane in panes)
        count = int(np.abs(shares[:-1] - 0.5).argmin()) + 1
        groups = panes[:count], panes[count:]
        cuts = _cuts(rectangle, float(shares[count - 1]))
        parts = min(cuts, key=lambda parts: max(map(misfit, groups, parts)))
        for group, part in zip(groups, parts, strict=True):
            divide(group, part)

    divide(sorted(range(len(weights)), key=lambda pane: -weights[pane]), (0, 0, *GRID))
    return [found[pane] for pane in range(len(weights))]


def _cuts(rectangle: Rectangle, share: float) -> list[tuple[Rectangle, Rectangle]]:
    """The ways to cut this share off a rectangle: off its left, and off its top."""
    left, top, width, height = rectangle
    across, down = (
        min(max(round(side * share / BLOCK), 1) * BLOCK, side - BLOCK) for side in (width, height)
    )
    cuts = []
    if across:
        cuts.append(((left, top, across, height), (left + across, top, width - across, height)))
    if down:
        cuts.append(((left, top, width, down), (left, top + down, width, height - down)))
    return cuts
