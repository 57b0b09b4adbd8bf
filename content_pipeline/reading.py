"""Deciding what in a picture is the drop, and owning up where that was a guess."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from . import channels
from .channels import Tones

WAYS = ("auto", "alpha", "clear", "light", "dark", "red", "green", "blue")

_LEAST_CLEAR_SHARE = 0.001  # fewer clear pixels than this are a slip of the eraser
_STRONG_CONTRAST = 96  # 8-bit levels
_CRISP = 0.85  # clarity
_SURE = 0.2  # of the border; a shape may touch this much of it and raise no doubt
_DIFFERENT = 0.1  # of the smaller tone's area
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
        where = f"its {way} channel" if way in ("red", "green", "blue") else "it"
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
        return Reading(alpha.point(lambda value: 255 - value), [doubt])
    opaque = alpha.point(lambda value: 255 * (value == 255))
    painted = (Tones.of(channels.plane(picture, name), opaque) for name in channels.colours(picture))
    if any(inner and _strong(inner) and _DIFFERENT < inner.light_share < 1 - _DIFFERENT for inner in painted):
        return Reading(
            alpha, ["read from its alpha; if the shape is in its colours, add --read light or dark"]
        )
    return Reading(alpha, [])


def _in_colour(picture: Image.Image, way: str) -> Reading | None:
    found = {}
    for name in (way,) if way in ("red", "green", "blue") else channels.colours(picture):
        plane = channels.plane(picture, name)
        if tones := Tones.of(plane):
            found[name] = (
                tones,
                np.asarray(tones.stretch(plane.resize(_THUMBNAIL, Image.Resampling.BOX))) > 127,
            )
    if not found:
        return None
    # A steep power, so that a clean shape in one channel beats louder noise in another.
    best = max(found, key=lambda name: found[name][0].contrast * found[name][0].clarity ** 8)
    tones, light = found.pop(best)
    doubts = []
    for name, (other_tones, other_light) in found.items():
        differing = (light != other_light).mean()
        if _strong(other_tones) and min(differing, 1 - differing) > _DIFFERENT * min(
            light.mean(), 1 - light.mean()
        ):
            doubts.append(f"read from its {best} channel; --read {name} takes the other shape in that one")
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


def _light_border(plane: Image.Image) -> float:
    """How much of the border is light. The corners, which a drop seldom touches, count for half."""
    width, height = plane.size
    boxes = (
        (0, 0, width, 1),
        (0, height - 1, width, height),
        (0, 0, 1, height),
        (width - 1, 0, width, height),
    )
    sides = [np.asarray(plane.crop(box)).ravel() > 127 for box in boxes]
    return float(np.concatenate(sides).mean() + np.mean([side[[0, -1]] for side in sides])) / 2
