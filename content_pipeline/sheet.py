"""The contact sheet: for each shape its mask, its offsets, and the drop over a test scene."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from lensrain import atlas, pictures
from lensrain.tools import console

CHUNK = "lensrain-sheet"

_PANEL = 128  # pixels, as are the next three
_GAP = 12
_CAPTION = 20
_FONT = 13
_SUPERSAMPLED = 2 * _PANEL
_PANELS = 3
_PAPER, _INK = (32, 34, 38), (220, 222, 226)
_DROP_SHARE = 0.75  # of its panel
_VIEW = 1.1  # scene widths for a ray that leaves sideways
_RIM_LIGHT = 0.35  # what the totally reflected rim still shows


def save(path: Path, cells: NDArray[np.uint8], names: Sequence[str]) -> None:
    columns = math.ceil(math.sqrt(len(cells) / _PANELS))
    width, height = _PANELS * _PANEL + _GAP, _PANEL + _CAPTION + _GAP
    page = Image.new("RGB", (columns * width + _GAP, math.ceil(len(cells) / columns) * height + _GAP), _PAPER)
    scene, font = _test_scene(), ImageFont.load_default(_FONT)
    for index, (cell, name) in enumerate(zip(cells, names, strict=True)):
        entry = Image.new("RGB", (_PANELS * _PANEL, _PANEL + _CAPTION), _PAPER)
        ImageDraw.Draw(entry).text((0, 0), console.printable(f"{index + 1}  {name}"), _INK, font)
        for place, panel in enumerate(_panels(cell, scene)):
            entry.paste(panel, (place * _PANEL, _CAPTION))
        page.paste(entry, (_GAP + index % columns * width, _GAP + index // columns * height))
    pictures.write_png(path, page, CHUNK, "mask, offsets, drop")


def _panels(cell: NDArray[np.uint8], scene: Image.Image) -> list[Image.Image]:
    # Channel by channel, because Pillow would scale RGBA as premultiplied colour.
    cell = np.dstack([np.asarray(_scaled(band, _SUPERSAMPLED)) for band in Image.fromarray(cell).split()])
    ray, light, shape = atlas.decode(cell)
    offsets = cell[..., :3] * np.array([1, 1, 0]) * shape[..., None]
    seen = np.clip((0.5 + _VIEW * ray) * scene.width, 0, scene.width - 1).astype(int)
    water = np.asarray(scene)[seen[..., 1], seen[..., 0]] * np.maximum(light, _RIM_LIGHT)[..., None]
    side = round(_PANEL * _DROP_SHARE)
    drop = _scaled(Image.fromarray(np.dstack([water.astype(np.uint8), cell[..., 3]])), side)
    view = _scaled(scene, _PANEL)
    view.paste(drop, ((_PANEL - side) // 2,) * 2, drop)
    flat = (cell[..., 3], offsets.astype(np.uint8))
    return [*(_scaled(Image.fromarray(pixels), _PANEL) for pixels in flat), view]


def _scaled(picture: Image.Image, side: int) -> Image.Image:
    return picture.resize((side, side), Image.Resampling.BICUBIC)


def _test_scene() -> Image.Image:
    """A road with a red board to its left and a yellow one to its right, so that both flips show."""
    side = _SUPERSAMPLED
    sky = np.linspace((70, 125, 200), (225, 232, 240), side // 2)
    grass = np.linspace((105, 135, 90), (45, 85, 45), side // 2)
    scene = Image.fromarray(np.vstack([sky, grass]).astype(np.uint8)[:, None]).resize((side, side))
    shapes = {
        "#46484e": [(0.49, 0.5), (0.51, 0.5), (1, 1), (0, 1)],
        "#f0f0f0": [(0.5, 0.5), (0.52, 1), (0.48, 1)],
        "#d8352a": [(0.04, 0.3), (0.26, 0.38), (0.26, 0.52), (0.04, 0.55)],
        "#f2c230": [(0.96, 0.3), (0.74, 0.38), (0.74, 0.52), (0.96, 0.55)],
    }
    for colour, corners in shapes.items():
        ImageDraw.Draw(scene).polygon([(x * side, y * side) for x, y in corners], colour)
    return scene.filter(ImageFilter.GaussianBlur(1))
