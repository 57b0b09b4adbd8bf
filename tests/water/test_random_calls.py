"""No run of public calls with extreme values breaks the water, or the picture."""

import warnings

import numpy as np
import pygame
import pytest
from pyglm import glm

from lensrain import LensRain
from lensrain.profiles import SPECS

from .. import glhost, scenes
from ..glhost import GL
from ..rains import STOCK, profile
from .test_bad_input import REFUSED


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


@pytest.mark.parametrize("seed", range(6))
def test_what_extreme_calls_leave_is_drawn_in_finite_colours(gl, seed):
    rng, size = np.random.default_rng(100 + seed), [(96, 54), (3, 250), (250, 2)][seed % 3]
    scene = scenes.night([(0.3, 0.3, 500.0), (0.8, 0.6, 6e4)], size, radius=0.05)
    glhost.framebuffer(size, GL.GL_RGBA32F)
    rain = LensRain(extreme_profile(rng), seed=seed)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", "lensrain")
        for _ in range(40):
            extreme_call(rain, rng)()
            picture = glhost.rained_on(scene, rain)
            assert np.isfinite(picture).all()
            assert picture.min() >= 0
            rain.draw(pygame.Surface(size))
    rain.retune("third_person")
    rain.add_drop(0.5, 0.3, 0.3)
    assert (glhost.rained_on(scene, rain) != scene).any()
