"""The cap on how much the sprites of one frame may cover, for either renderer."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..water.arrays import Bools

# In frames of pixels, and in frames. The second is for sprites drawn at a lower resolution.
MAX_PIXELS, MAX_OVERDRAW = 3.5, 12.0


def allowed_frames(resolution: float) -> float:
    """How many times over the sprites may cover the frame, when drawn at this share of its height."""
    return min(MAX_PIXELS / resolution**2, MAX_OVERDRAW)


def most_visible(area: NDArray[np.floating[Any]], opacity: NDArray[np.floating[Any]], frames: float) -> Bools:
    """The sprites that show most, and together cover no more than `frames`. `area` is in frames."""
    area = np.minimum(area, 1)
    order = (opacity * area).argsort(kind="stable")[::-1]
    kept = np.zeros(len(area), bool)
    kept[order] = area[order].cumsum() <= frames
    return kept
