"""A drop's surface as its artist gave it, in a normal map or a height map of the size of its mask."""

import math

import numpy as np

from lensrain.atlas.repair import continue_outward

from . import fields
from .fields import EDGE, Field
from .masks.blobs import Pixels, eroded
from .outline import Outline

_RESOLUTIONS = (128, 512)  # pixels
_TERRACE_BLUR = 0.01  # of the shape's width; 8-bit heights rise in steps
_FLAT = 1.0  # 8-bit levels of mean height


def from_normals(normals: Field, mask: Field, outline: Outline, size: int) -> Field:
    """The xy part of the unit normal over the cell, continued past the outline."""
    return _in_cell(normals, _inset(mask > EDGE), outline, size)


def from_heights(heights: Field, mask: Field, outline: Outline, size: int, mean_height: float) -> Field:
    """The same from heights. Tones have no unit, so their mean is scaled to `mean_height` x sqrt(area)."""
    inside = _inset(mask > EDGE)
    core = _inset(inside)
    if np.ptp(heights[core]) <= _FLAT or min(heights.shape) < 2:
        raise ValueError("the drop is one flat tone, so it is no height map; leave out --read height")
    area = int((mask > EDGE).sum())
    width = math.sqrt(area)
    # The glass is at the height of the outline, which lies a pixel and a half beyond the first whole ring.
    first, second = (heights[part & ~eroded(part)].mean() for part in (inside, core))
    rise = (heights[inside] - first + 1.5 * (second - first)).sum() / area  # Negative if dark is high.
    scale = mean_height * width / math.copysign(max(abs(rise), _FLAT), rise)
    sigma = max(_TERRACE_BLUR * width, 0.5)
    weight = np.maximum(fields.blur(core.astype(float), sigma), 1e-9)
    down, right = (fields.blur(slope * core, sigma) / weight for slope in np.gradient(heights * scale))
    return _in_cell(
        -np.dstack([right, down]) / np.sqrt(1 + right**2 + down**2)[..., None], core, outline, size
    )


def _inset(inside: Pixels) -> Pixels:
    """Without the pixels along the outline, which are blended with the background, if any others are left."""
    inner = eroded(inside)
    return inner if inner.any() else inside


def _in_cell(normals: Field, known: Pixels, outline: Outline, size: int) -> Field:
    resolution = int(np.clip(size, *_RESOLUTIONS))
    parts = np.ones(known.shape), normals[..., 0], normals[..., 1]
    weight, x, y = (outline.sample(part * known, size, resolution) for part in parts)
    return continue_outward(
        np.dstack([x, y]) / np.maximum(weight, 1e-9)[..., None], weight > weight.max() / 2
    )
