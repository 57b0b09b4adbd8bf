"""The rules of the water, in the order in which one step applies them.

This is the only place where water ages. A step lasts a thirtieth of a second in normal time, and up to ten
seconds after a camera cut, so a new rule must hold for any `step.seconds`.
"""

import numpy as np

from ..profiles import Profile
from .arrays import Indices
from .coating.film import leave_drops
from .conditions import Conditions
from .droplets import beads, drying, forces, merging
from .droplets.arrival import Rainfall
from .droplets.drops import settle
from .geometry.glass import Glass
from .schedule import STEP, Step
from .wetness import Wetness

FAINT_MIST = 0.12  # Up to this opacity, mist changes too little for its steps to show at half the rate.
_NONE = np.empty(0, np.intp)


def advance(
    water: Wetness,
    rainfall: Rainfall,
    glass: Glass,
    profile: Profile,
    conditions: Conditions,
    rng: np.random.Generator,
    step: Step,
) -> None:
    store, rivulets, mist, film = water
    drops, dt = store.current, step.seconds
    if step.drying:
        store.remove_ended(within=max(dt - STEP, 0))  # None of these would be drawn again.
        rivulets.remove_ended()
    store.begin_step()

    torn_cells = film.advance(glass, profile, conditions, rng, step.raining)
    rainfall.land(store, glass, profile, conditions, dt, film.seconds_spared(step.raining))

    runners = forces.runners(drops) if step.trails and profile.run_speed else _NONE
    if len(runners) and profile.rivulets:
        rivulets.extend(drops, runners, profile, conditions)
    if drops.count:
        drying.fade(drops, profile, dt)
        if step.steering:
            forces.steer(drops, glass, mist, profile, conditions, step.steering)
        if profile.run_speed:
            forces.move(drops, dt)
        if step.drying:
            drying.evaporate(drops, glass, profile, step.drying)
        if step.beading and len(runners) and profile.beads:
            beads.shed(store, runners, profile, conditions.rain, rng, step.beading)
        settle(drops, dt / STEP)
        if profile.shutter:
            np.abs(drops.velocity, out=drops.drawn_speed)
    rivulets.follow(drops, dt)
    _advance_mist(water, runners, glass, profile, conditions, step)

    # The film takes in the drops that it covers, and leaves drops where it tears.
    if film.depth is not None:
        drying.end_soon(drops, film.covers(glass.cells(drops.position)))
    if len(torn_cells):
        leave_drops(store, torn_cells, glass, profile, conditions.rain, rng)
    if step.merging and profile.merging:
        merging.merge(store, profile, step.merging)


def _advance_mist(
    water: Wetness, runners: Indices, glass: Glass, profile: Profile, conditions: Conditions, step: Step
) -> None:
    mist = water.mist
    mist.waited += step.seconds
    changes_quickly = conditions.spray or mist.peak > FAINT_MIST
    if step.drying or (step.trails and changes_quickly):
        if len(runners) and (profile.tracks or mist.visible):
            mist.cut_paths(water.drops.current, runners, glass, mist.waited)
        mist.advance(glass, profile, conditions, mist.waited)
