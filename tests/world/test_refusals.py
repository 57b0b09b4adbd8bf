"""Bad input is refused by name and changes nothing."""

import math
import os
import subprocess
import sys

import numpy as np
import pygame
import pytest
from PIL import Image
from pyglm import glm

from lensrain import GLError, LensRain, WorldRain

from .stage import PROJECTION, looking, raining, state_of

FACE = np.zeros((4, 4, 3), np.uint8)
BAD_SETTINGS = {
    "rate": [-1, math.nan, math.inf, "25", None, True],
    "wind": [3, (1, 2), (0, math.nan, 0), (0, 0, 1e4)],
    "ground": [math.nan, "low", 1e30, lambda x, z: None, lambda x, z: x[:1], lambda x, z: math.sin(x)],
    "roofs": [5, [(0, 0, 0)], [[(0, 3, 0), (1, 3, 1), (1, 3, 0), (0, 3, 1)]], np.zeros((1, 4, 3))],
    "density": [-0.1, 1e9],
    "puddles": ["no", 2],
    "cubemap": [
        "sky.png",
        7,
        [],
        [FACE] * 5,
        [FACE] * 7,
        [FACE] * 5 + [None],
        [FACE] * 5 + [FACE[:2, :2]],
        [FACE[:2]] * 6,
        [FACE[..., 0]] * 6,
        [FACE + math.nan] * 6,
        [FACE - 1.0] * 6,
        ["sky.png"] * 6,
    ],
    "lamps": [[(0, 0, 0)], [(0, 0, 0, -1, 0, 0)], np.zeros((2000, 6)), [(1e30, 0, 0, 1, 1, 1)]],
    "shape": ["cube", 1, np.zeros(2)],
    "exposure": [-1, 5],
    "magnify": [0, math.inf],
    "seed": [-1, 1.5, "1"],
    "quality": ["ultra", 1, None],
    "up": [(0, 0, 0), (0, math.nan, 1), "z", (0, 1)],
    "metre": [0, -100, math.inf, 1e-300, "cm"],
}
BAD_CALLS = [
    ("dt", lambda rain: rain.update(-0.1)),
    ("dt", lambda rain: rain.update(math.nan)),
    ("eye", lambda rain: rain.update(0.1, eye=(0, 1))),
    ("eye", lambda rain: rain.update(0.1, eye=(0, math.inf, 0))),
    ("focus", lambda rain: rain.update(0.1, eye=(9, 9, 9), focus=(1e20, 0, 0))),
    ("view", lambda rain: rain.draw(np.eye(3), PROJECTION)),
    ("view", lambda rain: rain.draw(np.zeros((4, 4)), PROJECTION)),
    ("view", lambda rain: rain.draw(PROJECTION, looking())),
    ("projection", lambda rain: rain.draw(looking(), glm.mat3())),
    ("projection", lambda rain: rain.draw(looking(), np.zeros((4, 4)))),
    ("projection", lambda rain: rain.draw(looking(), np.full((4, 4), math.nan))),
    ("projection", lambda rain: rain.draw(looking(), PROJECTION * looking())),
    ("radius", lambda rain: rain.add_drop((0, 1, 0), 2)),
    ("position", lambda rain: rain.add_drop((0, -1, 0), 0.001)),
    ("velocity", lambda rain: rain.add_drop((0, 1, 0), 0.001, "down")),
    ("z", lambda rain: rain.water_depth(0, math.nan)),
    ("wetness", lambda rain: setattr(rain, "wetness", 1.5)),
    ("snapshot", lambda rain: rain.restore(LensRain().snapshot())),
]


@pytest.mark.parametrize("name", BAD_SETTINGS)
def test_a_bad_setting(name):
    rain = raining(0.05, density=0.05)
    before = state_of(rain)
    for value in BAD_SETTINGS[name]:
        with pytest.raises((ValueError, TypeError), match=name):
            setattr(rain, name, value)
        with pytest.raises((ValueError, TypeError), match=name):
            WorldRain(**{name: value})
    assert state_of(rain) == before


@pytest.mark.parametrize(("name", "call"), BAD_CALLS)
def test_a_bad_call(name, call):
    rain, twin = raining(0.05, density=0.05), raining(0.05, density=0.05)
    with pytest.raises((ValueError, TypeError), match=f"^{name}"):
        call(rain)
    rain.update(0.05)
    twin.update(0.05)
    assert state_of(rain) == state_of(twin)


def test_axes_in_which_a_roof_would_stand_on_its_edge_are_refused():
    rain = WorldRain(density=0.05, roofs=[[(0, 3, 0), (1, 3, 0), (1, 3, 1), (0, 3, 1)]])
    before = state_of(rain)
    with pytest.raises(ValueError, match="roofs"):
        rain.up = (0, 0, 1)
    assert state_of(rain) == before


def test_the_odd_face_of_a_cubemap_is_named():
    with pytest.raises(ValueError, match=r"\+x is 4 pixels wide and -y is 2"):
        WorldRain(cubemap=[FACE, FACE, FACE, FACE[:2, :2], FACE, FACE])


def test_faces_may_be_bytes_floats_or_pillow_images():
    white = np.full((2, 2, 4), 255, np.uint8)
    faces = [
        white,
        white[..., :3],
        white / 255,
        white.tolist(),
        Image.fromarray(white),
        Image.new("L", (2, 2), 255),
    ]
    assert np.array_equal(WorldRain(cubemap=faces).cubemap, np.ones((6, 2, 2, 3)))


def test_drawing_with_no_context_says_to_open_one():
    pygame.display.quit()
    with pytest.raises(GLError, match="WorldRain found no OpenGL context"):
        WorldRain().draw(looking(), PROJECTION)


def test_an_old_context_is_told_the_version_that_is_needed():
    code = (
        "import numpy, pygame, lensrain; pygame.display.set_mode((8, 8), pygame.OPENGL);"
        "lensrain.WorldRain().draw(numpy.eye(4), numpy.eye(4))"
    )
    old = os.environ | {"MESA_GL_VERSION_OVERRIDE": "2.1"}
    result = subprocess.run([sys.executable, "-c", code], env=old, capture_output=True, text=True)
    assert "GLError: WorldRain needs desktop OpenGL 3.3 or later, and this context is 2.1" in result.stderr


def test_drawing_after_close_is_refused():
    with WorldRain() as rain:
        rain.update(0.1)
    with pytest.raises(RuntimeError, match="closed"):
        rain.draw(looking(), PROJECTION)


@pytest.mark.parametrize(
    ("name", "value"), [("wind", (150, 0, 0)), ("ground", 9e8), ("lamps", [(9e8, 0, 0, 1, 1, 1)])]
)
def test_a_unit_that_would_put_an_option_out_of_range_is_refused(name, value):
    rain = WorldRain(density=0, **{name: value})
    with pytest.raises(ValueError, match=name):
        rain.metre = 0.5
    assert rain.metre == 1
