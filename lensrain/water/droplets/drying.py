"""How drops end: they evaporate, fade, or leave the glass."""

import numpy as np

from ...profiles import Profile
from ..arrays import Bools, PerPane, Reals, clamped
from ..geometry.glass import Glass
from .drops import ABSORBED, Drops

LEAST_LIFE = 0.4  # The share of the profile's lifetime that even the smallest speck gets.
# On glass with a limit on specks, new rain replaces old. Water lasts as long as the rain takes to bring
# REFILLS times that limit, but however hard it rains, the lifetime is not cut below WASHED_LIFETIME.
REFILLS, WASHED_LIFETIME = 3.5, 14.0
LONGEST_STAYING = 6.0
HEAVY_RAIN = 1.0  # Thrown water lasts as if it had come in this rain.
FADE_SHARE, LONGEST_FADE = 0.2, 1.2
LEAVING_SECONDS = 0.1
# Water leaves through the surface, so radius squared falls steadily: by this much a second, at evaporation 1.
EVAPORATION = 1.2e-6
LEAST_RADIUS = 0.0004


def life_of(radius: Reals, profile: Profile, rain: PerPane, share: Reals | float = 1.0) -> Reals:
    """Larger drops last longer, up to the profile's lifetime. Each gets `share` of what its size allows."""
    full = min(profile.lifetime, WASHED_LIFETIME) if _fills_up(profile) else profile.lifetime
    by_size = LEAST_LIFE + (1 - LEAST_LIFE) * radius / (radius + profile.radius_min)
    return np.minimum(by_size * (share * (full * staying(profile, rain))), profile.lifetime)


def staying(profile: Profile, rain: PerPane) -> PerPane:
    """How many times longer water stays in this rain than in heavy rain, which soon replaces it."""
    if not _fills_up(profile) or profile.lifetime <= WASHED_LIFETIME:
        return 1.0
    refill_seconds = profile.speck_limit / (profile.speck_rate * rain + 1e-9)
    return clamped(REFILLS * refill_seconds / WASHED_LIFETIME, 1.0, LONGEST_STAYING)


def _fills_up(profile: Profile) -> bool:
    return bool(profile.speck_limit and profile.speck_rate)


def evaporate(drops: Drops, glass: Glass, profile: Profile, dt: float) -> None:
    """Shrink the drops, and end those that are all but gone, or off the glass."""
    radius, seconds = drops.radius, np.minimum(drops.age, dt)
    ending = ~glass.holds(drops.position, radius)
    if profile.run_speed:  # In a long step a runner can go so far that it lies on another pane.
        ending |= np.abs(drops.velocity) * seconds > glass.longest_run
    if profile.evaporation:
        squared = radius * radius
        lost = EVAPORATION * profile.evaporation * seconds
        np.sqrt(np.maximum(squared - lost, squared / 4), out=radius)
        ending |= (radius < LEAST_RADIUS) & (drops.kind != ABSORBED)
    end_soon(drops, ending)


def end_soon(drops: Drops, which: Bools) -> None:
    np.minimum(drops.time_left, LEAVING_SECONDS, out=drops.time_left, where=which)


def fade_seconds(profile: Profile) -> float:
    return min(FADE_SHARE * profile.lifetime, LONGEST_FADE)


def fade(drops: Drops, profile: Profile, dt: float) -> None:
    """Presence falls in a line to reach 0 as the time runs out, and comes back if a merge buys more time."""
    time_left, presence = drops.time_left, drops.presence
    fade_time = fade_seconds(profile)
    ending = (time_left < fade_time + dt).nonzero()[0]
    left_before = np.maximum(time_left[ending], dt)
    share_kept = (left_before - dt) / np.minimum(left_before, fade_time)
    fading = presence[ending] * share_kept
    np.minimum(presence + dt / LEAVING_SECONDS, 1, out=presence)
    presence[ending] = fading
    time_left -= dt
    drops.age += dt
