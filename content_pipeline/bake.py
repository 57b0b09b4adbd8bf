"""One mask to one cell of the atlas."""

import math

import numpy as np
from numpy.typing import NDArray

from lensrain import atlas

from . import fields, refraction, surface
from .fields import Field
from .outline import Outline

SIZE = 128
MAX_SIZE = 1024
CONTACT_ANGLE_DEG = 60.0
CONTACT_ANGLES_DEG = (5, 90)  # flatter is lost in 8 bits; steeper overhangs its own outline

# The surface is smooth, so a larger cell needs no finer solution than the second of these.
_SOLVED_AT = (128, 256)
# Light falls to nothing within a pixel of the reflected rim, so small cells take several rays a pixel.
_LEAST_RAYS_ACROSS = 256


def bake(mask: Field, size: int = SIZE, contact_angle_deg: float = CONTACT_ANGLE_DEG) -> NDArray[np.uint8]:
    """The cell, (size, size, 4), for a mask that is 1 in the shape and 0 around it."""
    outline = Outline.of(mask)
    coarse, fine = _SOLVED_AT
    normal = surface.normals(outline.cover(size, coarse if size <= coarse else fine), contact_angle_deg)
    rays = math.ceil(_LEAST_RAYS_ACROSS / size)
    normal = np.dstack([fields.resample(normal[..., i], (size * rays,) * 2) for i in (0, 1)])
    ray, light = refraction.refract(normal)
    shape = fields.shrink(outline.cover(size, size * rays), rays)
    if shape.max() <= fields.EDGE:
        raise ValueError(
            f"the shape is too thin for a cell of {size} pixels; paint it thicker or raise --size"
        )
    return atlas.encode(fields.shrink(ray, rays), fields.shrink(light, rays), shape)
