"""The real engines, each in a process of its own. `.ci/platforms engines` installs them and starts X.

The X screen is the size of the recipes' windows, so a picture of it is what a player would see.
"""

import contextlib
import os
import re
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab

ROOT = Path(__file__).parents[2]
# The page fences them as `py`, since the main tests run every `python` sample and have no engines.
RECIPES = dict(
    re.findall(r"^## (\w+)\n.*?```py\n(.*?)```", (ROOT / "docs/engines.md").read_text(), re.S | re.M)
)
ENGINES = ["pyglet", "arcade", "glfw", "raylib", "zengl", "Panda3D", "Ursina"]
PATIENCE_S = 60


@contextlib.contextmanager
def running(folder, *arguments):
    command = [os.environ["LENSRAIN_TEST_ENGINES"], *arguments]
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(
            command, cwd=folder, env=os.environ | {"PYTHONPATH": str(ROOT)}, stdout=log, stderr=log
        )
    try:
        yield process
    finally:
        process.kill()
        process.wait()
        print((folder / "log").read_text())


def skies(folder, code, count):
    """Where the screen is blue, in this many pictures. Every recipe has a blue sky over a dark ground."""
    (folder / "race.py").write_text(code)
    seen, deadline = [], time.monotonic() + PATIENCE_S
    with running(folder, "race.py") as game:
        while len(seen) < count:
            time.sleep(0.2)
            assert game.poll() is None and time.monotonic() < deadline
            picture = ImageGrab.grab(xdisplay=os.environ["DISPLAY"])
            red, _, blue = np.asarray(picture, int).transpose(2, 0, 1)
            if seen or (blue - red > 30)[:170].mean() > 0.5:
                seen.append(blue - red > 30)
        picture.save(folder / "screen.png")
    assert "Traceback" not in (folder / "log").read_text()
    return np.array(seen)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_recipe_shows_the_sky_upside_down_in_moving_drops(tmp_path, engine):
    seen = skies(tmp_path, RECIPES[engine], 5)
    for sky in seen:
        assert sky[:170].mean() > 0.5 and 0.001 < sky[190:].mean() < 0.5
    assert (seen[0] != seen[-1]).mean() > 0.001


def test_raylib_shows_no_rain_unless_its_batch_is_sent_first(tmp_path):
    [sky] = skies(tmp_path, RECIPES["raylib"].replace("rl.rl_draw_render_batch_active()", ""), 1)
    assert sky[:170].all() and not sky[190:].any()


@pytest.mark.parametrize("engine", [engine for engine in ENGINES if engine != "glfw"])
def test_its_own_matrices_and_textures_are_understood(tmp_path, engine):
    with running(tmp_path, "-m", "tests.platforms.engine_types", engine.lower()) as process:
        assert process.wait(PATIENCE_S) == 0
