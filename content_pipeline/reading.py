"""Deciding what in a picture is the drop, and owning up where that was a guess."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from . import channels
from .channels import COLOURS, Tones

WAYS = ("auto", "alpha", "clear", "light", "dark", *COLOURS)

_LEAST_CLEAR_SHARE = 0.001  # fewer clear pixels than this are a slip of the eraser
_STRONG_CONTRAST = 96  # 8-bit levels
_CRISP = 0.85  # clarity
_SURE = 0.2  # of the border; a shape may touch this much of it and raise no doubt
_DIFFERENT = 0.1  # of the smaller tone's area
_CLARITY_POWER = 8  # steep, so that a clean shape in one channel beats louder noise in another
_THUMBNAIL = (128, 128)


class Reading(NamedTuple):
    """`plane` is 255 in the shape and 0 around it. Each doubt says how to overrule the guess."""

    plane: Image.Image
    doubts: list[str]


def find_shape(picture: Image.Image, way: str = "auto") -> Reading:
    reading = None
    if way in ("auto", "alpha", "clear"):
        reading = _in_alpha(picture, way)
        if reading is None and way != "auto":
            raise ValueError(f"--read {way} finds no shape in its alpha channel; leave the option out")
    reading = reading or _in_colour(picture, way)
    if reading is None and way == "auto":
        reading = _in_alpha(picture, "alpha")  # Too faint to be trusted above, but all that there is.
    if reading is None:
        where = f"its {way} channel" if way in COLOURS else "it"
        raise ValueError(f"the mask is empty: {where} is one tone all over; paint the drop white on black")
    return reading


def _in_alpha(picture: Image.Image, way: str) -> Reading | None:
    if not channels.has_alpha(picture):
        return None
    alpha = channels.plane(picture, "alpha")
    tones = Tones.of(alpha)
    if tones is None:
        return None
    if way != "auto":
        return Reading(tones.stretch(alpha, invert=way == "clear"), [])
    if tones.dark > tones.light / 2 or tones.light_share > 1 - _LEAST_CLEAR_SHARE:
        return None
    alpha = tones.stretch(alpha)
    if _light_border(alpha) == 1:
        doubt = "read as a clear shape in an opaque sheet; --read alpha, light or dark reads it otherwise"
        return Reading(ImageOps.invert(alpha), [doubt])
    opaque = alpha.point(lambda value: 255 * (value == 255))
    painted = (Tones.of(channels.plane(picture, name), opaque) for name in channels.colours(picture))
    if any(inner and _strong(inner) and _DIFFERENT < inner.light_share < 1 - _DIFFERENT for inner in painted):
        return Reading(
            alpha, ["read from its alpha; if the shape is in its colours, add --read light or dark"]
        )
    return Reading(alpha, [])


def _in_colour(picture: Image.Image, way: str) -> Reading | None:
    found = {}
    for name in (way,) if way in COLOURS else channels.colours(picture):
        plane = channels.plane(picture, name)
        if tones := Tones.of(plane):
            thumbnail = tones.stretch(plane.resize(_THUMBNAIL, Image.Resampling.BOX))
            found[name] = tones, channels.is_light(thumbnail)
    if not found:
        return None
    best = max(found, key=lambda name: found[name][0].contrast * found[name][0].clarity ** _CLARITY_POWER)
    tones, light = found.pop(best)
    doubts = [
        f"read from its {best} channel; --read {name} takes the other shape in that one"
        for name, (other_tones, other_light) in found.items()
        if _strong(other_tones) and _smaller_share(light != other_light) > _DIFFERENT * _smaller_share(light)
    ]
    if tones.clarity < _CRISP:
        doubts.append("has no clear edge, so it was cut halfway between its dark and light tones")
    plane = channels.plane(picture, best)
    dark = way == "dark"
    if way not in ("light", "dark"):
        border = _light_border(tones.stretch(plane))
        dark = border > 0.5
        if _SURE < border < 1 - _SURE:
            shape, ground = ("dark", "light") if dark else ("light", "dark")
            doubts.append(
                f"read as {shape} on {ground}; if the drop is the {ground} part, add --read {ground}"
            )
    return Reading(tones.stretch(plane, invert=dark), doubts)


def _strong(tones: Tones) -> bool:
    return tones.contrast >= _STRONG_CONTRAST and tones.clarity >= _CRISP


def _smaller_share(part: NDArray[np.bool_]) -> float:
    """The area of a part or of the rest, whichever is less: a shape and its negative are one shape."""
    return float(min(part.mean(), 1 - part.mean()))


def _light_border(plane: Image.Image) -> float:
    """How much of the border is light. The corners, which a drop seldom touches, count for half."""
    width, height = plane.size
    boxes = (
        (0, 0, width, 1),
        (0, height - 1, width, height),
        (0, 0, 1, height),
        (width - 1, 0, width, height),
    )
    sides = [channels.is_light(plane.crop(box)).ravel() for box in boxes]
    return float(np.concatenate(sides).mean() + np.mean([side[[0, -1]] for side in sides])) / 2
