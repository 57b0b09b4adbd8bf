"""The film: a layer of water that floods the glass in a downpour or a splash, and tears open as it drains.

Depth is in units of the depth at which the last holes close. It drains fastest at the glass's fixed flaws,
and the flow carries each hole downstream, which leaves the film in streaks along the flow.
"""

import functools
import math

import numpy as np
from numpy.typing import NDArray

from ...profiles import Profile
from ..arrays import Bools, Grid, Indices, Reals, each_pane, power_law
from ..conditions import Conditions
from ..droplets import forces
from ..droplets.drops import LANDED, DropStore
from ..droplets.drying import life_of
from ..geometry import grid
from ..geometry.glass import Glass
from ..geometry.grid import GRID
from ..geometry.tiles import BLOCK

MAX_DEPTH = 3.0
TEARING_DEPTH = 0.45  # Thinner than this, it has drawn back into drops.
DOWNPOUR = (1.6, 4.0)  # Over this range of rain the film goes from none to its deepest.
TOP_SPEED_RAIN = 0.25  # The share of rain that top speed adds.
DOWNPOUR_DEPTHS = (0.3, 1.15)  # At film 1.
DRAIN_SECONDS = 0.65
CLOSING_SECONDS = 0.2  # While rain feeds a film, it takes back the drops of a tear within this long.
SHIFT_SECONDS = 2.0  # A film shifts about, and reaches any drop within this long, over the share it covers.
UNEVENNESS = 0.5  # Of a flowing film, over that of one that lay still.
FLOW_RADIUS = 0.03  # It is pushed as a drop of this radius is.
MAX_FLOW = 2.5  # In run speeds.
RIPPLE_WAVELENGTH, RIPPLE_SECONDS = 13, 0.3
DROPS_PER_AREA, MAX_TORN = 420, 96  # What tearing leaves: in a square frame height, and at most in a step.
TORN_RADII, TORN_SKEW = (0.8, 4.5), 2.2  # In the profile's smallest drops.
USUAL_TORN, LARGEST_TORN = 0.008, 0.05  # Radii.
# Values that are only drawn are stored as integers, times these, so that a snapshot is small.
DEPTH_LEVELS, RIPPLE_LEVELS = 1024, 20

_NO_CELLS = np.empty(0, np.intp)

DepthLevels = NDArray[np.int16]
Ripples = NDArray[np.int8]


