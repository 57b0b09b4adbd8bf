"""The mist's grid, made ready for mist.frag."""

import numpy as np
from numpy.typing import NDArray

from ..water.glass import Glass

NEAR_BLUR = 1 / 7  # How far mist scatters the nearby scene, in frame heights.


def opacity(mist: NDArray[np.float32]) -> NDArray[np.uint8]:
    """The grid as bytes, softened so that the paths of runners show no steps."""
    soft = mist.copy()
    soft[:, 1:-1] += (mist[:, :-2] + mist[:, 2:] - 2 * mist[:, 1:-1]) / 4
    soft[1:-1] += (soft[:-2] + soft[2:] - 2 * soft[1:-1]) / 4
    return (soft * 255 + 0.5).astype(np.uint8)


def grid_axes(glass: Glass) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The two rows of the affine map from (u, v, 1) in the frame, v up, to the grid."""
    origin, right, up = (glass.from_screen(np.array([1j, glass.aspect + 1j, 0])) - glass.corner).tolist()
    terms = (right - origin, up - origin, origin)
    return (
        tuple(term.real / glass.extent.real for term in terms),
        tuple(term.imag / glass.extent.imag for term in terms),
    )
