"""All of a vehicle's panes as one flat sheet of glass, so that one simulation steps them together.

The panes lie in a column, far enough apart that no water crosses, and each has a tile of the sheet's grid.
Gravity, air and rain at each place follow from its pane's shape in 3D.
"""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ..profiles import Profile
from ..water.arrays import Bools, Indices, PerPane, Points, Reals, unit
from ..water.conditions import Conditions
from ..water.geometry import tiles
from ..water.geometry.glass import LEAST_SIDE, PARTING_RADIUS, WAKE, Glass
from ..water.geometry.grid import GRID
from ..water.geometry.tiles import Tile
from .arrays import TIE_BREAK, dot
from .pane import Pane
from .pane_glass import FRAME_METRES, PaneGlass
from .shape import NODES
from .vehicle import Vehicle

LEAST_GAP = 8.0  # Between two panes. A drop that runs off one has ended before it is half way across.
SCREEN_WEIGHT = 3.0  # Glass that is wiped, or faces ahead, gets this many times the cells for its area.
FACING_AHEAD = 0.25  # The least cosine of glass that does.
MOST_ROOM = 2.0  # A vehicle may have this many times the rivulets of its largest pane alone.
# Profiles are tuned for upright glass. These give a raked windscreen its runners, and a stall near 20 m/s.
WEIGHT_GAIN, AIR_GAIN = 2.0, 1.5
SPREADING = 0.8  # How strongly air that meets the glass head on spreads out over it.
WAKE_FACING = 0.35  # Glass that faces this far away from the air lies wholly in the wake.
UPRIGHT_CATCH, WAKE_SHELTER, HEADWIND_GAIN = 0.4, 12.0, 1.6


class Lattices:
    """A lattice of one size over each pane. `corners` are those of their first cells, on the sheet."""

    def __init__(
        self, corners: Sequence[complex], cell_sides: Sequence[complex], size: tuple[int, int]
    ) -> None:
        sides = np.array(cell_sides)
        first = np.array(corners) - TIE_BREAK * sides
        self._terms = np.array([first.real, first.imag, 1 / sides.real, 1 / sides.imag])
        self._shape = len(corners), size[1], size[0]

    def index(self, pane: Indices, places: Points) -> Indices:
        """Into the panes' values laid end to end. A place beyond its lattice gets the nearest cell."""
        left, top, across, down = self._terms.take(pane, axis=1)
        column, row = (places.real - left) * across, (places.imag - top) * down
        return np.ravel_multi_index(
            (pane, row.astype(np.intp), column.astype(np.intp)), self._shape, mode="clip"
        )


