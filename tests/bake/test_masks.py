"""One shape gives one texture, however it was saved."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter, ImageOps

from content_pipeline.bake import bake as bake_cell

from .painting import assert_same_texture, painted, pear

SMALL = ("--size", 64)
SHAPE = pear()
TONES = np.asarray(SHAPE)
BLACK, WHITE = (Image.new("L", SHAPE.size, tone) for tone in (0, 255))
NOISE = Image.fromarray(np.random.default_rng(1).integers(0, 256, TONES.shape, np.uint8))
ONE_BIT = SHAPE.convert("1", dither=0)


def merged(*planes):
    return Image.merge("RGBA"[: len(planes)], planes)


def on_canvas(size, at, shape=SHAPE):
    canvas = Image.new("L", size)
    canvas.paste(shape, at)
    return canvas


def two_colour_palette(*colours):
    picture = Image.fromarray((TONES > 127).astype(np.uint8)).convert("P")
    picture.putpalette([part for colour in colours for part in colour])
    return picture


def turned_exif():
    exif = Image.Exif()
    exif[0x0112] = 6
    return {"exif": exif}


def with_pixel(picture, at, value):
    picture = picture.copy()
    picture.putpixel(at, value)
    return picture


SAVED = {
    "light on dark.png": (SHAPE, {}),
    "dark on light.png": (ImageOps.invert(SHAPE), {}),
    "grey on grey.png": (SHAPE.point(lambda v: 90 + v // 4), {}),
    "yellow on white.png": (merged(WHITE, WHITE, ImageOps.invert(SHAPE)), {}),
    "zeros and ones.png": (Image.fromarray((TONES > 127).astype(np.uint8)), {}),
    "alpha over white.png": (merged(WHITE, WHITE, WHITE, SHAPE), {}),
    "alpha over black.png": (merged(BLACK, BLACK, BLACK, SHAPE), {}),
    "alpha over noise.png": (merged(NOISE, NOISE, NOISE, SHAPE), {}),
    "faint alpha.png": (merged(WHITE, WHITE, WHITE, SHAPE.point(lambda v: v // 5)), {}),
    "grey and alpha.png": (Image.merge("LA", (BLACK, SHAPE)), {}),
    "red only.png": (merged(SHAPE, BLACK, BLACK), {}),
    "green only.png": (merged(WHITE, SHAPE, BLACK), {}),
    "blue beside noise.png": (merged(NOISE, NOISE, SHAPE), {}),
    "opaque alpha.png": (merged(SHAPE, SHAPE, SHAPE, WHITE), {}),
    "one erased pixel.png": (merged(SHAPE, SHAPE, SHAPE, with_pixel(WHITE, (5, 5), 0)), {}),
    "zero alpha.png": (merged(SHAPE, SHAPE, SHAPE, BLACK), {}),
    "zero alpha.tga": (merged(SHAPE, SHAPE, SHAPE, BLACK), {}),
    "zero alpha.bmp": (merged(SHAPE, SHAPE, SHAPE, BLACK), {}),
    "palette.png": (SHAPE.convert("RGB").quantize(16), {}),
    "palette, dark index first.png": (two_colour_palette((250, 250, 250), (10, 20, 90)), {}),
    "palette with a clear index.png": (two_colour_palette((9, 9, 9), (9, 9, 9)), {"transparency": 0}),
    "1-bit.png": (ONE_BIT, {}),
    "1-bit.bmp": (ONE_BIT, {}),
    "1-bit fax.tif": (ONE_BIT, {"compression": "group4"}),
    "16-bit.png": (Image.fromarray(TONES.astype(np.uint16) * 257), {}),
    "16-bit, never dark.tif": (Image.fromarray(TONES.astype(np.uint16) * 100 + 3000), {}),
    "16-bit big-endian.tif": (Image.fromarray((TONES.astype(np.uint16) * 257).astype(">u2")), {}),
    "float.tiff": (Image.fromarray((TONES / 255).astype(np.float32)), {}),
    "cmyk.tif": (SHAPE.convert("CMYK"), {"compression": "tiff_lzw"}),
    "alpha.tga": (merged(BLACK, BLACK, BLACK, SHAPE), {"compression": "tga_rle"}),
    "alpha.bmp": (merged(WHITE, WHITE, WHITE, SHAPE), {}),
    "alpha.tif": (merged(WHITE, WHITE, WHITE, SHAPE), {}),
    "spare channel.tif": (Image.merge("RGBX", (WHITE, WHITE, WHITE, SHAPE)), {}),
    "spare channel, packed.tif": (
        Image.merge("RGBX", (BLACK, BLACK, BLACK, SHAPE)),
        {"compression": "tiff_lzw"},
    ),
    "alpha.webp": (merged(WHITE, WHITE, WHITE, SHAPE), {}),
    "lossy.webp": (SHAPE, {"quality": 40}),
    "noisy.jpg": (SHAPE, {"quality": 20}),
    "noisy red.jpeg": (merged(SHAPE, BLACK, BLACK), {"quality": 60}),
    "turned.jpg": (SHAPE.rotate(90), turned_exif()),
    "turned.png": (SHAPE.rotate(90), turned_exif()),
    "turned.tif": (SHAPE.rotate(90), turned_exif()),
    "turned.webp": (SHAPE.rotate(90), turned_exif()),
    "UPPER.PNG": (SHAPE, {}),
    "a jpeg by another name.png": (SHAPE, {"format": "JPEG"}),
    "gouttelette é 雨.png": (SHAPE, {}),
    "wide and off centre.png": (on_canvas((900, 260), (650, 11)), {}),
    "touching every border.png": (SHAPE.crop(SHAPE.getbbox()), {}),
    "dark, touching every border.png": (ImageOps.invert(SHAPE.crop(SHAPE.getbbox())), {}),
    "soft.png": (SHAPE.filter(ImageFilter.GaussianBlur(2)), {}),
    "large.png": (SHAPE.resize((1500, 1500), Image.Resampling.BICUBIC), {}),
}


@pytest.fixture(scope="module")
def expected():
    return bake_cell(TONES / 255, 64)


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_texture_and_no_doubt(bake, expected, name):
    picture, options = SAVED[name]
    picture.save(name, **options)
    result = bake(name, *SMALL)
    assert result.errors == []
    assert_same_texture(result.cells[0], expected)


@pytest.mark.parametrize("side", [600, 2400])
def test_a_stray_speck_does_not_shrink_the_drop(bake, expected, side):
    canvas = on_canvas((side, 600), (0, 0))
    canvas.paste(255, (side - 6, 591, side - 4, 593))
    canvas.save("speck.png")
    assert_same_texture(bake("speck.png", *SMALL).cells[0], expected)


def test_a_mask_that_reads_both_ways_says_which_and_obeys_the_flag(bake):
    painted([(-100, 0, 110, 200)], (200, 200)).crop((0, 40, 200, 160)).save("half.png")
    guessed = bake("half.png", *SMALL)
    assert guessed.errors == [
        "lensrain-bake: half.png: read as light on dark; if the drop is the dark part, add --read dark"
    ]
    light, dark = (bake("half.png", "--read", way, *SMALL) for way in ("light", "dark"))
    assert light.errors == dark.errors == []
    assert (light.cells == guessed.cells).all()
    # The dark part is hollow on its left, so its top row reaches further left than its middle one.
    alpha = dark.cells[0, ..., 3] > 127
    assert alpha[alpha.any(axis=1).argmax() + 2].argmax() < alpha[32].argmax()


OTHER = painted([(5, 5, 195, 195)])
TWO_SHAPES = {
    "light": merged(SHAPE, SHAPE, SHAPE, OTHER),
    "blue": merged(OTHER, BLACK, SHAPE.point(lambda v: v * 0.8)),
}


@pytest.mark.parametrize("way", TWO_SHAPES)
def test_a_file_with_two_shapes_offers_the_other(bake, expected, way):
    TWO_SHAPES[way].save("two.png")
    [note] = bake("two.png", *SMALL).errors
    assert "two.png: read from its" in note and f"--read {way}" in note
    assert_same_texture(bake("two.png", "--read", way, *SMALL).cells[0], expected)


def test_a_shape_erased_from_an_opaque_background_is_the_drop(bake, expected):
    merged(WHITE, WHITE, WHITE, ImageOps.invert(SHAPE)).save("erased.png")
    result = bake("erased.png", *SMALL)
    assert "read as a clear shape" in result.errors[0]
    assert_same_texture(result.cells[0], expected)


def test_a_folder_is_taken_by_name_without_strays_or_earlier_output(bake):
    for name, width in (("drop10.png", 60), ("Drop2.TGA", 120), ("drop1.bmp", 180)):
        painted([(10, 10, 10 + width, 190)]).save(name)
    for stray in ("Thumbs.db", "._drop1.png", ".DS_Store", "notes.txt", "drop1.png~", "desktop.ini"):
        Path(stray).write_bytes(b"\0\5junk")
    Path("old.png").mkdir()
    first, again = (bake(".", "--sheet", "sheet.png", *SMALL).cells for _ in range(2))
    assert (first[..., 3] > 127).any(axis=1).sum(axis=1).tolist() == [60, 40, 20]
    assert (again == first).all()
    assert len(bake("drop1*", *SMALL).cells) == 2


@pytest.mark.parametrize("name", ["b.dds", "b.pgm", "b.png.bak"])
def test_a_folders_other_pictures_are_named_or_baked(bake, expected, name):
    Path("masks").mkdir()
    SHAPE.save(f"masks/{name}", "PNG" if name.endswith("bak") else None)
    assert_same_texture(bake("masks", *SMALL).cells[0], expected)
    OTHER.save("masks/a.png")
    result = bake("masks", *SMALL)
    [note] = result.errors
    assert len(result.cells) == 1 and f"{name}: skipped" in note
