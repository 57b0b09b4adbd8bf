"""Finding the circles that overlap, without testing all pairs."""

import numpy as np

from .drops import Indices, Points, Reals

LEAST_STRIP = 0.02
# In a heap of drops each sees only some of its neighbours in one step, which keeps the work linear.
CANDIDATES_EACH, LEAST_CANDIDATES = 24, 8192


def near_pairs(position: Points, reach: Reals) -> tuple[Indices, Indices]:
    """Pairs that may be within the sum of their reaches. The first of each has the longer reach.

    The circles are sorted into horizontal strips, and by x within each. Each circle then looks up, in every
    strip that it spans, the run of centres within twice its own reach.
    """
    x, y, span = position.real, position.imag, 2 * reach
    strip = max(2 * float(span.mean()), LEAST_STRIP)
    stride = float(np.ptp(x) + 2 * span.max() + 1)
    keys = np.floor(y / strip) * stride + x
    order = keys.argsort()
    keys, x, y, span = keys[order], x[order], y[order], span[order]

    first_strip = np.floor((y - span) / strip)
    seeker, nth = _runs((np.floor((y + span) / strip) - first_strip).astype(np.intp) + 1)
    middle, width = (first_strip[seeker] + nth) * stride + x[seeker], span[seeker]
    start = keys.searchsorted(middle - width)
    lengths = keys.searchsorted(middle + width) - start
    allowed = max(CANDIDATES_EACH * len(keys), LEAST_CANDIDATES)
    if lengths.sum() > allowed:
        lengths = np.minimum(lengths, max(allowed // len(lengths), 2))

    lookup, nth = _runs(lengths)
    seeker, found = seeker[lookup], start[lookup] + nth
    lead = span[seeker] - span[found]
    once = ((lead > 0) | ((lead == 0) & (seeker > found))).nonzero()[0]
    return order[seeker[once]], order[found[once]]


def _runs(lengths: Indices) -> tuple[Indices, Indices]:
    """For runs of these lengths laid end to end: the run that each element is in, and its place in it."""
    run = np.arange(len(lengths)).repeat(lengths)
    return run, np.arange(len(run)) - (lengths.cumsum() - lengths)[run]
