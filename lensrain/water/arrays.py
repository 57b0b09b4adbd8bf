"""The water's kinds of array, and small tools for them. A point or a vector is x + iy, with y down."""

import numpy as np
from numpy.typing import NDArray

from ..table import Points as Points
from ..table import Reals as Reals

Indices = NDArray[np.intp]
Bools = NDArray[np.bool_]
Grid = NDArray[np.float32]  # A value for each cell of the glass, top row first.
PerPane = Reals | float  # A value for each pane of the glass, or one for all.

# The streams of `hash01`, which are independent of one another.
SHAPE, TILT, STUTTER, CONTACT_ANGLE, THINNING = range(5)
_IRRATIONALS = [(5**0.5 - 1) / 2, 2**0.5 - 1, 3**0.5 - 1, 7**0.5 - 2, 11**0.5 - 3]


def hash01(ids: Reals, stream: int) -> Reals:
    """A fixed number from 0 to 1 for each id. Ids that are close get numbers that are far apart."""
    turns = ids * _IRRATIONALS[stream]
    return turns - np.floor(turns)


def unit(directions: Points) -> Points:
    """Scaled to length 1; one of no length points down."""
    nudged = directions + 1e-12j
    return nudged * (1 / np.abs(nudged))


def each_pane(values: PerPane) -> list[float]:
    return values.tolist() if isinstance(values, np.ndarray) else [values]


def clamped(values: PerPane, low: float, high: float) -> PerPane:
    """Quicker than np.clip, above all for one number."""
    if isinstance(values, np.ndarray):
        return np.minimum(np.maximum(values, low), high)
    return min(max(values, low), high)


def runs(lengths: Indices) -> tuple[Indices, Indices]:
    """For runs of these lengths laid end to end: the run that each element is in, and its place in it."""
    run = np.arange(len(lengths)).repeat(lengths)
    return run, np.arange(len(run)) - (lengths.cumsum() - lengths)[run]


def power_law(uniform: Reals, low: float, high: float, skew: float) -> Reals:
    """Radii from `low` to `high` whose density falls as radius ** -skew."""
    power = 1 - skew
    if abs(power) < 1e-6:
        return np.asarray(low * (high / low) ** uniform)
    return np.asarray((low**power + uniform * (high**power - low**power)) ** (1 / power))
