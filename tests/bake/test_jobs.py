"""A bake of several things at once, with other options, or again after a save."""

import numpy as np
import pytest
from PIL import Image

from content_pipeline import shapes, sources
from content_pipeline.job import Job
from lensrain.atlas import Atlas
from lensrain.tools.bake_options import BakeOptions

from .painting import assert_same_texture, disc, painted, pear
from .test_artwork import CAP, LOPSIDED, RADIUS, assert_is_a_cap, cap_normals, picture

TINY = ("--size", 16)


def test_the_stock_shapes_take_the_size_and_the_contact_angle(bake, monkeypatch):
    monkeypatch.setattr(shapes, "STOCK", shapes.STOCK[:1])
    result = bake("--size", 48, "--contact-angle", 30)
    assert result.out.splitlines()[-1] == "wrote droplets.png: 1 shape of 48 pixels"
    assert result.cells.shape == (1, 48, 48, 4)
    assert_is_a_cap(result.cells[0], 30)


def test_a_height_map_holds_the_water_of_the_contact_angle(bake):
    rim = np.cos(np.radians(30))
    picture((np.sqrt(1 - 0.25 * np.minimum(RADIUS, 1) ** 2) - rim) / (1 - rim)).save("a.png")
    assert_is_a_cap(bake("a.png", "--read", "height", "--contact-angle", 30, "--size", 64).cells[0], 30)


def test_each_drop_of_a_sprite_sheet_keeps_its_own_heights(bake):
    drops = [picture(*[0.2 + 0.6 * heights] * 3, RADIUS < 1) for heights in (CAP, LOPSIDED)]
    Image.fromarray(np.vstack(drops)).save("both.png")
    drops[1].save("lopsided.png")
    options = "--read", "height", "--size", 64
    cap, lopsided = bake("both.png", "--split", *options).cells
    assert_is_a_cap(cap, 60, within_deg=1.5)
    assert_same_texture(lopsided, bake("lopsided.png", *options).cells[0])


@pytest.mark.parametrize(
    ("art", "way"),
    [(pear().crop((25, 0, 165, 200)), "auto"), (picture(LOPSIDED).resize((100, 200)), "height")],
)
def test_a_picture_that_is_transposed_or_mirrored_bakes_to_a_cell_that_is(bake, art, way):
    pixels = np.asarray(art)
    for name, version in zip("abc", (pixels, pixels.T, pixels[::-1]), strict=True):
        Image.fromarray(version).save(f"{name}.png")
    cell, transposed, mirrored = bake(".", "--read", way, "--size", 32).cells.astype(int)
    assert np.abs(transposed.swapaxes(0, 1)[..., [1, 0, 2, 3]] - cell).mean() < 0.3
    assert np.abs(mirrored[::-1] * (1, -1, 1, 1) + (0, 255, 0, 0) - cell).mean() < 0.3


def test_a_normal_map_of_a_few_pixels_stays_on_its_outline(bake):
    small = picture(*cap_normals(1), RADIUS < 1).resize((40, 40), Image.Resampling.BOX)
    small.save("a.png")
    assert_is_a_cap(bake("a.png", "--read", "normal", "--size", 64).cells[0], 35)


SURFACES = {
    "normal": [picture(*cap_normals(1, angle), RADIUS < 1) for angle in (25, 50)],
    "height": [picture(*[0.2 + 0.6 * heights] * 3, RADIUS < 1) for heights in (LOPSIDED, CAP)],
}


@pytest.mark.parametrize(("way", "angle"), [("normal", 50), ("height", 60)])
def test_a_save_that_changes_only_the_surface_is_baked_again(tmp_path, way, angle):
    job = Job([tmp_path / "a.png"], tmp_path / "atlas.png", None, BakeOptions(size=64, read=way))
    for version in SURFACES[way]:
        version.save(tmp_path / "a.png")
        assert job.run().errors == []
    assert_is_a_cap(Atlas.load(job.output).cells[0], angle, within_deg=1.5)


def test_a_drop_too_thin_for_its_cell_is_left_out_of_a_sheet_with_a_note(bake):
    painted([(5, 10, 195, 16), (80, 130, 130, 180)]).save("a.png")
    result = bake("a.png", "--split", *TINY)
    assert len(result.cells) == 1 and "a.png: left out 1 of its 2 drops: " in result.errors[-1]


def test_the_drops_of_earlier_files_count_toward_a_full_atlas(bake, monkeypatch):
    monkeypatch.setattr("content_pipeline.job.bake", lambda *_: Atlas.stock().cells[0])
    disc(40).save("a.png")
    Image.fromarray(np.tile(painted([(4, 4, 16, 16)], (20, 20)), (8, 8))).save("b.png")
    assert "b.png: 65 shapes are more than the 64" in bake(".", "--split", "--size", 1024).errors[0]
    assert len(bake("b.png", "--split", "--size", 1024).cells) == 64


def test_named_files_keep_their_order_and_a_folders_hidden_ones_stay_out(tmp_path):
    shown = ["a9.png", "A10.tga", "b.bmp", "C.jpg", "d.webp", "e.tif", "f.gif"]
    for name in [*shown, ".a.png", "~a.png"]:
        disc(32).save(tmp_path / name)
    paths, _ = sources.gather([tmp_path / "f.gif", tmp_path, tmp_path / "~a.png"])
    assert [path.name for path in paths] == ["f.gif", *shown, "~a.png"]


def test_the_contact_sheet_shows_each_drops_own_source_and_the_scene_mirrored(bake):
    painted([(10, 10, 130, 130), (170, 40, 290, 100)], (300, 140)).save("a.png")
    result = bake("a.png", "--split", "--sheet", "sheet.png", "--size", 32)
    assert result.out.splitlines()[-1] == "wrote droplets.png and sheet.png: 2 shapes of 32 pixels"
    page = np.asarray(Image.open("sheet.png")).astype(int)
    for top, ratio in ((32, 1), (192, 0.5)):
        for source_or_shape in np.split(page[top : top + 128, 12:268, 0] > 200, 2, axis=1):
            height, width = (source_or_shape.any(axis).sum() for axis in (1, 0))
            assert height / width == pytest.approx(ratio, abs=0.05)
    red, green, _ = page[32:160, 396:524].transpose(2, 0, 1)
    y, x = np.nonzero((red > 2 * green) & (np.hypot(*(np.indices((128, 128)) - 63.5)) < 36))
    assert x.min() > 64 and y.mean() > 64  # The red board stands to the left, above the horizon.
