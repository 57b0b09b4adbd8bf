"""Deciding what in a picture is the drop, and saying so where that was a guess."""

import functools
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from . import blobs, channels
from .blobs import Pixels
from .channels import COLOURS, Tones

HALFWAY = 0.5

_LEAST_CLEAR_SHARE = 0.001  # fewer clear pixels than this are a slip of the eraser
_STRONG_CONTRAST = 96  # 8-bit levels
_SURE = 0.2  # of the border; a shape may touch this much of it and raise no doubt
_DIFFERENT = 0.1  # of the smaller tone's area
_HIGHLIGHT = 0.2  # of the drop's area, at most
_SOLID = 0.85  # of its convex hull, which a drop covers
_CLARITY_POWER = 8  # steep, so that a clean shape in one channel beats louder noise in another
_THUMBNAIL = (128, 128)


@dataclass
class Reading:
    """The channel that holds the drop. Each doubt says how to overrule a guess."""

    channel: str
    plane: Image.Image
    tones: Tones
    is_dark: bool = False
    doubts: list[str] = field(default_factory=list)

    def cut(self, threshold: float = HALFWAY) -> Image.Image:
        """A plane that is light in the shape and dark around it, with the edge at its middle tone."""
        return self.plane.point(self._table(threshold).tolist())

    def border_share(self, threshold: float = HALFWAY) -> float:
        """How much of the border the shape covers. The corners, which drops seldom touch, count half."""
        sides = [self.covered_tones(threshold)[side] for side in channels.border(self.plane)]
        return float(np.concatenate(sides).mean() + np.mean([side[[0, -1]] for side in sides])) / 2

    def covered_tones(self, threshold: float = HALFWAY) -> NDArray[np.bool_]:
        """For each of the 256 tones, whether it belongs to the shape."""
        return self._table(threshold) > channels.MIDDLE_TONE

    def _table(self, threshold: float) -> NDArray[np.intp]:
        level, background, peak = self._levels
        # At 0 and at 1 the edge stays half an 8-bit step inside the range, so that both sides have pixels.
        step = min(0.5 / self.tones.contrast, (HALFWAY - background) / 2)
        edge = np.interp(threshold, (0, HALFWAY, 1), (background + step, HALFWAY, peak - step))
        soft = HALFWAY if threshold == HALFWAY else min(edge - background, peak - edge, HALFWAY)
        return np.asarray(np.rint(255 * np.clip((level - (edge - soft)) / (2 * soft), 0, 1)), np.intp)

    @functools.cached_property
    def _levels(self) -> tuple[NDArray[np.float64], float, float]:
        """Each tone, the background and the strongest tone, on a scale from one flat tone to the other."""
        level = (np.arange(256) - self.tones.dark) / self.tones.contrast
        level = 1 - level if self.is_dark else level
        background = float(np.median(level[np.concatenate(channels.border(self.plane))]))
        background = background if background < HALFWAY else 0  # The shape itself may line the border.
        return level, background, level[np.flatnonzero(self.plane.histogram())].max()


def find_shape(picture: Image.Image, way: str = "auto") -> Reading:
    """`way` is a choice of --read that names a mask's channel or tone."""
    reading = None
    if way in ("auto", "alpha", "clear"):
        reading = in_alpha(picture, way)
        if reading is None and way != "auto":
            raise ValueError(f"--read {way} finds no shape in its alpha channel; leave the option out")
    reading = reading or (by_colour_key(picture) if way == "key" else _in_colour(picture, way))
    if reading is None and way == "auto":
        reading = in_alpha(picture, "alpha")  # Too faint to be trusted above, but all that there is.
    if reading is None:
        where = f"its {way} channel" if way in COLOURS else "it"
        raise ValueError(f"the mask is empty: {where} is one tone all over; paint the drop white on black")
    return reading


def by_colour_key(picture: Image.Image) -> Reading | None:
    """The drop is whatever differs from the colour along the border."""
    difference = channels.distance_from_border_colour(picture)
    tones = Tones.of(difference)
    return Reading("key", difference, tones) if tones else None


def in_alpha(picture: Image.Image, way: str = "auto") -> Reading | None:
    if not channels.has_alpha(picture):
        return None
    alpha = channels.plane(picture, "alpha")
    tones = Tones.of(alpha)
    if tones is None:
        return None
    reading = Reading("alpha", alpha, tones, way == "clear")
    if way != "auto":
        return reading
    if tones.dark > tones.light / 2 or tones.light_share > 1 - _LEAST_CLEAR_SHARE:
        return None
    if reading.border_share() == 1:
        doubt = (
            "read as a clear shape in an opaque background; --read alpha, light or dark reads it otherwise"
        )
        return Reading("alpha", alpha, tones, True, [doubt])
    opaque = channels.binary(reading.cut(), 254)
    painted = (Tones.of(channels.plane(picture, name), opaque) for name in channels.colours(picture))
    if any(inner and _strong(inner) and _DIFFERENT < inner.light_share < 1 - _DIFFERENT for inner in painted):
        reading.doubts.append("read from its alpha; if the shape is in its colours, add --read light or dark")
    return reading


def _in_colour(picture: Image.Image, way: str) -> Reading | None:
    found = {}
    for name in (way,) if way in COLOURS else channels.colours(picture):
        plane = channels.plane(picture, name)
        if tones := Tones.of(plane):
            thumbnail = np.asarray(plane.resize(_THUMBNAIL, Image.Resampling.BOX))
            found[name] = tones, thumbnail >= (tones.dark + tones.light) / 2
    if not found:
        return None
    best = max(found, key=lambda name: found[name][0].contrast * found[name][0].clarity ** _CLARITY_POWER)
    tones, light = found.pop(best)
    doubts = [
        f"read from its {best} channel; --read {name} takes the other shape in that one"
        for name, (other_tones, other_light) in found.items()
        if _strong(other_tones) and _is_another_drop(other_light, light)
    ]
    plane = channels.plane(picture, best)
    dark = way == "dark"
    if way not in ("light", "dark"):
        border = Reading(best, plane, tones).border_share()
        dark = border > 0.5
        if _SURE < border < 1 - _SURE:
            shape, ground = ("dark", "light") if dark else ("light", "dark")
            doubts.append(
                f"read as {shape} on {ground}; if the drop is the {ground} part, add --read {ground}"
            )
    return Reading(best, plane, tones, dark, doubts)


def _strong(tones: Tones) -> bool:
    return tones.contrast >= _STRONG_CONTRAST and tones.is_crisp


def _is_another_drop(other: Pixels, read: Pixels) -> bool:
    """A sprite's highlight, rim or shading also shows in one channel, but is small or hollow."""
    if _smaller_share(read != other) <= _DIFFERENT * _smaller_share(read):
        return False
    if _smaller_share(other) < _HIGHLIGHT * _smaller_share(read):
        return False
    is_dark = np.concatenate([other[0], other[-1], other[:, 0], other[:, -1]]).mean() > 0.5
    return blobs.solidity(blobs.largest(~other if is_dark else other)) > _SOLID


def _smaller_share(part: Pixels) -> float:
    """The area of a part or of the rest, whichever is less: a shape and its negative are one shape."""
    return float(min(part.mean(), 1 - part.mean()))
