"""The cubemap that water reflects and refracts: the game's six faces, or an overcast sky."""

import functools
import math
from collections.abc import Iterable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Faces = NDArray[np.float32]  # [face, row, column, RGB]

MAX_SIDE = 2048
BRIGHTEST = 60_000.0  # what a half-float texture holds
_NAMES = ("+x", "-x", "+y", "-y", "+z", "-z")

_LAMP_QUANTILE = 0.97  # of brightness; the part of a sky above it is taken to be lamps

_DEFAULT_SIDE = 32
_GROUND, _HORIZON, _ZENITH = np.array([[0.13, 0.14, 0.14], [0.66, 0.69, 0.72], [0.78, 0.81, 0.86]])
_CLOUD_WAVES = np.array([[5.0, 1.0, 2.0], [-3.0, 4.0, 6.0], [8.0, -5.0, -7.0]])
_CLOUD_CONTRAST = 0.04


def read(name: str, value: object) -> Faces:
    """Six square pictures of one size as floats; whole numbers run from 0 to 255."""
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise TypeError(f"{name} must be a list of six pictures ({', '.join(_NAMES)}), not {value!r:.60}")
    given = list(value)
    if len(given) != len(_NAMES):
        raise ValueError(f"{name} must have six faces ({', '.join(_NAMES)}), not {len(given)}")
    faces = [_read_face(f"{name}'s {side} face", face) for side, face in zip(_NAMES, given, strict=True)]
    for side, face in zip(_NAMES, faces, strict=True):
        if face.shape != faces[0].shape:
            raise ValueError(
                f"{name}'s faces must be of one size, but +x is {len(faces[0])} pixels wide "
                f"and {side} is {len(face)}"
            )
    return np.stack(faces)


def glint(faces: Faces) -> tuple[float, ...]:
    """The colour of a drop too small to resolve. It gathers the whole sky, and the bright parts show most."""
    step = max(faces.shape[1] // _DEFAULT_SIDE, 1)
    colours = faces[:, ::step, ::step].reshape(-1, 3).astype(np.float64)
    # Lamps are left out: they are a small part of the sky, and would otherwise take all of the weight.
    colours = np.minimum(colours, np.sort(colours.max(axis=1))[int(_LAMP_QUANTILE * len(colours))])
    weights = colours.sum(axis=1) ** 2 + 1e-9
    return tuple(np.average(colours, axis=0, weights=weights).tolist())


def mip_levels(faces: Faces) -> Iterator[Faces]:
    """From full size to one pixel. A software renderer would compile shaders to make these itself.

    It would also compile ours again for a face of one pixel, or whose side is no power of two.
    """
    side = 2 ** max(round(math.log2(faces.shape[1])), 1)
    if side != faces.shape[1]:
        faces = np.array([_resized(face, side) for face in faces])
    yield faces
    while faces.shape[1] > 1:
        rows = faces[:, ::2] + faces[:, 1::2]
        faces = np.asarray((rows[:, :, ::2] + rows[:, :, 1::2]) / 4, np.float32)
        yield faces


@functools.cache
def overcast() -> Faces:
    along = (np.arange(_DEFAULT_SIDE) + 0.5) / _DEFAULT_SIDE * 2 - 1
    s, t = np.meshgrid(along, along)
    one = np.ones_like(s)
    # The directions of OpenGL's six faces.
    rays = np.array([(one, -t, -s), (-one, -t, s), (s, one, t), (s, -one, -t), (s, -t, one), (-s, -t, -one)])
    rays = np.moveaxis(rays, 1, -1) / np.sqrt(1 + s * s + t * t)[..., None]
    up = rays[..., 1:2]
    clouds = 1 + _CLOUD_CONTRAST * np.sin(rays @ _CLOUD_WAVES.T).sum(axis=-1, keepdims=True)
    sky = (_HORIZON + (_ZENITH - _HORIZON) * up) * clouds
    above_horizon = np.clip(up * _DEFAULT_SIDE / 3 + 0.5, 0, 1)  # soft over a pixel and a half
    return np.asarray(_GROUND + (sky - _GROUND) * above_horizon, np.float32)


def _resized(face: Faces, side: int) -> Faces:
    """A channel at a time, since Pillow has no RGB of floats."""
    channels = [Image.fromarray(channel) for channel in np.moveaxis(face, 2, 0)]
    return np.dstack([np.asarray(each.resize((side, side), Image.Resampling.BILINEAR)) for each in channels])


def _read_face(name: str, face: object) -> Faces:
    if face is None:
        raise ValueError(f"{name} is missing")
    try:
        pixels = np.asarray(face.convert("RGB") if isinstance(face, Image.Image) else face)
    except (TypeError, ValueError):
        pixels = np.asarray(None)
    if pixels.dtype.kind not in "fiu":
        raise TypeError(f"{name} must be an array or a Pillow image, not {face!r:.60}")
    if (
        pixels.ndim != 3
        or pixels.shape[2] not in (3, 4)
        or not 0 < len(pixels) == pixels.shape[1] <= MAX_SIDE
    ):
        raise ValueError(
            f"{name} must be a square RGB picture of up to {MAX_SIDE} pixels, not of shape {pixels.shape}"
        )
    colours = pixels[..., :3]
    whole = pixels.dtype.kind != "f"
    highest = 255 if whole else BRIGHTEST
    if not ((colours >= 0) & (colours <= highest)).all():
        raise ValueError(f"{name} must hold values from 0 to {highest:g}, and no NaN")
    return colours.astype(np.float32) / np.float32(255 if whole else 1)
