"""One mask to one cell of the atlas."""

import math

import numpy as np
from numpy.typing import NDArray

from lensrain import atlas
from lensrain.tools.bake_options import BakeOptions

from . import artist_surface, fields, refraction, surface
from .fields import Field
from .outline import Outline

_DEFAULT = BakeOptions()
# The surface is smooth, so a larger cell needs no finer solution than the second of these.
_SOLVED_AT = (128, 256)
# Light falls to nothing within a pixel of the reflected rim, so small cells take several rays a pixel.
_LEAST_RAYS_ACROSS = 256


def bake(
    mask: Field,
    size: int = _DEFAULT.size,
    contact_angle_deg: float = _DEFAULT.contact_angle,
    normals: Field | None = None,
    heights: Field | None = None,
) -> NDArray[np.uint8]:
    """The cell, (size, size, 4), for a mask that is 1 in the shape and 0 around it.

    Surface tension shapes the water, unless there is a map of the artist's `normals` or `heights`.
    """
    outline = Outline.of(mask)
    coarse, fine = _SOLVED_AT
    coverage = outline.coverage(size, coarse if size <= coarse else fine)
    if normals is not None:
        normal = artist_surface.from_normals(normals, mask, outline, size)
    elif heights is not None:
        mean_height = surface.mean_height(coverage, contact_angle_deg)
        normal = artist_surface.from_heights(heights, mask, outline, size, mean_height)
    else:
        normal = surface.normals(coverage, contact_angle_deg)
    rays = math.ceil(_LEAST_RAYS_ACROSS / size)
    normal = np.dstack([fields.resample(normal[..., i], (size * rays,) * 2) for i in (0, 1)])
    ray, light = refraction.refract(normal)
    shape = fields.shrink(outline.coverage(size, size * rays), rays)
    if shape.max() <= fields.EDGE:
        raise ValueError(
            f"the shape is too thin for a cell of {size} pixels; paint it thicker, raise --size or add --fill"
        )
    return atlas.encode(fields.shrink(ray, rays), fields.shrink(light, rays), shape)
