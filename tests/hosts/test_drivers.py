"""Old and new versions of OpenGL, as Mesa can pose as them, and real windows under Xvfb."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from .. import glhost
from . import game

ROOT = Path(__file__).parent.parent.parent


def posing_as(version, glsl):
    return {"MESA_GL_VERSION_OVERRIDE": version, "MESA_GLSL_VERSION_OVERRIDE": glsl}


def play(tmp_path, environment, *options, launcher=()):
    command = [*launcher, sys.executable, "-m", "tests.hosts.game", tmp_path / "frames.npy", *options]
    return subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def expected():
    with glhost.window():
        return game.frames()


@pytest.mark.parametrize(
    ("environment", "options", "version"),
    [
        (posing_as("2.1", "120"), (), "2.1"),
        (posing_as("2.1", "120"), ("like-apple",), "2.1"),
        (posing_as("3.1COMPAT", "140"), (), "3.1"),
        (posing_as("4.1", "410"), ("core",), "4.1 (Core"),
        (posing_as("4.6COMPAT", "460"), (), "4.6"),
    ],
    ids=["2.1", "2.1 with no vertex array objects", "3.1", "4.1 core", "4.6"],
)
def test_every_version_draws_the_same_pixels(tmp_path, expected, environment, options, version):
    result = play(tmp_path, environment, *options)
    assert result.returncode == 0, result.stderr
    assert result.stdout.startswith(version)
    assert abs(np.load(tmp_path / "frames.npy") - expected).max() <= 2.01 / 255


def test_a_context_that_is_too_old_is_named(tmp_path):
    result = play(tmp_path, posing_as("2.0", "110"))
    assert "GLError: LensRain needs desktop OpenGL 2.1 or later, and this context is 2.0" in result.stderr


@pytest.mark.parametrize("options", [(), ("core", "msaa")])
def test_a_real_window(tmp_path, expected, options):
    result = play(tmp_path, {"SDL_VIDEODRIVER": "x11"}, *options, launcher=("xvfb-run", "-a"))
    assert result.returncode == 0, result.stderr
    assert abs(np.load(tmp_path / "frames.npy") - expected).max() <= 3.01 / 255


def test_the_rain_goes_on_through_a_resize_fullscreen_and_a_plain_window(tmp_path):
    result = play(tmp_path, {"SDL_VIDEODRIVER": "x11"}, "changes", launcher=("xvfb-run", "-a"))
    assert result.returncode == 0, result.stderr
    first, *later = np.load(tmp_path / "frames.npy")
    assert abs(first - game.scenes.road()).max() > 0.2
    # A window's size changes the rounding, which can flip a mip level.
    assert (abs(later - first).max(axis=3) > 2.01 / 255).sum() < 10
