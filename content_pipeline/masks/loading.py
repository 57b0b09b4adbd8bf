"""From a picture file to masks: 1 in the drop, 0 around it, cropped and free of specks."""

import hashlib
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
from PIL import Image, ImageFile

from lensrain import atlas, files, pictures
from lensrain.tools.bake_options import BakeOptions

from .. import fields
from ..fields import EDGE, Field
from . import blobs, channels, kinds
from .channels import Box
from .splitting import SpriteSheet

_LEAST_DETAIL = 512  # pixels; a larger shape is reduced to this, or to the cell's size if that is more
_SOFT_EDGE = 4  # pixels kept round the shape
_MAX_BLOBS = 500
_THUMBNAIL = 256  # pixels


class Mask(NamedTuple):
    """One shape. `source` is a thumbnail of what it was read from. The maps are of the size of `coverage`."""

    source: Image.Image
    coverage: Field
    normals: Field | None
    heights: Field | None

    def digest(self) -> bytes:
        """The same for two masks that bake alike."""
        parts = (
            repr(part.shape).encode() + part.tobytes() for part in self[1:] if isinstance(part, np.ndarray)
        )
        return hashlib.sha256(b"".join(parts)).digest()


def load(path: Path, options: BakeOptions, shapes_before: int) -> tuple[list[Mask], list[str]]:
    """The shapes in a file, and notes on how it was read. The atlas already holds `shapes_before` others."""
    picture = pictures.read(path, _with_spare_channel)
    with files.naming(path):
        shape = kinds.read(picture, options)
        notes, specks, closed, masks = shape.notes, 0, 0, []
        drops: SpriteSheet | list[tuple[Box, Image.Image]] = [((0, 0, *picture.size), shape.plane)]
        if options.split:
            drops = SpriteSheet(shape.plane)
            atlas.check_room(shapes_before + len(drops), options.size)
            specks = drops.specks
            if drops.cut_off:
                notes.append(f"left out {_counted(drops.cut_off, 'drop')} that the picture's edge cuts off")
        thin, refusal = 0, ValueError("the mask is empty; lower --threshold")
        for box, plane in drops:
            if options.fill and (whole := blobs.close_outline(plane)):
                plane, closed = whole, closed + 1
            try:
                mask, wiped = _mask(picture, shape, box, plane, options.size)
            except ValueError as error:
                thin, refusal = thin + 1, error
                continue
            masks.append(mask)
            specks += wiped
        if not masks:
            raise refusal
    if closed:
        notes.append(
            f"closed the gaps of {_counted(closed, 'open outline')} with straight lines, "
            "since it could not tell where the edge runs there"
        )
    if specks + thin:
        notes.append(f"left out {_counted(specks + thin, 'stray speck')}")
    return masks, notes


def _mask(
    picture: Image.Image, shape: kinds.MaskShape, box: Box, plane: Image.Image, size: int
) -> tuple[Mask, int]:
    coverage, inner, factor, specks = _crop(plane, max(_LEAST_DETAIL, size))
    part = picture if plane.size == picture.size else picture.crop(box)
    source = channels.reduced(part, channels.reduction(part.size, _THUMBNAIL))
    normals = heights = None
    if shape.normal_map:
        normals = shape.normal_map.normals(channels.reduced(part.crop(inner), factor))
    if shape.heights:
        heights = np.asarray(shape.heights.crop(box).crop(inner).convert("F").reduce(factor), np.float64)
    return Mask(source, coverage, normals, heights), specks


def _crop(plane: Image.Image, side: int) -> tuple[Field, Box, int, int]:
    """The coverage, its part of the plane, how far that was reduced, and the specks left out."""
    tight = channels.binary(plane).getbbox() or (0, 0, *plane.size)
    specks = 0
    while True:
        factor = _reduction(tight, side)
        box = channels.grown(tight, _SOFT_EDGE * factor, plane.size)
        coverage = np.asarray(plane.reduce(factor, box)) / 255
        specks += _wipe_specks(coverage)
        # A far speck makes the first view coarser than the shape deserves: look again, closer.
        rows, columns = (np.flatnonzero(coverage.max(axis=axis) > EDGE) for axis in (1, 0))
        left, top = box[0] + factor * int(columns[0]), box[1] + factor * int(rows[0])
        tight = (left, top, box[0] + factor * int(columns[-1] + 1), box[1] + factor * int(rows[-1] + 1))
        if _reduction(tight, side) >= factor:
            return coverage, box, factor, specks


def _reduction(box: Box, side: int) -> int:
    return channels.reduction((box[2] - box[0], box[3] - box[1]), side)


def _wipe_specks(coverage: Field) -> int:
    blob = fields.label(coverage > EDGE)
    areas = np.bincount(blob.ravel())
    areas[0] = 0
    if not areas.any():
        raise ValueError("the mask is empty but for specks or hairlines; paint it thicker, or add --fill")
    speck = (areas > 0) & (areas < blobs.SPECK * areas.max())
    if np.count_nonzero(areas) - speck.sum() > _MAX_BLOBS:
        raise ValueError(
            f"the mask has over {_MAX_BLOBS} separate blobs, so it is noise and not a drop; "
            "if it is a sprite sheet, add --split"
        )
    coverage[speck[blob]] = 0
    return int(speck.sum())


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count > 1)}"


def _with_spare_channel(file: BinaryIO, image: ImageFile.ImageFile) -> Image.Image:
    """Editors store alpha in an unnamed fourth channel of a BMP or TIFF, which Pillow opens as RGB."""
    if image.format not in ("BMP", "TIFF"):
        return image
    _, _, offset, layout = image.tile[0]
    if isinstance(layout, tuple) and layout[0] == "BGRX":
        file.seek(offset)
        return Image.frombytes("RGBA", image.size, file.read(), "raw", "BGRA", *layout[1:])
    if isinstance(layout, tuple) and layout[0] == "RGBX":
        pixels = image.tobytes("raw", "RGBX")  # Loading may turn it upright, so before the size is read.
        return Image.frombytes("RGBA", image.size, pixels)
    return image
