"""Each lamp as a flat disc in each blurred drop: the twin of shaders/lens/discs.vert and discs.frag."""

import functools
import math

import numpy as np
import pygame

from ...water.arrays import Reals
from ...water.geometry.glass import Glass
from ..constants import (
    BRIGHTEST_DISC,
    FRAME_TANGENT,
    LAMP_CELLS,
    NIGHT_GREY,
    SNELL_KNEE,
    SNELL_RIM,
    TOTAL_REFLECTION,
)
from ..defocus.cells import Floats
from ..optics import CLIPPED_LAMP_GAIN
from . import pixels
from .lamps import MOST_LAMPS
from .lattice import Lattice, on_glass
from .pixels import Words
from .shading import Shader, ray_through
from .sprites import SpriteTable
from .surround import smoothstep

FAINTEST = 0.004  # A disc with less light than this is not drawn.
# Only the brightest discs are drawn: no more than this, nor than cover this share of the frame.
MOST_DISCS, MOST_COVER = 400, 0.3
PHASES = 2  # A disc is placed to this part of a pixel.


def draw(canvas: pygame.Surface, table: Floats, lamps: Reals, shader: Shader, glass: Glass) -> None:
    """`lamps` are rows of (x, y, r, g, b), with light in lamp cells of white."""
    width, height = canvas.get_size()
    brightest = lamps[np.argsort(-lamps[:, 2:].sum(axis=1))[:MOST_LAMPS]].astype(np.float32)
    drops = SpriteTable(*table[:, SpriteTable(*table).slope_along > 0])
    place, light = _images(drops, brightest, shader)
    x, y = place[0] * height + width / 2, place[1] * height + height / 2

    radius, peak = round(shader.blur * height * 4) / 4, light.max(axis=0)
    side = 2 * math.ceil(radius) + 3
    shows = peak > FAINTEST
    if glass.outline:
        inside = on_glass(glass, Lattice((width, height), side // 2))
        nearest = np.rint([y / (side // 2), x / (side // 2)]).astype(int)
        shows &= inside.take(np.ravel_multi_index(tuple(nearest), inside.shape, mode="clip"))
    most = min(MOST_DISCS, math.ceil(MOST_COVER * width * height / side**2))
    (seen,) = shows.nonzero()
    seen = seen[peak[seen].argsort()[-most:]]
    if not len(seen):
        return

    # Rolling off by the strongest channel keeps a bright disc's colour from clipping to white.
    light, peak = light[:, seen], peak[seen]
    level = np.sqrt(peak / (1 + peak / BRIGHTEST_DISC) + NIGHT_GREY**2) - NIGHT_GREY
    (left, top), (right, down) = np.divmod(
        np.floor(np.array([x[seen], y[seen]]) * PHASES).astype(int), PHASES
    )
    pictures = _covers(radius, side)[down, right]
    # Alpha ends up in the top byte. It is laid over a dark scene as it would be added to one.
    pictures *= pixels.whole(level / (1 - NIGHT_GREY) * 256)[:, None] << 16
    pictures &= pixels.ALPHA
    pictures |= pixels.encoded(light / peak)[:, None]
    strip = pixels.surface_on(pictures.reshape(-1, side))
    corners = zip((left - side // 2).tolist(), (top - side // 2).tolist(), strict=True)
    canvas.blits([(strip, at, (0, nth * side, side, side)) for nth, at in enumerate(corners)], doreturn=False)


def _images(drop: SpriteTable, lamps: Floats, shader: Shader) -> tuple[Floats, Floats]:
    """For each lamp in each drop: rows of the place of its image, and of the light of its disc."""
    optics, own = shader.optics, np.array([drop.x, drop.y])
    gain = np.maximum(np.array(optics.gain, np.float32), 0.01)
    relief = np.maximum(abs(drop.slope_across) / (1 - drop.averaged + 1e-6), 0.01)
    spread = drop.opacity * np.maximum(drop.sharpness**2, 1) / (relief * relief)
    spread *= optics.aspect / math.prod(LAMP_CELLS) * FRAME_TANGENT**2 / (np.pi * max(gain.prod(), 0.01))

    middle = shader.view_centre(own)[:, None]
    lamp = np.array([(lamps[:, 0] - 0.5) * optics.aspect, lamps[:, 1] - 0.5])[..., None]
    offset = (ray_through(middle + (lamp - middle) / gain[:, None, None]) - ray_through(middle)) / relief
    steepness = (offset * offset).sum(axis=0)
    bend = 1 / (steepness + SNELL_KNEE)
    area = SNELL_RIM**2 * SNELL_KNEE * bend * bend * (1 - smoothstep(TOTAL_REFLECTION, np.sqrt(steepness)))

    light = (lamps[:, 2:] * np.array(optics.tint, np.float32) * CLIPPED_LAMP_GAIN).T[..., None] * (
        spread * area
    )
    place = own[:, None] - offset * (np.sqrt(bend) * (drop.sharpness * (SNELL_RIM * shader.blur)))
    return place.reshape(2, -1), light.reshape(3, -1)


@functools.lru_cache(maxsize=2)
def _covers(radius: float, side: int) -> Words:
    """How much of each pixel a disc covers, out of 255, for each of its places within the middle pixel."""
    at = np.arange(side, dtype=np.float32) + 0.5 - side // 2 - (np.arange(PHASES)[:, None] + 0.5) / PHASES
    distance = np.hypot(at[:, None, :, None], at[None, :, None, :])
    return pixels.whole((radius + 0.5 - distance).clip(0, 1) * 255).reshape(PHASES, PHASES, -1)
