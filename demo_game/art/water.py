"""Beads of rain on what a camera is close to. They are painted in a picture's alpha."""

import functools

import numpy as np
from PIL import Image, ImageDraw

from .canvas import Pixels, bounds
from .mesh import Region

# As glossy.frag reads them: a little water darkens the paint, and more than half glints.
DRY, TRAIL, RIM, BEAD, GLINT = 255, 185, 125, 175, 10
TILE, BEADS = 768, 650  # the tile is then halved, which smooths it
SMALLEST, TRICKLING, LARGEST = 3.5, 7.5, 11.0  # radii
TRAIL_LENGTH = 14  # in radii


@functools.cache
def _tile(trickles: bool) -> Pixels:
    tile, rng = Image.new("L", (TILE, TILE), DRY), np.random.default_rng(3)
    pen = ImageDraw.Draw(tile)
    for x, y, size in rng.uniform((LARGEST, LARGEST, 0), (TILE - LARGEST, TILE - LARGEST, 1), (BEADS, 3)):
        radius = SMALLEST + (LARGEST - SMALLEST) * size**4
        if trickles and radius > TRICKLING:
            pen.polygon([x, y - radius / 2, x, y + radius / 2, x + TRAIL_LENGTH * radius, y + radius], TRAIL)
        for level, share, up in ((RIM, 1, 0), (BEAD, 0.75, 0.1), (GLINT, 0.3, 0.42)):
            reach, middle = share * radius, y - up * radius
            pen.ellipse([x - reach, middle - reach, x + reach, middle + reach], level)
    return np.asarray(tile.reduce(2))


def wet(atlas: Image.Image, region: Region, *, trickles: bool = False) -> None:
    """With `trickles`, the wind has dragged the larger beads across the picture."""
    box = bounds(atlas, region)
    picture, tile = atlas.crop(box), _tile(trickles)
    rows = tile.take(range(picture.width), axis=1, mode="wrap")
    picture.putalpha(Image.fromarray(rows.take(range(picture.height), axis=0, mode="wrap")))
    atlas.paste(picture, box)
