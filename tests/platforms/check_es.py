"""OpenGL ES against the desktop. `.ci/platforms` first runs it as a program, to save the desktop's side."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from demo_game import cli as demo
from lensrain import RenderTarget

from .. import glhost, scenes
from ..hosts.users import SCENE, USERS
from ..rains import wet

ROOT = Path(__file__).parents[2]


def drawn_by(kind):
    with glhost.window():
        return USERS[kind]().picture(), SCENE


def lamps_at_night():
    night = scenes.night([(0.3, 0.3, 1.0), (0.7, 0.4, (1, 0.1, 0.1))])
    with glhost.window():
        return glhost.rained_on(night, wet("bike_mounted")), night


def from_a_source():
    with glhost.window():
        with RenderTarget((400, 300)) as target:
            glhost.show(scenes.road())
        glhost.show(scenes.plain(0))
        wet("bike_mounted").draw(source=target)
        return glhost.pixels(), 0


def small_copy():
    with glhost.window():
        rain = wet()
        glhost.rained_on(scenes.road(), rain)
        return rain.stages().scene, 0.5


# Each gives a picture, and what that would be if nothing were drawn.
PICTURES = {kind: lambda kind=kind: drawn_by(kind) for kind in ("lens", "glass", "world")}
PICTURES |= {draw.__name__: draw for draw in (lamps_at_night, from_a_source, small_copy)}
DEMOS = {"race": "--camera=cockpit --quality=high", "lab": "--scene=lab"}


def demo_arguments(name, folder):
    return [*DEMOS[name].split(), "--size=256x144", "--frames=1", f"--screenshot={folder}/{name}.png"]


@pytest.fixture
def desktop():
    return Path(os.environ["LENSRAIN_TEST_ES"])


@pytest.mark.parametrize("name", PICTURES)
def test_it_is_within_two_levels_of_the_desktop(desktop, name):
    (picture, dry), expected = PICTURES[name](), np.load(desktop / f"{name}.npy")
    error = abs(picture - expected).mean()
    print(f"{name}: {255 * error:.2f} levels")
    assert error < 2 / 255
    assert error < 0.5 * abs(expected - dry).mean()


@pytest.mark.parametrize("name", DEMOS)
def test_the_demo_falls_back_to_es(desktop, tmp_path, name):
    as_on_a_pi = os.environ | {"MESA_GL_VERSION_OVERRIDE": "3.1"}
    command = [sys.executable, "-m", "demo_game", *demo_arguments(name, tmp_path)]
    subprocess.run(command, cwd=ROOT, env=as_on_a_pi, check=True)
    ours, expected = (np.asarray(Image.open(folder / f"{name}.png"), int) for folder in (tmp_path, desktop))
    print(f"{name}: {abs(ours - expected).mean():.2f} levels")
    assert expected.std() > 15 and abs(ours - expected).mean() < 2


def test_a_game_whose_context_pyopengl_may_not_see_gets_rain_also_in_its_second_window(tmp_path):
    """It loads its functions through SDL. Under ANGLE, so must the plugin."""
    game = """
import ctypes, pygame
from lensrain.gl import sdl
def call(name, kind, *values):
    ctypes.CFUNCTYPE(None, *[kind] * len(values))(sdl.address_of(name))(*values)
for _ in range(2):
    pygame.display.quit()
    pygame.display.init()
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_ES)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 0)
    pygame.display.set_mode((320, 180), pygame.OPENGL)
    call("glEnable", ctypes.c_uint, 0x0C11)
    for bottom, grey in ((0, 0), (90, 1)):
        call("glScissor", ctypes.c_int, 0, bottom, 320, 90)
        call("glClearColor", ctypes.c_float, grey, grey, grey, 1)
        call("glClear", ctypes.c_uint, 0x4000)
    pygame.display.flip()
"""
    (tmp_path / "game.py").write_text(game)
    command = "-m lensrain run --profile=bike_mounted --screenshot=shot.png game.py"
    plain = os.environ | {"PYTHONPATH": str(ROOT), "LD_LIBRARY_PATH": ""}
    subprocess.run([sys.executable, *command.split()], cwd=tmp_path, env=plain, check=True)
    shot = np.asarray(Image.open(tmp_path / "shot.png"))
    assert 0.03 < (shot[90:] > 30).mean() < 0.6 and shot[:90].mean() > 150


if __name__ == "__main__":
    for name, draw in PICTURES.items():
        np.save(Path(sys.argv[1], name), draw()[0])
    for name in DEMOS:
        assert demo.main(demo_arguments(name, sys.argv[1])) == 0
