"""Finding the separate drops of a sprite sheet, each with its own satellites."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from .. import fields
from . import blobs, channels
from .channels import Box

_MAX_BLOBS = 50_000
_LEAST_AREA = 24  # pixels; a smaller blob has no outline of its own to bake
_DWARFED = 0.1  # of the largest blob's area; among drops that are all small, none is a speck
# A satellite has at most this share of its drop's radius, and the smaller it is, the further off it may lie.
_LARGEST_SATELLITE = 0.4
_SATELLITE_REACH = 0.05  # the widest gap, in the drop's radii, times the square of that share
_FURTHEST_SATELLITE = 2.0  # radii
_CUT_OFF = 0.7  # of its own width; a drop that runs this far along the picture's border is only a part
_MARGIN = 8  # pixels kept round a drop, for its soft edge


@dataclass
class _Drop:
    numbers: list[int]  # its blobs, the main one first
    pixels: list[NDArray[np.intp]]


class SpriteSheet:
    """`specks` and `cut_off` count what was left out."""

    def __init__(self, plane: Image.Image) -> None:
        inside, self._factor = blobs.coarse(plane)
        # With holes filled, so that a highlight belongs to the outline around it.
        self._plane, self._blob = plane, fields.label(blobs.without_holes(inside))
        if self._blob.max() > _MAX_BLOBS:
            raise ValueError(
                f"the picture has over {_MAX_BLOBS} separate blobs, so it is noise and not drops"
            )
        drops, self.specks = _group(self._blob)
        whole = [drop for drop in drops if not _is_cut_off(drop.pixels[0], inside.shape)] or drops
        self.cut_off = len(drops) - len(whole)
        self._drops = _in_reading_order(whole)

    def __len__(self) -> int:
        return len(self._drops)

    def __iter__(self) -> Iterator[tuple[Box, Image.Image]]:
        """Each drop's part of the picture, and of the plane with all else taken out."""
        factor = self._factor
        for drop in self._drops:
            pixels = np.concatenate(drop.pixels)
            (top, left), (bottom, right) = pixels.min(axis=0).tolist(), (pixels.max(axis=0) + 1).tolist()
            left, top, right, bottom = channels.grown((left, top, right, bottom), _MARGIN, self._blob.T.shape)
            box = channels.grown(
                (left * factor, top * factor, right * factor, bottom * factor), 0, self._plane.size
            )
            part = self._plane.crop(box)
            others = ~np.isin(self._blob[top:bottom, left:right], [0, *drop.numbers])
            yield box, ImageChops.subtract(part, blobs.enlarged(others, factor, part.size))


def _group(blob: NDArray[np.intp]) -> tuple[list[_Drop], int]:
    """The drops, largest first, and the number of specks that belong to none."""
    found = sorted(enumerate(blobs.each(blob), 1), key=lambda item: -len(item[1]))
    largest = len(found[0][1]) if found else 0
    least = max(blobs.SPECK * largest, min(_LEAST_AREA, _DWARFED * largest))
    drops: list[_Drop] = []
    radii, (lows, highs), specks = np.zeros(len(found)), np.zeros((2, len(found), 2)), 0
    for number, pixels in found:
        radius, centre = math.sqrt(len(pixels) / math.pi), pixels.mean(axis=0)
        hosts = np.flatnonzero(radii[: len(drops)] * _LARGEST_SATELLITE >= radius)
        radii_off = np.minimum(_SATELLITE_REACH * (radii[hosts] / radius) ** 2, _FURTHEST_SATELLITE)
        reach = radius + radii[hosts] * radii_off
        near = np.hypot(*(centre.clip(lows[hosts], highs[hosts]) - centre).T) <= reach
        gaps = [
            (gap, host)
            for host, limit in zip(hosts[near], reach[near], strict=True)
            if (gap := np.hypot(*(drops[host].pixels[0] - centre).T).min()) <= limit
        ]
        if gaps:
            drops[min(gaps)[1]].numbers.append(number)
            drops[min(gaps)[1]].pixels.append(pixels)
        elif len(pixels) < least:
            specks += 1
        else:
            radii[len(drops)], lows[len(drops)], highs[len(drops)] = (
                radius,
                pixels.min(axis=0),
                pixels.max(axis=0),
            )
            drops.append(_Drop([number], [pixels]))
    return drops, specks


def _is_cut_off(pixels: NDArray[np.intp], shape: tuple[int, ...]) -> bool:
    on_border = np.maximum((pixels == 0).sum(axis=0), (pixels == np.array(shape) - 1).sum(axis=0))
    return bool((on_border > _CUT_OFF * (np.ptp(pixels, axis=0)[::-1] + 1)).any())


def _in_reading_order(drops: list[_Drop]) -> list[_Drop]:
    """A row holds the drops that begin above the end of its highest one."""
    places, row_end = [], -1
    for drop in sorted(drops, key=lambda drop: drop.pixels[0][0, 0]):
        y, x = drop.pixels[0].T
        if y[0] > row_end:
            row_end = y[-1]
        places.append((row_end, x.mean(), drop))
    return [drop for *_, drop in sorted(places, key=lambda place: place[:2])]
