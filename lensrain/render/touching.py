"""Which drops touch another, and so must be drawn as one surface."""

import numpy as np

from ..water.arrays import Bools, Indices
from ..water.contacts import near_pairs
from ..water.simulation import STEP, Water

ALL_PAIRS = 12_000  # Up to this many pairs, testing them all is the quicker search.
MERGED_BY = 3 * STEP  # A drop that has rested for this long has met all that it touches.


def touching(water: Water, zoom: float, least: float) -> Indices:
    """Those of a radius above `least`, half way through the step. `zoom` swells them where they lie."""
    now, before = water.drops.current, water.drops.previous
    large = ((before.drawn_radius > least / zoom) & (before.opacity * before.presence > 0)).nonzero()[0]
    suspects = np.arange(len(large))
    if water.profile.merging == zoom == 1:
        restless: Bools = (now.velocity != 0) | (now.settling > 1) | (now.age < MERGED_BY)
        suspects = restless.take(large).nonzero()[0]
    if not len(suspects):
        return suspects
    # Twice the size, to save halving the sum.
    radius = ((before.drawn_radius + now.drawn_radius).take(large) * zoom).astype(np.float32)
    midway = (before.drawn_position + now.drawn_position).take(large)
    met = np.zeros(len(large), bool)
    if len(suspects) * len(large) <= ALL_PAIRS:
        x, y = midway.real.astype(np.float32), midway.imag.astype(np.float32)
        across, down, reach = x[suspects, None] - x, y[suspects, None] - y, radius[suspects, None] + radius
        nth, second = np.divmod(
            (across * across + down * down < reach * reach).ravel().nonzero()[0], len(large)
        )
        first = suspects[nth]
        close = first != second
    else:
        first, second = near_pairs(midway, radius.astype(float))
        close = np.abs(midway[first] - midway[second]) < radius[first] + radius[second]
    met[first[close]] = met[second[close]] = True
    return large[met]
