"""How drops end: they evaporate, fade, or leave the glass."""

import numpy as np

from ..profiles import Profile
from .arrays import Reals
from .drops import GUEST, Drops
from .glass import Glass

LEAST_LIFE = 0.4  # The share of the profile's lifetime that even the smallest speck gets.
FADE_SHARE, LONGEST_FADE = 0.14, 1.2
LEAVING_SECONDS = 0.1
# Water leaves through the surface, so radius squared falls steadily: by this much a second, at evaporation 1.
EVAPORATION = 1.2e-6
LEAST_RADIUS = 0.0004


def life_of(radius: Reals, profile: Profile) -> Reals:
    """Larger drops last longer, up to the profile's lifetime."""
    return profile.lifetime * (LEAST_LIFE + (1 - LEAST_LIFE) * radius / (radius + profile.radius_min))


def shrink(drops: Drops, glass: Glass, profile: Profile, dt: float) -> None:
    """Evaporate, and give the drops that are all but gone, or off the glass, only a moment more."""
    radius = drops.radius
    if profile.evaporation:
        squared = radius * radius
        np.sqrt(np.maximum(squared - EVAPORATION * profile.evaporation * dt, squared / 4), out=radius)
    spent = (radius < LEAST_RADIUS) & (drops.kind != GUEST) if profile.evaporation else False
    np.minimum(
        drops.left, LEAVING_SECONDS, out=drops.left, where=spent | ~glass.holds(drops.position, radius)
    )


def fade(drops: Drops, profile: Profile, dt: float) -> None:
    """Opacity falls in a line to reach 0 as the time runs out, and comes back if a merge buys more time."""
    left, opacity = drops.left, drops.opacity
    fading = opacity - opacity * dt / np.maximum(left, dt)
    np.minimum(opacity + dt / LEAVING_SECONDS, 1, out=opacity)
    np.copyto(opacity, fading, where=left < min(FADE_SHARE * profile.lifetime, LONGEST_FADE))
    left -= dt
    drops.age += dt
