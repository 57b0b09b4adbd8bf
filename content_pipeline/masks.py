"""From a file that an artist saved to a mask: 1 in the drop, 0 around it, cropped and free of specks."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from lensrain import files, pictures

from . import fields, reading
from .channels import MIDDLE_TONE
from .fields import EDGE, Field

_LEAST_DETAIL = 512  # pixels; a larger shape is reduced to this, or to the cell's size if that is more
_SOFT_EDGE = 4  # pixels kept round the shape
_SPECK = 1 / 2000  # of the largest blob's area
_MAX_BLOBS = 500

_Box = tuple[int, int, int, int]


class Mask(NamedTuple):
    cover: Field
    notes: list[str]


def load(path: Path, way: str, cell_size: int) -> Mask:
    picture = pictures.read(path)
    with files.naming(path):
        plane, notes = reading.find_shape(picture, way)
        if picture.info["frames"] > 1:
            notes.append(f"has {picture.info['frames']} frames or pages; only the first was read")
        del picture  # The largest take a quarter of a gigabyte.
        cover, specks = _crop(plane, max(_LEAST_DETAIL, cell_size))
    if specks:
        notes.append(f"left out {specks} stray speck{'s' * (specks > 1)}")
    return Mask(cover, [f"{path}: {note}" for note in notes])


def _crop(plane: Image.Image, side: int) -> tuple[Field, int]:
    """The part that holds the shape, and the number of specks that were left out."""
    box = plane.point(lambda value: 255 * (value > MIDDLE_TONE)).getbbox() or (0, 0, *plane.size)
    specks = 0
    while True:
        factor = _reduction(box, side)
        box = _grown(box, _SOFT_EDGE * factor, plane.size)
        cover = np.asarray(plane.reduce(factor, box)) / 255
        specks += _wipe_specks(cover)
        # A far speck makes the first view coarser than the shape deserves: look again, closer.
        rows, columns = (np.flatnonzero(cover.max(axis=axis) > EDGE) for axis in (1, 0))
        left, top = box[0] + factor * int(columns[0]), box[1] + factor * int(rows[0])
        box = (left, top, box[0] + factor * int(columns[-1] + 1), box[1] + factor * int(rows[-1] + 1))
        if _reduction(box, side) >= factor:
            return cover, specks


def _grown(box: _Box, edge: int, size: tuple[int, int]) -> _Box:
    left, top, right, bottom = box
    return max(left - edge, 0), max(top - edge, 0), min(right + edge, size[0]), min(bottom + edge, size[1])


def _reduction(box: _Box, side: int) -> int:
    return math.ceil(max(box[2] - box[0], box[3] - box[1]) / side)


def _wipe_specks(cover: Field) -> int:
    blob = fields.label(cover > EDGE)
    areas = np.bincount(blob.ravel())
    areas[0] = 0
    if not areas.any():
        raise ValueError("the mask is empty but for specks or hairlines; paint the drop thicker")
    speck = (areas > 0) & (areas < _SPECK * areas.max())
    if np.count_nonzero(areas) - speck.sum() > _MAX_BLOBS:
        raise ValueError(f"the mask has over {_MAX_BLOBS} separate blobs, so it is noise and not a drop")
    cover[speck[blob]] = 0
    return int(speck.sum())
