"""From lamps in the world to the screen positions that `LensRain.lamps` takes."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pyglm import glm

FULL_WITHIN = 15.0  # metres; a lamp further off is dimmer


def on_screen(lamps: ArrayLike, view_projection: glm.mat4) -> NDArray[np.float64]:
    """From rows of (x, y, z, r, g, b) to rows of (x, y, r, g, b), for those ahead of the camera."""
    places, colours = np.hsplit(np.reshape(lamps, (-1, 6)), 2)
    matrix = np.array(view_projection, float)
    x, y, _, depth = matrix[:, :3] @ places.T + matrix[:, 3:]
    ahead = depth > 0.01
    x, y, depth = x[ahead], y[ahead], depth[ahead]
    dimming = np.minimum(FULL_WITHIN / depth, 1)[:, None]
    return np.column_stack([0.5 + 0.5 * x / depth, 0.5 - 0.5 * y / depth, colours[ahead] * dimming])
