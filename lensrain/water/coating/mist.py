"""Water too fine to be drops: mist from spray, the veil that rain leaves, and the wet tracks of runners."""

import functools
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...profiles import Profile
from ..arrays import Grid, Indices, Points, Reals, each_pane, runs, unit
from ..conditions import Conditions
from ..droplets.drops import Drops
from ..geometry import grid
from ..geometry.glass import Glass

TRACK_SECONDS = 8.0
TRACK_TICKS = 128  # A track's age is counted in this many steps, so that a snapshot needs a byte for it.
TRACK_WIDTH = 0.85  # Of the runner's.
BUILD_SECONDS, DRY_SECONDS = 1.6, 3.0
DRYING_FLOOR = 0.03  # Drying also takes this much opacity a second, so that it comes to an end.
FAINTEST = 0.012
MAX_PATHS = 96  # In a crowd of runners only the largest leave paths.
_MAX_GAPS = np.array([[47], [31]])  # Between the points that mark one runner's step: across, and along.


class Mist:
    def __init__(self) -> None:
        self.changes = 0  # Rises whenever the opacity may have changed.
        self.peak = 0.0  # The greatest opacity.
        self.waited = 0.0  # The seconds that it has still to advance by.
        self._ticks_due = 0.0  # By which the tracks have still to age.
        self._track_ticks = 0  # Until all of them have dried.
        self._cut: list[NDArray[np.uint16]] = []  # Cells that runners have cleared since it last advanced.

    @functools.cached_property
    def opacity(self) -> Grid:
        return grid.zeros()

    @functools.cached_property
    def _freshness(self) -> NDArray[np.uint8]:
        """For each cell: the ticks until the track of the last runner to cross it has dried."""
        return np.zeros(grid.GRID[0] * grid.GRID[1], np.uint8)

    def __getstate__(self) -> dict[str, Any]:
        """Only the mist and the tracks that are there."""
        state = dict(vars(self))
        if not self._track_ticks:
            state.pop("_freshness", None)
        if not self.peak:
            state.pop("opacity", None)
        return state

    @property
    def visible(self) -> bool:
        return self.peak > FAINTEST

    def track_wetness(self, cells: Indices) -> Reals:
        """1 on a fresh track, falling to 0."""
        return np.asarray(self._freshness.take(cells) * (1 / TRACK_TICKS), float)

    def advance(self, glass: Glass, profile: Profile, conditions: Conditions, dt: float) -> None:
        """It builds toward the profile's `mist` in spray and its `veil` in rain, and dries out of both."""
        self.waited = 0.0
        self._age_tracks(dt)
        spray = conditions.spray if profile.mist else 0.0
        rain = conditions.rain if profile.veil else 0.0
        if not (spray or rain or self.peak):
            return
        for tile, share in zip(glass.tiles, each_pane(conditions.rain_share), strict=True):
            own_rain = min(rain * share, 1.0) * (1 - spray * share)
            _settle(self.opacity[tile.cells], _patches()[tile.cells], profile, spray * share, own_rain, dt)
        while self._cut:
            self.opacity.put(self._cut.pop(), 0)
        self._note_change()

    def cut_paths(self, drops: Drops, runners: Indices, glass: Glass, dt: float) -> None:
        """Each runner clears the strip that it just swept, and leaves it wet."""
        if len(runners) > MAX_PATHS:
            runners = runners[drops.radius[runners].argpartition(-MAX_PATHS)[-MAX_PATHS:]]
        along = drops.velocity[runners] * -dt
        across = unit(along) * (drops.radius[runners] * (2j * TRACK_WIDTH))
        corners = drops.position[runners] - across / 2
        spacing = glass.pane_values(glass.cell_size, corners)
        cells = glass.cells(_lattices(corners, np.array([across, along]), spacing))
        self._freshness[cells] = self._track_ticks = TRACK_TICKS
        if self.visible:
            self._cut.append(cells.astype(np.uint16))

    def wipe(self, cells: Indices, streaks: Reals) -> None:
        """A wiper has crossed these cells, and left this much mist on each."""
        self._freshness[cells] = 0
        self.opacity.put(cells, streaks)
        self._note_change()

    def _age_tracks(self, dt: float) -> None:
        due, self._ticks_due = divmod(self._ticks_due + dt * TRACK_TICKS / TRACK_SECONDS, 1)
        ticks = min(int(due), self._track_ticks)
        if ticks:
            self._track_ticks -= ticks
            np.maximum(self._freshness, ticks, out=self._freshness)
            self._freshness -= ticks

    def _note_change(self) -> None:
        self.peak = float(self.opacity.max())
        self.changes += 1


def _settle(opacity: Grid, patches: Grid, profile: Profile, spray: float, rain: float, dt: float) -> None:
    building = (spray + rain) * dt / BUILD_SECONDS
    drying = (1 - spray - rain) * dt
    opacity *= math.exp(-building - drying / DRY_SECONDS)
    if building:
        thickest = (spray * max(profile.mist, profile.veil) + rain * profile.veil) / (spray + rain)
        opacity += patches * (thickest * -math.expm1(-building))
    else:
        opacity -= DRYING_FLOOR * drying
        np.maximum(opacity, 0, out=opacity)


def _lattices(corners: Points, sides: Points, spacing: Reals | float) -> Points:
    """Points at most `spacing` apart over some rectangles, whose two sides are the rows of `sides`."""
    gaps = np.minimum((np.abs(sides) / spacing).astype(np.intp) + 1, _MAX_GAPS)
    rectangle, nth = runs((gaps[0] + 1) * (gaps[1] + 1))
    row, column = np.divmod(nth, gaps[0].take(rectangle) + 1)
    across, along = (sides / gaps).take(rectangle, axis=1)
    return np.asarray(corners.take(rectangle) + column * across + row * along)


@functools.cache
def _patches() -> Grid:
    """Mist never lies evenly."""
    return np.asarray(
        np.clip(0.75 + 0.08 * grid.noise(60) + 0.04 * grid.noise(12) + 0.09 * grid.noise(2), 0, 1)
    )
