"""Many seconds of rain in one go, for a camera cut, at about the cost of three steps.

Drops land at random moments of the time skipped, and each is then aged and moved once, by its own age.
"""

import dataclasses

import numpy as np

from ..profiles import Profile
from . import drying, forces, merging
from .arrival import Rainfall
from .conditions import Conditions
from .drops import ABSORBED, Drops
from .film import leave_drops
from .glass import Glass
from .wetness import Wetness

SPRAY_SECONDS = 0.4
FLOODED_SECONDS = 2.0  # A film shifts, and takes in any drop within this long, over the share it covers.
PATH_SAMPLES = 4  # Where a runner is tested for having met the film.
SWEPT_SECONDS = 0.3  # A runner has absorbed the drops on this much of its path.
TRAIL_STRIDES, TRAIL_STRIDE = 2, 0.22  # Runners then go on for this long, to have rivulets behind them.


def skip(
    water: Wetness,
    rainfall: Rainfall,
    glass: Glass,
    profile: Profile,
    conditions: Conditions,
    rng: np.random.Generator,
    seconds: float,
) -> None:
    store, drops = water.drops, water.drops.current
    # A plume is a passing thing, so its spray counts only for the last moment.
    rain, spray = dataclasses.replace(conditions, spray=0.0), dataclasses.replace(conditions, intensity=0.0)
    water.mist.advance(glass, profile, rain, seconds)
    nodes = water.rivulets.current
    nodes.age += seconds
    nodes.riding[:] = nodes.half_width[:] = 0
    drops.age += seconds
    drops.time_left -= seconds
    store.remove_ended()
    store.begin_step()
    water.film.advance(glass, profile, rain, rng, seconds)
    water.film.even_out()
    flooded = water.film.share
    lasting = min(seconds, FLOODED_SECONDS / flooded) if flooded else seconds
    rainfall.land(store, glass, profile, rain, lasting, earlier=True)
    if conditions.spray:
        water.mist.advance(glass, profile, conditions, min(seconds, SPRAY_SECONDS))
        rainfall.land(store, glass, profile, spray, min(seconds, SPRAY_SECONDS), earlier=True)
    drops.time_left[drops.kind == ABSORBED] = 0
    if drops.count:
        landed = drops.position.copy()
        _run(drops, glass, profile, conditions, seconds)
        for along in np.linspace(0, 1, PATH_SAMPLES) if flooded else ():
            met = water.film.covers(glass.cells(landed + along * (drops.position - landed)))
            drops.time_left[met] = 0
    if flooded:
        store.remove_ended()
        # The latest drops are still sinking into it.
        rainfall.land(store, glass, profile, rain, min(seconds, drying.LEAVING_SECONDS), earlier=True)
        leave_drops(store, water.film.margin(), glass, profile, rain.rain, rng)
    if profile.merging:
        store.begin_step()
        merging.merge(store, profile, min(seconds, SWEPT_SECONDS))
    drops.time_left[drops.kind == ABSORBED] = 0
    store.remove_ended()
    drops.drawn_radius[:], drops.drawn_position[:], drops.settling[:] = drops.radius, drops.position, 1
    drops.reshaped[:] = 0
    drops.presence[:] = np.minimum(drops.time_left / drying.fade_seconds(profile), 1)
    if drops.count:
        _leave_rivulets(water, glass, profile, conditions, min(seconds / TRAIL_STRIDES, TRAIL_STRIDE))
    store.begin_step()
    water.rivulets.begin_step()


def _run(drops: Drops, glass: Glass, profile: Profile, conditions: Conditions, seconds: float) -> None:
    elapsed = np.minimum(drops.age, seconds)
    if profile.run_speed:
        push = forces.drive(drops.position, drops.radius, glass, profile, conditions)
        force = np.abs(push) + 1e-9
        drops.velocity[:] = push * (forces.speed_for(np.maximum(force - 1, 0), profile) / force)
        drops.position += drops.velocity * elapsed
    drying.evaporate(drops, glass, profile, elapsed)
    drops.time_left[drops.time_left <= drying.LEAVING_SECONDS] = 0


def _leave_rivulets(
    water: Wetness, glass: Glass, profile: Profile, conditions: Conditions, dt: float
) -> None:
    drops = water.drops.current
    forces.steer(drops, glass, water.mist, profile, conditions, 1.0)
    drops.velocity[:] = drops.target_velocity
    runners = forces.runners(drops)
    if not (profile.rivulets and len(runners)):
        return
    # They go back first, so that they end where they were.
    for places in (drops.position, drops.drawn_position):
        places -= drops.velocity * (dt * TRAIL_STRIDES)
    for _ in range(TRAIL_STRIDES):
        water.rivulets.extend(drops, runners, profile, conditions)
        forces.move(drops, dt)
        water.rivulets.follow(drops, dt)
