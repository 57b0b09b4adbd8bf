"""Water too fine to be drops, on a grid over the glass: mist, and the wet tracks of runners."""

import functools
import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .arrays import Indices, Points, Reals, runs, unit
from .drops import Drops
from .glass import GRID, Glass

TRACK_SECONDS = 8.0
TRACK_WIDTH = 0.85  # Of the runner's.
MIST_BUILD_SECONDS, MIST_DRY_SECONDS = 1.6, 3.0
MIST_FLOOR = 0.03  # Drying also takes this much opacity a second, so that it comes to an end.
FAINTEST_MIST = 0.015
_MAX_PATHS = 96  # In a crowd of runners only the largest leave paths.
_MAX_GAPS = np.array([[47], [15]])  # Between the points that mark one runner's step: across, and along.


class Film:
    def __init__(self) -> None:
        self.time = 0.0
        self.mist = np.zeros(GRID[::-1], np.float32)  # Opacity, top row first.
        self._peak = 0.0
        self.changes = 0  # Rises whenever the mist may have changed.
        self._wetted = np.full(GRID[0] * GRID[1], -TRACK_SECONDS)  # When a runner last crossed each cell.

    @property
    def misty(self) -> bool:
        """Whether there is mist enough to see."""
        return self._peak > FAINTEST_MIST

    @staticmethod
    def cell_size(glass: Glass) -> float:
        return min(glass.extent.real / GRID[0], glass.extent.imag / GRID[1])

    @staticmethod
    def roughness(cells: Indices) -> NDArray[np.float32]:
        """The glass's fixed flaws, from -1 to 1, which turn runners aside."""
        return _noise(8).take(cells)

    def wetness(self, cells: Indices) -> Reals:
        """1 on a fresh track, falling to 0."""
        return np.asarray(np.maximum((self._wetted.take(cells) - self.time) / TRACK_SECONDS + 1, 0))

    def advance(self, dt: float, spray: float, thickest: float) -> None:
        """Mist builds toward `thickest` in spray, and dries out of it."""
        self.time += dt
        building = spray * dt / MIST_BUILD_SECONDS if thickest else 0.0
        if not (building or self._peak):
            return
        drying = (1 - spray if thickest else 1) * dt
        self.mist *= math.exp(-building - drying / MIST_DRY_SECONDS)
        if building:
            self.mist += _patches() * (thickest * -math.expm1(-building))
        if drying:
            self.mist -= MIST_FLOOR * drying
            np.maximum(self.mist, 0, out=self.mist)
        self._note_change()

    def cut_paths(self, drops: Drops, runners: Indices, glass: Glass, dt: float) -> None:
        """Each runner clears the mist from the strip that it just swept, and leaves it wet."""
        if len(runners) > _MAX_PATHS:
            runners = runners[drops.radius[runners].argpartition(-_MAX_PATHS)[-_MAX_PATHS:]]
        along = drops.velocity[runners] * -dt
        across = unit(along) * (drops.radius[runners] * (2j * TRACK_WIDTH))
        corners = drops.position[runners] - across / 2
        cells = glass.cells(_lattices(corners, np.array([across, along]), self.cell_size(glass)))
        self._wetted[cells] = self.time
        if self.misty:
            self.mist.reshape(-1)[cells] = 0

    def sweep(self, cells: NDArray[np.bool_], streaks: NDArray[np.float32]) -> None:
        """A wiper has crossed these cells, and left this much mist on each."""
        self._wetted[cells.ravel()] = -TRACK_SECONDS
        self.mist[cells] = streaks
        self._note_change()

    def _note_change(self) -> None:
        self._peak = float(self.mist.max())
        self.changes += 1


def _lattices(corners: Points, sides: Points, spacing: float) -> Points:
    """Points at most `spacing` apart over some rectangles, whose two sides are the rows of `sides`."""
    gaps = np.minimum((np.abs(sides) / spacing).astype(np.intp) + 1, _MAX_GAPS)
    rectangle, nth = runs((gaps[0] + 1) * (gaps[1] + 1))
    row, column = np.divmod(nth, gaps[0].take(rectangle) + 1)
    across, along = (sides / gaps).take(rectangle, axis=1)
    return np.asarray(corners.take(rectangle) + column * across + row * along)


@functools.cache
def _noise(cells: int) -> NDArray[np.float32]:
    """Smooth noise over the grid, with features this many cells wide."""
    coarse = np.random.default_rng(cells).uniform(-1, 1, (GRID[1] // cells, GRID[0] // cells))
    return np.asarray(Image.fromarray(coarse.astype(np.float32)).resize(GRID, Image.Resampling.BICUBIC))


@functools.cache
def _patches() -> NDArray[np.float32]:
    """Mist never lies evenly."""
    return np.asarray(np.clip(0.75 + 0.15 * _noise(24) + 0.08 * _noise(5) + 0.12 * _noise(1), 0, 1))
