"""Which sheets the rain can reach: not inner layers, nor glass within the cabin. Lengths are in metres."""

import numpy as np

from ...water.arrays import Bools, Reals
from ..arrays import dot
from .surface import Surface

THICKEST = 0.1  # From a window's inner layer to its outer one.
SAME_LAYER = 0.0002
COVERED = 0.7  # The share of a sheet that must lie under other glass for it to be left out.
# A window looks out on next to no other glass. A partition or a mirror has more than this share in its view.
ENCLOSED = 0.07
_SAMPLES, _PATCHES = 16, 1024


def outermost(sheets: list[Surface]) -> list[Surface]:
    """`sheets` are largest first, and so is the result."""
    if not sheets:
        return []
    glass = _together(sheets)
    owner = np.arange(len(sheets)).repeat([len(sheet.corners) for sheet in sheets])
    low, high = glass.corners.min(axis=1) - THICKEST, glass.corners.max(axis=1) + THICKEST
    # For each sheet: whether each other one lies over each of its samples, and whether it lies under it.
    over, under = np.zeros((2, len(sheets), _SAMPLES, len(sheets)), bool)
    for nth, sheet in enumerate(sheets):
        points, normals = sheet.samples(_SAMPLES)
        near = np.flatnonzero(_overlap(low, high, points) & (owner != nth))
        near_low, near_high = low[near], high[near]
        for sample, (point, normal) in enumerate(zip(points, normals, strict=True)):
            around = near[_overlap(near_low, near_high, point[None])]
            if len(around):
                hit, heights = glass[around].pierced(point, normal)
                others, close = owner[around[hit]], np.abs(heights) < THICKEST
                over[nth, sample, others[close & (heights > SAME_LAYER)]] = True
                under[nth, sample, others[close & (heights <= SAME_LAYER)]] = True

    kept = np.zeros(len(sheets), bool)
    for nth in np.flatnonzero(over.any(axis=2).mean(axis=1) < COVERED).tolist():
        # What lies on a larger window is a sticker, or the same glass over again.
        kept[nth] = (over[nth] | under[nth])[:, kept].any(axis=1).mean() < COVERED
    return _in_the_open([sheet for sheet, keep in zip(sheets, kept, strict=True) if keep])


def _overlap(low: Reals, high: Reals, points: Reals) -> Bools:
    """Which of these boxes meet the box around the points."""
    return np.asarray(((low <= points.max(axis=0)) & (high >= points.min(axis=0))).all(axis=1))


def _together(sheets: list[Surface]) -> Surface:
    return Surface(np.vstack([one.corners for one in sheets]), np.vstack([one.vertices for one in sheets]))


def _in_the_open(sheets: list[Surface]) -> list[Surface]:
    """By each sheet's form factor to the backs of all the others, which are taken as small discs."""
    if len(sheets) < 2:
        return sheets
    glass = _together(sheets)
    patches, facing = glass.samples(_PATCHES)
    patch_area = glass.area / _PATCHES

    def share_in_view(sheet: Surface) -> float:
        points, normals = sheet.samples(_SAMPLES)
        rays = patches - points[:, None]
        squared = dot(rays, rays) + 1e-12
        cosines = np.maximum(dot(rays, normals[:, None]), 0) * np.maximum(dot(rays, facing), 0) / squared
        return float(np.median((cosines * patch_area / (np.pi * squared + patch_area)).sum(axis=1)))

    return [sheet for sheet in sheets if share_in_view(sheet) < ENCLOSED]
