"""The contact sheet: for each shape its source, the shape as read, its offsets, and the drop in a scene."""

import math
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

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
_PANELS = 4
_LINE_LETTERS = 76
_PAPER, _INK, _NOTE_INK = (32, 34, 38), (220, 222, 226), (255, 200, 110)
_CHECKS = (70, 100)  # the greys behind a translucent source
_DROP_SHARE = 0.75  # of its panel
_VIEW = 1.1  # scene widths for a ray that leaves sideways
_RIM_LIGHT = 0.35  # what the totally reflected rim still shows


class Entry(NamedTuple):
    name: str
    source: Image.Image
    cell: NDArray[np.uint8]
    notes: list[str]


def save(path: Path, entries: Sequence[Entry]) -> None:
    columns, width = math.ceil(math.sqrt(len(entries) / _PANELS)), _PANELS * _PANEL + _GAP
    notes = [
        [line for note in entry.notes for line in textwrap.wrap(note, _LINE_LETTERS, break_on_hyphens=False)]
        for entry in entries
    ]
    note_lines = [max(map(len, notes[first : first + columns])) for first in range(0, len(notes), columns)]
    tops = np.cumsum([_GAP, *(_PANEL + _GAP + _CAPTION * (1 + lines) for lines in note_lines)]).tolist()
    page = Image.new("RGB", (columns * width + _GAP, tops[-1]), _PAPER)
    scene, font = _test_scene(), ImageFont.load_default(_FONT)
    for index, (entry, lines) in enumerate(zip(entries, notes, strict=True)):
        card = Image.new("RGB", (_PANELS * _PANEL, _PANEL + _CAPTION * (1 + len(lines))), _PAPER)
        pen = ImageDraw.Draw(card)
        pen.text((0, 0), console.printable(f"{index + 1}  {entry.name}"), _INK, font)
        for place, panel in enumerate([_source_panel(entry.source), *_panels(entry.cell, scene)]):
            card.paste(panel, (place * _PANEL, _CAPTION))
        for row, line in enumerate(lines, 1):
            pen.text((0, _PANEL + row * _CAPTION), line, _NOTE_INK, font)
        page.paste(card, (_GAP + index % columns * width, tops[index // columns]))
    pictures.write_png(path, page, CHUNK, "source, shape, offsets, drop")


def _source_panel(source: Image.Image) -> Image.Image:
    squares = (np.indices((_PANEL, _PANEL)) // 8).sum(axis=0) % 2
    panel = Image.fromarray(np.array(_CHECKS, np.uint8)[squares]).convert("RGB")
    scale = _PANEL / max(source.size)
    width, height = (max(round(side * scale), 1) for side in source.size)
    fitted = source.convert("RGBA").resize((width, height))
    panel.paste(fitted, ((_PANEL - width) // 2, (_PANEL - height) // 2), fitted)
    return panel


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
