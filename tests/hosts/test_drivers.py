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
ES_3_0 = {"MESA_GLES_VERSION_OVERRIDE": "3.0"}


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


def test_es_draws_nearly_the_same(tmp_path, expected):
    result = play(tmp_path, ES_3_0, "es")
    assert result.returncode == 0 and result.stdout.startswith("OpenGL ES 3.0"), result.stderr
    assert abs(np.load(tmp_path / "frames.npy") - expected).mean(axis=(1, 2, 3)).max() < 0.5 / 255


@pytest.mark.parametrize(
    ("environment", "kind"),
    [(posing_as("4.1", "410"), "core"), (posing_as("4.3", "430"), "core"), (ES_3_0, "es")],
    ids=["4.1", "4.3", "ES"],
)
def test_an_srgb_frame_is_decoded_once_and_encoded_once(tmp_path, expected, environment, kind):
    result = play(tmp_path, environment, "srgb", kind)
    assert result.returncode == 0, result.stderr
    assert abs(np.load(tmp_path / "frames.npy") - expected[0]).mean() < 0.5 / 255


def test_an_es_that_cannot_stop_encoding_blends_as_a_float_frame_does(tmp_path):
    result = play(tmp_path, ES_3_0 | {"MESA_EXTENSION_OVERRIDE": "-GL_EXT_sRGB_write_control"}, "srgb", "es")
    assert result.returncode == 0, result.stderr
    with glhost.window():
        expected = game.scenes.stored(game.linear_frame(glhost.GL.GL_RGBA16F)).clip(0, 1)
    assert abs(np.load(tmp_path / "frames.npy") - expected).mean() < 1 / 255


def test_es_2_is_refused():
    script = """
import pygame, lensrain
pygame.display.init()
pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_ES)
pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 0)
pygame.display.set_mode((16, 16), pygame.OPENGL)
lensrain.LensRain().draw()
"""
    environment = os.environ | {"MESA_GLES_VERSION_OVERRIDE": "2.0"}
    result = subprocess.run([sys.executable, "-c", script], cwd=ROOT, env=environment, capture_output=True)
    assert (
        b"GLError: LensRain needs OpenGL ES 3.0 or later, and this context is OpenGL ES 2.0" in result.stderr
    )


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
