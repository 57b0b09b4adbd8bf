"""From an atlas's cell to layers that can be blurred."""

import numpy as np
from numpy.typing import NDArray

from ..constants import SNELL_KNEE

Floats = NDArray[np.float32]

RIM_WEIGHT = 0.1  # What totally reflected light counts for in an averaged offset.
# A 60 degree drop reflects totally over this much of its radius.
_BAKED_RIM = 0.16


def layers_of(cell: NDArray[np.uint8], rim_width: float) -> Floats:
    """The shape, the light that gets through it, and the two offsets weighted by that."""
    channels = cell.transpose(2, 0, 1) * np.float32(1 / 255)
    alpha, optics = channels[3], channels[:3]
    optics[:2] = 2 * optics[:2] - 1
    if rim_width < 1:
        optics = _rim_pushed_out(optics, alpha, _BAKED_RIM * (1 - rim_width))
    # Smoothing hides the steps that 8 bits and the push leave.
    x, y = _smoothed(_smoothed(optics[:2]))
    through = _smoothed(optics[2]) if rim_width < 1 else optics[2]
    weight = alpha * (through + RIM_WEIGHT)
    return np.stack([alpha, alpha * through, weight * x, weight * y])


def _rim_pushed_out(optics: Floats, alpha: Floats, share: float) -> Floats:
    """Each texel takes the values from further in. Offsets point that way, in a shape of any kind."""
    perimeter = np.hypot(*np.gradient(np.pad(alpha, 1))).sum()
    radius = 2 * alpha.sum() / max(perimeter, 1)
    x, y = optics[:2]
    reach = share * radius / np.sqrt(x * x + y * y + SNELL_KNEE)
    texels = np.arange(len(alpha), dtype=np.float32) + 0.5
    rows, columns = (
        np.clip(at, 0, len(alpha) - 1).astype(int) for at in (texels[:, None] + y * reach, texels + x * reach)
    )
    return np.asarray(optics.reshape(3, -1).take(rows * len(alpha) + columns, axis=1))


def _smoothed(picture: Floats) -> Floats:
    soft = picture.copy()
    soft[..., 1:-1] = (soft[..., :-2] + soft[..., 1:-1] + soft[..., 2:]) * np.float32(1 / 3)
    soft[..., 1:-1, :] = (soft[..., :-2, :] + soft[..., 1:-1, :] + soft[..., 2:, :]) * np.float32(1 / 3)
    return soft
