"""Pictures that are no clean mask: sprite sheets, outlines, finished sprites, and maps of a surface."""

import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

from content_pipeline.bake import bake as bake_cell

from .painting import assert_same_texture, from_centre, painted, rays, snell_deg

SMALL = ("--size", 64)
Y, X = (np.mgrid[:200, :200] - 99.5) / 80
RADIUS = np.hypot(X, Y)
EGG_RADIUS = np.hypot(1.15 * X * np.exp(-0.2 * Y), Y)
EGG = np.clip((1 - EGG_RADIUS) * 80 + 0.5, 0, 1)
HIGHLIGHTS = (np.hypot(X + 0.3, Y + 0.3) < 0.16) | (np.hypot(X - 0.3, Y - 0.6) < 0.1)
STROKE = EGG * (EGG_RADIUS > 0.95)
GRAIN = np.random.default_rng(0).uniform(-0.14, 0.14, X.shape)


def picture(*channels):
    pixels = np.dstack([np.broadcast_to(channel, X.shape) for channel in channels]).squeeze()
    return Image.fromarray(np.rint(255 * pixels.clip(0, 1)).astype(np.uint8))


def on_key(key, coverage, grey):
    return picture(*(part * (1 - coverage) + grey * coverage for part in key))


def named_options(notes):
    return " ".join(re.findall(r"--(?:read \w+|threshold [\d.]+|fill|split)", " ".join(notes))).split()


def overlap(cell, expected):
    one, other = cell[..., 3] > 127, expected[..., 3] > 127
    return (one & other).sum() / (one | other).sum()


@pytest.fixture(scope="module")
def egg():
    return bake_cell(EGG, 64)


SPRITES = {
    "closed stroke": picture(1 - STROKE),
    "stroke with a gap": picture(STROKE * ((X < 0) | (abs(Y) > 0.08))),
    "lit at the rim": picture(1, 1, 1, EGG * (0.1 + 0.9 * EGG_RADIUS**6)),
    "lit from below": picture(1, 1, 1, EGG * (0.08 + 0.9 * EGG_RADIUS**6 * np.clip(Y + 0.3, 0, 1))),
    "faint with highlights": picture(1, 1, 1, np.maximum(0.1 * EGG, HIGHLIGHTS)),
    "fading upward": picture(0.5, 0.7, 1, EGG * (0.55 + 0.45 * Y)),
    "shaded on white": picture(*(1 - EGG * ~HIGHLIGHTS * k * (0.6 + 0.3 * Y) for k in (0.9, 0.5, 0.1))),
    "two rims on a blue key": on_key((0, 0, 1), STROKE, np.where(Y < 0, 0.15, 0.87) + GRAIN),
    "two rims on a green key": on_key((0, 1, 0), STROKE, np.where(Y < 0, 0.15, 0.87) + GRAIN),
    "black with highlights on a red key": on_key((1, 0, 0), EGG, HIGHLIGHTS),
    "white with a shadow on a cyan key": on_key((0, 1, 1), EGG, np.where(np.hypot(X, Y + 0.3) < 1, 1, 0.4)),
    "light and dark on grey": picture(0.5 + EGG * np.where(Y > 0.2, 0.5, -0.3)),
}


@pytest.mark.parametrize("name", SPRITES)
def test_a_misread_sprite_names_the_options_that_mend_it(bake, egg, name):
    SPRITES[name].save("drop.png")
    first = bake("drop.png", *SMALL)
    assert overlap(first.cells[0], egg) < 0.95
    assert overlap(bake("drop.png", *SMALL, *named_options(first.errors)).cells[0], egg) > 0.96


def test_the_advice_for_a_sheet_of_faint_sprites_gives_a_shape_each(bake, egg):
    Image.fromarray(np.tile(SPRITES["faint with highlights"], (1, 2, 1))).save("sheet.png")
    cells = bake("sheet.png", *SMALL, *named_options(bake("sheet.png", *SMALL).errors)).cells
    assert [overlap(cell, egg) > 0.96 for cell in cells] == [True, True]


