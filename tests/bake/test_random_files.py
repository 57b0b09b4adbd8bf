"""Seeded random masks and atlases, damaged as bytes and as pictures: each works or is refused in one line."""

import json
import re
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image, ImageDraw, ImageFilter

from lensrain import LensRain, pictures
from lensrain.atlas import CHUNK, Atlas

from .. import glhost
from .painting import SAMPLE, encoded, pear


def damaged(data, rng):
    """`data` cut short, or with bytes changed, dropped or zeroed, most often in its header."""
    data = bytearray(data)
    at = int(rng.integers(min(len(data), 128) if rng.random() < 0.6 else len(data)))
    length = int(rng.integers(1, 24))
    harm = rng.integers(4)
    if harm == 0:
        del data[at:]
    elif harm == 1:
        del data[at : at + length]
    elif harm == 2:
        data[at] ^= 1 << int(rng.integers(8))
    else:
        data[at : at + length] = rng.bytes(length) if rng.random() < 0.5 else bytes(length)
    return bytes(data)


def scribble(rng):
    """Blobs, rings, bars and hairlines on a canvas that may be only a pixel wide."""
    size = rng.choice([1, 3, 8, 40, 200, 700], 2).tolist()
    canvas = Image.new("L", size)
    pen = ImageDraw.Draw(canvas)
    for _ in range(rng.choice([1, 2, 5, 40])):
        ends, tone = rng.uniform(-0.1, 1.1, (2, 2)) * size, int(rng.choice([255, 255, 130, 0]))
        box, width, kind = np.sort(ends, axis=0).ravel().tolist(), int(rng.integers(1, 6)), rng.integers(4)
        if kind == 0:
            pen.line(ends.ravel().tolist(), tone, width)
        elif kind == 1:
            pen.rectangle(box, tone)
        else:
            pen.ellipse(box, tone if kind == 2 else None, tone, width)
    return canvas


def edited(picture, rng):
    """After one thing that an image editor can do to it."""

    def with_channel(channel, values):
        pixels = np.array(picture.convert("RGBA"))
        pixels[..., channel] = values
        return Image.fromarray(pixels)

    edits = [
        lambda: picture.crop((0, 0, *rng.choice([16, 32, 33, 64, 96], 2).tolist())),
        lambda: picture.resize([int(rng.choice([8, 32, 34, 50, 200]))] * 2),
        lambda: picture.convert("RGBA").convert(rng.choice(["RGB", "LA", "P", "1"])),
        lambda: picture.transpose(int(rng.integers(7))),
        lambda: picture.convert("RGBA").filter(ImageFilter.GaussianBlur(rng.uniform(0, 6))),
        lambda: with_channel(rng.integers(4), rng.choice([0, 128, 255])),
        lambda: with_channel(rng.integers(4), rng.integers(0, 256, picture.size[::-1])),
    ]
    return edits[rng.integers(len(edits))]()


def baked_or_refused(result):
    """True if it baked. The fixture has loaded the atlas, so a game could."""
    assert all(line.startswith("lensrain-bake: mask: ") for line in result.errors)
    if result.status:
        assert (result.status, len(result.errors)) == (2, 1)
        return False
    alpha = result.cells[0, ..., 3]
    assert alpha.max() > 127 > max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max())
    return True


@pytest.mark.parametrize(
    ("kind", "options"),
    [(kind, {}) for kind in ("PNG", "JPEG", "BMP", "TGA", "TIFF", "WEBP", "GIF")]
    + [("TIFF", {"compression": "tiff_lzw"})],
)
def test_a_mask_with_damaged_bytes(bake, kind, options):
    rng = np.random.default_rng(list(kind.encode()))
    whole = encoded(pear().reduce(4).convert("RGB"), kind, **options)
    baked = []
    for _ in range(16):
        Path("mask").write_bytes(damaged(whole, rng))
        result = bake("mask", "--size", 16)
        if options:  # libtiff prints a line of its own about damaged data.
            result = result._replace(errors=[line for line in result.errors if "lensrain-bake" in line])
        baked.append(baked_or_refused(result))
    assert not all(baked)


@pytest.mark.filterwarnings("error")
def test_a_scribbled_mask(bake):
    rng, baked = np.random.default_rng(5), []
    for _ in range(60):
        scribble(rng).save("mask", "PNG")
        options = ("--size", rng.choice([16, 17, 33, 64]), "--contact-angle", rng.choice([5, 60, 90]))
        baked.append(baked_or_refused(bake("mask", *options)))
    assert 10 < sum(baked) < 50


@pytest.mark.filterwarnings("error")
def test_a_scribbled_picture_with_any_options(bake):
    rng, baked = np.random.default_rng(6), 0
    for _ in range(40):
        grey = scribble(rng).filter(ImageFilter.GaussianBlur(int(rng.choice([0, 3]))))
        planes = [grey, *(scribble(rng).resize(grey.size) for _ in range(3))]
        mode = rng.choice(["L", "RGB", "RGBA"]).item()
        Image.merge(mode, planes[: len(mode)]).save("mask", "PNG")
        flags = ["--fill"], ["--split"], ["--threshold", rng.choice([0, 0.1, 1])]
        options = [word for flag in flags if rng.random() < 0.4 for word in flag]
        result = bake(
            "mask", "--size", 16, "--read", rng.choice(["auto", "key", "normal", "height"]), *options
        )
        assert not result.status or re.search("--|paint|noise", result.errors[0])
        baked += baked_or_refused(result)
    assert 10 < baked < 40


def refused_by_name(error, path):
    return str(error).startswith(f"{path}: ") and "\n" not in str(error)


def test_an_atlas_with_damaged_bytes_loads_unchanged_or_is_refused(tmp_path):
    rng, path, refusals = np.random.default_rng(3), tmp_path / "damaged.png", 0
    original = Atlas.load(SAMPLE).cells
    for _ in range(400):
        path.write_bytes(damaged(SAMPLE.read_bytes(), rng))
        try:
            assert np.array_equal(Atlas.load(path).cells, original)
        except ValueError as error:
            assert refused_by_name(error, path)
            refusals += 1
    assert refusals > 300


@pytest.mark.filterwarnings("error", "ignore:.*saved with a palette")
def test_an_edited_atlas_draws_in_both_renderers_or_is_refused(gl_core, tmp_path):
    """A PNG's checksums catch damaged bytes. These files are sound, so they reach the atlas's own checks."""
    glhost.framebuffer((64, 36), glhost.GL.GL_RGBA32F)
    rng, path, drawn = np.random.default_rng(4), tmp_path / "edited.png", 0
    sample, odd_values = pictures.read(SAMPLE), [0, 1, 3, 4, -1, 2.5, 10**30, "2", None, [], float("nan")]
    for _ in range(80):
        picture, header = sample, json.loads(sample.info[CHUNK])
        for _ in range(rng.integers(3)):
            picture = edited(picture, rng)
        if rng.random() < 0.3:
            header[rng.choice(list(header))] = odd_values[rng.integers(len(odd_values))]
        pictures.write_png(path, picture, CHUNK if rng.random() < 0.7 else "Comment", json.dumps(header))
        try:
            rain = LensRain(textures=path)
        except ValueError as error:
            assert refused_by_name(error, path)
            continue
        with rain:
            rain.add_drop(0.5, 0.5, 0.3)
            rain.draw()
            rain.draw(pygame.Surface((64, 36)))
        assert np.isfinite(glhost.pixels()).all()
        drawn += 1
    assert 20 < drawn < 60
