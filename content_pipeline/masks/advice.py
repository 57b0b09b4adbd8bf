"""What looks wrong with the shape read from a finished sprite, and the options that would mend it."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from lensrain.tools.bake_options import BakeOptions

from .. import fields
from . import blobs, channels
from .blobs import Pixels
from .reading import Reading, by_colour_key, find_shape
from .splitting import SpriteSheet

_SIDE = 512  # pixels; shapes are judged at this size at most
_THRESHOLDS = (0.03, 0.05, 0.1, 0.2, 0.3)
_CLEAR_BORDER = 0.2  # of the border; a threshold that takes in more has reached the background's noise
_HOLES = 0.004  # of the filled area
_OTHER_COLOURS = (
    0.02  # of all that clearly differs from the background; more than this, one channel has missed
)
# Shares of the area at the lowest threshold. A soft edge goes on growing all the way down.
_ALL, _NEARLY_ALL = 0.985, 0.85
_LOST_PART = 0.01  # of a crisp drop's area, in a piece thicker than an edge
_ROUNDED = 0.93  # solidity
_MOSTLY_LOST = 3.0  # of the area that was read
_MINOR = 0.05  # of the largest drop's area
_LEAST_AREA = 64  # pixels


class _Leeway(NamedTuple):
    """How far a drop may change at a lower threshold, and still be the same shape."""

    growth: float  # of its area
    overlap: float  # intersection over union, once both have one centre and area
    shift: float  # of its centre, in radii


_SOFT, _CRISP = _Leeway(1.2, 0.9, 0.15), _Leeway(1.0, 0.96, 0.03)


def review(picture: Image.Image, reading: Reading, plane: Image.Image, options: BakeOptions) -> list[str]:
    """`plane` is the shape as it was cut from `reading`, and filled if the options say so."""
    notes = []
    if options.threshold is None and options.read not in ("normal", "height"):
        notes = _faint_parts(reading, plane, options)
        if options.read == "auto" and reading.channel in channels.COLOURS:
            notes = _other_colours(picture, reading, plane, options) or notes
    if notes:
        return notes
    plane = plane.crop(channels.binary(plane).getbbox())
    plane = channels.binary(plane).reduce(channels.reduction(plane.size, 2 * _SIDE))
    plane = channels.binary(plane, 0)
    inside = channels.is_light(plane)
    if not options.fill and _has_holes(inside):
        notes.append("has holes or is only an outline; if the drop is solid, add --fill")
        plane = blobs.fill_holes(plane)
    if not options.split:
        if blobs.close_outline(plane):
            return (
                [] if options.fill else ["is an open outline or a crescent; add --fill to close and fill it"]
            )
        if (count := len(SpriteSheet(plane))) > 1:
            notes.append(f"holds {count} separate drops, baked as one shape; add --split for a shape each")
    return notes


def _faint_parts(reading: Reading, plane: Image.Image, options: BakeOptions) -> list[str]:
    mend = _mending_options(reading, plane, options)
    return [f"has faint parts that were cut off; if they belong to the drop, add {mend}"] if mend else []


def _other_colours(
    picture: Image.Image, reading: Reading, plane: Image.Image, options: BakeOptions
) -> list[str]:
    """No threshold takes in all of a sprite that is both lighter and darker than its background."""
    factor = channels.reduction(picture.size, _SIDE)  # A first look at a small copy rules out most pictures.
    small = by_colour_key(channels.reduced(picture, factor))
    if small is None:
        return []
    coloured = channels.is_light(small.cut(_THRESHOLDS[-1]))
    in_channel = channels.is_light(reading.cut(_THRESHOLDS[-2]).reduce(factor))
    if (coloured & ~in_channel).sum() <= _OTHER_COLOURS * coloured.sum():
        return []
    mend = _mending_options(find_shape(picture, "key"), plane, options)
    return (
        [f"is shaded in several colours, and only some were read; for all, add --read key {mend}"]
        if mend
        else []
    )


def _mending_options(reading: Reading, plane: Image.Image, options: BakeOptions) -> str | None:
    """Those that give the whole drop, if a low threshold shows another shape than `plane` holds."""
    usable = [t for t in _THRESHOLDS if reading.border_share(t) < _CLEAR_BORDER]
    box = channels.binary(reading.cut(usable[0])).getbbox() if usable else None
    if box is None:
        return None
    factor = channels.reduction((box[2] - box[0], box[3] - box[1]), _SIDE)

    def shape(cut: Image.Image) -> Pixels:
        return np.asarray(cut.reduce(factor, box)) > channels.MIDDLE_TONE // factor

    read, whole = shape(plane), shape(reading.cut(usable[0]))
    if not blobs.eroded(whole & ~read).any() and not _has_holes(whole):  # A clean mask, the usual case.
        return None
    read, whole = blobs.without_holes(read), blobs.without_specks(blobs.without_holes(whole), _MINOR)
    stable = blobs.without_holes(shape(reading.cut(usable[:2][-1])))
    lost = blobs.eroded(blobs.eroded(whole & ~read))
    misread = np.zeros_like(whole)
    for pixels in blobs.each(fields.label(whole)):
        at = tuple(pixels.T)
        is_crisp = stable[at].mean() >= _ALL and lost[at].mean() > _LOST_PART
        misread[at] = _is_another_shape(pixels, read[at], _CRISP if is_crisp else _SOFT)
    if not misread.any():
        return None
    for threshold in reversed(usable):
        inside = shape(reading.cut(threshold))
        filled = blobs.without_holes(inside)
        if filled[misread].mean() >= (_NEARLY_ALL if threshold in usable[:2] else _ALL):
            break
    is_sheet = len(SpriteSheet(Image.fromarray(filled).convert("L"))) > 1
    return (
        f"--threshold {threshold}"
        + " --fill" * (not options.fill and _has_holes(inside))
        + " --split" * (not options.split and is_sheet)
    )


def _is_another_shape(whole: NDArray[np.intp], was_read: Pixels, leeway: _Leeway) -> bool:
    """`whole` is a drop's (y, x) at a low threshold. A soft edge makes that larger, but no different."""
    read = whole[was_read]
    if len(whole) < max(_LEAST_AREA, leeway.growth * len(read)):
        return False
    if not len(read):
        return True
    corner, scale = whole.min(axis=0), math.sqrt(len(read) / len(whole))
    canvases = np.zeros((2, *(np.ptp(whole, axis=0) + 1)), bool)
    for canvas, pixels in zip(canvases, (whole, read), strict=True):
        canvas[tuple((pixels - corner).T)] = True
    shrunk = read.mean(axis=0) + scale * (whole - whole.mean(axis=0)) - corner
    shared = canvases[1][tuple(np.rint(shrunk).astype(int).clip(0, np.ptp(whole, axis=0)).T)].mean()
    shift = math.dist(read.mean(axis=0), whole.mean(axis=0)) / math.sqrt(len(whole) / math.pi)
    if shared / (2 - shared) > leeway.overlap and shift < leeway.shift:
        return False
    # Soft neighbours run together at a low threshold, into a shape that is no drop.
    return len(whole) > _MOSTLY_LOST * len(read) or blobs.solidity(canvases[0]) > _ROUNDED


def _has_holes(inside: Pixels) -> bool:
    return bool(inside.sum() < (1 - _HOLES) * blobs.without_holes(inside).sum())
