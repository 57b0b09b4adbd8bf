"""What moves the wipers on a glass: the built-in sweep, or a motor or the game for each of the game's own."""

import copy
import functools
import math
from collections.abc import Iterable

import numpy as np

from ..profiles import Profile
from .arm import Arm, ArmArc
from .arrays import Grid, Reals
from .glass import Glass
from .wetness import Wetness
from .wiper import Blade, FlatArc, SweptCells

STROKE_SECONDS, QUICKEST_STROKE = 0.6, 0.3
PIVOT_DEPTH = 1.2  # Of the built-in wiper, in glass heights from the top.
STOPPED_SECONDS = 0.25  # A blade that the game has not moved for this long lets its wave go.
_ROUNDING = 1e-9


def crank(strokes: float) -> float:
    """The phase of a blade after this many strokes. A crank drives it, so it eases in and out."""
    return math.sin(math.pi / 2 * strokes) ** 2


class Motor:
    """One of the game's wipers. `points` are as the game gave them."""

    def __init__(self, points: Reals, inner: float, phase: float, rng: np.random.Generator) -> None:
        self.blade = Blade(phase, rng)
        self.strokes: float | None = None  # From 0 to 2 while the motor runs.
        self.earlier_phase = phase  # At the step before.
        self.points, self._inner = points, inner
        self._fitted_to: Glass | None = None
        self._idle = 0.0

    def drawn_phase(self, progress: float) -> float:
        return self.earlier_phase + (self.blade.phase - self.earlier_phase) * min(progress, 1.0)

    def start(self) -> None:
        if self.strokes is None:
            self.strokes = math.asin(math.sqrt(self.blade.phase)) * 2 / math.pi

    def advance(self, glass: Glass, water: Wetness, profile: Profile, dt: float) -> None:
        self.earlier_phase = self.blade.phase
        self._idle += dt
        if self.strokes is None:
            if self._idle > STOPPED_SECONDS:
                self.blade.turn_to(self.blade.phase, water, profile)
            return
        stroke = min(max(profile.wipe_interval / 2 or STROKE_SECONDS, QUICKEST_STROKE), STROKE_SECONDS)
        before, self.strokes = self.strokes, min(self.strokes + dt / stroke + _ROUNDING, 2.0)
        ended = self.strokes == 2
        self.turn(
            [1.0] * (before < 1 <= self.strokes) + [0.0 if ended else crank(self.strokes)],
            glass,
            water,
            profile,
        )
        if ended:
            self.strokes, self._idle = None, STOPPED_SECONDS

    def finish(self, glass: Glass, water: Wetness, profile: Profile) -> None:
        """Do the rest of the motor's run to this water at once. The blade itself stays where it is."""
        if self.strokes is not None:
            twin = copy.copy(self)
            twin.blade = copy.deepcopy(self.blade)
            twin.turn([1.0] * (self.strokes < 1) + [0.0], glass, water, profile)

    def fit(self, glass: Glass) -> None:
        if glass is not self._fitted_to:
            self._fitted_to = None
            self.blade.fit(SweptCells(ArmArc(Arm(glass.placed(self.points), self._inner), glass), glass))
            self._fitted_to = glass

    def turn(self, phases: Iterable[float], glass: Glass, water: Wetness, profile: Profile) -> None:
        self.fit(glass)
        for phase in phases:
            self.blade.turn_to(phase, water, profile)
        self._idle = 0.0


class Wipers:
    """With no motors, a lens has one built-in blade, which crosses it from left to right."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.motors: list[Motor] = []
        self.rng = rng
        self._sweep: Blade | None = None
        self._sweep_seconds = self._since_wipe = self._step = 0.0

    def mount(self, arms: Iterable[tuple[Reals, float, float]]) -> None:
        """Each is a wiper's points, `inner` and phase."""
        self.motors, self._sweep = [Motor(*arm, self.rng) for arm in arms], None

    def fit(self, glass: Glass) -> None:
        """Work out now what each blade can reach, rather than when it first moves."""
        for motor in self.motors:
            motor.fit(glass)

    def clears_all(self, glass: Glass) -> bool:
        return glass.has_sweep and not self.motors

    def dry(self) -> None:
        self._sweep, self._since_wipe = None, 0.0
        for motor in self.motors:
            motor.blade.dry()

    def finish(self, glass: Glass, water: Wetness, profile: Profile) -> None:
        """Complete any wipe on water that a camera cut leaves behind."""
        for motor in self.motors:
            motor.finish(glass, water, profile)
        if self._sweep is not None:
            self._sweep.turn_to(1.0, water, profile)

    def wipe(self, glass: Glass) -> None:
        if not any(motor.strokes is not None for motor in self.motors):
            self._since_wipe = 0.0
        for motor in self.motors:
            motor.start()
        if self.clears_all(glass) and self._sweep is None:
            self._sweep, self._sweep_seconds = Blade(0.0, self.rng), 0.0
            self._sweep.fit(_sweep_over(glass.corner, glass.extent))

    def advance(self, glass: Glass, water: Wetness, profile: Profile, dt: float) -> None:
        self._since_wipe, self._step = self._since_wipe + dt, dt
        if profile.wipe_interval and self._since_wipe >= profile.wipe_interval - _ROUNDING:
            self.wipe(glass)
        for motor in self.motors:
            motor.advance(glass, water, profile, dt)
        if self._sweep is not None:
            self._sweep_seconds += dt
            self._sweep.turn_to(crank(min(self._sweep_seconds / STROKE_SECONDS, 1)), water, profile)
            if self._sweep_seconds >= STROKE_SECONDS:
                self._sweep = None
        if self.motors or self._sweep is not None or water.film.wave is not None:
            water.film.set_wave(self.wave(profile, 0.0))

    def wave(self, profile: Profile, progress: float) -> Grid | None:
        """Where the blades are drawn, this far from the step before to the last."""
        waves = [motor.blade.wave(profile, motor.drawn_phase(progress)) for motor in self.motors]
        if self._sweep is not None:
            strokes = (self._sweep_seconds - self._step * (1 - progress)) / STROKE_SECONDS
            waves.append(self._sweep.wave(profile, crank(strokes)))
        pushed = [wave for wave in waves if wave is not None]
        return np.maximum.reduce(pushed) if pushed else None


@functools.lru_cache(maxsize=8)
def _sweep_over(corner: complex, extent: complex) -> SweptCells:
    """Kept, since working it out would be a hitch in the frame that starts a wipe."""
    box = Glass(1.0, ())
    box.corner, box.extent = corner, extent
    return SweptCells(FlatArc(complex(box.within_box(0.5, PIVOT_DEPTH))), box)
