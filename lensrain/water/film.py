"""The film: a layer of water that floods the glass in a downpour or a splash, and tears open as it drains.

Depth is in units of the depth at which the last holes close. It drains fastest at the glass's fixed flaws,
and the flow carries each hole downstream, which leaves the film in streaks along the flow.
"""

import functools
import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..profiles import Profile
from . import forces, grid
from .arrays import Bools, Grid, Indices, Reals, power_law
from .conditions import Conditions
from .drops import LANDED, DropStore
from .drying import life_of
from .glass import Glass
from .grid import GRID

MAX_DEPTH = 3.0
TEARING_DEPTH = 0.45  # Thinner than this, it has drawn back into drops.
DOWNPOUR = (1.6, 4.0)  # Over this range of rain the film goes from none to its deepest.
TOP_SPEED_RAIN = 0.25  # The share of rain that top speed adds.
DOWNPOUR_DEPTHS = (0.3, 1.15)  # At film 1.
DRAIN_SECONDS = 0.65
UNEVENNESS = 0.5  # Of a flowing film, over that of one that lay still.
FLOW_RADIUS = 0.03  # It is pushed as a drop of this radius is.
MAX_FLOW = 2.5  # In run speeds.
RIPPLE_WAVELENGTH, RIPPLE_SECONDS = 13, 0.3
DROPS_PER_AREA, MAX_TORN = 420, 96  # What tearing leaves: in a square frame height, and at most in a step.
TORN_RADII, TORN_SKEW = (0.8, 4.5), 2.2  # In the profile's smallest drops.
LARGEST_TORN = 0.05
_FLOW_GRID, _FLOW_BLOCK = (16, 9), 4  # Forces are found on this grid, and blocks of cells move together.


class Film:
    """`depth` and `ripples` are None while there is no film."""

    def __init__(self) -> None:
        self.depth: Grid | None = None
        self.ripples: Grid | None = None
        self._previous: tuple[Grid, Grid] | None = None  # Those two, a step ago.
        self.wave: Grid | None = None  # The water that wipers push, which lies on the film and does not flow.
        self.changes = 0  # Rises whenever any of them may have changed.

    @property
    def visible(self) -> bool:
        return self.depth is not None

    @property
    def share(self) -> float:
        """Of the glass that it covers."""
        return 0.0 if self.depth is None else float(np.mean(self.depth > TEARING_DEPTH))

    def between_steps(self, progress: float) -> tuple[Grid, Grid]:
        """Its depth and ripples."""
        assert self.depth is not None and self.ripples is not None
        depth, ripples = self._previous or (self.depth, self.ripples)
        return depth + (self.depth - depth) * progress, ripples + (self.ripples - ripples) * progress

    def margin(self) -> Indices:
        """The cells that have not long torn."""
        assert self.depth is not None
        return np.flatnonzero((self.depth <= TEARING_DEPTH) & (self.depth > 0.7 * TEARING_DEPTH))

    def covers(self, cells: Indices) -> Bools:
        return np.zeros(len(cells), bool) if self.depth is None else self.depth.take(cells) > TEARING_DEPTH

    def even_out(self) -> None:
        """After one long `advance`: many short ones would have carried water from where it lay deep."""
        self._previous = None
        if self.depth is not None:
            mean = float(np.average(self.depth, weights=_drained_in(DRAIN_SECONDS / 8)))
            self.depth += (mean - self.depth) * (1 - UNEVENNESS)

    def pour(self, depth: Grid) -> None:
        self.depth = np.minimum(depth if self.depth is None else self.depth + depth, MAX_DEPTH)
        if self.ripples is None:
            self.ripples = grid.noise(RIPPLE_WAVELENGTH).copy()
        if self._previous:
            self._previous = np.minimum(self._previous[0] + depth, MAX_DEPTH), self._previous[1]
        self.changes += 1

    def wipe(self, cells: Indices) -> None:
        if self.depth is not None:
            self.depth.put(cells, 0)
            if self._previous:
                self._previous[0].put(cells, 0)
            self.changes += 1

    def set_wave(self, wave: Grid | None) -> None:
        if wave is not None or self.wave is not None:
            self.wave, self.changes = wave, self.changes + 1
            if self.depth is None:
                self.pour(grid.zeros())

    def advance(
        self, glass: Glass, profile: Profile, conditions: Conditions, rng: np.random.Generator, dt: float
    ) -> Indices:
        """Flood, flow and drain. Returns the cells where it has just torn."""
        fed = _fed_depth(profile, conditions)
        if fed and self.depth is None:
            self.pour(grid.zeros())
        if self.depth is None or self.ripples is None:
            return np.empty(0, np.intp)
        self._previous = self.depth, self.ripples
        upstream = _upstream_cells(glass, profile, conditions, rng.random(2), dt)
        depth, was_wet = grid.softened(self.depth.take(upstream)), self.depth > TEARING_DEPTH
        drained = _drained_in(dt)
        depth += (fed * _sources() - depth) * drained if fed else depth * -drained
        # Rain stirs the ripples afresh, as fast as they die away.
        kept = math.exp(-dt / RIPPLE_SECONDS)
        stir = np.roll(grid.noise(RIPPLE_WAVELENGTH), rng.integers(GRID[::-1]), axis=(0, 1))
        self.ripples = self.ripples.take(upstream) * kept + stir * math.sqrt(1 - kept * kept)
        self.depth = depth
        self.changes += 1
        if not fed and self.wave is None and depth.max() < TEARING_DEPTH / 2:
            self.depth = self.ripples = self._previous = None
        return np.flatnonzero(was_wet & (depth <= TEARING_DEPTH))


