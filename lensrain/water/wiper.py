"""Wipers: a blade turns about a pivot, clears what it crosses, and pushes the water ahead of it as a wave."""

import math
from typing import NamedTuple, Protocol

import numpy as np

from ..profiles import Profile
from . import grid
from .arrays import Bools, Grid, Indices, Points, Reals
from .film import TEARING_DEPTH
from .glass import Glass
from .wetness import Wetness

# Water can cross a blade between two steps, so the blade also takes what lies this far behind it.
LEAK_REACH = 0.1
BANDS = 96  # Along the blade. Each has its own load of water, and its own nick in the rubber.
STREAK_SHARPNESS = 5
DROP_DEPTH = 900.0  # The depth of film that a drop makes, over its radius, on its own area.
HALF_LOAD = 0.012  # The load, as depth times distance swept, at which the wave is half grown.
WAVE_WIDTH, WAVE_DEPTH = 0.075, 1.9
WAVE_RAGGEDNESS = 0.22
WAVE_RISE = 2.0  # The cells over which it rises from the rubber. A step would show the grid.
_SPILLED = np.sin(np.linspace(0, np.pi, BANDS)) ** 0.4  # Water escapes round the blade's two ends.


class Arc(Protocol):
    """The part of the glass that one blade can reach."""

    @property
    def angle(self) -> float:
        """From parked to the far end, in radians."""

    @property
    def reach(self) -> tuple[float, float]:
        """From the pivot to the blade's two ends."""

    def polar(self, places: Points) -> tuple[Reals, Reals]:
        """The distance of places from the pivot, and their angle from parked toward the far end."""


class FlatArc(NamedTuple):
    """Half a turn, from the left of `pivot` over the top, with a blade of any length."""

    pivot: complex
    angle: float = math.pi
    reach: tuple[float, float] = (0.0, math.inf)

    def polar(self, places: Points) -> tuple[Reals, Reals]:
        arm = (places - self.pivot) * 1j
        return np.abs(arm), np.angle(arm) + math.pi / 2


class SweptCells:
    """The cells of a glass that a blade, or its wave, can reach. It never changes, so copies share it."""

    def __init__(self, arc: Arc, glass: Glass) -> None:
        self.arc = arc
        distance, angle = (values.ravel() for values in arc.polar(glass.cell_centres))
        beyond = np.maximum(-angle, angle - arc.angle) * distance
        self.index: Indices = (self.within_reach(distance) & (beyond < 2 * WAVE_WIDTH)).nonzero()[0]
        self.distance, self.angle = (values[self.index].astype(np.float32) for values in (distance, angle))
        self.span = arc.reach[0], min(arc.reach[1], float(distance.max()))
        self.band = self.bands(self.distance)
        self.cell_area = glass.area / len(distance)

    def __deepcopy__(self, _: object) -> "SweptCells":
        return self

    def within_reach(self, distance: Reals | Grid) -> Bools:
        return np.asarray((distance >= self.arc.reach[0]) & (distance <= self.arc.reach[1]))

    def bands(self, distance: Reals | Grid) -> Indices:
        low, high = self.span
        return ((distance - low) * (BANDS / max(high - low, 1e-6))).clip(0, BANDS - 1).astype(np.intp)


class Blade:
    """One blade on one glass. Its `phase` runs from 0, parked, to 1."""

    def __init__(self, phase: float, rng: np.random.Generator) -> None:
        self.phase = phase
        self._nicks = rng.random(BANDS) ** STREAK_SHARPNESS
        self._load = np.zeros(BANDS)
        self._direction, self._stroke_start = 0.0, phase

    def fit(self, cells: SweptCells) -> None:
        """Call it before the blade turns, and again whenever its glass has changed."""
        self._cells, self.arc = cells, cells.arc

    def dry(self) -> None:
        self._load[:] = 0

    def turn_to(self, phase: float, water: Wetness, profile: Profile) -> None:
        """Clear all that lies between here and there. Where the blade stops or turns, it leaves its wave."""
        direction = float(np.sign(phase - self.phase))
        if direction != self._direction:
            if (wave := self.wave(profile, self.phase)) is not None:
                water.film.pour(wave)
            self._load[:], self._direction, self._stroke_start = 0, direction, self.phase
        if not direction:
            return
        start, end, self.phase = self.phase * self.arc.angle, phase * self.arc.angle, phase
        store, rivulets, mist, film = water
        drops, reached = store.current, self._cells

        distance, angle = self.arc.polar(drops.position)
        caught = self._crossed(distance, angle, start, end)
        gathered = np.zeros(BANDS)
        gathered += np.bincount(
            reached.bands(distance[caught]),
            DROP_DEPTH * (drops.radius**3 * (drops.time_left > 0))[caught],
            BANDS,
        )
        drops.time_left[caught] = drops.opacity[caught] = 0
        rivulets.cut(self._crossed(*self.arc.polar(rivulets.current.position), start, end))

        swept = self._crossed(reached.distance, reached.angle, start, end).nonzero()[0]
        cells = reached.index[swept]
        if film.depth is not None:
            gathered += np.bincount(reached.band[swept], film.depth.take(cells), BANDS) * reached.cell_area
        film.wipe(cells)
        band_width = max(reached.span[1] - reached.span[0], 1e-6) / BANDS
        self._load += np.convolve(gathered, np.hanning(17) / 8, "same") / band_width
        # Nicks in the rubber leave arcs, and only if there is water to smear.
        smears = bool(self._load.any() or drops.count or mist.visible)
        streaks = np.interp(reached.distance[swept], np.linspace(*reached.span, BANDS), self._nicks)
        mist.wipe(cells, streaks * (profile.wipe_streaks * smears))

    def wave(self, profile: Profile, phase: float) -> Grid | None:
        """The depth of the water that it pushes at `phase`: steep at the rubber, and running out in front."""
        if not (profile.wipe_ridge and self._load.any()):
            return None
        reached, rise = self._cells, WAVE_RISE * self._cells.cell_area**0.5
        ahead = (reached.angle - phase * self.arc.angle) * self._direction * reached.distance
        near = ((ahead > -rise) & (ahead < 2 * WAVE_WIDTH)).nonzero()[0]
        cells, ahead = reached.index[near], ahead[near]
        size = (profile.wipe_ridge * _SPILLED * self._load / (self._load + HALF_LOAD))[reached.band[near]]
        width = WAVE_WIDTH * size * np.exp(WAVE_RAGGEDNESS * grid.noise(12).take(cells))
        height = np.sqrt((1 - ahead / (width + 1e-9)).clip(0, 1)) * np.minimum(1 + ahead / rise, 1)
        wave = grid.zeros()
        wave.put(cells, (TEARING_DEPTH + WAVE_DEPTH * size) * height * np.minimum(4 * size, 1))
        return wave

    def _crossed(self, distance: Reals | Grid, angle: Reals | Grid, start: float, end: float) -> Bools:
        low, high = sorted((self._stroke_start * self.arc.angle, end))
        near = (start - angle) * self._direction * distance < LEAK_REACH
        return np.asarray((angle >= low) & (angle <= high) & near & self._cells.within_reach(distance))
