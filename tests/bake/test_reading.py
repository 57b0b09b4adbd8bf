"""What is read from a picture, and what is said of it, on every side and either way round."""

import numpy as np
import pytest
from PIL import Image, ImageFilter, ImageOps

from content_pipeline import masks
from lensrain.tools.bake_options import BakeOptions

from .painting import painted, pear

ROWS, COLUMNS = np.indices((200, 200))
RADIUS = np.hypot(ROWS - 99.5, COLUMNS - 99.5)
DISC = RADIUS < 60
each_turn = pytest.mark.parametrize("turn", [0, 90, 180, 270])


def grey(tones):
    return Image.fromarray(np.rint(tones).astype(np.uint8))


@pytest.fixture
def read(tmp_path):
    """Where each shape of a picture is solid, and the notes."""

    def load(picture, turn=0, **options):
        picture.rotate(turn, expand=True).save(tmp_path / "a.png", compress_level=0)
        found, notes = masks.load(tmp_path / "a.png", BakeOptions(**options), 0)
        return [mask.coverage > 0.5 for mask in found], notes

    return load


def diameters(shapes):
    return [2 * np.sqrt(shape.sum() / np.pi) for shape in shapes]


BACKGROUNDS = {
    "light lines": 70 * np.isin(ROWS, (10, 25)),
    "a step down": 70 * (ROWS < 8),
    "a gradient": 0.3 * ROWS,
}


@pytest.mark.parametrize("turn", [0, 90])
@pytest.mark.parametrize("name", BACKGROUNDS)
def test_what_lies_behind_a_mask_is_noticed_whichever_way_it_runs(read, name, turn):
    _, [note] = read(grey(np.where(DISC, 255, BACKGROUNDS[name])), turn)
    assert "behind it, so the bake could not tell where the drop ends" in note


def test_a_soft_edge_gets_a_note_until_a_threshold_is_chosen(read):
    soft = pear().filter(ImageFilter.GaussianBlur(16))
    inverted = ImageOps.invert(ImageOps.expand(soft, 30))
    assert any("has no clear edge" in note for note in read(inverted)[1])
    assert read(inverted, threshold=0.5)[1] == []


@pytest.mark.parametrize(("background", "peak"), [(0, 255), (255, 0), (60, 200)])
def test_the_threshold_runs_from_the_background_to_the_strongest_tone(read, background, peak):
    ramp = grey(background + (peak - background) * np.clip((80 - RADIUS) / 20, 0, 1))
    for threshold in (0.2, 0.8):
        shapes, _ = read(ramp, threshold=threshold)
        assert diameters(shapes) == pytest.approx([160 - 40 * threshold], abs=2)


@pytest.mark.parametrize(
    ("way", "diameter"), [("red", 60), ("green", 90), ("blue", 120), ("alpha", 150), ("clear", 150)]
)
def test_a_channel_that_is_named_is_the_one_read(read, way, diameter):
    planes = [RADIUS < 30, RADIUS < 45, RADIUS < 60, (RADIUS < 75) != (way == "clear")]
    shapes, _ = read(grey(255 * np.dstack(planes)), read=way)
    assert diameters(shapes) == pytest.approx([diameter], abs=1)


def test_a_dark_shape_that_lines_much_of_the_border_offers_the_light_one(read):
    half = ImageOps.invert(painted([(-100, 0, 110, 200)]).crop((0, 40, 200, 160)))
    assert read(half)[1] == ["read as dark on light; if the drop is the light part, add --read light"]


@pytest.mark.parametrize("kind", ["16-bit", "palette", "keyed"])
def test_a_tall_picture_is_read_alike_from_top_to_bottom(read, kind):
    tall = painted([(10, 270, 70, 500), (30, 440, 90, 590)], (100, 800)).point(lambda v: 255 * (v > 127))
    solid = np.asarray(tall) > 0
    picture = {
        "16-bit": Image.fromarray(np.where(solid, 0x2400, 0x0C00).astype(np.uint16)),
        "palette": tall.convert("P"),
        "keyed": grey(np.where(solid[..., None], (90, 90, 90), (255, 0, 255))),
    }[kind]
    assert np.array_equal(read(picture, read="key" if kind == "keyed" else "auto")[0], read(tall)[0])


@pytest.mark.parametrize(("side", "notes"), [(3, ["left out 2 stray specks"]), (4, [])])
def test_only_a_blob_under_a_two_thousandth_of_the_drop_is_a_speck(read, side, notes):
    tones = 255 * (RADIUS < 88)  # A two thousandth of it is 12 pixels.
    tones[20 : 20 + side, 20 : 20 + side] = tones[175 : 175 + side, 20 : 20 + side] = 255
    [shape], said = read(grey(tones))
    assert said == notes and shape.sum() == (RADIUS < 88).sum() + 2 * side**2 * (not notes)


@each_turn
def test_an_open_outline_off_centre_is_closed_and_counted(read, turn):
    stroke = DISC & (RADIUS > 56) & ((COLUMNS < 100) | (abs(ROWS - 100) > 8))
    canvas = grey(255 * np.pad(stroke, ((0, 0), (130, 0))))
    assert read(canvas, turn)[1] == ["is an open outline or a crescent; add --fill to close and fill it"]
    shapes, [note] = read(canvas, turn, fill=True)
    assert diameters(shapes) == pytest.approx([120], abs=1.5) and "gaps of 1 open outline with" in note


@each_turn
def test_each_edge_cuts_a_drop_off_but_spares_one_that_only_touches_it(read, turn):
    sheet = painted([(20, -60, 50, 60), (70, 0, 110, 40), (130, 30, 180, 80)], (200, 100))
    shapes, notes = read(sheet, turn, split=True)
    assert sorted(diameters(shapes)) == pytest.approx([40, 50], abs=1)
    assert notes == ["left out 1 drop that the picture's edge cuts off"]


def test_a_sheet_whose_drops_are_all_cut_off_keeps_them(read):
    shapes, notes = read(painted([(20, -20, 60, 20), (100, -30, 160, 30)], (200, 100)), split=True)
    assert len(shapes) == 2 and notes == []


def test_uneven_rows_are_read_from_left_to_right(read):
    places = [(10, 40, 30), (60, 10, 50), (130, 25, 40), (10, 110, 36), (70, 90, 44), (140, 100, 26)]
    shapes, _ = read(painted([(x, y, x + side, y + side) for x, y, side in places]), split=True)
    assert diameters(shapes) == pytest.approx([side for *_, side in places], abs=1)


@each_turn
def test_a_small_blob_joins_a_drop_that_it_is_close_to_on_any_side(read, turn):
    for gap, count in ((8, 1), (70, 2)):
        sheet = painted([(110, 10, 190, 90), (92 - gap, 41, 110 - gap, 59)], (200, 100))
        assert len(read(sheet, turn, split=True)[0]) == count


@pytest.mark.parametrize("flat", [0, 1])
def test_a_picture_that_leans_outward_in_one_channel_only_is_no_normal_map(read, flat):
    leaning = [COLUMNS + 28, ROWS + 28, np.full_like(ROWS, 230), 255 * DISC]
    assert read(grey(np.dstack(leaning)), read="normal")[1] == []
    leaning[flat] = 128 + 60 * np.cos(RADIUS / 4)
    sprite = grey(np.dstack(leaning))
    assert "do not lean outward" in read(sprite, read="normal")[1][0]
    assert not any("normal" in note for note in read(sprite)[1])