class Sheet(Glass):
    """Its "screen" is the sheet itself."""

    has_own_wiper = False

    def __init__(self, panes: Sequence[Pane], vehicle: Vehicle) -> None:
        super().__init__(1.0, ((0, 0), (1, 0), (1, 1), (0, 1)))
        points = np.concatenate([pane._corners for pane in panes])
        self.centre = (points.min(axis=(0, 1)) + points.max(axis=(0, 1))) / 2  # In the vehicle's space.
        self.unit = FRAME_METRES * vehicle.metre  # A frame height, in the vehicle's units.
        self.panes = [PaneGlass(pane, vehicle, self.centre) for pane in panes]
        self._extents = np.array([pane.extent for pane in self.panes])
        longest = self.longest_run
        self.spacing = 2 * longest + LEAST_GAP  # From the top of one pane to the top of the next.
        self._shift = 0.5 - longest / (2 * self.spacing)  # Puts the border of two in the middle of the gap.
        self._corners = 1j * self.spacing * np.arange(len(panes))

        weights = [
            glass.area * (SCREEN_WEIGHT if pane.wipers or glass.facing > FACING_AHEAD else 1)
            for pane, glass in zip(panes, self.panes, strict=True)
        ]
        boxes = list(zip(self._corners.tolist(), self._extents.tolist(), strict=True))
        rectangles = tiles.share_grid(weights, self._extents.tolist())
        self.tiles = tuple(Tile(*box, rectangle, 1) for box, rectangle in zip(boxes, rectangles, strict=True))
        self.cell_size = np.array([min(tile.cell_sides.real, tile.cell_sides.imag) for tile in self.tiles])

        fine_sides = self._extents.real / GRID[0] + 1j * self._extents.imag / GRID[1]
        self._fine = Lattices(self._corners.tolist(), fine_sides.tolist(), GRID)
        self._inside = np.concatenate([pane.inside.ravel() for pane in self.panes])
        self._cell = np.concatenate([_cells_under(tile).ravel() for tile in self.tiles])
        shares = np.array([max(pane.inside.mean(), LEAST_SIDE) for pane in self.panes])
        self._areas = np.array([pane.area for pane in self.panes])
        self._wetted_areas = self._areas * shares
        self.wetted_area = float(self._wetted_areas.sum())
        self.room = min(self.wetted_area / float(self._wetted_areas.max()), MOST_ROOM)

        steps = np.array([complex(*pane.shape.step) for pane in self.panes])
        origins = self._corners + [pane.shape.origin for pane in self.panes] - steps / 2
        self._nodes = Lattices(origins.tolist(), steps.tolist(), NODES)
        self._axes = np.concatenate([pane.shape.axes for pane in self.panes])
        self._normals = np.concatenate([pane.normal for pane in self.panes])
        self._some_normals = np.array([pane.normal[pane.samples] for pane in self.panes])

    def __reduce__(self) -> tuple[Any, ...]:
        """A plain copy: a Sheet cannot be built again from an outline, as a Glass is."""
        return cast(tuple[Any, ...], object.__reduce__(self))

    @cached_property
    def fingerprint(self) -> bytes:
        """The same for sheets of the same panes."""
        digest = hashlib.sha256(repr(self.tiles).encode())
        for pane in self.panes:
            digest.update(pane.shape.position.tobytes())
        return digest.digest()

    @property
    def area(self) -> float:
        return float(self._areas.sum())

    @property
    def longest_run(self) -> float:
        return float(np.abs(self._extents).max())

    @property
    def pane_areas(self) -> Reals:
        return self._areas

    @cached_property
    def to_frame(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        return (1.0, 0.0, 0.0, 1.0), (0.0, 0.0)

    def pane_at(self, places: Points) -> Indices:
        """The nearest to each place."""
        nth = (places.imag * (1 / self.spacing) + self._shift).astype(np.intp)
        return np.asarray(np.minimum(np.maximum(nth, 0), len(self.panes) - 1))

    def scaled(self, points: Reals) -> Reals:
        """From the vehicle's space to that of the panes' shapes."""
        return np.asarray((points - self.centre) / self.unit)

    def locate(self, places: Points) -> Reals:
        """In the vehicle's space."""
        panes, points = self.pane_at(places), np.empty((len(places), 3))
        for nth, (pane, tile) in enumerate(zip(self.panes, self.tiles, strict=True)):
            points[panes == nth] = pane.shape.locate(places[panes == nth] - tile.corner)
        return np.asarray(points * self.unit + self.centre)

    def pane_values(self, values: PerPane, places: Points) -> Reals:
        return np.asarray(values).take(self.pane_at(places))

    def density(self, places: Points, counted: Bools) -> Reals:
        return np.asarray(np.bincount(self.pane_at(places), counted, len(self.panes)) / self._wetted_areas)

    def share_out(self, down: Reals, weights: PerPane) -> Reals:
        ends = np.append(0, np.cumsum(weights))
        return np.asarray(np.interp(down * ends[-1], ends, np.arange(len(ends)) / len(self.panes)))

    def within_box(self, across: Reals | float, down: Reals | float) -> Points:
        """`down` runs through the panes' boxes in turn."""
        pane, down = np.divmod(np.multiply(down, len(self.panes)), 1)
        pane = pane.astype(np.intp)
        corner, extent = self._corners.take(pane, mode="clip"), self._extents.take(pane, mode="clip")
        return np.asarray(corner + across * extent.real + 1j * down * extent.imag)

    def cells(self, places: Points) -> Indices:
        return self._cell.take(self._fine.index(self.pane_at(places), places)).astype(np.intp)

    def covers(self, places: Points) -> Bools:
        return self._inside.take(self._fine.index(self.pane_at(places), places))

    def holds(self, places: Points, radii: Reals) -> Bools:
        pane = self.pane_at(places)
        half = (self._extents / 2).take(pane)
        offset = places - self._corners.take(pane) - half
        in_box = np.maximum(abs(offset.real) - half.real, abs(offset.imag) - half.imag) < radii
        return np.asarray(in_box & self._inside.take(self._fine.index(pane, places - radii * unit(offset))))

    def pushes(
        self, places: Points, profile: Profile, conditions: Conditions
    ) -> tuple[Points, Points | complex]:
        pane = self.pane_at(places)
        nodes = self._nodes.index(pane, places)
        axes, travel = self._axes.take(nodes, axis=0), conditions.travel
        felt_gravity = WEIGHT_GAIN * (conditions.down - profile.inertia * conditions.acceleration)
        weight = np.einsum("...i,i", axes, felt_gravity)
        if not conditions.relative_speed:
            return weight, 0j
        facing = dot(self._normals.take(nodes, axis=0), travel)
        partings = self._corners + self._extents.real / 2 + self._extents.imag * (1j * profile.airflow_y)
        outward = places - partings.take(pane)
        spreading = outward * (SPREADING * np.maximum(facing, 0) ** 2 / (np.abs(outward) + PARTING_RADIUS))
        in_wake = (-facing / WAKE_FACING).clip(0, 1)
        air = spreading - np.einsum("...i,i", axes, travel)
        return weight, air * (AIR_GAIN * (1 - in_wake * (1 - WAKE**2)))

    def catch(self, profile: Profile, conditions: Conditions) -> Reals:
        return np.asarray(_catch(self._some_normals, profile, conditions).max(axis=1) * conditions.exposure)

    def rain_share(self, profile: Profile, conditions: Conditions) -> Reals:
        caught = _catch(self._some_normals, profile, conditions).mean(axis=1)
        return np.asarray(np.minimum(caught, 1.0) * conditions.exposure)

    def catches(self, places: Points, chance: Reals, profile: Profile, conditions: Conditions) -> Bools:
        pane = self.pane_at(places)
        most = _catch(self._some_normals, profile, conditions).max(axis=1).take(pane)
        here = _catch(self._normals.take(self._nodes.index(pane, places), axis=0), profile, conditions)
        return np.asarray(self._inside.take(self._fine.index(pane, places)) & (chance * most < here))


def _cells_under(tile: Tile) -> NDArray[np.uint16]:
    """The cell of the tile that lies under each cell of a whole grid over its box."""
    left, top, width, height = tile.inner
    columns = left + ((np.arange(GRID[0]) + 0.5) * (width / GRID[0])).astype(np.uint16)
    rows = top + ((np.arange(GRID[1]) + 0.5) * (height / GRID[1])).astype(np.uint16)
    return np.asarray(rows[:, None] * GRID[0] + columns, np.uint16)


def _catch(normal: Reals, profile: Profile, conditions: Conditions) -> Reals:
    """The rain that lands, over what a lens at rest would catch. Gusts bring some to upright glass too."""
    skyward = -dot(normal, conditions.down)
    facing = dot(normal, conditions.travel) * conditions.relative_speed
    falling = np.maximum(UPRIGHT_CATCH + (1 - UPRIGHT_CATCH) * skyward, 0)
    oncoming = HEADWIND_GAIN * profile.headwind * np.maximum(facing, 0)
    return np.asarray(falling / (1 + WAKE_SHELTER * np.maximum(-facing, 0)) + oncoming)
