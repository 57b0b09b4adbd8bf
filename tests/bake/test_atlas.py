"""The atlas format: stored files open, re-saved ones are mended, and the rest are refused with advice."""

import json

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from content_pipeline.bake import bake as bake_cell
from lensrain.atlas import STOCK_PATH, Atlas, decode, encode

from .painting import SAMPLE, from_centre, painted, pear, snell_deg, turn_deg

GRID = {"version": 1, "columns": 2, "rows": 2, "count": 3}


@pytest.fixture
def resaved(tmp_path):
    def save(pixels, header=None):
        text = PngImagePlugin.PngInfo()
        if header is not None:
            text.add_text("lensrain", header if isinstance(header, str) else json.dumps(header))
        picture = pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)
        picture.save(tmp_path / "resaved.png", pnginfo=text)
        return tmp_path / "resaved.png"

    return save


def sample_pixels():
    return np.array(Image.open(SAMPLE))


def test_the_stored_version_1_sample_still_means_the_same():
    """It holds a round, a tall and a wide drop, baked at 60 degrees."""
    cells = Atlas.load(SAMPLE).cells
    assert cells.shape == (3, 32, 32, 4) and not cells.flags.writeable
    solid = cells[..., 3] > 127
    assert solid.any(axis=1).sum(axis=1).tolist() == [28, 14, 28]
    assert solid.any(axis=2).sum(axis=1).tolist() == [28, 28, 14]
    rho = np.linalg.norm(from_centre(cells[0, ..., 3]), axis=-1)
    assert np.abs(turn_deg(cells[0])[rho < 0.7] - snell_deg(rho[rho < 0.7], 60)).max() < 1


@pytest.mark.parametrize("count", [1, 2, 3, 4, 7, 25])
def test_an_atlas_loads_back_exactly_with_or_without_its_text_chunk(tmp_path, resaved, count):
    atlas = Atlas(Atlas.stock().cells[:count])
    atlas.save(tmp_path / "a.png")
    assert np.array_equal(Atlas.load(tmp_path / "a.png").cells, atlas.cells)
    assert np.array_equal(Atlas.load(resaved(atlas.image())).cells, atlas.cells)


@pytest.mark.parametrize(("size", "angle"), [(16, 90), (50, 5), (128, 60)])
def test_blobs_and_holes_are_not_mistaken_for_a_grid(resaved, size, angle):
    four = painted([(x, y, x + 60, y + 60) for x in (10, 130) for y in (10, 130)])
    ring = painted([(10, 10, 190, 190)], holes=[(60, 60, 140, 140)])
    for mask in (four, ring, pear()):
        cell = bake_cell(np.asarray(mask) / 255, size, angle)
        assert np.array_equal(Atlas.load(resaved(cell)).cells, [cell])


@pytest.mark.parametrize("wiped_to", [0, 255])
@pytest.mark.parametrize("header", [None, GRID])
def test_colour_wiped_under_clear_pixels_comes_back(resaved, wiped_to, header):
    pixels = sample_pixels()
    pixels[pixels[..., 3] == 0, :3] = wiped_to
    cells, original = Atlas.load(resaved(pixels, header)).cells, Atlas.load(SAMPLE).cells
    assert np.array_equal(cells[original[..., 3] > 8], original[original[..., 3] > 8])
    assert np.abs(cells.astype(int) - original).mean() < 4


def test_a_palette_copy_loads_with_a_warning(resaved):
    path = resaved(Image.open(STOCK_PATH).quantize(256))
    with pytest.warns(UserWarning, match="palette.*bake it again"):
        cells = Atlas.load(path).cells
    assert np.abs(cells.astype(int) - Atlas.stock().cells).mean() < 6


def test_a_copy_at_half_the_size_loads(resaved):
    assert Atlas.load(resaved(Image.open(STOCK_PATH).reduce(2))).cells.shape == (30, 64, 64, 4)


def opaque(pixels):
    return np.dstack([pixels[..., :3], np.full(pixels.shape[:2], 255, np.uint8)])


@pytest.mark.parametrize(
    ("change", "header", "advice"),
    [
        (lambda p: p, GRID | {"version": 2}, "version 2 is newer.*upgrade lensrain"),
        (lambda p: p[..., 0], {"version": 7}, "version 7 is newer"),
        (lambda p: p, "[1, 2", "text chunk is damaged"),
        (lambda p: p, GRID | {"count": 5}, "text chunk is damaged"),
        (lambda p: p, GRID | {"columns": "2"}, "text chunk is damaged"),
        (lambda p: p, GRID | {"count": 4}, "cell 4 of 4 holds no shape"),
        (lambda p: p[:60], GRID, "cropped or resized"),
        (lambda p: np.pad(p, ((0, 0), (0, 1), (0, 0))), GRID, "65x64 is no grid"),
        (lambda p: p[::4, ::4], GRID, "16 pixels or more"),
        (lambda p: p, GRID | {"count": 0}, "text chunk is damaged"),
        (lambda p: p[..., :3], GRID, "without its alpha channel"),
        (lambda p: p[..., [0, 3]], GRID, "turned to grey"),
        (opaque, GRID, "filled in"),
        (opaque, None, "not a baked atlas"),
        (lambda p: p[..., [2, 1, 0, 3]][::-1], None, "not a baked atlas"),
        (lambda p: p[:32, :32, [3, 3, 3, 3]], None, "run lensrain-bake on your masks"),
    ],
)
def test_what_cannot_be_mended_is_refused_with_advice(resaved, change, header, advice):
    with pytest.raises(ValueError, match=rf"resaved\.png: .*{advice}"):
        Atlas.load(resaved(change(sample_pixels()), header))


@pytest.mark.parametrize(("count", "columns", "rows"), [(1, 1, 1), (3, 2, 2), (5, 3, 2), (10, 4, 3)])
def test_the_grid_is_as_nearly_square_as_it_can_be(count, columns, rows):
    cells = Atlas.stock().cells[:count]
    assert Atlas(cells).image().shape == (rows * cells.shape[1], columns * cells.shape[1], 4)


@pytest.mark.parametrize(
    "margins", [((0, 12), (6, 6)), ((6, 6), (12, 0)), ((16, 16), (16, 16))], ids=["high", "right", "small"]
)
def test_a_drop_that_does_not_fill_the_middle_of_its_picture_is_no_atlas(resaved, margins):
    with pytest.raises(ValueError, match="no grid of baked drops"):
        Atlas.load(resaved(np.pad(sample_pixels()[:32, :32], (*margins, (0, 0)))))


def test_a_gap_in_a_grid_without_its_text_chunk_is_refused(resaved):
    pixels = sample_pixels()
    pixels[32:, 32:], pixels[:32, 32:] = pixels[:32, 32:].copy(), 0
    with pytest.raises(ValueError, match="no grid of baked drops"):
        Atlas.load(resaved(pixels))


def test_decoding_gives_back_the_rays_the_light_and_the_shape():
    x, y, light, shape = np.random.default_rng(0).random((4, 16, 16))
    parts = np.dstack([x, -y]), light, shape
    for decoded, given in zip(decode(encode(*parts)), parts, strict=True):
        assert np.abs(decoded - given).max() <= 1 / 255


def test_an_atlas_keeps_its_own_cells_and_is_known_by_all_of_them():
    cells = Atlas.load(SAMPLE).cells.copy()
    before = Atlas(cells)
    cells[-1, 16, 16, 0] += 1
    assert Atlas.load(SAMPLE).digest == before.digest != Atlas(cells).digest
