"""How a command starts, what it says and follows while it runs, and how it ends."""

import collections
import shutil
import sys
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image

from lensrain import LensRain
from lensrain.atlas import Atlas
from lensrain.tools import console
from lensrain.tools.live.live_rain import LiveRain

from ..bake.painting import SAMPLE
from .scene import press, saved

OPEN = "import os, sys, pygame\npygame.display.set_mode((32, 32)).fill('red')\n"
FOREVER = "while True: pygame.display.flip()"
DRY = ("--intensity", 0)


@pytest.mark.parametrize("words", [["--", "racer"], ["--seed=1", "racer"], ["--dry", "0, 0, 4, 4", "racer"]])
def test_a_folder_is_a_game_and_gets_only_its_own_arguments(lensrain, words):
    Path("racer").mkdir()
    Path("racer/__main__.py").write_text("import sys; print(*sys.argv)")
    result = lensrain("run", *words, "--seed", 2)
    assert (result.status, result.out, result.errors) == (0, "racer --seed 2\n", [])


@pytest.mark.parametrize(
    ("options", "game", "status", "said"),
    [
        ([], "raise KeyboardInterrupt", 130, ""),
        ([], OPEN + "sys.exit(3)", 3, ""),
        ([], OPEN + "sys.exit()", 0, "never called"),
        (["--screenshot", "a.png"], "", 0, "never called"),
        (["--frames", 1], f"{OPEN}try:\n {FOREVER}\nfinally: sys.exit(5)", 0, ""),
        (["--frames", 1, "--screenshot", "a.png"], f"{OPEN}os.mkdir('a.png')\n{FOREVER}", 2, "cannot write"),
        (["--textures", "atlas.png", "--screenshot", "atlas.png"], "", 2, "also an input"),
    ],
)
def test_each_way_of_ending_has_its_status_and_at_most_one_line(lensrain, options, game, status, said):
    shutil.copy(SAMPLE, "atlas.png")
    result = lensrain("run", *DRY, *options, "game.py", game=game)
    assert result.status == status and [said in line for line in result.errors] == [True] * bool(said)


def test_a_library_that_the_games_package_lacks_is_the_games_own_error(lensrain):
    Path("kart").mkdir()
    Path("kart/__init__.py").write_text("import kar")
    result = lensrain("run", "-m", "kart.race")
    assert (result.status, result.errors[-1]) == (1, "ModuleNotFoundError: No module named 'kar'")


def test_a_window_opens_as_the_game_asks_but_with_two_buffers_for_opengl(lensrain, monkeypatch):
    asked = []
    monkeypatch.setattr(
        pygame.display, "set_mode", lambda *a, **k: asked.append((a, k)) or pygame.Surface(a[0])
    )
    game = """
        from pygame import *
        display.set_mode((8, 6), RESIZABLE, 16, vsync=1)
        display.set_mode(size=(8, 6), flags=OPENGL | NOFRAME)
    """
    lensrain("run", "game.py", game=game)
    assert asked == [
        (((8, 6), pygame.RESIZABLE, 16), {"vsync": 1}),
        (((8, 6), pygame.OPENGL | pygame.NOFRAME | pygame.DOUBLEBUF), {}),
    ]


@pytest.mark.parametrize("reader", ["pygame.event.get()", "for _ in range(3): pygame.event.wait(1)"])
def test_a_hotkey_counts_once_from_press_to_release_and_no_other_key_does(lensrain, monkeypatch, reader):
    held = collections.defaultdict(bool)
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: held)

    def each_flip(number):
        held[pygame.K_F8] = number == 1
        if number == 1:
            press(pygame.K_a, pygame.K_F8)
        elif number == 2:
            pygame.event.post(pygame.event.Event(pygame.KEYUP, key=pygame.K_F8))

    game = f"{OPEN}pygame.event.clear()\nwhile True:\n {reader}\n pygame.display.flip()"
    result = lensrain("run", *DRY, "--frames", 4, "game.py", game=game, each_flip=each_flip)
    assert (result.status, result.errors) == (0, ["lensrain run: third_person, rain 0.25"])


