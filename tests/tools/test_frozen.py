"""A game frozen by PyInstaller finds its shaders, atlas and profiles."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from lensrain.tools.pyinstaller import hook_dirs

ROOT = Path(__file__).parents[2]

# The sky is blue and the ground black, so the lower half of a drop shows blue.
GAME = """
import moderngl, pygame
from lensrain import LensRain
pygame.display.set_mode((64, 64), pygame.OPENGL | pygame.DOUBLEBUF)
context = moderngl.create_context()
scene = context.simple_framebuffer((64, 64))
scene.use()
scene.clear()
scene.clear(blue=1, viewport=(0, 32, 64, 32))
rain = LensRain("cockpit")
rain.add_drop(0.5, 0.5, 0.3)
rain.draw()
print(scene.read(viewport=(32, 22, 1, 1))[2])
"""


def test_a_frozen_game_draws_rain(tmp_path):
    pytest.importorskip("PyInstaller")
    (tmp_path / "game.py").write_text(GAME)
    unused = [f"--exclude-module={name}" for name in ("setuptools", "pkg_resources", "pytest", "matplotlib")]
    build = [sys.executable, "-m", "PyInstaller", "--additional-hooks-dir", *hook_dirs(), *unused, "game.py"]
    subprocess.run(build, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(ROOT)}, check=True)
    # As under Wayland, where PyOpenGL loads a module that PyInstaller would not find by itself.
    wayland = {"PYOPENGL_PLATFORM": "egl"} if sys.platform == "linux" else {}
    shown = subprocess.check_output(
        [tmp_path / "dist" / "game" / "game"], cwd=tmp_path, env=os.environ | wayland
    )
    assert int(shown.split()[-1]) > 200