class Film:
    """`depth` is None while there is no film."""

    def __init__(self) -> None:
        self.depth: Grid | None = None
        self._ripples: Ripples | None = None
        self._previous: tuple[DepthLevels, Ripples] | None = None  # Those two, a step ago.
        self.wave: Grid | None = None  # The water that wipers push, which lies on the film and does not flow.
        self.changes = 0  # Rises whenever any of them may have changed.

    @property
    def visible(self) -> bool:
        return self.depth is not None or self.wave is not None

    @property
    def share(self) -> float:
        """Of the glass that it covers."""
        return 0.0 if self.depth is None else float(np.mean(self.depth > TEARING_DEPTH))

    def between_steps(self, progress: float) -> tuple[Grid, Grid]:
        """Its depth and ripples."""
        if self.depth is None or self._ripples is None:
            return grid.zeros(), grid.noise(RIPPLE_WAVELENGTH)
        depth, ripples = self._previous or (_in_levels(self.depth), self._ripples)
        before, now = 1 - progress, progress
        blended_depth = depth.astype(np.float32) * (before / DEPTH_LEVELS) + self.depth * now
        blended_ripples = ripples.astype(np.float32) * before + self._ripples.astype(np.float32) * now
        return blended_depth, np.asarray(blended_ripples / RIPPLE_LEVELS, np.float32)

    def seconds_spared(self, dt: float) -> float:
        """Drops that land more than this long before the end of a step of `dt` are lost in the film."""
        if dt <= SHIFT_SECONDS or not self.share:
            return dt
        return min(dt, SHIFT_SECONDS / self.share)

    def covers(self, cells: Indices) -> Bools:
        return np.zeros(len(cells), bool) if self.depth is None else self.depth.take(cells) > TEARING_DEPTH

    def begin_step(self) -> None:
        """Draw it as it is now, until it next advances."""
        self._previous = None

    def pour(self, depth: Grid) -> None:
        self.depth = np.minimum(depth if self.depth is None else self.depth + depth, MAX_DEPTH)
        if self._ripples is None:
            self._ripples = np.rint(grid.noise(RIPPLE_WAVELENGTH) * RIPPLE_LEVELS).astype(np.int8)
        if self._previous:
            levels, ripples = self._previous
            before = levels.astype(np.float32) / DEPTH_LEVELS
            self._previous = _in_levels(np.minimum(before + depth, MAX_DEPTH)), ripples
        self.changes += 1

    def wipe(self, cells: Indices) -> None:
        if self.depth is not None:
            self.depth.put(cells, 0)
            if self._previous:
                self._previous[0].put(cells, 0)
            self.changes += 1

    def set_wave(self, wave: Grid | None) -> None:
        if wave is not None or self.wave is not None:
            self.wave = wave
            self.changes += 1

    def advance(
        self, glass: Glass, profile: Profile, conditions: Conditions, rng: np.random.Generator, dt: float
    ) -> Indices:
        """Flood, flow and drain. Returns the cells where it has just torn."""
        if self.depth is None and not _fed_depth(profile, conditions, 1.0):
            return _NO_CELLS
        fed = [_fed_depth(profile, conditions, share) for share in each_pane(conditions.rain_share)]
        if any(fed) and self.depth is None:
            self.pour(grid.zeros())
        if self.depth is None or self._ripples is None:
            return _NO_CELLS
        self._previous = _in_levels(self.depth), self._ripples
        upstream = _upstream_cells(glass, profile, conditions, rng.random(2), dt)
        was_wet = self.depth > TEARING_DEPTH
        # It blurs before it flows, so that what the blur brings into a gutter from another tile is not kept.
        depth = grid.softened(self.depth).take(upstream)
        drained = _drained_in(dt)
        depth -= depth * drained
        for tile, fed_depth in zip(glass.tiles, fed, strict=True):
            if fed_depth:
                depth[tile.cells] += fed_depth * _sources()[tile.cells] * drained[tile.cells]
        if dt > DRAIN_SECONDS:
            _even_out(depth)
        # Rain stirs the ripples afresh, as fast as they die away.
        kept = math.exp(-dt / RIPPLE_SECONDS)
        stir = np.roll(grid.noise(RIPPLE_WAVELENGTH), rng.integers(GRID[::-1]), axis=(0, 1))
        stir *= RIPPLE_LEVELS * math.sqrt(1 - kept * kept)
        self._ripples = np.rint(self._ripples.take(upstream) * np.float32(kept) + stir).astype(np.int8)
        self.depth = depth
        self.changes += 1
        if not any(fed) and depth.max() < TEARING_DEPTH / 2:
            self.depth = self._ripples = self._previous = None
        if any(fed) and dt > CLOSING_SECONDS:
            return _NO_CELLS
        return np.flatnonzero(was_wet & (depth <= TEARING_DEPTH))


