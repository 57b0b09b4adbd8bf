"""A wiper's blade: it takes up the water in its way, pushes it as a wave, and leaves it where it stops."""

import math
from typing import NamedTuple

import numpy as np

from ...profiles import Profile
from ..arrays import Bools, Grid, Indices, Reals, power_law
from ..coating.film import TEARING_DEPTH, TORN_SKEW, torn_radii
from ..droplets.drops import LANDED, MAX_RADIUS
from ..droplets.drying import LEAST_LIFE
from ..geometry import grid
from ..geometry.glass import Glass
from ..wetness import Wetness
from .arm import BANDS, WAVE_WIDTH, SweptCells

# Water can cross a blade between two steps, so the blade also takes what lies this far behind it.
LEAK_REACH = 0.1
STREAK_SHARPNESS = 5
DAMP_SECONDS = 2.0  # The rubber leaves streaks for this long after it last met water.
DROP_DEPTH = 900.0  # The depth of film that a drop makes, over its radius, on its own area.
HALF_LOAD = 0.012  # The load, as depth times distance swept, at which the wave is half grown.
WAVE_DEPTH, WAVE_RAGGEDNESS = 1.9, 0.22
WAVE_RISE = 2.0  # The cells over which it rises from the rubber. A step would show the grid.
FULL_RIDGE = 0.5  # From this `wipe_ridge` a blade keeps all its water. Below it, some is flung off.
# A wave that is let go sinks over this long, while it draws itself into at most this many drops.
SINKING_SECONDS, SINKING_STEPS, MAX_LEFT = 0.45, 8, 64
_NICKS = np.random.default_rng(0).random(BANDS) ** STREAK_SHARPNESS
_SPILLED = np.sin(np.linspace(0, np.pi, BANDS)) ** 0.4  # Water escapes round the blade's two ends.
_LEVELLING = np.hanning(17) / 8


class Wave(NamedTuple):
    load: Reals  # The volume of water on each band of the blade.
    phase: float
    direction: float
    age: float = 0.0  # Since the blade let it go.