def leave_drops(
    store: DropStore, torn: Indices, glass: Glass, profile: Profile, rain: float, rng: np.random.Generator
) -> None:
    """The water of the cells that tore draws itself up into drops, the largest of which run."""
    low, high = (min(profile.radius_min * share, LARGEST_TORN) for share in TORN_RADII)
    # Where drops are large, the same water makes fewer.
    expected = DROPS_PER_AREA * glass.area * len(torn) / (GRID[0] * GRID[1]) * min(0.008 / low, 1)
    size, pick, across, down = rng.random((4, min(rng.poisson(expected), MAX_TORN)))
    row, column = np.divmod(torn[(pick * len(torn)).astype(np.intp)], GRID[0])
    radius = power_law(size, low, high, TORN_SKEW)
    position = glass.within_box((column + across) / GRID[0], (row + down) / GRID[1])
    store.add(position, radius, kind=LANDED, time_left=life_of(radius, profile, rain))


def _fed_depth(profile: Profile, conditions: Conditions) -> float:
    """The depth that this rain keeps up."""
    rain = conditions.rain * conditions.rain_share * (1 + TOP_SPEED_RAIN * conditions.relative_speed)
    share = min((rain - DOWNPOUR[0]) / (DOWNPOUR[1] - DOWNPOUR[0]), 1.0)
    least, most = DOWNPOUR_DEPTHS
    return (least + (most - least) * share) * math.sqrt(profile.film) if share > 0 else 0.0


def _upstream_cells(
    glass: Glass, profile: Profile, conditions: Conditions, jitter: Reals, dt: float
) -> Indices:
    """For each cell, the one whose water reaches it in `dt`. Rounding at random keeps a slow flow moving."""
    across, down = ((np.arange(cells) + 0.5) / cells for cells in _FLOW_GRID)
    push = forces.drive(glass.within_box(across, down[:, None]), FLOW_RADIUS, glass, profile, conditions)
    step = push * (dt * profile.run_speed * MAX_FLOW / (MAX_FLOW + np.abs(push)))
    moves = step.real * (GRID[0] / glass.extent.real), step.imag * (GRID[1] / glass.extent.imag)
    right, lower = (_whole_cells(move, at) for move, at in zip(moves, jitter.tolist(), strict=True))
    column = np.minimum(np.maximum(np.arange(GRID[0], dtype=np.int32) - right, 0), GRID[0] - 1)
    row = np.minimum(np.maximum(np.arange(GRID[1], dtype=np.int32)[:, None] - lower, 0), GRID[1] - 1)
    return np.asarray(row * GRID[0] + column, np.intp)


def _whole_cells(move: Reals, jitter: float) -> NDArray[np.int32]:
    """From the flow's coarse grid to the film's, rounded."""
    size = GRID[0] // _FLOW_BLOCK, GRID[1] // _FLOW_BLOCK
    blocks = np.asarray(Image.fromarray(move.astype(np.float32)).resize(size, Image.Resampling.BILINEAR))
    cells = np.asarray(np.ceil(blocks - jitter), np.int32)
    return cells.repeat(_FLOW_BLOCK, axis=1).repeat(_FLOW_BLOCK, axis=0)


@functools.lru_cache(maxsize=4)
def _drained_in(dt: float) -> Grid:
    rates = np.exp(0.55 * grid.noise(16) + 0.3 * grid.noise(40)) / DRAIN_SECONDS
    return np.asarray(np.minimum(rates * dt, 1), np.float32)


@functools.cache
def _sources() -> Grid:
    """Rain feeds the film least where it drains fastest."""
    return np.asarray((1 - 0.7 * grid.noise(16) - 0.3 * grid.noise(40)).clip(0, 2.5) * 1.25, np.float32)
