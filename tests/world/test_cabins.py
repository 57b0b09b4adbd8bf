"""Cabins keep the rain out of moving vehicles, and a shifted origin moves nothing that is seen."""

import numpy as np
import pytest
from pyglm import glm

from lensrain import WorldRain

from .stage import EYE, PROJECTION, changed, looking, picture, raining, state_of

LOW, HIGH = (-0.9, -0.1, -1.5), (0.9, 1.5, 1.5)
ROOF = np.array([(-3, 3, -2), (0, 3, -2), (0, 3, -6), (-3, 3, -6)])
IDENTITY = glm.mat4()


def test_a_cabin_hides_the_water_inside_it_and_no_other():
    """The box is in centimetres, and is turned and scaled by its matrix."""
    model = (
        glm.translate(glm.vec3(1, 0, -1)) * glm.rotate(0.7, glm.vec3(0.2, 1, 0)) * glm.scale(glm.vec3(0.01))
    )
    rain = raining(rate=100)
    before = rain.drops, rain.splashes
    rain.cabins = [(model, np.multiply(LOW, 100), np.multiply(HIGH, 100))]
    inverse = np.linalg.inv(np.array(model))
    for every, shown in zip(before, (rain.drops, rain.splashes), strict=True):
        local = (every["position"] @ inverse[:3, :3].T + inverse[:3, 3]) / 100
        gap = np.maximum(LOW - local, local - HIGH).max(axis=1)
        kept = np.isin(every["position"][:, 0], shown["position"][:, 0])
        assert (gap < 0).sum() > 20
        assert not kept[gap < 0].any()
        assert kept[gap > 0.005].all()


@pytest.mark.parametrize("speed", [0, 25, 80])
@pytest.mark.parametrize("heading", [-1, 1])
def test_no_rain_is_drawn_in_a_moving_cabin(gl, speed, heading):
    """The depth buffer hides all beyond the end wall, and the narrow view meets no other but the floor."""
    low, high, reach = (-2, -0.1, -1.5), (2, 2, 1.5), 1.5
    _, _, z, w = PROJECTION * glm.vec4(0, 0, -reach, 1)
    rain = raining(rate=150, puddles=False)
    unsheltered = 0
    for frame in range(5):
        model = glm.translate(glm.vec3(0, 0, -speed * frame / 60))
        eye = model * glm.vec3(0, 0.3, 0)
        view = looking((0, 0, heading), eye)
        rain.cabins = ()
        rain.update(1 / 60, eye=eye)
        unsheltered += changed(picture(rain, view, depth=0.5 + 0.5 * z / w)).sum()
        rain.cabins = [(model, low, high)]
        assert not changed(picture(rain, view, depth=0.5 + 0.5 * z / w)).any()
    assert unsheltered > 1000
    assert changed(picture(rain, view)).sum() > 1000  # It still rains outside.


@pytest.mark.parametrize(
    "cabins",
    [
        [(IDENTITY, HIGH, LOW)],
        [(IDENTITY, LOW, (1, -0.1, 1))],
        [(IDENTITY, LOW, HIGH), (glm.scale(glm.vec3(1, 0, 1)), LOW, HIGH)],
        [(IDENTITY, LOW, (1, np.nan, 1))],
        [(IDENTITY, LOW, (1, 1e300, 1))],
        [(IDENTITY, LOW)],
        (IDENTITY, LOW, HIGH),
        [(IDENTITY, LOW, HIGH)] * 65,
        3,
    ],
)
def test_a_bad_cabin_is_refused_and_changes_nothing(cabins):
    rain = WorldRain(1, cabins=[(IDENTITY, LOW, HIGH)])
    before = state_of(rain)
    with pytest.raises((ValueError, TypeError), match="cabins"):
        rain.cabins = cabins
    assert state_of(rain) == before


@pytest.mark.parametrize("hilly", [False, True])
def test_a_shift_moves_nothing_that_is_seen(gl, hilly):
    offset, origin = np.array([-1001.5, 37.25, 514.0]), np.zeros(3)

    def ground(at):
        return (lambda x, z: 0.1 * np.maximum(x - at[0] - 2, 0) + at[1]) if hilly else 0.0

    options = {"roofs": [ROOF], "lamps": [(1, 3, -4, 4, 3, 2)], "cabins": [(IDENTITY, LOW, HIGH)]}
    still, moved = raining(ground=ground(np.zeros(3)), **options), raining(ground=ground(origin), **options)
    snapshot = moved.snapshot()
    origin += offset
    moved.shift(offset)
    for frame in range(3):
        eye = np.add(EYE, (0, 0, -0.5 * frame))
        view = glm.dmat4(looking(eye=eye))
        expected = picture(still, view)
        assert changed(expected).mean() > 0.05
        assert np.abs(picture(moved, view * glm.translate(glm.dvec3(-offset))) - expected).max() < 0.01
        still.update(1 / 60, eye=eye - (0, 0, 0.5))
        moved.update(1 / 60, eye=eye - (0, 0, 0.5) + offset)
    assert np.allclose(moved.drops["position"], still.drops["position"] + offset, atol=1e-6, rtol=0)
    depths = [still.water_depth(x, 3) for x in range(-20, 0)]
    assert max(depths) > 0
    assert [moved.water_depth(x + offset[0], 3 + offset[2]) for x in range(-20, 0)] == depths
    moved.restore(snapshot)
    assert np.array_equal(moved.roofs, [ROOF])


def test_a_shift_carries_a_turned_and_scaled_cabin_along():
    model = glm.rotate(1.0, glm.vec3(0, 1, 0)) * glm.scale(glm.vec3(2))
    rain = raining(rate=100, cabins=[(model, LOW, HIGH)])
    before = rain.drops["position"]
    rain.shift((10, 0, 3))
    assert rain.drops["position"] == pytest.approx(np.add(before, (10, 0, 3)), abs=1e-5)


@pytest.mark.parametrize("offset", [(1, 2), (0, np.inf, 0), None, (6e8, 0, 0), (0, 0, 6e8)])
def test_a_bad_shift_is_refused_and_changes_nothing(offset):
    rain = WorldRain(1, roofs=[ROOF], lamps=[(0, 0, 6e8, 1, 1, 1)])
    rain.shift((6e8, 0, 0))
    before = state_of(rain)
    with pytest.raises((ValueError, TypeError), match="offset"):
        rain.shift(offset)
    assert state_of(rain) == before
