"""lensrain-bake as a command: refusals, outputs, the contact sheet and watching."""

import struct
import subprocess
import sys
import threading
import tracemalloc
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from lensrain.atlas import Atlas

from .painting import disc, encoded, painted, pear

ROOT = Path(__file__).parents[2]


def png_that_claims(width, height):
    data = encoded(disc(32))
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def noise(spread):
    tones = np.random.default_rng(2).normal(128, spread, (200, 200))
    return Image.fromarray(tones.clip(0, 255).astype(np.uint8))


def first_half(data):
    return data[: len(data) // 2]


REFUSED = {
    "black.png": (encoded(Image.new("L", (40, 40))), "empty"),
    "white.png": (encoded(Image.new("RGB", (40, 40), "white")), "empty"),
    "clear.png": (encoded(Image.new("RGBA", (40, 40))), "empty"),
    "grain.jpg": (encoded(noise(3), "JPEG"), "empty"),
    "static.png": (encoded(noise(60)), "noise"),
    "dot.png": (encoded(painted([(9, 9, 10, 10)])), "too small"),
    "four pixels.png": (
        encoded(Image.fromarray(np.pad([[0, 255, 0], [255] * 3], 3).astype("u1"))),
        "too small",
    ),
    "nothing.png": (b"", "empty"),
    "text.png": (b"These are my notes on the drops.\n" * 9, "not a picture"),
    "drop.exr": (b"v/1\x01\x02\0\0\0channels\0chlist\0" + bytes(99), "OpenEXR format"),
    "a pcx by another name.png": (encoded(pear(), "PCX"), "PCX format"),
    "header only.png": (encoded(pear())[:12], "cut off"),
    "wide.png": (png_that_claims(8193, 32), "8192x8192"),
    "tall.png": (png_that_claims(32, 8193), "32x8193 is over"),
    "huge.png": (png_that_claims(60000, 60000), "8192x8192"),
    "cut lzw.tif": (first_half(encoded(pear(), "TIFF", compression="tiff_lzw")), "cut off"),
    **{
        f"cut.{kind}": (first_half(encoded(pear(), kind)), "cut off")
        for kind in ("png", "jpeg", "bmp", "tga", "tiff", "webp")
    },
}


@pytest.mark.parametrize("name", [*REFUSED, "missing.png"])
def test_a_bad_mask_gets_one_line_and_the_old_atlas_stays(bake, tmp_path, name):
    data, cause = REFUSED.get(name, (None, "no such file"))
    if data is not None:
        Path(name).write_bytes(data)
    Path("droplets.png").write_bytes(b"old")
    result = bake(name)
    [line] = result.errors
    assert result.status == 2 and f"{name}: " in line and cause in line
    assert Path("droplets.png").read_bytes() == b"old"
    assert {path.name for path in tmp_path.iterdir()} <= {name, "droplets.png"}


def test_a_shape_that_would_vanish_in_its_cell_is_refused(bake):
    painted([(5, 96, 195, 102)]).save("sliver.png")
    assert "too thin for a cell of 16 pixels" in bake("sliver.png", "--size", 16).errors[0]
    assert bake("sliver.png").status == 0


def test_every_bad_mask_of_a_folder_is_named(bake):
    disc().save("good.png")
    for name in ("black.png", "text.png"):
        Path(name).write_bytes(REFUSED[name][0])
    assert [line.split(": ")[1] for line in bake(".").errors] == ["black.png", "text.png"]
    assert not Path("droplets.png").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a.png", "-o", "a.png"], "also an input"),
        ([".", "-o", "a.png"], "also an input"),
        (["a.png", "-o", "empty/../a.png"], "also an input"),
        (["a.png", "--sheet", "a.png"], "also an input"),
        (["a.png", "--sheet", "droplets.png"], "both name"),
        (["a.png", "--sheet", "nowhere/sheet.png"], "cannot write nowhere"),
        (["a.png", "-o", "empty"], "a folder"),
        (["a.png", "-o", "atlas.jpg"], "end in .png"),
        (["empty"], "holds no masks"),
        (["--size", "8"], "--size"),
        (["a.png", "--size", "1025"], "from 16 to 1024"),
        (["a.png", "--sheet", "empty/../droplets.png"], "both name"),
        (["a.png", "--sheet", "sheet.jpg"], "end in .png"),
        (["a.png", "--read", "clear"], "no shape in its alpha"),
        (["--size", "many"], "--size"),
        (["--contact-angle", "nan"], "--contact-angle"),
        (["--contact-angle", "120"], "from 5 to 90"),
        (["a.png"] * 65 + ["--size", "1024"], "lower --size"),
        (["a.png", "--read", "alpha"], "no shape in its alpha"),
        (["a.png", "--threshold", "50"], "--threshold must be a number from 0 to 1"),
        (["a.png", "--threshold=-0.1"], "--threshold must be a number from 0 to 1"),
        (["a.png", "--threshold", "nan"], "--threshold must be a finite number"),
        (["a.png", "--read", "normal"], "a.png: it is grey"),
        (["a.png", "--read", "height"], "a.png: the drop is one flat tone"),
        (["--watch"], "needs a mask"),
        (["b.png", "--watch"], "b.png: no such file"),
    ],
)
def test_a_bad_option_gets_one_line_and_writes_nothing(bake, tmp_path, arguments, cause):
    Path("a.png").write_bytes(encoded(disc()))
    Path("empty").mkdir()
    result = bake(*arguments)
    [line] = result.errors
    assert result.status == 2 and cause in line
    assert Path("a.png").read_bytes() == encoded(disc())
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.png", "empty"]