def leave_drops(
    store: DropStore, torn: Indices, glass: Glass, profile: Profile, rain: float, rng: np.random.Generator
) -> None:
    """The water of the cells that tore draws itself up into drops, the largest of which run."""
    low, high = torn_radii(profile)
    row, column = np.divmod(torn, GRID[0])
    block_places, block_cell_sides = glass.blocks
    block = row // BLOCK, column // BLOCK
    places, sides = block_places[block], block_cell_sides[block]
    areas = np.append(0, (sides.real * sides.imag).cumsum())
    # Where drops are large, the same water makes fewer.
    expected = DROPS_PER_AREA * areas[-1] * min(USUAL_TORN / low, 1)
    size, pick, across, down = rng.random((4, min(rng.poisson(expected), MAX_TORN)))
    cell = areas.searchsorted(pick * areas[-1], "right") - 1
    # In cells, from the middle of the block.
    across = column[cell] % BLOCK + across - BLOCK / 2
    down = row[cell] % BLOCK + down - BLOCK / 2
    position = places[cell] + across * sides[cell].real + 1j * down * sides[cell].imag
    radius = power_law(size, low, high, TORN_SKEW)
    store.add(position, radius, kind=LANDED, time_left=life_of(radius, profile, rain))


def torn_radii(profile: Profile) -> tuple[float, float]:
    """The smallest and the largest drop that a layer of water draws itself into."""
    low, high = (min(profile.radius_min * share, LARGEST_TORN) for share in TORN_RADII)
    return low, high


def _even_out(depth: Grid) -> None:
    """In a long step, the flow has time to carry water away from where it lies deep."""
    mean = float(np.average(depth, weights=_drained_in(DRAIN_SECONDS / 8)))
    depth += (mean - depth) * (1 - UNEVENNESS)


def _in_levels(depth: Grid) -> DepthLevels:
    return (depth * DEPTH_LEVELS).astype(np.int16)


def _fed_depth(profile: Profile, conditions: Conditions, rain_share: float) -> float:
    """The depth that this rain keeps up."""
    rain = conditions.rain * rain_share * (1 + TOP_SPEED_RAIN * conditions.relative_speed)
    share = min((rain - DOWNPOUR[0]) / (DOWNPOUR[1] - DOWNPOUR[0]), 1.0)
    least, most = DOWNPOUR_DEPTHS
    return (least + (most - least) * share) * math.sqrt(profile.film) if share > 0 else 0.0


def _upstream_cells(
    glass: Glass, profile: Profile, conditions: Conditions, jitter: Reals, dt: float
) -> Indices:
    """For each cell, the one whose water reaches it in `dt`. Rounding at random keeps a slow flow moving."""
    places, cell_sides = glass.blocks
    push = forces.drive(places, FLOW_RADIUS, glass, profile, conditions)
    step = push * (dt * profile.run_speed * MAX_FLOW / (MAX_FLOW + np.abs(push)))
    column = np.arange(GRID[0], dtype=np.int32) - _whole_cells(step.real / cell_sides.real, jitter[0])
    row = np.arange(GRID[1], dtype=np.int32)[:, None] - _whole_cells(step.imag / cell_sides.imag, jitter[1])
    for tile in glass.tiles:  # No water comes from another pane.
        left, top, width, height = tile.inner
        _clamp(column[tile.cells], left, left + width - 1)
        _clamp(row[tile.cells], top, top + height - 1)
    return np.asarray(row * GRID[0] + column, np.intp)


def _clamp(values: NDArray[np.int32], low: int, high: int) -> None:
    np.maximum(values, low, out=values)
    np.minimum(values, high, out=values)


def _whole_cells(move: Reals, jitter: float) -> NDArray[np.int32]:
    """From a move for each block to one for each cell, rounded."""
    return np.ceil(move - jitter).astype(np.int32).repeat(BLOCK, axis=1).repeat(BLOCK, axis=0)


@functools.lru_cache(maxsize=4)
def _drained_in(dt: float) -> Grid:
    rates = np.exp(0.55 * grid.noise(16) + 0.3 * grid.noise(40)) / DRAIN_SECONDS
    return np.asarray(np.minimum(rates * dt, 1), np.float32)


@functools.cache
def _sources() -> Grid:
    """Rain feeds the film least where it drains fastest."""
    return np.asarray((1 - 0.7 * grid.noise(16) - 0.3 * grid.noise(40)).clip(0, 2.5) * 1.25, np.float32)
