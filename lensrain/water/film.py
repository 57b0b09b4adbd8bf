"""Water too fine to be drops, on a grid over the glass: mist, and the wet tracks of runners."""

import functools
import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .drops import Drops, Indices, Reals, unit
from .glass import GRID, Glass

TRACK_SECONDS = 8.0
TRACK_WIDTH = 0.85  # Of the runner's.
MIST_BUILD_SECONDS, MIST_DRY_SECONDS = 1.6, 3.0
MIST_FLOOR = 0.03  # Drying also takes this much opacity a second, so that it comes to an end.
FAINTEST_MIST = 0.015
_MAX_POINTS = 9000  # In a crowd of runners only the largest leave paths.
_MAX_STAMP = (48, 16)  # Points across and along one runner's step.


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
        self.mist -= MIST_FLOOR * drying
        np.maximum(self.mist, 0, out=self.mist)
        self._note_change()

    def cut_paths(self, drops: Drops, runners: Indices, glass: Glass, dt: float) -> None:
        """Each runner clears the mist from the strip that it just swept, and leaves it wet."""
        step, half_width = drops.velocity[runners] * dt, drops.radius[runners] * TRACK_WIDTH
        cell = self.cell_size(glass)
        across, along = _stamp(
            min(int(2 * half_width.max() / cell) + 2, _MAX_STAMP[0]),
            min(int(np.abs(step).max() / cell) + 2, _MAX_STAMP[1]),
        )
        largest = np.argsort(-half_width)[: _MAX_POINTS // (across.size * along.size)]
        position, step, half_width = drops.position[runners[largest]], step[largest], half_width[largest]
        cells = glass.cells(position + across * (1j * unit(step) * half_width) - along * step)
        self._wetted[cells] = self.time
        if self.misty:
            self.mist.put(cells, 0)

    def sweep(self, cells: NDArray[np.bool_], streaks: NDArray[np.float32]) -> None:
        """A wiper has crossed these cells, and left this much mist on each."""
        self._wetted[cells.ravel()] = -TRACK_SECONDS
        self.mist[cells] = streaks
        self._note_change()

    def _note_change(self) -> None:
        self._peak = float(self.mist.max())
        self.changes += 1


@functools.cache
def _stamp(across: int, along: int) -> tuple[Reals, Reals]:
    return np.linspace(-1, 1, across)[:, None, None], np.linspace(0, 1, along)[:, None]


@functools.cache
def _noise(cells: int) -> NDArray[np.float32]:
    """Smooth noise over the grid, with features this many cells wide."""
    coarse = np.random.default_rng(cells).uniform(-1, 1, (GRID[1] // cells, GRID[0] // cells))
    return np.asarray(Image.fromarray(coarse.astype(np.float32)).resize(GRID, Image.Resampling.BICUBIC))


@functools.cache
def _patches() -> NDArray[np.float32]:
    """Mist never lies evenly."""
    return np.asarray(np.clip(0.75 + 0.15 * _noise(24) + 0.08 * _noise(5) + 0.12 * _noise(1), 0, 1))
