"""The cloud: a panorama painted once, on a dome."""

import numpy as np

from ..art.canvas import noise, to_pixels
from ..art.mesh import Paint, grid_mesh
from ..gl import Framebuffer, Geometry, Program, Texture, set_state
from .patches import upload

PANORAMA_SIZE = (2048, 384)
BILLOWS_SHAPE = (512, 512)
MARCH_STEPS = 12
DRIFT = 0.0004  # turns a second


def paint_clouds(square: Geometry) -> int:
    """Returns the name of a texture."""
    underside = noise(BILLOWS_SHAPE, 4, 1.85, 0.17)
    slope = np.roll(underside, 3, axis=0) - underside
    wisps = noise(BILLOWS_SHAPE, 5, 1.6, 0.08)
    fields = (
        0.5 + 0.16 * underside,
        0.5 + 0.17 * slope / slope.std(),
        0.5 + 0.16 * wisps,
        0.5 + 0.16 * wisps.T,
    )
    billows = Texture(to_pixels(*fields), repeat=True)
    target, program = Framebuffer(PANORAMA_SIZE, repeat=True), Program("screen.vert", "clouds.frag")
    set_state()
    program.use(billows=billows.name, steps=MARCH_STEPS)
    square.draw()
    billows.close()
    program.close()
    return target.colour


def dome() -> Geometry:
    """Its rows crowd toward the horizon, as the panorama's do."""
    first, last = 0.004, 0.996  # clear of the edges, where the texture wraps
    elevation = np.pi / 2 * np.linspace(0, 1, 17)[:, None] ** 2 - 0.002
    bearing = np.linspace(0, 2 * np.pi, 49)
    rays = np.cos(elevation) * np.sin(bearing), np.sin(elevation), np.cos(elevation) * np.cos(bearing)
    return upload(grid_mesh(np.stack(np.broadcast_arrays(*rays), axis=-1), Paint(region=(0, first, 1, last))))
