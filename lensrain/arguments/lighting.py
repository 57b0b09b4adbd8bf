"""Checks of the sky and the lamps that a game gives."""

from collections.abc import Sized

import numpy as np
from numpy.typing import NDArray

from . import checks

MAX_LAMPS = 1024
BRIGHTEST_SKY, BRIGHTEST_LAMP = 1e4, 1e6
FARTHEST_LAMP = 1e15


def sky(value: object) -> tuple[float, float, float] | None:
    if value is None:
        return None
    colour = checks.array("sky", value, (3,), "a (red, green, blue) colour, or None")
    if not ((colour >= 0) & (colour <= BRIGHTEST_SKY)).all():
        raise ValueError(
            f"sky must have colours from 0 to {BRIGHTEST_SKY:g}, where 1 is white, not {value!r}"
        )
    red, green, blue = colour.tolist()
    return red, green, blue


def lamps(value: object, axes: str) -> NDArray[np.float64] | None:
    """A read-only row for each: a coordinate for each letter of `axes`, and then a colour."""
    if value is None:
        return None
    width = len(axes) + 3
    if isinstance(value, Sized) and not isinstance(value, str) and np.iterable(value) and not len(value):
        value = np.empty((0, width))
    rows = checks.array("lamps", value, (-1, width), f"a list of ({', '.join(axes)}, red, green, blue)")
    places, colours = rows[:, :-3], rows[:, -3:]
    if len(rows) > MAX_LAMPS:
        raise ValueError(f"lamps must number at most {MAX_LAMPS}, not {len(rows)}")
    if not ((colours >= 0) & (colours <= BRIGHTEST_LAMP)).all():
        raise ValueError(f"lamps must have colours from 0 to {BRIGHTEST_LAMP:g}")
    if (np.abs(places) > FARTHEST_LAMP).any():
        raise ValueError(f"lamps must lie within {FARTHEST_LAMP:g} of zero on each axis")
    rows.flags.writeable = False
    return rows
