"""The wiper: a blade that turns about a pivot under the glass, from left to right."""

import math

import numpy as np

from ..profiles import Profile
from .arrays import LUCK, scatter
from .drops import RIDGE, Drops
from .film import Film
from .glass import GRID, Glass

SWEEP_SECONDS = 0.6
PIVOT_DEPTH = 1.2  # In glass heights from the top.
RIDGE_RADII = (0.016, 0.034)
RIDGE_STRETCH, RIDGE_RELIEF = 5.0, 1.0
RIDGE_DROPS = 70  # More than this add nothing to the look.
STREAKS, STREAK_SHARPNESS = 90, 5


class Sweep:
    """One pass of the blade. Angles run from 0, pointing left, to pi."""

    def __init__(
        self, drops: Drops, film: Film, glass: Glass, profile: Profile, rng: np.random.Generator
    ) -> None:
        self._time = 0.0
        self._angle = -math.pi
        across, down = ((np.arange(cells) + 0.5) / cells for cells in GRID)
        arm = self._pivot(glass) - glass.within_box(across, down[:, None])
        self._cell_angles = np.angle(arm)
        # Nicks in the rubber leave arcs, and only if there is water to smear.
        nicks = (
            rng.random(STREAKS) ** STREAK_SHARPNESS * profile.wipe_streaks * bool(drops.count or film.misty)
        )
        distance = np.abs(arm)
        self._streaks = np.interp(distance, np.linspace(0, distance.max(), STREAKS), nicks).astype(np.float32)

    @property
    def finished(self) -> bool:
        return self._time >= SWEEP_SECONDS

    def advance(self, drops: Drops, film: Film, glass: Glass, profile: Profile, dt: float) -> None:
        self._time += dt
        before = self._angle
        # A crank drives the blade, so it eases in and out.
        self._angle = math.pi * math.sin(math.pi / 2 * min(self._time / SWEEP_SECONDS, 1)) ** 2
        swept = (self._cell_angles > before) & (self._cell_angles <= self._angle)
        film.sweep(swept, self._streaks[swept])

        arm = self._pivot(glass) - drops.position
        angle = np.angle(arm)
        reached = angle <= (math.pi if self.finished else self._angle)
        # A runner can cross the blade between two steps, so all that is older than the sweep counts too.
        due = (angle > before) | (drops.age >= self._time)
        caught = (due & reached & (drops.kind != RIDGE)).nonzero()[0]
        room = max(RIDGE_DROPS - np.count_nonzero(drops.kind == RIDGE), 0)
        joining = caught[scatter(drops.id[caught], LUCK) < profile.wipe_ridge]
        joining = joining[np.argsort(-drops.radius[joining])[: min(room, RIDGE_DROPS // 6)]]
        drops.left[caught] = drops.opacity[caught] = 0
        drops.kind[joining] = RIDGE
        drops.radius[joining] = drops.size[joining] = np.clip(drops.radius[joining], *RIDGE_RADII)

        ridge = drops.kind == RIDGE
        blade = -np.exp(1j * self._angle)
        drops.position[ridge] = drops.place[ridge] = self._pivot(glass) + blade * np.abs(arm[ridge])
        drops.heading[ridge], drops.velocity[ridge], drops.aim[ridge] = blade, 0, 0
        drops.stretch[ridge], drops.relief[ridge] = RIDGE_STRETCH, RIDGE_RELIEF
        drops.left[ridge] = drops.opacity[ridge] = not self.finished

    @staticmethod
    def _pivot(glass: Glass) -> complex:
        return complex(glass.within_box(0.5, PIVOT_DEPTH))
