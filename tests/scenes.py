"""Generated pictures to rain on: floats from 0 to 1, top row first."""

import numpy as np

from .glhost import SIZE


def places(size=SIZE):
    """The x and y of each pixel's centre, 0 to 1 from the top left."""
    return np.meshgrid(*((np.arange(side) + 0.5) / side for side in size))


def distance(x, y, size=SIZE):
    """From a screen position to each pixel, in frame heights."""
    across, down = places(size)
    return np.hypot((across - x) * size[0] / size[1], down - y)


def linear(stored):
    """IEC 61966-2-1."""
    return np.where(stored < 0.04045, stored / 12.92, ((stored + 0.055) / 1.055) ** 2.4)


def stored(light):
    return np.where(light < 0.0031308, light * 12.92, 1.055 * np.maximum(light, 0) ** (1 / 2.4) - 0.055)


def plain(colour, size=SIZE):
    return np.broadcast_to(np.float32(colour), (size[1], size[0], 3)).copy()


def ramps(size=SIZE):
    """Red is x and green is y, so a pixel's colour over its blue says where it was taken from."""
    x, y = places(size)
    return np.dstack([x, y, np.ones_like(x)]).astype(np.float32)


def road(size=SIZE):
    """Clouds, a line of trees, grass, and a road with markings that runs to the horizon."""
    x, y = places(size)
    cloud = 0.07 * np.sin(9 * x + 14 * y) * np.sin(5 * x - 21 * y)
    picture = (np.array([0.5, 0.62, 0.8]) + (0.55 * y + cloud)[..., None] * (0.9, 0.8, 0.5)).clip(0, 1)
    picture[y > 0.44 + 0.04 * np.sin(17 * x) + 0.02 * np.sin(53 * x)] = (0.1, 0.2, 0.1)
    picture[y > 0.52] = (0.22, 0.36, 0.16)
    depth = np.maximum(y - 0.5, 1e-3)
    aside = np.abs(x - 0.5) / depth
    picture[(y > 0.52) & (aside < 1.3)] = (0.2, 0.2, 0.22)
    picture[(y > 0.52) & (np.abs(aside - 1.2) < 0.04)] = (0.9, 0.8, 0.3)
    picture[(y > 0.52) & (aside < 0.025) & (np.sin(4 / depth) > 0)] = 0.9
    return np.round(picture * 255).astype(np.float32) / 255


def night(lamps, size=SIZE, *, radius=0.012):
    """A dark scene with lamps, each (x, y, colour)."""
    picture = plain(0.02, size)
    for x, y, colour in lamps:
        picture[distance(x, y, size) < radius] = colour
    return picture
