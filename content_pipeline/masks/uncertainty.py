"""Pictures that no option is sure to mend. The bake says that it could not tell what the drop is."""

import numpy as np
from PIL import Image

from lensrain.tools.bake_options import BakeOptions

from . import blobs, channels
from .reading import Reading

_SIDE = 512  # pixels; pictures are judged at this size at most
_UNEVEN = 20  # 8-bit levels, between two tones that are not the same background
_WHOLE_WAY = 0.9  # of the picture's width or height
_LINE_REACH = 2  # pixels, between the tones on the two sides of a line's edge
_ROUGH = 0.06  # as blobs.roughness measures it; a round drop has 0.04
_REMEDY = "check the shape with --sheet, or paint it white on black"


def review(reading: Reading, plane: Image.Image, options: BakeOptions) -> list[str]:
    """`plane` is the shape as it was cut from `reading`."""
    if _has_lines(reading) or _has_uneven_border(reading):
        cause = "has a grid, a frame, a pattern or a gradient behind it"
    elif (options.threshold is not None or options.read == "key") and _is_rough(plane):
        cause = "comes out ragged or in pieces"
    else:
        return []
    return [f"{cause}, so the bake could not tell where the drop ends; {_REMEDY}"]


def _has_lines(reading: Reading) -> bool:
    """No drop has a straight edge that crosses the whole picture."""
    tones = np.asarray(reading.plane.reduce(channels.reduction(reading.plane.size, 2 * _SIDE)), np.int16)
    for rows in (tones, tones.T):
        is_edge = abs(rows[_LINE_REACH:] - rows[:-_LINE_REACH]) > _UNEVEN
        if (is_edge.mean(axis=1) > _WHOLE_WAY).any():
            return True
    return False


def _has_uneven_border(reading: Reading) -> bool:
    tones = np.concatenate(channels.border(reading.plane))
    background = tones[~reading.covered_tones()[tones]]
    return len(background) > 0 and float(np.ptp(np.percentile(background, [25, 75]))) > _UNEVEN


def _is_rough(plane: Image.Image) -> bool:
    """As from JPEG noise, or from shading that passes through the background's own colour."""
    plane = plane.crop(channels.binary(plane).getbbox())
    inside = channels.is_light(plane.reduce(channels.reduction(plane.size, _SIDE)))
    return bool(inside.any()) and blobs.roughness(blobs.without_holes(inside)) > _ROUGH
