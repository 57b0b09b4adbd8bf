"""Short stories of rain in the world, each against a stored strip of its frames."""

import numpy as np
import pytest
from pyglm import glm

from .. import glhost
from .stage import compass, looking, picture, plain, raining

LAMPS = [(-2, 3, -7, 4, 3, 2), (3, 2, -10, 1, 2, 5), (1, 0.6, -4, 1, 0.1, 0.1)]


def puddles_under_lamps():
    eye = np.array([37, 6.7, -22])
    more = [(3 * n - 12, 4, -6 - n, 1, n / 3, 2) for n in range(8)]
    lamps = np.add(LAMPS + more, (37, 5, -22, 0, 0, 0))
    rain = raining(rate=40, wind=(4, 0, 1), cubemap=plain(0.4), lamps=lamps, ground=5)
    rain.update(0.5, eye=eye)
    for quality in ("high", "low"):
        rain.quality = quality
        yield picture(rain, looking((0.1, -0.35, -1), eye))


def kneeling_in_centimetres_with_z_up():
    rain = raining(rate=90, up=(0, 0, 1), metre=100, cubemap=compass(16), exposure=0.002, magnify=4)
    rain.lamps, rain.wetness = [(300, 100, 150, 4, 3, 2)], 1
    eye = glm.vec3(30, -50, 30)
    for shape in ("teardrop", "flattened"):
        rain.shape = shape
        rain.update(0.4, eye=eye)
        view = glm.lookAt(eye, eye + glm.vec3(1, 0.3, -0.35), glm.vec3(0, 0, 1))
        yield picture(rain, view, glm.perspective(1, 16 / 9, 1, 20000))
        rain.shift((500, -300, 70))
        eye += glm.vec3(500, -300, 70)


def driving_up_to_a_bridge():
    bridge = [(-4, 2.6, -8), (1, 2.2, -8), (1, 2.2, -14), (-4, 2.6, -14)]
    rain = raining(rate=60, cubemap=compass(8), roofs=[bridge], ground=lambda x, z: 0.1 * np.maximum(x, 0))
    for frame in range(20):
        eye = (0, 1.3, -0.4 * frame)
        rain.cabins = [(glm.translate(eye) * glm.rotate(0.4, (0, 1, 0)), (-0.8, -1, -2), (0.8, 0.3, 1))]
        rain.update(1 / 40, eye=eye)
        if frame in (8, 19):
            yield picture(rain, looking((0.2, -0.2, -1), eye))


def a_drop_and_its_splash_from_close_by():
    eye = (0, 0.05, 0.12)
    rain = raining(rate=0, cubemap=compass(), exposure=0.0005, magnify=5, lamps=LAMPS)
    rain.wetness = 1
    rain.add_drop((-0.02, 0.06, 0), 0.003, velocity=(1, -4, 0))
    for seconds in (0.002, 0.028):
        rain.update(seconds, eye=eye)
        yield picture(rain, looking((0, -0.1, -1), eye))


@pytest.mark.usefixtures("gl")
@pytest.mark.parametrize(
    "story",
    [
        puddles_under_lamps,
        kneeling_in_centimetres_with_z_up,
        driving_up_to_a_bridge,
        a_drop_and_its_splash_from_close_by,
    ],
)
def test_a_story_looks_as_stored(story, assert_as_stored):
    glhost.inset_viewport()
    assert_as_stored(*story())
