"""The kinds of value that a profile holds. Each check returns its value in plain form."""

import os
from collections.abc import Callable
from typing import Any, NamedTuple

from ..arguments import checks

Outline = tuple[tuple[float, float], ...]
Colour = tuple[float, float, float]

MAX_OUTLINE_POINTS = 1024
OUTLINE_REACH = 10  # How many frames off screen a point may lie.


class Spec(NamedTuple):
    """One field. `span` is its range in words, and `limits` is None unless it is a single number."""

    group: str
    meaning: str
    unit: str
    span: str
    limits: tuple[float, float] | None
    check: Callable[[str, object], Any]


def outline(name: str, value: object) -> Outline:
    """A checked polygon in screen positions, or an empty one."""
    if value is None or (isinstance(value, tuple | list) and not value):
        return ()
    points = checks.array(name, value, (-1, 2), "a list of (x, y) points")
    if not 3 <= len(points) <= MAX_OUTLINE_POINTS:
        raise ValueError(f"{name} must have 3 to {MAX_OUTLINE_POINTS} points, not {len(points)}")
    if abs(points).max() > OUTLINE_REACH:
        raise ValueError(
            f"{name} must be in screen positions (0 to 1 across the frame, and within {OUTLINE_REACH} frames "
            f"of it), not pixels: it holds {abs(points).max():g}. For a windscreen in 3D, use GlassRain"
        )
    return tuple(map(tuple, points.tolist()))


def colour(name: str, value: object) -> Colour:
    expected = "three numbers from 0 to 1, for red, green and blue"
    red, green, blue = channels = checks.array(name, value, (3,), expected).tolist()
    if min(channels) < 0 or max(channels) > 1:
        advice = "; divide 8-bit values by 255" if max(channels) > 2 else ""
        raise ValueError(f"{name} must be {expected}, not ({red:g}, {green:g}, {blue:g}){advice}")
    return red, green, blue


def atlas_path(name: str, value: object) -> str | None:
    """Absolute, because a game may change directory. "" is how a file says None, which TOML lacks."""
    path = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(path, str | None):
        raise TypeError(f"{name} must be the path of a baked atlas, not {value!r:.60}")
    if path and min(path) < " ":  # As in "art\new.png".
        raise ValueError(f"{name} holds a control character in {path!r:.80}: write / in place of \\")
    return os.path.abspath(path) if path else None  # noqa: PTH100 - Path's keeps "..".


SPANS = {outline: "none, or 3 or more", colour: "0 to 1 each", atlas_path: "none, or a file"}
