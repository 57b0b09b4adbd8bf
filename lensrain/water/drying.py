"""How drops end: they evaporate, fade, or leave the glass."""

import numpy as np

from ..profiles import Profile
from .arrays import Bools, Reals
from .drops import ABSORBED, Drops
from .glass import Glass

LEAST_LIFE = 0.4  # The share of the profile's lifetime that even the smallest speck gets.
FADE_SHARE, LONGEST_FADE = 0.2, 1.2
LEAVING_SECONDS = 0.1
# Water leaves through the surface, so radius squared falls steadily: by this much a second, at evaporation 1.
EVAPORATION = 1.2e-6
LEAST_RADIUS = 0.0004


def life_of(radius: Reals, profile: Profile) -> Reals:
    """Larger drops last longer, up to the profile's lifetime."""
    return profile.lifetime * (LEAST_LIFE + (1 - LEAST_LIFE) * radius / (radius + profile.radius_min))


def evaporate(drops: Drops, glass: Glass, profile: Profile, dt: Reals | float) -> None:
    """Shrink the drops, and end those that are all but gone, or off the glass."""
    radius = drops.radius
    if profile.evaporation:
        squared = radius * radius
        np.sqrt(np.maximum(squared - EVAPORATION * profile.evaporation * dt, squared / 4), out=radius)
    spent = (radius < LEAST_RADIUS) & (drops.kind != ABSORBED) if profile.evaporation else False
    end_soon(drops, spent | ~glass.holds(drops.position, radius))


def end_soon(drops: Drops, which: Bools) -> None:
    np.minimum(drops.time_left, LEAVING_SECONDS, out=drops.time_left, where=which)


def fade_seconds(profile: Profile) -> float:
    return min(FADE_SHARE * profile.lifetime, LONGEST_FADE)


def fade(drops: Drops, profile: Profile, dt: float) -> None:
    """Presence falls in a line to reach 0 as the time runs out, and comes back if a merge buys more time."""
    time_left, presence = drops.time_left, drops.presence
    fading = presence * (1 - dt / np.maximum(time_left, dt))  # In this order it cannot round below 0.
    # An absorbed drop shrinks into the other instead, and goes only on its last step.
    span = np.where(drops.kind == ABSORBED, dt, fade_seconds(profile))
    np.minimum(presence + dt / LEAVING_SECONDS, 1, out=presence)
    np.copyto(presence, fading, where=time_left <= span)
    time_left -= dt
    drops.age += dt
