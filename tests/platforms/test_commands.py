"""Each command in a process of its own, on whatever system and video driver the tests run on.

Their output is a pipe in cp1252, as on Windows, and their files have a name that cp1252 cannot spell.
"""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from lensrain import LensRain, Profile

from .. import scenes
from ..tools.scene import first_frame

ROOT = Path(__file__).parents[2]
NAME, ESCAPED = "雨.png", r"\u96e8.png"


@pytest.fixture
def command(tmp_path):
    def run(module, *arguments, status=0):
        result = subprocess.run(
            [sys.executable, "-m", module, *arguments],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "cp1252"},
            input="",
            capture_output=True,
            encoding="cp1252",
            timeout=300,
        )
        assert result.returncode == status, result.stderr
        return result.stderr if status else result.stdout

    return run


def pixels(path):
    with Image.open(path) as picture:
        return np.asarray(picture.convert("RGB"), int)


def share_changed(first, second):
    return (abs(first - second).max(axis=2) > 6).mean()


@pytest.mark.parametrize("scene", ["--camera=bike_mounted", "--scene=lab"])
def test_the_demo_draws_the_same_in_a_window_and_headless(command, tmp_path, scene):
    common = "demo_game", scene, "--size=256x144", "--quality=low", "--frames=2"
    assert ESCAPED in command(*common, "--screenshot", NAME)
    command(*common, "--headless", "--record=clip.webp", "--screenshot=headless.png")
    shown = pixels(tmp_path / NAME)
    assert shown.shape == (144, 256, 3) and shown.std() > 15
    assert share_changed(shown, pixels(tmp_path / "headless.png")) < 0.002
    with Image.open(tmp_path / "clip.webp") as clip:
        assert clip.n_frames == 2
    assert {path.name for path in tmp_path.iterdir()} == {NAME, "clip.webp", "headless.png"}


def test_a_baked_atlas_loads(command, tmp_path):
    Image.fromarray(((scenes.distance(0.5, 0.5) < 0.3) * 255).astype(np.uint8)).save(tmp_path / "mask.png")
    assert ESCAPED in command("content_pipeline", "mask.png", "--size=32", "-o", NAME)
    atlas, _ = LensRain(textures=tmp_path / NAME).stages()
    assert 0.2 < (atlas[..., 3] > 127).mean() < 0.8


def test_a_preview_is_the_picture_with_drops(command, tmp_path):
    Image.fromarray((scenes.road() * 255).astype(np.uint8)).save(tmp_path / "dry.png")
    assert ESCAPED in command("lensrain", "preview", "dry.png", "-o", NAME)
    expected = first_frame("third_person", pixels(tmp_path / "dry.png"), gl=True)
    assert share_changed(expected, pixels(tmp_path / NAME)) < 0.001


def test_a_printed_profile_loads_back(command, tmp_path):
    (tmp_path / "雨.toml").write_text('base = "cockpit"')
    (tmp_path / "printed.toml").write_text(command("lensrain", "profile", "雨.toml"), encoding="cp1252")
    assert Profile.load(tmp_path / "printed.toml") == Profile.load("cockpit")


@pytest.mark.parametrize("flags", ["0", "pygame.OPENGL | pygame.DOUBLEBUF"], ids=["surface", "gl"])
def test_an_unedited_game_gets_rain(command, tmp_path, flags):
    game = f"""
        import pygame
        flags = {flags}
        screen = pygame.display.set_mode((320, 180), flags)
        while True:
            if flags:
                from OpenGL import GL
                GL.glEnable(GL.GL_SCISSOR_TEST)
                for bottom, grey in ((0, 0), (90, 1)):
                    GL.glScissor(0, bottom, 320, 90)
                    GL.glClearColor(grey, grey, grey, 1)
                    GL.glClear(GL.GL_COLOR_BUFFER_BIT)
            else:
                screen.fill("black")
                screen.fill("white", (0, 0, 320, 90))
            pygame.display.flip()
    """
    (tmp_path / "game.py").write_text(textwrap.dedent(game))
    command("lensrain", "run", "--frames=1", "--screenshot", NAME, "game.py")
    dry = np.zeros((180, 320, 3), int)
    dry[:90] = 255
    assert share_changed(first_frame("third_person", dry, gl=flags != "0"), pixels(tmp_path / NAME)) < 0.001


@pytest.mark.parametrize(
    "words", [("demo_game", "--textures"), ("content_pipeline",), ("lensrain", "preview")], ids=lambda w: w[0]
)
def test_a_missing_file_is_named_in_one_line(command, words):
    (line,) = command(*words, NAME, status=2).splitlines()
    assert ESCAPED in line
