"""A bad value is refused by name and changes nothing; no run of good ones breaks the water."""

import math
import warnings

import numpy as np
import pytest
from pyglm import glm

from lensrain import LensRain, RenderTarget
from lensrain.profiles import SPECS

from ..rains import STOCK, profile, run, wet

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


def extreme_profile(rng):
    ends = {
        name: rng.choice(spec.limits) for name, spec in SPECS.items() if spec.limits and rng.random() < 0.3
    }
    low, high = sorted(rng.choice([0.0005, 0.01, 0.5], 2))
    slower = {name: min(ends.get(name, 20), 300) for name in ("rate", "speck_rate", "spray_rate")}
    return profile(rng.choice(STOCK).item(), **ends | slower | {"radius_min": low, "radius_max": high})


def extreme_call(rain, rng):
    def pick(*values):
        return values[rng.integers(len(values))]

    eye = glm.dvec3(*rng.normal(size=3) * pick(0, 1, 1e150))
    view = glm.translate(glm.rotate(glm.dmat4(), rng.uniform(0, 7), glm.dvec3(*rng.normal(size=3))), eye)
    conditions = {"speed": pick(None, 0, -1e308, 1e308, 60), "fov_deg": pick(0.001, 60, 179.9)}
    conditions |= {"view": pick(None, view), "spray": pick(0, 1), "sheltered": pick(False, True)}
    return pick(
        *[lambda: rain.update(pick(0, 5e-324, 1 / 240, 0.04, 0.3), **conditions)] * 6,
        lambda: rain.add_drop(pick(-0.5, 0.5, 1.5), pick(-0.5, 0.5, 1.5), pick(5e-324, 1e-9, 0.02, 0.5)),
        lambda: rain.splash(pick(0, 1e-300, 1, 4)),
        lambda: setattr(rain, "intensity", pick(0, 1e-300, 4)),
        lambda: setattr(
            rain, "glass", pick(None, np.zeros((3, 2)), rng.uniform(-10, 10, (3, 2)), rng.random((3, 2)))
        ),
        lambda: rain.retune(extreme_profile(rng)),
        lambda: rain.restore(rain.snapshot()),
        pick(rain.wipe, rain.wipe, rain.clear, rain.soak),
    )


@pytest.mark.parametrize("seed", range(12))
def test_no_run_of_extreme_calls_gives_a_nan_or_passes_a_cap(seed):
    rng = np.random.default_rng(seed)
    rain = LensRain(extreme_profile(rng), seed=seed, top_speed=rng.choice([1e-300, 80, 1e300]))
    with warnings.catch_warnings(), np.errstate(divide="raise", over="raise", invalid="raise"):
        warnings.filterwarnings("ignore", "lensrain")
        for _ in range(70):
            extreme_call(rain, rng)()
            drops = rain.drops
            assert len(drops) <= 16384
            assert all(np.isfinite(drops[field]).all() for field in drops.dtype.names)
            assert ((drops["opacity"] > 0) & (drops["opacity"] <= 1) & (drops["radius"] >= 0)).all()
            assert (np.diff(drops["id"]) > 0).all()
            name, refused = REFUSED[rng.integers(len(REFUSED))]
            with pytest.raises((ValueError, TypeError), match=name):
                refused(rain)
            assert np.array_equal(rain.drops, drops)
