"""Between linear light and sRGB, as in shaders/common/srgb.glsl."""

import numpy as np

from .defocus.cells import Floats


def decode(stored: Floats) -> Floats:
    return np.where(stored < 0.04045, stored / 12.92, ((stored + 0.055) / 1.055) ** 2.4)


def encode(light: Floats) -> Floats:
    unit = light.clip(0, 1)
    curved = np.where(unit < 0.0031308, unit * 12.92, 1.055 * unit ** (1 / 2.4) - 0.055)
    return np.asarray(curved + np.maximum(light - 1, 0))
