"""Snell's and Fresnel's laws for a ray that enters a drop square on and leaves by its curved side."""

import numpy as np

from lensrain.physics import WATER_INDEX

from .fields import Field


def refract(normal: Field) -> tuple[Field, Field]:
    """From the xy part of the surface's unit normal: the xy part of the leaving ray, and the share of light.

    Where reflection is total the share is 0 and the ray is the last one that got out.
    """
    tilt = np.linalg.norm(normal, axis=-1)
    sin_in = np.minimum(tilt, 1 / WATER_INDEX)
    sin_out = np.minimum(WATER_INDEX * sin_in, 1)
    cos_in, cos_out = np.sqrt(1 - sin_in**2), np.sqrt(1 - sin_out**2)
    sin_turn = sin_out * cos_in - cos_out * sin_in
    ray = -normal * (sin_turn / np.maximum(tilt, 1e-12))[..., None]
    across = (WATER_INDEX * cos_in - cos_out) / (WATER_INDEX * cos_in + cos_out)
    along = (WATER_INDEX * cos_out - cos_in) / (WATER_INDEX * cos_out + cos_in)
    return ray, 1 - (across**2 + along**2) / 2
