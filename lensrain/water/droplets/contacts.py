"""Finding the circles that may overlap, without testing all pairs."""

import numpy as np

from ..arrays import Indices, Points, Reals, runs

STRIP_REACHES, LEAST_STRIP = 10, 0.01  # A strip's height in mean reaches, and in frame heights.
# In a heap of drops each sees only some of its neighbours in one search, which keeps the work linear.
CANDIDATES_EACH, LEAST_CANDIDATES = 24, 8192


def near_pairs(position: Points, reach: Reals) -> tuple[Indices, Indices]:
    """Pairs that may be within the sum of their reaches. A pair can come more than once.

    Each circle is entered in every horizontal strip that it crosses, and each strip is sorted by the circles'
    left edges. A circle's candidates are then those that follow it and begin before it ends.
    """
    x, y = position.real, position.imag
    per_strip = 1 / max(STRIP_REACHES * float(reach.sum()) / len(reach), LEAST_STRIP)
    top = np.floor((y - reach) * per_strip)
    bottom = np.floor((y + reach) * per_strip)
    circle, nth = runs((bottom - top).astype(np.intp) + 1)
    # The strips are laid end to end, this far apart, so that one sort orders them all.
    stride = float(x.max() - x.min() + 2 * reach.max() + 1)
    begins = (top * stride + x - reach)[circle] + nth * stride
    order = begins.argsort()
    circle, begins = circle[order], begins[order]

    following = np.arange(1, len(circle) + 1)
    lengths = np.maximum(begins.searchsorted(begins + 2 * reach[circle]) - following, 0)
    allowed = max(CANDIDATES_EACH * len(reach), LEAST_CANDIDATES)
    if lengths.sum() > allowed:
        lengths = np.minimum(lengths, max(allowed // len(lengths), 2))
    entry, nth = runs(lengths)
    return circle[entry], circle[entry + nth + 1]
