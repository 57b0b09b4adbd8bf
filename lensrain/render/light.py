"""What is known of the light beyond the frame, for either renderer."""

import math
from typing import NamedTuple

import numpy as np

from ..arguments.matrices import Matrix
from ..water.arrays import Reals
from ..water.camera import Direction
from . import srgb
from .constants import SURROUND_MARGIN

Colour = tuple[float, float, float]

SHELTERED_SKY = 0.12  # The share of the sky's light that reaches the camera under a roof.
# A given lamp of colour 1 holds as much light as this many lamp cells of white, before clipping is undone.
CELLS_PER_COLOUR = 0.1
LAMP_REACH = 2.0  # A lamp is out of the water's sight this many frames beyond the frame's edge.
LAMP_INSET = 0.1  # A lamp further out than the surround is drawn this many frames inside its edge.
FULL_LAMP_METRES = 15.0  # A lamp in 3D dims beyond this distance.


class Light(NamedTuple):
    sky: Colour | None  # In sRGB. None: estimate it from the frame.
    lamps: Reals | None  # Rows of (x, y, r, g, b), in screen positions. None: find them in the frame.
    up: Direction  # The world's up: its parts to the right, down the frame, and ahead.
    shelter: float  # From 0 in the open to 1 under a roof.

    @property
    def sky_share(self) -> float:
        """How much of the sky's light reaches the camera."""
        return 1 - (1 - SHELTERED_SKY) * self.shelter

    @property
    def linear_sky(self) -> tuple[float, ...] | None:
        return None if self.sky is None else tuple(srgb.decode(np.array(self.sky, np.float32)).tolist())

    @property
    def skyward(self) -> tuple[float, float]:
        """The direction in the frame toward the sky, y down. Looking straight up or down, it is the top."""
        right, down, ahead = self.up
        down -= 0.2 * ahead * ahead
        length = math.hypot(right, down) or 1.0
        return right / length, down / length


def lamps_in_sight(lamps: Reals) -> Reals:
    """Those that water can show, with their light in cells. It fades as a lamp leaves the frame."""
    beyond = np.abs(lamps[:, :2] - 0.5).max(axis=1, keepdims=True) - 0.5
    fade = (1 - beyond / LAMP_REACH).clip(0, 1) ** 2
    seen = np.hstack([lamps[:, :2], lamps[:, 2:] * fade * CELLS_PER_COLOUR])
    return seen[seen[:, 2:].any(axis=1)]


def within_surround(places: Reals) -> Reals:
    """Screen positions, each drawn in toward the frame's centre until the surround holds it."""
    from_centre = places - 0.5
    furthest = 0.5 + SURROUND_MARGIN - LAMP_INSET
    excess = np.abs(from_centre).max(axis=1, keepdims=True) / furthest
    return np.asarray(0.5 + from_centre / np.maximum(excess, 1))


def lamps_on_screen(lamps: Reals, view: Matrix, projection: Matrix, metre: float) -> Reals:
    """From rows of (x, y, z, r, g, b) in the world to rows of (x, y, r, g, b), for those ahead."""
    seen = view[:, :3] @ lamps[:, :3].T + view[:, 3:]
    clip = projection @ seen
    ahead = clip[3] > 1e-6 * metre
    x, y, _, w = clip[:, ahead]
    metres = np.linalg.norm(seen[:3, ahead], axis=0) / metre
    dimming = FULL_LAMP_METRES / np.maximum(metres, FULL_LAMP_METRES)
    return np.column_stack([0.5 + 0.5 * x / w, 0.5 - 0.5 * y / w, lamps[ahead, 3:] * dimming[:, None]])


def up_in_frame(up: Direction, view: Matrix, projection: Matrix) -> Direction:
    """The world's up as `Light` holds it. A projection may mirror any of the camera's axes."""
    seen = view[:3, :3] @ up
    signs = np.sign([projection[0, 0], -projection[1, 1], projection[3, 2] or -1])
    right, down, ahead = (signs * seen / np.linalg.norm(seen)).tolist()
    return right, down, ahead
