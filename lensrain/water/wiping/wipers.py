"""The wipers of one glass. Each blade follows the moves of an arm, which other glasses may follow too."""

import copy
import math
from collections.abc import Iterable

import numpy as np

from ...profiles import Profile
from ..arrays import Grid
from ..geometry import grid
from ..geometry.glass import Glass
from ..wetness import Wetness
from .arm import ArmPlace, SweptCells, swept_cells, whole_glass
from .blade import Blade, draw_wave
from .motors import ROUNDING, Motor

STOPPED_SECONDS = 0.25  # A blade that the game has not moved for this long lets its wave go.
# A glass that was not updated for a while takes up the arm's clock at most this far behind it.
LONGEST_LAG = 0.25


class MountedWiper:
    """An arm's blade on this glass. With no `place`, the arm is long enough to cross all of the glass."""

    def __init__(self, motor: Motor, place: ArmPlace | None) -> None:
        self.motor, self.place = motor, place
        self._join()

    def _join(self) -> None:
        """Take the arm as it is now."""
        motor = self.motor
        self._clock = motor.clock  # The time of this glass's last update, on the arm's clock.
        self.time = -math.inf  # The time of its last step.
        over = (move.number for move in motor.moves if move.is_over(motor.clock))
        self._done = max(over, default=0)  # The last move that the blade has made.
        self._idle = 0.0
        self.blade = Blade(motor.phase_at(motor.clock))

    def swept(self, glass: Glass) -> SweptCells:
        return swept_cells(self.place, glass) if self.place else whole_glass(glass)

    def pass_time(self, dt: float) -> None:
        """The arm's clock is the latest of its glasses' clocks, so two glasses do not double its speed."""
        motor = self.motor
        if self._clock > motor.clock or self._done > motor.moves[-1].number:  # Another glass rewound it.
            self._join()
        self._clock = max(self._clock + dt, motor.clock - LONGEST_LAG)
        motor.clock = max(motor.clock, self._clock)

    @property
    def has_jumped(self) -> bool:
        return self.motor.last_jump > self._done

    def step(self, dt: float, ago: float) -> None:
        """A step of the water has ended, `ago` seconds before the arm's clock."""
        self.time = max(self.time, self.motor.clock - ago)
        self._idle += dt
        if self.blade.is_wet:
            self.blade.age(dt)

    def follow(self, glass: Glass, water: Wetness, profile: Profile, rng: np.random.Generator) -> None:
        """Make the arm's moves up to `time`. The blade leaves its water wherever it stops or turns."""
        motor, blade = self.motor, self.blade
        if self._done == motor.moves[-1].number and not blade.is_wet:
            return
        swept = self.swept(glass)
        space = glass if self.place else glass.home
        for move in motor.moves:
            if move.number <= self._done:
                continue
            is_over = move.number <= motor.last_jump or move.is_over(self.time)
            phase = move.target if is_over else move.phase_at(self.time)
            if move.lifted:
                blade.place(phase)
            elif abs(phase - blade.phase) > ROUNDING:
                if blade.turns_back(phase):
                    blade.let_go(swept, space, water, profile, rng)
                blade.turn_to(phase, swept, water, profile)
                self._idle = 0.0
            if not is_over:
                return
            self._done = move.number
            if move.seconds:
                blade.let_go(swept, space, water, profile, rng)
        if self._idle > STOPPED_SECONDS:
            blade.let_go(swept, space, water, profile, rng)


class Wipers:
    """With `has_own`, a glass that is given no wipers has one that crosses it from left to right."""

    def __init__(self, *, has_own: bool) -> None:
        self._has_own = has_own
        self._since_dry = 0.0
        self.mount(())

    def mount(self, arms: Iterable[tuple[Motor, ArmPlace]]) -> None:
        self.mounted = [MountedWiper(motor, place) for motor, place in arms]
        self.clears_all = self._has_own and not self.mounted
        if self.clears_all:
            self.mounted = [MountedWiper(Motor(one_way=True), None)]

    def dry(self) -> None:
        self._since_dry = 0.0
        if self.clears_all:
            self.mount(())
        for wiper in self.mounted:
            wiper.blade.place(wiper.blade.phase)

    def pass_time(self, dt: float) -> bool:
        """Returns whether the game has moved an arm."""
        has_jumped = False
        for wiper in self.mounted:
            wiper.pass_time(dt)
            has_jumped |= wiper.has_jumped
        return has_jumped

    def wipe(self, profile: Profile, since_step: float) -> None:
        """The motors start as of the last step."""
        for wiper in self.mounted:
            wiper.motor.start(wiper.motor.clock - since_step, profile.wipe_interval)

    def step(self, profile: Profile, dt: float, ago: float) -> None:
        """A step has ended, `ago` seconds before the end of this update. `follow` must come next."""
        self._since_dry += dt
        interval = profile.wipe_interval
        for wiper in self.mounted:
            wiper.step(dt, ago)
            since_wipe = min(self._since_dry, wiper.time - wiper.motor.started)
            if interval and since_wipe >= interval - ROUNDING:
                wiper.motor.start(wiper.time, interval)

    def follow(self, glass: Glass, water: Wetness, profile: Profile, rng: np.random.Generator) -> None:
        for wiper in self.mounted:
            wiper.follow(glass, water, profile, rng)

    def finish(self, glass: Glass, water: Wetness, profile: Profile, rng: np.random.Generator) -> None:
        """Complete any wipe on water that a camera cut leaves behind. The arms stay where they are."""
        for wiper in self.mounted:
            twin = copy.copy(wiper)
            twin.blade, twin.time = copy.copy(wiper.blade), math.inf
            twin.follow(glass, water, profile, rng)

    def wave(self, glass: Glass, profile: Profile, lag: float, since_step: float) -> Grid | None:
        """The depth of all their waves, in a picture that runs `lag` seconds behind."""
        depths = None
        for wiper in self.mounted:
            if profile.wipe_ridge and wiper.blade.is_wet:
                for wave in wiper.blade.waves(wiper.motor.phase_at(wiper.motor.clock - lag), since_step):
                    depths = grid.zeros() if depths is None else depths
                    draw_wave(depths, wave, wiper.swept(glass), profile)
        return depths