@pytest.mark.parametrize("name", ["a.gif", "a.png", "a.tif", "a.webp"])
def test_a_mask_with_more_frames_says_so(bake, name):
    disc().save(name, save_all=True, append_images=[pear()])
    assert bake(name).errors == [f"lensrain-bake: {name}: has 2 frames or pages; only the first was read"]


@pytest.mark.skipif(sys.platform == "win32", reason="it takes a POSIX shell to close the streams")
def test_a_program_with_no_console_can_bake(tmp_path):
    pear().save(tmp_path / "a.tif")
    command = [sys.executable, "-m", "content_pipeline", tmp_path / "a.tif", "-o", tmp_path / "a.png"]
    subprocess.run(["sh", "-c", '"$@" >&- 2>&-', "sh", *command], cwd=ROOT, check=True)
    assert len(Atlas.load(tmp_path / "a.png").cells) == 1


def test_the_contact_sheet_shows_source_shape_offsets_and_an_upside_down_scene(bake):
    disc().save("a.png")
    assert "baking 1/1" in bake("a.png", "--sheet", "sheet.png").out
    page = np.asarray(Image.open("sheet.png")).astype(int)
    source, mask, offsets, view = np.split(page[32:160, 12:524], 4, axis=1)
    assert np.abs(source[..., 0] - disc().resize((128, 128))).mean() < 2
    assert (mask[64, 64] == 255).all() and (mask[2, 2] == 0).all()
    assert offsets[64, 20, 0] > 150 > 105 > offsets[64, 108, 0]
    assert offsets[20, 64, 1] > 150 > 105 > offsets[108, 64, 1]
    sky, below_in_drop, above_in_drop = view[4, 64], view[90, 64], view[40, 58]
    assert sky[2] > 180 and below_in_drop[2] > 180 and above_in_drop[2] < 120


def test_the_contact_sheet_shows_a_note_under_its_shape(bake):
    painted([(10, 10, 190, 190)], holes=[(20, 20, 180, 180)]).save("ring.png")
    below = []
    for options in ((), ("--fill",)):
        bake("ring.png", "--sheet", "sheet.png", *options)
        below.append((np.asarray(Image.open("sheet.png"))[160:, :, 0] > 150).sum())
    assert below[0] > 100 and below[1] == 0


def test_watching_survives_a_half_written_file(tmp_path):
    mask, output = tmp_path / "a.png", tmp_path / "droplets.png"
    disc().save(mask)
    command = [sys.executable, "-m", "content_pipeline", tmp_path, "-o", output, "--watch", "--size", "32"]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as child:
        deadline = threading.Timer(60, child.kill)
        deadline.start()

        def wait_for(text):
            assert any(text in line for line in child.stdout)
            return Atlas.load(output).cells

        try:
            first = wait_for("wrote")
            mask.write_bytes(first_half(encoded(pear())))
            assert (wait_for("cut off") == first).all()
            pear().save(mask)
            assert (wait_for("wrote") != first).any()
            disc().save(tmp_path / "b.png")
            assert (wait_for("2 shapes")[1] == first[0]).all()
        finally:
            deadline.cancel()
            child.kill()


def test_the_largest_mask_is_never_held_as_floats(bake):
    pear().convert("1", dither=0).resize((8192, 8192)).save("large.png")
    tracemalloc.start()
    try:
        result = bake("large.png")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert result.status == 0
    assert peak < 8192 * 8192 * 2


def test_the_contact_sheet_lays_its_cards_out_in_reading_order_and_keeps_each_sources_shape(bake):
    heights = [40, 80, 120, 160, 200]
    for nth, height in enumerate(heights):
        painted([(0, 0, 200, height)], (200, height)).save(f"{nth}.png")
    bake(".", "--read", "light", "--sheet", "sheet.png", "--size", 32)
    page = np.asarray(Image.open("sheet.png"))
    assert page.shape[:2] == (12 + 3 * 160, 12 + 2 * 524)
    for nth, height in enumerate(heights):
        top, left = 32 + 160 * (nth // 2), 12 + 524 * (nth % 2)
        source = page[top : top + 128, left : left + 128, 0] > 200
        assert source.any(axis=1).sum() == pytest.approx(0.64 * height, abs=2)
        assert source.any(axis=0).sum() == pytest.approx(128, abs=4)
