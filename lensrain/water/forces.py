"""What makes a drop run.

The glass holds a drop with a force that goes as its width (Furmidge). Weight goes as radius cubed and drag as
radius squared, so measured in that hold they go as radius squared and as radius: large drops break loose
first. Past 1, speed follows the excess.
"""

import math

import numpy as np

from ..profiles import Profile
from .arrays import RHYTHM, Indices, Points, Reals, scatter, unit
from .conditions import Conditions
from .drops import SHEET, Drops
from .film import Film
from .glass import Glass

PARTING_RADIUS = 0.17  # The air is slack this near to where it parts.
WAKE = 0.25  # The airflow over glass that faces backward, over that on glass that faces forward.
RAKE = 0.6  # How much of a push along the line of sight acts along the glass, which leans back.
SLIDING_HOLD = 0.8  # The hold on a drop that already moves.
TRACK_HOLD = 0.5  # How much of the hold a fresh wet track takes away, at tracks 1.
TRACK_STEER, WANDER = 1.1, 0.55  # Radians.
SNAG = 2.2  # The extra hold at the worst of a stutter.
SNAG_RATES = (5.0, 9.0)  # Radians a second.
MAX_EXCESS = 7.0
SPEED_LAG, SHAPE_LAG = 0.07, 0.12
ROUNDING_LAG = 0.45  # The glass grips a drop's edge, so it is slower to draw itself round than to stretch.
STOPPED = 1e-3
TURNING = 120.0  # A runner has turned to face its path after about 1 / TURNING frame heights.
FEELERS = np.array([[1.2 + 0.8j], [1.2 - 0.8j]])  # In radii ahead and to the right.
STRETCH_SPEED = 0.15  # The speed at which a runner has half its stretch.


def steer(
    drops: Drops, glass: Glass, film: Film, profile: Profile, conditions: Conditions, dt: float
) -> None:
    """Set the velocity that each drop aims for over the next `dt`, and shape the runners to match."""
    drops.stretch += (1 - drops.stretch) * -math.expm1(-dt / ROUNDING_LAG)
    free = drops.kind < SHEET
    drops.aim[free] = 0
    if not profile.run_speed:
        drops.velocity[free] = 0
        return
    drops.velocity[np.abs(drops.velocity) < STOPPED] = 0

    drive = _drive(drops.position, drops.radius, glass, profile, conditions)
    force = np.abs(drive)
    loose = ((force > SLIDING_HOLD * (1 - TRACK_HOLD * profile.tracks)) & free).nonzero()[0]
    if not len(loose):
        return
    force = force[loose]
    direction = drive[loose] * (1 / force)

    # Feelers reach ahead on both sides, clear of the drop's own track.
    reach = direction * (drops.radius[loose] + film.cell_size(glass))
    cells = glass.cells(drops.position[loose] + reach * FEELERS)
    right, left = film.wetness(cells) * profile.tracks
    hold = np.where(drops.velocity[loose], SLIDING_HOLD, 1) * (1 - TRACK_HOLD * np.maximum(right, left))
    hold *= 1 + profile.stutter * SNAG * _snag(drops.id[loose], drops.age[loose])
    excess = np.maximum(force - hold, 0)
    speed = profile.run_speed * MAX_EXCESS * excess / (MAX_EXCESS + excess)
    turn = TRACK_STEER * (right - left) + WANDER * profile.stutter * film.roughness(cells[0])
    drops.aim[loose] = aim = speed * direction * np.exp(turn / (2 + excess) * 2j)

    stretch, wanted = drops.stretch[loose], 1 + 2 * profile.stretch * speed / (speed + STRETCH_SPEED)
    drops.stretch[loose] = stretch + np.maximum(wanted - stretch, 0) * -math.expm1(-dt / SHAPE_LAG)
    drops.heading[loose] = unit(drops.heading[loose] + aim * (dt * TURNING))


def move(drops: Drops, dt: float) -> None:
    drops.velocity += (drops.aim - drops.velocity) * -math.expm1(-dt / SPEED_LAG)
    step = drops.velocity * dt
    drops.position += step
    drops.place += step


def runners(drops: Drops) -> Indices:
    return np.logical_and(drops.velocity, drops.kind < SHEET).nonzero()[0]


def _drive(position: Points, radius: Reals, glass: Glass, profile: Profile, conditions: Conditions) -> Points:
    """The force along the glass, over the force that holds the drop."""
    drive = np.zeros_like(position)
    to_glass = glass.turn.conjugate()
    if profile.slide_radius:
        push = -profile.inertia * (conditions.swerve * to_glass + 1j * RAKE * conditions.surge)
        drive += (conditions.gravity * to_glass + push) * (radius / profile.slide_radius) ** 2
    if profile.blow_radius and conditions.pace:
        outward = position - glass.within_box(0.5, profile.airflow_y)
        facing = conditions.ahead * (1 if conditions.ahead > 0 else WAKE)
        flow = facing * outward / (np.abs(outward) + PARTING_RADIUS) - conditions.sideways * to_glass
        drive += flow * radius * (conditions.pace**2 / profile.blow_radius)
    return drive


def _snag(ids: Reals, age: Reals) -> Reals:
    """0 to 1, in uneven pulses that differ for each drop. It starts at 0, so a heavy drop runs at once."""
    slow, fast = SNAG_RATES
    phase = age * (slow + (fast - slow) * scatter(ids, RHYTHM))
    return np.maximum(-np.sin(phase + np.sin(0.43 * phase)), 0) ** 2
