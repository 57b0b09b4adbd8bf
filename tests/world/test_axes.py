"""A game in other axes and units gets the same rain as one with y up, in metres."""

import numpy as np
import pytest
from pyglm import glm

from lensrain import WorldRain

from .stage import EYE, FOV_DEG, changed, compass, picture, run

ROOF = np.array([(-1, 3, -4), (1, 3.2, -4), (1, 3.2, -2), (-1, 3, -2)])
# Each is a rotation from y-up coordinates to the game's, and the game's units in one metre.
Y_UP = np.eye(3), 1.0
GAMES = {
    "z up, centimetres": (np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]]), 100.0),
    "y down, feet": (np.diag([1, -1, -1]), 3.28),
    "x up, kilometres": (np.array([[0, 1, 0], [-1, 0, 0], [0, 0, 1]]), 0.001),
}


def terraces(x, z):
    return 0.1 * np.floor(x / 12 + 0.5) + 0.2 * (z < -12)


def played(turn, metre, sky=None):
    """One scene, given in a game's own terms: its rain, view and projection."""

    def own(vectors):
        return np.asarray(vectors) @ turn.T * metre

    def ground(first, second):
        x, _, z = turn.T @ np.insert([first, second], np.abs(turn[:, 1]).argmax(), 0, axis=0) / metre
        return terraces(x, z) * metre

    rain = WorldRain(
        seed=1,
        density=0.3,
        up=turn[:, 1] * 5,
        metre=metre,
        wind=own((3, 0, 1)),
        ground=ground,
        roofs=[own(ROOF)],
        lamps=[(*own((2, 3, -8)), 4, 3, 2)],
        cubemap=sky,
    )
    rain.soak()
    for frame in range(10):
        rain.update(0.03, eye=own(np.add(EYE, (0, 0, 0.9 - 0.1 * frame))), focus=own((0, 1, -5)))
    rain.add_drop(own((0.02, 1.68, -0.1)), 0.003 * metre, own((0, -0.1, 0)))
    view = glm.lookAt(*(glm.dvec3(own(vector).tolist()) for vector in (EYE, (0, 1.45, -1), (0, 1, 0))))
    return rain, view, glm.perspective(glm.radians(FOV_DEG), 16 / 9, 0.01 * metre, 200 * metre)


@pytest.mark.parametrize("game", GAMES)
def test_what_comes_out_is_in_the_games_axes_and_units(game):
    turn, metre = GAMES[game]
    usual, rain = played(*Y_UP)[0], played(turn, metre)[0]
    for expected, got in ((usual.drops, rain.drops), (usual.splashes, rain.splashes)):
        assert len(got) == len(expected) > 1000
        assert np.allclose(got["radius"] / metre, expected["radius"])
        for field in ("position", "velocity"):
            assert np.allclose(got[field] @ turn / metre, expected[field])
    places = np.random.default_rng(0).uniform(-5, 5, (100, 3))
    own = np.delete(places @ turn.T * metre, np.abs(turn[:, 1]).argmax(), axis=1)
    depths = [usual.water_depth(x, z) for x, _, z in places]
    assert max(depths) > 0 and [rain.water_depth(*place) / metre for place in own] == pytest.approx(depths)


@pytest.mark.parametrize("game", GAMES)
def test_the_picture_is_the_same(gl_core, game):
    expected = picture(*played(*Y_UP))
    assert changed(expected).mean() > 0.05
    assert (np.abs(picture(*played(*GAMES[game])) - expected) > 0.01).mean() < 0.001


def test_a_cubemap_is_in_the_games_axes(gl_core):
    turn, metre = GAMES["z up, centimetres"]
    # The compass's colour is its direction, so this is the same sky with z up.
    turned = [((2 * face - 1) @ turn + 1) / 2 for face in compass()]
    expected = picture(*played(*Y_UP, compass()))
    assert (np.abs(picture(*played(turn, metre, turned)) - expected) > 0.02).mean() < 0.001


def test_rain_falls_against_a_slanting_up_and_lands_at_the_grounds_height():
    up = np.array([2, -1, 2]) / 3
    rain = run(WorldRain(seed=1, density=0.1, up=up, metre=10, ground=5), 0.3)
    velocity = rain.drops["velocity"]
    assert np.allclose(velocity / np.linalg.norm(velocity, axis=1, keepdims=True), -up)
    assert 5 - 1e-9 < (rain.splashes["position"] @ up).min() < 5.1


def test_assigning_the_axes_is_the_same_as_giving_them_at_first():
    given, assigned = WorldRain(seed=1, up=(0, 0, 1), metre=100), WorldRain(seed=1)
    assigned.up, assigned.metre = (0, 0, 2), 100
    assert (assigned.up, assigned.metre) == ((0, 0, 1), 100)
    assert np.array_equal(run(assigned, 0.1).drops, run(given, 0.1).drops)