class Blade:
    """One blade on one glass. Its `phase` runs from 0, parked, to 1."""

    def __init__(self, phase: float) -> None:
        self.place(phase)

    def place(self, phase: float) -> None:
        """Put it there, dry, and wipe nothing on the way."""
        self.phase = self._stroke_start = phase
        self._direction = 0.0
        self._load: Reals | None = None
        self._time_left = 0.0  # The mean of its water's, so that being wiped makes no water last longer.
        self._damp = 0.0
        self._sinking: list[Wave] = []

    @property
    def is_wet(self) -> bool:
        return bool(self._damp or self._sinking) or self._load is not None

    def age(self, dt: float) -> None:
        self._time_left -= dt
        self._damp = max(self._damp - dt / DAMP_SECONDS, 0.0)
        self._sinking = [
            wave._replace(age=wave.age + dt) for wave in self._sinking if wave.age < SINKING_SECONDS
        ]

    def turns_back(self, phase: float) -> bool:
        return (phase - self.phase) * self._direction < 0

    def turn_to(self, phase: float, swept: SweptCells, water: Wetness, profile: Profile) -> None:
        """Take up all the water that lies between here and there."""
        direction = math.copysign(1, phase - self.phase)
        if direction != self._direction:
            self._direction, self._stroke_start = direction, self.phase
        start, self.phase = self.phase, phase
        store, rivulets, mist, film = water
        drops = store.current

        distance, angle = swept.polar(drops.position)
        caught = (self._crossed(swept, distance, angle, start) & (drops.time_left > 0)).nonzero()[0]
        self._take_up(swept.bands(distance[caught]), drops.radius[caught] ** 3, drops.time_left[caught])
        drops.time_left[caught] = drops.opacity[caught] = 0
        if rivulets.current.count:
            rivulets.cut(self._crossed(swept, *swept.polar(rivulets.current.position), start))

        crossed = self._crossed(swept, swept.distance, swept.angle, start).nonzero()[0]
        cells = swept.index[crossed]
        if film.depth is not None:
            volumes = film.depth.take(cells).astype(float) * (swept.cell_area / DROP_DEPTH)
            self._take_up(swept.band[crossed], volumes, LEAST_LIFE * profile.lifetime)
            film.wipe(cells)
        # Nicks in the rubber leave arcs: of the water that they smear, or of the mist that they pass over.
        band_distances = np.linspace(*swept.span, BANDS)
        nicks = np.interp(swept.distance[crossed], band_distances, _NICKS * profile.wipe_streaks)
        smeared = nicks * self._damp
        missed = np.minimum(nicks, mist.opacity.take(cells))
        mist.wipe(cells, np.maximum(smeared, missed))

    def let_go(
        self, swept: SweptCells, glass: Glass, water: Wetness, profile: Profile, rng: np.random.Generator
    ) -> None:
        """Leave its water just ahead of it, as drops."""
        load, self._load = self._load, None
        if load is None or not profile.wipe_ridge or self._time_left <= 0:
            return
        self._sinking = [*self._sinking[-1:], Wave(load, self.phase, self._direction)]
        volume = float(load.sum()) * min(profile.wipe_ridge / FULL_RIDGE, 1)
        size, along, ahead = rng.random((3, MAX_LEFT))
        # As many drops as hold that volume, scaled to hold it exactly.
        radius = power_law(size, *torn_radii(profile), TORN_SKEW)
        count = min(int((radius**3).cumsum().searchsorted(volume)) + 1, MAX_LEFT)
        radius = np.minimum(radius[:count] * np.cbrt(volume / (radius[:count] ** 3).sum()), MAX_RADIUS)
        # They are spread along the blade as its load was.
        load_so_far = np.append(0, load.cumsum()) / load.sum()
        band_edges = np.linspace(*swept.span, BANDS + 1)
        distance = np.interp((np.arange(count) + along[:count]) / count, load_so_far, band_edges)
        ahead = (radius + WAVE_WIDTH / 3 * ahead[:count]) * self._direction
        position = glass.from_screen(swept.beside_blade(self.phase, distance, ahead))
        held = glass.holds(position, radius)
        water.drops.add(
            position[held],
            radius[held],
            kind=LANDED,
            time_left=self._time_left,
            drawn_radius=radius[held] / 2,
            settling=SINKING_STEPS,
        )

    def waves(self, phase: float, since_step: float) -> list[Wave]:
        """Those to draw, when it is seen at `phase`."""
        sinking = [wave._replace(age=wave.age + since_step) for wave in self._sinking]
        return sinking if self._load is None else [*sinking, Wave(self._load, phase, self._direction)]

    def _take_up(self, bands: Indices, volumes: Reals, time_left: Reals | float) -> None:
        volume = float(volumes.sum())
        if not volume:
            return
        held = 0.0 if self._load is None else float(self._load.sum())
        self._time_left = (self._time_left * held + float((volumes * time_left).sum())) / (held + volume)
        load = np.bincount(bands, volumes, BANDS).astype(float)
        self._load = load if self._load is None else self._load + load
        self._damp = 1.0

    def _crossed(self, swept: SweptCells, distance: Reals | Grid, angle: Reals | Grid, start: float) -> Bools:
        arc = swept.arm.angle
        low, high = sorted((self._stroke_start * arc, self.phase * arc))
        near = (start * arc - angle) * self._direction * distance < LEAK_REACH
        return np.asarray((angle >= low) & (angle <= high) & near & swept.within_reach(distance))


def draw_wave(depths: Grid, wave: Wave, swept: SweptCells, profile: Profile) -> None:
    """Add it to a grid of the film's depths: steep at the rubber, and running out in front."""
    rise = WAVE_RISE * swept.cell_area**0.5
    ahead = (swept.angle - wave.phase * swept.arm.angle) * wave.direction * swept.distance
    near = ((ahead > -rise) & (ahead < 2 * WAVE_WIDTH)).nonzero()[0]
    cells, ahead = swept.index[near], ahead[near]
    load = np.convolve(wave.load, _LEVELLING, "same") * (DROP_DEPTH / swept.band_width)
    left = max(1 - wave.age / SINKING_SECONDS, 0.0)
    size = (profile.wipe_ridge * left * _SPILLED * load / (load + HALF_LOAD))[swept.band[near]]
    width = WAVE_WIDTH * size * np.exp(WAVE_RAGGEDNESS * grid.noise(12).take(cells))
    height = np.sqrt((1 - ahead / (width + 1e-9)).clip(0, 1)) * np.minimum(1 + ahead / rise, 1)
    depth = (TEARING_DEPTH + WAVE_DEPTH * size) * height * np.minimum(4 * size, 1)
    depths.put(cells, np.maximum(depths.take(cells), depth))