ROWS, COLUMNS = np.indices(X.shape)
UNCLEAR = {
    "a painted checkerboard": picture(
        np.where(EGG > 0.5, 0.75, 0.8 + 0.2 * ((ROWS // 8 + COLUMNS // 8) % 2))
    ),
    "a gradient behind it": picture(np.where(EGG > 0.5, 0.9, 0.2 + 0.6 * ROWS / 200)),
    "a frame": picture(np.maximum(EGG, (ROWS < 2) | (COLUMNS < 2))),
    "shading through the background's grey": picture(0.5 + 0.4 * EGG * Y),
}


@pytest.mark.parametrize("name", UNCLEAR)
def test_a_sprite_that_no_option_mends_says_so(bake, name):
    UNCLEAR[name].save("drop.png")
    result = bake("drop.png", *SMALL, *named_options(bake("drop.png", *SMALL).errors))
    assert any("could not tell where the drop ends" in note for note in result.errors)


def test_a_shaded_sprite_with_a_solid_alpha_needs_no_note(bake, egg):
    picture(*(np.maximum(HIGHLIGHTS, 1 - k * (0.6 + 0.3 * Y + 0.2 * X)) for k in (0.9, 0.5, 0.1)), EGG).save(
        "a.png"
    )
    result = bake("a.png", *SMALL)
    assert result.errors == []
    assert_same_texture(result.cells[0], egg)


def test_a_hairline_on_a_large_canvas_can_be_filled(bake):
    canvas = Image.new("L", (1600, 1600))
    ImageDraw.Draw(canvas).ellipse((100, 100, 1500, 1500), outline=255)
    canvas.save("a.png")
    assert "--fill" in bake("a.png", *SMALL).errors[0]
    assert (bake("a.png", "--fill", *SMALL).cells[0, ..., 3] > 127).sum() == pytest.approx(
        np.pi * 30**2, rel=0.02
    )


@pytest.mark.parametrize(("threshold", "rows"), [(0, 60), (0.2, 60), (0.8, 20), (1, 20)])
def test_the_threshold_picks_the_contour(bake, threshold, rows):
    picture(np.maximum(0.5 * (RADIUS < 1), np.hypot(X, 3 * Y) < 0.9)).save("a.png")
    alpha = bake("a.png", "--threshold", threshold, *SMALL).cells[0, ..., 3]
    assert (alpha > 127).any(axis=1).sum() == pytest.approx(rows, abs=2)


def test_a_grid_splits_in_reading_order_into_what_each_drop_bakes_alone(bake):
    drops = [
        painted([(50 - w, 50 - h, 50 + w, 50 + h)], (100, 100))
        for w, h in ((40, 20), (20, 45), (30, 30), (45, 35))
    ]
    sheet = Image.new("L", (200, 200))
    for index, drop in enumerate(drops):
        sheet.paste(drop, (100 * (index % 2), 100 * (index // 2)))
        drop.save(f"{index}.png")
    sheet.save("all.png")
    assert "all.png: holds 4 separate drops" in bake("all.png", *SMALL).errors[0]
    split = bake("all.png", "--split", *SMALL)
    assert split.errors == []
    assert np.array_equal(split.cells, bake(*(f"{index}.png" for index in range(4)), *SMALL).cells)


def test_scattered_drops_keep_their_own_satellites_and_lose_the_rest(bake):
    family = [(30, 30, 110, 110), (118, 60, 134, 76), (60, 125, 70, 135)]
    others = [(150, 120, 190, 160), (260, 200, 280, 220), (270, -30, 330, 30), (20, 230, 22, 232)]
    painted(family, (350, 250)).save("family.png")
    painted(family + others, (350, 250)).save("all.png")
    alone, result = bake("family.png", *SMALL), bake("all.png", "--split", *SMALL)
    assert alone.errors == [] and len(result.cells) == 3
    assert np.array_equal(result.cells[0], alone.cells[0])
    assert (
        "1 drop that the picture's edge cuts off" in result.errors[0] and "1 stray speck" in result.errors[1]
    )


def test_a_drop_that_is_split_off_keeps_nothing_of_a_close_neighbour(bake):
    drops = [(10, 10, 110, 110), (88, 88, 188, 188)]  # Each reaches into the corner of the other's box.
    painted(drops).save("both.png")
    for index, drop in enumerate(drops):
        painted([drop]).save(f"{index}.png")
    assert np.array_equal(bake("both.png", "--split", *SMALL).cells, bake("0.png", "1.png", *SMALL).cells)


def test_a_sprite_sheet_of_outlines_names_both_options(bake, egg):
    Image.fromarray(np.tile(picture(STROKE), (1, 2))).save("a.png")
    cells = bake("a.png", *SMALL, *named_options(bake("a.png", *SMALL).errors)).cells
    assert [overlap(cell, egg) > 0.98 for cell in cells] == [True, True]


def test_more_drops_than_an_atlas_holds_get_one_line_and_the_old_atlas_stays(bake):
    Image.fromarray(np.tile(painted([(4, 4, 16, 16)], (20, 20)), (9, 8))).save("many.png")
    Path("droplets.png").write_bytes(b"old")
    result = bake("many.png", "--split", "--size", 1024)
    [line] = result.errors
    assert result.status == 2 and "many.png: 72 shapes are more than the 64" in line
    assert Path("droplets.png").read_bytes() == b"old"


def assert_is_a_cap(cell, contact_angle_deg, within_deg=1):
    """Every ray turns toward the middle by as much as Snell's law says."""
    place = from_centre(cell[..., 3])
    rho = np.linalg.norm(place, axis=-1)
    clear = rho < 0.75
    wanted = (
        -place[clear] / rho[clear, None] * np.sin(np.radians(snell_deg(rho[clear, None], contact_angle_deg)))
    )
    assert np.degrees(np.abs(rays(cell)[clear] - wanted).max()) < within_deg


def cap_normals(green, contact_angle_deg=35, red=1):
    x, y = (np.where(RADIUS < 1, np.sin(np.radians(contact_angle_deg)) * v, 0) for v in (X, Y))
    return [0.5 + v / 2 for v in (red * x, green * y, np.sqrt(1 - x * x - y * y))]


NORMAL_MAPS = {
    "green up.png": picture(*cap_normals(-1)),
    "green down.png": picture(*cap_normals(1)),
    "red to the left.png": picture(*cap_normals(-1, red=-1)),
    "with alpha.png": picture(*cap_normals(-1), RADIUS < 1),
    "on black.png": picture(*(channel * (RADIUS < 1) for channel in cap_normals(1))),
    "with no blue.tga": picture(*cap_normals(-1)[:2], 0),
}


@pytest.mark.parametrize("name", NORMAL_MAPS)
def test_a_normal_map_is_named_and_bakes_its_own_surface(bake, name):
    NORMAL_MAPS[name].save(name)
    assert named_options(bake(name, *SMALL).errors) == ["--read", "normal"]
    result = bake(name, "--read", "normal", *SMALL)
    assert result.errors == []
    assert_is_a_cap(result.cells[0], 35)


def test_each_drop_of_a_sprite_sheet_keeps_its_own_normals(bake):
    Image.fromarray(np.hstack([picture(*cap_normals(-1, angle)) for angle in (25, 50)])).save("a.png")
    flat, steep = bake("a.png", "--read", "normal", "--split", *SMALL).cells
    assert_is_a_cap(flat, 25)
    assert_is_a_cap(steep, 50)


CAP = np.sqrt(1 - 0.75 * np.minimum(RADIUS, 1) ** 2) * 2 - 1  # It meets the glass at 60 degrees.
HEIGHT_MAPS = {
    "on black": picture(CAP),
    "dark is high": picture(1 - CAP),
    "in alpha": picture(1, 1, 1, CAP),
    "inside an alpha outline": picture(*[0.3 + 0.6 * CAP] * 3, RADIUS < 1),
    "16-bit": Image.fromarray((CAP * 40000).astype(np.uint16)),
}


@pytest.mark.parametrize("name", HEIGHT_MAPS)
def test_a_height_map_of_a_spherical_cap_follows_snell(bake, name):
    HEIGHT_MAPS[name].save("a.png")
    result = bake("a.png", "--read", "height", *SMALL)
    assert result.errors == []
    assert_is_a_cap(result.cells[0], 60, within_deg=1.5)


def test_a_height_map_is_named_and_its_dimple_bends_light_outward(bake):
    picture(CAP - 0.3 * np.exp(-((RADIUS / 0.25) ** 2))).save("a.png")
    assert "--read height" in bake("a.png", *SMALL).errors[0]
    across = rays(bake("a.png", "--read", "height", *SMALL).cells[0])[32, :, 0]
    assert across[36] > 0.05 and across[52] < -0.1


def enlarged(art, background):
    """Six times the size, and off centre, so that every step works on a reduced copy."""
    canvas = Image.new(art.mode, (art.width * 6 + 900, art.height * 6 + 500), background)
    canvas.paste(art.resize((art.width * 6, art.height * 6), Image.Resampling.BICUBIC), (700, 410))
    return canvas


@pytest.mark.parametrize(
    ("art", "options"),
    [
        (painted([(10, 10, 90, 60), (120, 30, 170, 130)], (200, 140)), ["--split"]),
        (NORMAL_MAPS["with alpha.png"], ["--read", "normal"]),
        (HEIGHT_MAPS["on black"], ["--read", "height"]),
        (SPRITES["two rims on a green key"], None),
    ],
    ids=["sheet", "normals", "heights", "keyed"],
)
def test_a_large_picture_bakes_as_a_small_one(bake, art, options):
    results = []
    for version in (art, enlarged(art, art.getpixel((0, 0)))):
        version.save("a.tga")
        results.append(bake("a.tga", *SMALL, *(options or named_options(bake("a.tga", *SMALL).errors))))
    for small, large in zip(results[0].cells, results[1].cells, strict=True):
        assert overlap(small, large) > 0.96
        assert np.median(abs(rays(small) - rays(large))[small[..., 3] > 127]) < 0.015


def test_a_satellite_goes_to_the_nearer_drop(bake):
    first, second, satellite = (10, 10, 90, 90), (130, 10, 210, 90), (110, 42, 126, 58)
    painted([first, second, satellite], (220, 100)).save("all.png")
    painted([first], (220, 100)).save("0.png")
    painted([second, satellite], (220, 100)).save("1.png")
    assert np.array_equal(bake("all.png", "--split", *SMALL).cells, bake("0.png", "1.png", *SMALL).cells)


LOPSIDED = np.maximum(CAP - 0.3 * np.exp(-(np.hypot(X - 0.3, Y + 0.2) ** 2) / 0.1), 0) * (1 + 0.3 * X)


STORED = {
    "baked-sprites": [(sprite, None) for sprite in SPRITES.values()],
    "baked-maps": [
        (NORMAL_MAPS["on black.png"], ["--read", "normal"]),
        (picture(LOPSIDED), ["--read", "height"]),
        (picture(np.round(20 * LOPSIDED) / 255), ["--read", "height"]),  # In terraces.
    ],
}


@pytest.mark.parametrize("name", STORED)
def test_artwork_bakes_as_stored(bake, name, assert_as_stored):
    """A sprite gets the options that the bake advises, so this pins the advice too."""
    tiles = []
    for art, options in STORED[name]:
        art.crop((8, 0, 200, 190)).save("a.png")
        cell = bake("a.png", *SMALL, *(options or named_options(bake("a.png", *SMALL).errors))).cells[0] / 255
        tiles.append(np.vstack([cell[..., :3], cell[..., [3, 3, 3]]]).repeat(2, axis=0).repeat(2, axis=1))
    assert_as_stored(*tiles)