def test_the_rain_moves_once_for_a_round_of_the_games_windows(lensrain, updates):
    game = f"""{OPEN}
from pygame._sdl2.video import Renderer, Window
r = Renderer(Window(size=(32, 32)), accelerated=0)
while True: pygame.display.flip(); r.present()
"""
    lensrain("run", *DRY, "--frames", 3, "game.py", game=game)
    assert [update.dt for update in updates] == pytest.approx([0, 1 / 60, 1 / 60])


def test_the_atlas_is_followed_from_another_directory_and_a_problem_is_told_each_time(
    lensrain, tmp_path, monkeypatch
):
    path, cells = tmp_path / "atlas.png", Atlas.load(SAMPLE).cells
    Atlas(cells).save(path)
    live = LiveRain("cockpit", Path("atlas.png"), intensity=1, speed=0, seed=0)
    monkeypatch.chdir(tmp_path.parent)

    def problems():
        return [problem for _ in range(4) for problem in live.reload() or live.new_problems()]

    for _ in range(2):
        path.write_bytes(b"")
        assert problems() == [f"{path}: the file is empty"]
        Atlas(cells[1:]).save(path)
        assert problems() == []


def test_a_note_is_told_with_a_file_and_shown_in_its_own_colour_in_the_window(lensrain):
    with Image.open(SAMPLE) as sample:
        sample.quantize(256).save("atlas.png")
    options = "preview", "scene.png", *DRY, "--textures", "atlas.png"
    written = lensrain(*options, "-o", "a.png")
    window = lensrain(*options, each_flip=lambda _: press(pygame.K_ESCAPE))
    assert ["with a palette" in line for line in written.errors + window.errors] == [True, True]
    assert (np.abs(window.shown[0].astype(int) - (240, 220, 110)).max(axis=-1) < 25).sum() > 20


@pytest.mark.parametrize(("size", "window"), [((800, 100), (340, 42.5)), ((100, 400), (42.5, 170))])
def test_the_window_fits_on_the_desktop(lensrain, monkeypatch, size, window):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(400, 200)])
    Image.new("RGB", size, "red").save("in.png")
    [shown] = lensrain("preview", "in.png", *DRY, each_flip=lambda _: press(pygame.K_ESCAPE)).shown
    assert shown.shape[1::-1] == pytest.approx(window, abs=1)


def test_a_tall_picture_is_reduced_for_a_clip_but_not_for_a_still(lensrain, updates):
    Image.new("RGB", (20, 1600), "red").save("in.png")
    lensrain("preview", "in.png", *DRY, "--frames", 3, "-o", "a.gif")
    assert [update.dt for update in updates][:3] == [0, 0.04, 0.04]
    lensrain("preview", "in.png", *DRY, "-o", "a.png")
    assert (saved("a.gif").shape, saved("a.png").shape) == ((1280, 16, 3), (1600, 20, 3))


def test_each_frame_of_a_clip_is_drawn_on_the_dry_picture(lensrain, monkeypatch):
    frames, update = [], LensRain.update
    monkeypatch.setattr(LensRain, "update", lambda rain, _, **camera: update(rain, 0, **camera))
    monkeypatch.setattr("lensrain.tools.clip.Clip.add", lambda _, picture, __: frames.append(picture))
    lensrain("preview", "scene.png", "--frames", 2, "-o", "a.gif")
    assert np.array_equal(*frames) and not np.array_equal(frames[0], saved("scene.png"))


def test_no_output_may_replace_the_drop_shapes(lensrain):
    shutil.copy(SAMPLE, "atlas.png")
    Path("mine.toml").write_text('textures = "atlas.png"')
    for options in (("--textures", "atlas.png"), ("--profile", "mine.toml")):
        assert "also an input" in lensrain("preview", "scene.png", *options, "-o", "atlas.png").errors[0]


def test_a_bar_on_a_terminal_fills_up_and_is_rubbed_out(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert list(console.progress("baking", "abc")) == ["a", "b", "c"]
    lines = capsys.readouterr().out.split("\r")[:-1]
    assert [(line.count("#"), line[-3:]) for line in lines[::2]] == [(0, "1/3"), (8, "2/3"), (16, "3/3")]
    assert lines[-1] == " " * len(lines[-2])
