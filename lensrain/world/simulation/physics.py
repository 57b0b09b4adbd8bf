"""How big raindrops are and how they fall."""

import math

import numpy as np
from numpy.typing import NDArray

Reals = NDArray[np.float64]
Indices = NDArray[np.intp]

GRAVITY = 9.81
SMALLEST_MM = 1.0  # the diameter below which rain is haze, and is left out
LARGEST_MM = 5.8  # larger drops break up as they fall
TO_DIAMETER_MM = 2000.0  # from a radius in metres

# Gunn and Kinzer's measurements. Speed is close to linear in the root of the diameter between them.
_ROOT_DIAMETERS = np.sqrt([0.2, 0.5, 1.0, 2.0, 3.0, 4.0, 5.0, 5.8])
_SPEEDS = np.array([0.72, 2.06, 4.03, 6.49, 8.06, 8.83, 9.09, 9.17])


def terminal_speed(radius: Reals) -> Reals:
    speed: Reals = np.interp(np.sqrt(radius * TO_DIAMETER_MM), _ROOT_DIAMETERS, _SPEEDS)
    return speed


def drag(radius: Reals) -> Reals:
    """k in a = -k·|v|·v, such that drag balances gravity at the terminal speed."""
    return GRAVITY / terminal_speed(radius) ** 2


def time_scale(radius: Reals) -> Reals:
    """How long an impact's crown and rings last, relative to those of a drop with a radius of 1 mm."""
    return np.sqrt(radius * TO_DIAMETER_MM / 2)


def fall(position: Reals, velocity: Reals, drags: Reals, wind: Reals, dt: float) -> None:
    """One semi-implicit Euler step, in place: the velocity first, then the position from the new velocity.

    Drag acts on the new velocity too, which keeps the smallest drop stable at any step.
    """
    velocity -= wind[:, None]
    airspeed = length(velocity)
    velocity[1] -= GRAVITY * dt
    velocity /= 1 + drags * airspeed * dt
    velocity += wind[:, None]
    position += velocity * dt


def drops_per_cubic_metre(rate: float) -> float:
    """Marshall and Palmer's N(D) = 8000·exp(-ΛD), summed over the visible sizes."""
    if rate == 0:
        return 0.0
    slope = _slope(rate)
    return 8000 / slope * math.exp(-slope * SMALLEST_MM) * _share_below_largest(slope)


def radii(quantile: Reals, rate: float) -> Reals:
    """The radius at each quantile (0..1) of that distribution."""
    slope = _slope(rate)
    return (SMALLEST_MM - np.log1p(-quantile * _share_below_largest(slope)) / slope) / TO_DIAMETER_MM


def length(vectors: Reals) -> Reals:
    result: Reals = np.sqrt(np.einsum("ij,ij->j", vectors, vectors))
    return result


def smoothstep(value: Reals, zero: float, one: float) -> Reals:
    """0 at `zero`, 1 at `one`, and a smooth step between; either may be the larger."""
    share = np.clip((value - zero) / (one - zero), 0.0, 1.0)
    return share * share * (3 - 2 * share)


def _slope(rate: float) -> float:
    """Λ, in 1/mm."""
    return 4.1 * math.pow(rate, -0.21)


def _share_below_largest(slope: float) -> float:
    return -math.expm1(-slope * (LARGEST_MM - SMALLEST_MM))
