"""Argument checks. Each returns the value in its plain form, or raises an error that names the argument."""

import math
import numbers
import typing

import numpy as np
from numpy.typing import NDArray

Quality = typing.Literal["low", "medium", "high"]
METRES = (1e-6, 1e6)  # The range of `metre`: the game's units in one.


def number(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> float:
    """A finite number from `low` to `high`."""
    if type(value) is not float:
        if isinstance(value, bool) or not isinstance(value, numbers.Real):
            raise TypeError(f"{name} must be a number{_limits(low, high)}, not {value!r:.60}")
        try:
            value = float(value)
        except OverflowError:
            value = math.inf
    if not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number{_limits(low, high)}, not {value}")
    if not low <= value <= high:
        raise ValueError(f"{name} must be a number{_limits(low, high)}, not {value:g}")
    return value


def positive(name: str, value: object, high: float = math.inf) -> float:
    """A finite number above 0, up to `high`."""
    result = number(name, value)
    if not 0 < result <= high:
        limit = f" and at most {high:g}" if high < math.inf else ""
        raise ValueError(f"{name} must be above 0{limit}, not {result:g}")
    return result


def flag(name: str, value: object) -> bool:
    """True or False; 1 and 0 count as those."""
    if not isinstance(value, (bool, np.bool_, numbers.Integral)) or value not in (0, 1):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def quality(value: object) -> Quality:
    levels: tuple[Quality, ...] = typing.get_args(Quality)
    if not isinstance(value, str) or value not in levels:
        error = ValueError if isinstance(value, str) else TypeError
        raise error(f"quality must be 'low', 'medium' or 'high', not {value!r:.60}")
    return levels[levels.index(value)]


def seed(value: object) -> int | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"seed must be a whole number or None, not {value!r}")
    if int(value) < 0:
        raise ValueError(f"seed must be 0 or more, not {value}")
    return int(value)


def size(name: str, value: object, low: int, high: int) -> tuple[int, int]:
    """A width and a height in pixels."""
    width, height = array(name, value, (2,), "a (width, height) pair")
    if not all(side == int(side) and low <= side <= high for side in (width, height)):
        raise ValueError(f"{name} must be two whole numbers from {low} to {high}, not {value!r}")
    return int(width), int(height)


def direction(name: str, value: object) -> tuple[float, float, float]:
    """A vector in 3D, scaled to length 1."""
    x, y, z = array(name, value, (3,), "an (x, y, z) direction").tolist()
    length = math.hypot(x, y, z)
    if not 0 < length < math.inf:
        raise ValueError(f"{name} must be a direction, and {value!r} has none")
    return x / length, y / length, z / length


def array(name: str, value: object, shape: tuple[int, ...], expected: str) -> NDArray[np.float64]:
    """A fresh array of finite numbers. -1 in `shape` is any length; `expected` says the shape in words."""
    try:
        given = np.asarray(value)
    except (TypeError, ValueError):
        given = np.asarray(None)
    if given.dtype.kind not in "fiu":
        raise TypeError(f"{name} must be {expected}, not {value!r:.60}")
    if given.ndim != len(shape) or any(n not in (-1, m) for n, m in zip(shape, given.shape, strict=True)):
        raise ValueError(f"{name} must be {expected}, not of shape {given.shape}")
    if not np.isfinite(given).all():
        raise ValueError(f"{name} must hold finite numbers, not NaN or infinity")
    return given.astype(np.float64)


def _limits(low: float, high: float) -> str:
    if high < math.inf:
        return f" from {low:g} to {high:g}"
    return f" of {low:g} or more" if low > -math.inf else ""
