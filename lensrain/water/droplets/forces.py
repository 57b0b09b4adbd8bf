"""What makes a drop run.

The glass holds a drop with a force that goes as its width (Furmidge). Weight goes as radius cubed and drag as
radius squared, so measured in that hold they go as radius squared and as radius: large drops break loose
first. Past 1, speed follows the excess.
"""

import math

import numpy as np

from ...profiles import Profile
from ..arrays import STUTTER, Bools, Indices, Points, Reals, hash01
from ..coating.mist import Mist
from ..conditions import Conditions
from ..geometry import grid
from ..geometry.glass import Glass
from .drops import ABSORBED, Drops

PUDDLE_SIZE = 1.3  # In slide radii. A larger drop spreads out and grows no thicker.
SLIDING_HOLD = 0.8  # The hold on a drop that already moves.
TRACK_HOLD = 0.5  # How much of the hold a fresh wet track takes away, at tracks 1.
TRACK_SPEED = 0.4  # The share of its speed that a runner gains on one, besides.
TRACK_STEER, WANDER = 0.9, 0.62  # Radians.
FLAW_WAVELENGTH = 14  # In cells, of the glass's fixed flaws, which turn runners aside.
STEADY_EXCESS = 1.4  # At this excess of force a runner turns half as much.
SNAG = 2.2  # The extra hold at the worst of a stutter.
SNAG_RATES = (5.0, 9.0)  # Radians a second.
LONGEST_SNAG = 0.5  # Seconds. Over a longer time a drop is sure to slip free of one.
MAX_EXCESS = 7.0
SPEED_LAG, SHAPE_LAG = 0.07, 0.12
ROUNDING_LAG = 0.45  # The glass grips a drop's edge, so it is slower to draw itself round than to stretch.
STOPPED = 1e-3
TURNING = 120.0  # A runner has turned to face its path after about 1 / TURNING frame heights.
FASTEST_TURN = 13.0  # Radians a second. Any faster, and its outline would seem to flip.
# Where a drop looks for wet tracks: in radii ahead, and to the right.
TRACK_PROBES = np.array([[1.2 + 0.8j], [1.2 - 0.8j]])
STRETCH_SPEED = 0.15  # The speed at which a runner has half its stretch.


def steer(
    drops: Drops, glass: Glass, mist: Mist, profile: Profile, conditions: Conditions, dt: float
) -> None:
    """Set each drop's target velocity for the next `dt`, and shape the runners to match."""
    drops.stretch += (1 - drops.stretch) * -math.expm1(-dt / ROUNDING_LAG)
    free = drops.kind != ABSORBED  # An absorbed drop keeps pace with the one that absorbed it.
    drops.target_velocity[free] = 0
    if not profile.run_speed:
        drops.velocity[free] = 0
        return
    drops.velocity[np.abs(drops.velocity) < STOPPED] = 0

    # Only these could break loose, even on a wet track.
    push = drive(drops.position, drops.radius, glass, profile, conditions)
    force = np.abs(push)
    least_hold = SLIDING_HOLD * (1 - TRACK_HOLD * profile.tracks)
    loose = (free & (force > least_hold)).nonzero()[0]
    if not len(loose):
        return
    force = force[loose]
    direction = push[loose] * (1 / force)

    # Each looks for wet tracks ahead of it on both sides, clear of its own track.
    position = drops.position[loose]
    reach = direction * (drops.radius[loose] + glass.pane_values(glass.cell_size, position))
    cells = glass.cells(position + reach * TRACK_PROBES)
    wetness = mist.track_wetness(cells) * profile.tracks
    right, left = wetness[0], wetness[1]
    track = np.maximum(right, left)

    hold = np.where(drops.velocity[loose], SLIDING_HOLD, 1.0) * (1 - TRACK_HOLD * track)
    if dt < LONGEST_SNAG:
        hold *= 1 + profile.stutter * SNAG * _snag(drops.id[loose], drops.age[loose])
    running = (force > hold).nonzero()[0]
    excess = (force - hold)[running]
    speed = _speed_for(excess, profile) * (1 + TRACK_SPEED * track[running])

    flaws = grid.noise(FLAW_WAVELENGTH).take(cells[0][running])
    turn = TRACK_STEER * (right - left)[running] + WANDER * profile.stutter * flaws
    turn /= 1 + (excess / STEADY_EXCESS) ** 2
    path = direction[running] * np.exp(1j * turn)
    which = loose[running]
    drops.target_velocity[which] = speed * path
    _shape_runners(drops, which, path, speed, profile, dt)


def _shape_runners(
    drops: Drops, which: Indices, path: Points, speed: Reals, profile: Profile, dt: float
) -> None:
    """They lengthen with their speed, and turn to face along their path."""
    stretch = drops.stretch[which]
    wanted = 1 + 2 * profile.stretch * speed / (speed + STRETCH_SPEED)
    drops.stretch[which] = stretch + np.maximum(wanted - stretch, 0) * -math.expm1(-dt / SHAPE_LAG)

    heading = drops.heading[which]
    to_path = path * heading.conj()
    turn = np.arctan2(to_path.imag, to_path.real) * np.minimum(speed * (dt * TURNING), 1)
    most = dt * FASTEST_TURN
    drops.heading[which] = heading * np.exp(1j * np.minimum(np.maximum(turn, -most), most))


def _speed_for(excess: Reals, profile: Profile) -> Reals:
    """`excess` is the force on a drop beyond that which holds it."""
    return profile.run_speed * MAX_EXCESS * excess / (MAX_EXCESS + excess)


def move(drops: Drops, dt: float) -> None:
    drops.velocity += (drops.target_velocity - drops.velocity) * -math.expm1(-dt / SPEED_LAG)
    step = drops.velocity * np.minimum(drops.age, dt)  # A new drop moves only from when it landed.
    drops.position += step
    drops.drawn_position += step


def runners(drops: Drops) -> Indices:
    running: Bools = drops.velocity.astype(bool) & (drops.kind != ABSORBED) & (drops.time_left > 0)
    return running.nonzero()[0]


def drive(
    position: Points, radius: Reals | float, glass: Glass, profile: Profile, conditions: Conditions
) -> Points:
    """The force along the glass on drops of this radius, over the force that holds them."""
    weight, air = glass.pushes(position, profile, conditions)
    total = np.zeros(position.shape, complex)
    if profile.slide_radius:
        size = radius / profile.slide_radius
        total += weight * (size * np.minimum(size, PUDDLE_SIZE))
    if profile.blow_radius and conditions.relative_speed:
        total += air * (radius * (conditions.relative_speed**2 / profile.blow_radius))
    return total


def _snag(ids: Reals, age: Reals) -> Reals:
    """0 to 1, in uneven pulses that differ for each drop. It starts at 0, so a heavy drop runs at once."""
    slow, fast = SNAG_RATES
    phase = age * (slow + (fast - slow) * hash01(ids, STUTTER))
    return np.maximum(-np.sin(phase + np.sin(0.43 * phase)), 0) ** 2
