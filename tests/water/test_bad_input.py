"""A bad value is refused by name and changes nothing."""

import math

import numpy as np
import pytest
from pyglm import glm

from lensrain import LensRain, RenderTarget, Wiper

from ..rains import run, wet

NAN, INF = math.nan, math.inf


def update(**arguments):
    return lambda rain: rain.update(**{"dt": 0.1, "speed": 5, "fov_deg": 20, **arguments})


def assign(name, value):
    return lambda rain: setattr(rain, name, value)


REFUSED = [
    *(("dt", update(dt=bad)) for bad in (-0.01, NAN, INF, None, "0.1", 10**400)),
    *(("speed", update(speed=bad)) for bad in (NAN, -INF, (1, 2, 3), True)),
    *(("fov_deg", update(fov_deg=bad)) for bad in (0, 180, -60, NAN)),
    *(("spray", update(spray=bad)) for bad in (-0.1, 1.1, NAN)),
    *(("sheltered", update(sheltered=bad)) for bad in ("yes", NAN, None)),
    *(
        ("view", update(view=bad))
        for bad in (
            np.eye(3),
            np.full((4, 4), NAN),
            np.zeros((4, 4)),
            np.diag([1, 0, 1, 1]),
            "camera",
            [[1], [2, 3]],
        )
    ),
    ("view", update(view=glm.perspective(1, 1, 0.1, 10))),
    *(("intensity", assign("intensity", bad)) for bad in (-1, 4.5, NAN, "1")),
    *(("profile", assign("profile", bad)) for bad in ("drone", 3, None, "", "a\0b")),
    *(("glass", assign("glass", bad)) for bad in ([(0, 0), (1, 1)], [(0, 0), (1, NAN), (1, 0)], "arch")),
    ("not pixels", assign("glass", [(0, 0), (640, 0), (640, 360)])),
    ("not pixels", assign("glass", [(0, 0), (1, 0), (1, -360)])),
    ("glass", assign("glass", np.zeros((1025, 2)))),
    *(
        ("lamps", assign("lamps", [bad]))
        for bad in ((0, 0, -1, 1, 1), (0, 0, 1, 1, 2e6), (0, -1e16, 1, 1, 1))
    ),
    *(("lamps", assign("lamps", bad)) for bad in (np.ones((1025, 5)), np.ones((1, 6)), "")),
    *(("sky", assign("sky", bad)) for bad in ((1, 1, -0.1), (1, 10001, 1))),
    *(("up", assign("up", bad)) for bad in ((0, 0, 0), (0, INF, 0), (True, False, False))),
    *(("seed", assign("seed", bad)) for bad in (-1, True)),
    *(("scene_size", assign("scene_size", bad)) for bad in ((64, 1), (64, 4097), (4097, 64), (64, 32.5))),
    ("top_speed", assign("top_speed", -80)),
    ("wipers", assign("wipers", [Wiper((320, 360), (600, 300), (40, 300))])),
    ("drone", lambda rain: rain.retune("drone")),
    ("sheltered", update(sheltered=2)),
    ("view", update(view=np.zeros((4, 4)), spray=1, sheltered=True)),
    *(("^x", lambda rain, bad=bad: rain.add_drop(bad, 0.5, 0.1)) for bad in (-0.51, 1.51)),
    *(("^y", lambda rain, bad=bad: rain.add_drop(0.5, bad, 0.1)) for bad in (-0.51, 1.51)),
    ("missing.png", assign("textures", "missing.png")),
    *(("radius", lambda rain, bad=bad: rain.add_drop(0.5, 0.5, bad)) for bad in (0, -1, 0.51, NAN)),
    ("x", lambda rain: rain.add_drop(320, 0.5, 0.1)),
    ("y", lambda rain: rain.add_drop(0.5, NAN, 0.1)),
    *(("strength", lambda rain, bad=bad: rain.splash(bad)) for bad in (-1, 5, NAN, None)),
    *(("snapshot", lambda rain, bad=bad: rain.restore(bad)) for bad in (None, {}, b"")),
    ("surface", lambda rain: rain.draw(np.zeros((4, 4, 3)))),
    *(("source", lambda rain, bad=bad: rain.draw(source=bad)) for bad in ("scene", 1.5, 0, -1, True)),
]


@pytest.fixture(scope="module")
def moment():
    """A snapshot, and the drops that follow from it."""
    rain = wet("tv_replay", speed=30)
    return rain.snapshot(), run(rain, 0.2)


@pytest.mark.parametrize(("name", "call"), REFUSED)
def test_a_bad_value_is_refused_by_name_and_changes_nothing(name, call, moment):
    rain = LensRain()
    rain.restore(moment[0])
    with pytest.raises((ValueError, TypeError), match=name):
        call(rain)
    assert np.array_equal(run(rain, 0.2), moment[1])


@pytest.mark.parametrize(
    ("name", "bad"),
    [
        *(("top_speed", bad) for bad in (0, -1, NAN)),
        *(("seed", bad) for bad in (-1, 1.5, "a")),
        *(("scene_size", bad) for bad in (128, (0, 64), (128.5, 64), (1, 2, 3))),
        ("up", (0, 0, 0)),
        ("textures", 3),
        ("intensity", INF),
    ],
)
def test_the_constructor_refuses_by_name(name, bad):
    with pytest.raises((ValueError, TypeError), match=name):
        LensRain(**{name: bad})


def test_a_render_target_refuses_a_bad_size():
    with pytest.raises(ValueError, match="size"):
        RenderTarget((0, 10))


def test_the_drops_are_read_only():
    with pytest.raises(ValueError, match="read-only"):
        wet().drops["x"][0] = 0


def test_the_ends_of_each_range_are_accepted():
    rain = LensRain(intensity=4, seed=np.int64(0), scene_size=(2, 4096), sky=(0, 1, 1e4), up=(-3, 0, 4))
    rain.lamps = [(-5, 5, 0, 1, 1e6)] * 1024
    rain.glass = np.linspace((-10, 0), (10, 1), 1024)
    rain.update(np.float32(0), spray=1, sheltered=np.True_)
    rain.add_drop(-0.5, 1.5, 0.5)
    rain.splash(4)
    assert (rain.scene_size, rain.sky, rain.up) == ((2, 4096), (0, 1, 1e4), (-0.6, 0, 0.8))


def test_the_games_lamps_are_copied_and_read_back_as_read_only():
    lamps = np.array([[0.1, 0.2, 3, 4, 5]])
    rain = LensRain(lamps=lamps)
    lamps[0] = 0
    assert rain.lamps.tolist() == [[0.1, 0.2, 3, 4, 5]] and not rain.lamps.flags.writeable
