"""The rain never depends on whether GL objects exist, on prepare() or on a pickle."""

import copy
import pickle

import numpy as np
import pytest
from pyglm import glm

from lensrain import LensRain, Wiper

from .. import glhost, scenes
from ..glhost import GL
from ..rains import run, still

pytestmark = pytest.mark.usefixtures("gl")


def prepared(rain):
    rain.prepare()
    return rain


def pickled(rain):
    return pickle.loads(pickle.dumps(rain))


def restored(rain):
    twin = LensRain()
    twin.restore(pickled(rain.snapshot()))
    return twin


@pytest.mark.filterwarnings("ignore:Importing PyGLM")
@pytest.mark.parametrize("twin_of", [prepared, pickled, copy.deepcopy, restored])
def test_a_twin_has_the_same_rain_in_frames_of_odd_shapes(twin_of):
    def later(twin_of):
        rain = LensRain("cockpit", seed=1)
        for width in (101, 200):  # Dry all the while.
            rain = twin_of(rain)
            GL.glViewport(0, 0, width, 57)
            rain.draw()
        rain.splash()
        run(rain, 0.2)
        rain.draw()
        rain.cut("third_person")
        rain = twin_of(rain)
        rain.cut("cockpit")
        return run(rain, 0.2)

    assert np.array_equal(later(twin_of), later(lambda rain: rain))


def test_a_wiper_takes_the_frames_shape_before_the_first_drop_lands():
    rain = still()
    GL.glViewport(0, 0, 80, 45)
    rain.draw()
    rain.wipers = [wiper := Wiper((0.5, 1), (0.8, 1), (0.2, 0.999))]
    wiper.phase = 0.5
    GL.glViewport(0, 0, 210, 90)
    rain.draw()
    assert wiper.blade[1] == pytest.approx((0.5, 1 - 0.3 * 21 / 9), abs=0.002)


def test_a_rewind_draws_a_thinned_crowd_as_it_was_drawn():
    """A crowd stays one as it thins, so the picture depends on the frames before it."""
    scene = scenes.ramps()
    rain = still((0.3, 0.5, 0.24), (0.5, 0.5, 0.24), defocus=0.02, run_speed=0, merging=0, joining=1)
    sparse, before = rain.snapshot(), glhost.rained_on(scene, rain)
    rain.add_drop(0.5, 0.5, 0.5)
    glhost.rained_on(scene, rain)
    rain.restore(sparse)
    assert np.array_equal(glhost.rained_on(scene, rain), before)


def test_no_view_is_the_same_view_again():
    def after_stopping(last):
        rain = LensRain("bike_mounted", seed=1)
        for step in range(16):
            rain.update(1 / 30, view=glm.translate(glm.vec3(0, 0, 2 * step)))
        return run(rain, 1, view=last)

    assert np.array_equal(after_stopping(None), after_stopping(glm.translate(glm.vec3(0, 0, 30))))
