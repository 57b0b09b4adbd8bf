"""How drops end: they evaporate, fade, or leave the glass."""

import numpy as np

from ..profiles import Profile
from .drops import Drops, Reals
from .glass import Glass

LEAST_LIFE = 0.4  # The share of the profile's lifetime that even the smallest speck gets.
FADE_SHARE, LONGEST_FADE = 0.22, 1.2
LEAVING_SECONDS = 0.1
# Water leaves through the surface, so radius squared falls steadily: by this much a second, at evaporation 1.
EVAPORATION = 1.2e-6
LEAST_RADIUS = 0.0004


def life_of(radius: Reals, profile: Profile) -> Reals:
    """Larger drops last longer, up to the profile's lifetime."""
    return profile.lifetime * (LEAST_LIFE + (1 - LEAST_LIFE) * radius / (radius + profile.radius_min))


def dry(drops: Drops, glass: Glass, profile: Profile, dt: float) -> None:
    radius, left, opacity = drops.radius, drops.left, drops.opacity
    if profile.evaporation:
        np.sqrt(np.maximum(radius**2 - EVAPORATION * profile.evaporation * dt, radius**2 / 4), out=radius)
        left[(radius < LEAST_RADIUS) & (drops.age > LEAVING_SECONDS)] = dt
    np.minimum(left, LEAVING_SECONDS, out=left, where=~glass.holds(drops.position, radius))

    # Opacity falls in a line to reach 0 as the time runs out, and comes back if a merge buys more time.
    fade = min(FADE_SHARE * profile.lifetime, LONGEST_FADE)
    fading = opacity * (1 - dt / np.maximum(left, dt))
    drops.opacity = np.where(left < fade, fading, np.minimum(opacity + dt / LEAVING_SECONDS, 1))
    left -= dt
    drops.age += dt
