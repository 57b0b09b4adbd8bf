"""Beads of rain on what a camera is close to. They are painted in a picture's alpha."""

import functools

import numpy as np
from PIL import Image, ImageDraw

from .canvas import bounds
from .mesh import Region

# As glossy.frag reads them: a little water darkens the paint, and more than half glints.
DRY, TRAIL, RIM, BEAD, GLINT = 255, 210, 130, 200, 10
TILE, BEADS = 768, 800  # the tile is shrunk to fit, which smooths it
SMALLEST, TRICKLING, LARGEST = 3.2, 7.5, 10.0  # radii
TRAIL_LENGTH = 14  # in radii


@functools.cache
def _tile(trickles: bool) -> Image.Image:
    tile, rng = Image.new("L", (TILE, TILE), DRY), np.random.default_rng(3)
    pen = ImageDraw.Draw(tile)
    for x, y, size in rng.uniform((LARGEST, LARGEST, 0), (TILE - LARGEST, TILE - LARGEST, 1), (BEADS, 3)):
        radius = SMALLEST + (LARGEST - SMALLEST) * size**4
        if trickles and radius > TRICKLING:
            pen.polygon([x, y - radius / 2, x, y + radius / 2, x + TRAIL_LENGTH * radius, y + radius], TRAIL)
        for level, share, up in ((RIM, 1, 0), (BEAD, 0.75, 0.1), (GLINT, 0.5, 0.35)):
            reach, middle = share * radius, y - up * radius
            pen.ellipse([x - reach, middle - reach, x + reach, middle + reach], level)
    return tile


def wet(atlas: Image.Image, region: Region, shrink: int, *, trickles: bool = False) -> None:
    """The coarser the region's texels, the more the beads must `shrink`."""
    box = bounds(atlas, region)
    picture, tile = atlas.crop(box), np.asarray(_tile(trickles).reduce(shrink))
    picture.putalpha(
        Image.fromarray(np.pad(tile, [(0, picture.height), (0, picture.width)], "wrap")).crop(
            (0, 0, *picture.size)
        )
    )
    atlas.paste(picture, box)
