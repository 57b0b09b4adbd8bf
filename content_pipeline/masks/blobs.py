"""Connected parts of a shape: their holes, their convex hull, and outlines that are to be filled."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from .. import fields
from . import channels

Pixels = NDArray[np.bool_]

SPECK = 1 / 2000  # of the largest blob's area

_LARGEST_SIDE = 4096  # pixels; a larger plane is labelled at half size, to bound the memory
_SMOOTHING = 0.2  # of the largest blob's radius
_HULL_CORNERS = 128
_DRAWN_SHARE = 0.5  # of its hull's edge, which an open outline must follow
_STROKE_REACH = 0.12  # of the hull's radius; how far inside that edge the stroke may lie
_MIDDLE = 0.6  # of the hull's radius
_HOLLOW, _HIGHLIGHTS = 0.25, 4  # how much of that middle highlights may cover, and how many they may be


def coarse(plane: Image.Image) -> tuple[Pixels, int]:
    """Where the plane is light, and by what factor that was reduced. No hairline is lost."""
    factor = channels.reduction(plane.size, _LARGEST_SIDE)
    return np.asarray(channels.binary(plane).reduce(factor)) > 0, factor


def enlarged(pixels: Pixels, factor: int, size: tuple[int, int]) -> Image.Image:
    """The way back from `coarse`."""
    box = (0, 0, size[0] / factor, size[1] / factor)
    return Image.fromarray(pixels).convert("L").resize(size, Image.Resampling.NEAREST, box)


def each(blob: NDArray[np.intp]) -> Iterator[NDArray[np.intp]]:
    """The (y, x) of each numbered blob's pixels, in one pass over the picture."""
    places, numbers = np.argwhere(blob), blob[blob > 0]
    ends = np.cumsum(np.bincount(numbers)[1:])
    return iter(np.split(places[np.argsort(numbers, kind="stable")], ends)[:-1])


def without_holes(inside: Pixels) -> Pixels:
    outside = fields.label(np.pad(~inside, 1, constant_values=True))
    return np.asarray(outside[1:-1, 1:-1] != outside[0, 0])


def without_specks(inside: Pixels, speck: float = SPECK) -> Pixels:
    blob = fields.label(inside)
    areas = np.bincount(blob[inside], minlength=1)
    return np.asarray(inside & (areas >= speck * areas.max())[blob])


def largest(inside: Pixels) -> Pixels:
    return without_specks(inside, 1)


def roughness(inside: Pixels) -> float:
    """The share of its area that smoothing changes. A ragged edge and a thin gap raise it."""
    radius = float(np.sqrt(largest(inside).sum() / np.pi))
    padded = np.pad(inside, int(radius) + 1)
    smooth = Image.fromarray(padded).convert("L").filter(ImageFilter.GaussianBlur(_SMOOTHING * radius))
    return float((channels.is_light(smooth) != padded).sum() / inside.sum())


def eroded(inside: Pixels) -> Pixels:
    padded = np.pad(inside, 1)
    return np.asarray(inside & padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:])


def fill_holes(plane: Image.Image) -> Image.Image:
    """The outer edge keeps its own soft pixels."""
    inside, factor = coarse(plane)
    return ImageChops.lighter(plane, enlarged(eroded(without_holes(inside)), factor, plane.size))


def close_outline(plane: Image.Image) -> Image.Image | None:
    """The plane with its convex hull filled, if it holds a stroke or crescent that runs round a void."""
    inside, factor = coarse(plane)
    if not inside.any():
        return None
    inside = without_specks(inside)
    corners = _hull(inside)
    centre = (corners.min(axis=0) + corners.max(axis=0)) / 2

    def hull(scale: float) -> Pixels:
        return _polygon(centre + scale * (corners - centre), inside.shape)

    middle, whole = hull(_MIDDLE), hull(1)
    if not middle.any() or inside[middle].mean() > _HOLLOW:
        return None
    if fields.label(inside & middle).max() > _HIGHLIGHTS:
        return None
    edge = np.argwhere(whole & ~eroded(whole))
    inward = np.linspace(0, _STROKE_REACH, 32)[:, None, None] * (centre - edge)
    y, x = np.rint(edge + inward).astype(int).T
    if inside[y, x].any(axis=1).mean() < _DRAWN_SHARE:
        return None
    return ImageChops.lighter(plane, enlarged(whole, factor, plane.size))


def solidity(inside: Pixels) -> float:
    """The share of its convex hull that a shape covers: near 1 for a drop."""
    return float(inside.sum() / max(_polygon(_hull(inside), inside.shape).sum(), 1))


def _hull(inside: Pixels) -> NDArray[np.intp]:
    """The (y, x) that lies furthest out in each direction."""
    points = np.argwhere(inside & ~eroded(inside))
    angles = np.linspace(0, 2 * np.pi, _HULL_CORNERS, endpoint=False)
    return points[[(points[:, 0] * np.sin(a) + points[:, 1] * np.cos(a)).argmax() for a in angles]]


def _polygon(corners: NDArray[Any], shape: tuple[int, ...]) -> Pixels:
    canvas = Image.new("1", (shape[1], shape[0]))
    ImageDraw.Draw(canvas).polygon(corners[:, ::-1].ravel().tolist(), 1)
    return np.asarray(canvas.convert("L")) > 0
