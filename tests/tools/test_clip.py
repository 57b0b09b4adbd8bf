"""Clips keep their colours and their time, and a long one fits in memory."""

import contextlib
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from lensrain.tools.clip import Clip

SIZE = (33, 18)


def frames_of(path):
    with Image.open(path) as clip:
        assert clip.size == SIZE and (clip.info["loop"] == 0 or clip.n_frames == 1)
        return [
            (np.asarray(frame.convert("RGB")).mean(axis=(0, 1)), frame.info["duration"])
            for frame in ImageSequence.Iterator(clip)
        ]


@pytest.mark.parametrize(("name", "least_frames"), [("a.webp", 30), ("a.GIF", 15)])
def test_a_clip_keeps_its_colours_and_its_time_through_a_resize(tmp_path, name, least_frames):
    with contextlib.closing(Clip(tmp_path / name, SIZE)) as clip:
        for frame in range(30):
            clip.add(Image.new("RGB", SIZE if frame < 20 else (50, 50), (200, 8 * frame, 20)), 1 / 60)
        clip.save()
    colours, durations = zip(*frames_of(tmp_path / name), strict=True)
    assert len(colours) >= least_frames
    assert sum(durations) == pytest.approx(500, abs=20)
    assert colours[0] == pytest.approx((200, 0, 20), abs=10)
    assert colours[-1] == pytest.approx((200, 232, 20), abs=10)


@pytest.mark.parametrize("name", ["a.webp", "a.gif"])
def test_one_frame_is_a_clip_too(tmp_path, name):
    with contextlib.closing(Clip(tmp_path / name, SIZE)) as clip:
        clip.add(Image.new("RGB", SIZE, "blue"), 1 / 60)
        clip.save()
    assert len(frames_of(tmp_path / name)) == 1


def test_a_folder_that_vanishes_is_named(tmp_path):
    with contextlib.closing(Clip(tmp_path / "gone" / "a.gif", SIZE)) as clip:
        clip.add(Image.new("RGB", SIZE), 1)
        with pytest.raises(ValueError, match=r"cannot write .*gone"):
            clip.save()


def test_a_clip_that_is_never_saved_leaves_nothing(tmp_path):
    with contextlib.closing(Clip(tmp_path / "a.gif", SIZE)) as clip:
        clip.add(Image.new("RGB", SIZE), 1)
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's count of memory")
@pytest.mark.parametrize("name", ["a.webp", "a.gif"])
def test_a_long_clip_takes_no_more_memory_than_a_short_one(tmp_path, name):
    script = f"""
import pathlib, re, sys
from PIL import Image
from lensrain.tools.clip import Clip
for frames in (4, 100):
    clip = Clip(pathlib.Path({str(tmp_path / name)!r}), (400, 400))
    for frame in range(frames):
        clip.add(Image.new("RGB", (400, 400), (2 * frame, 0, 0)), 0.04)
    clip.save()
    print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1], file=sys.stderr)
"""
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[2], capture_output=True
    )
    short_kb, long_kb = map(int, result.stderr.split())
    assert long_kb - short_kb < 100 * 400 * 400 / 1024 / 2  # Half of one byte a pixel.


@pytest.mark.parametrize("name", ["a.webp", "a.gif"])
def test_each_frame_lasts_as_long_as_it_was_given(tmp_path, name):
    with contextlib.closing(Clip(tmp_path / name, SIZE)) as clip:
        for colour, seconds in (("red", 0.02), ("lime", 0.3), ("blue", 0.1)):
            clip.add(Image.new("RGB", SIZE, colour), seconds)
        clip.save()
    shown = [(colour.argmax(), duration) for colour, duration in frames_of(tmp_path / name)]
    assert shown == [(0, 20), (1, 300), (2, 100)]
