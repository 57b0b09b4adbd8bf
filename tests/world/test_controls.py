"""Rewinding, clearing, the quality levels, and preparing for a race."""

import threading

import numpy as np
import pytest

from lensrain import WorldRain

from .. import glhost, glstate, scenes
from ..glhost import GL
from .stage import BACKDROP, changed, clear, compass, picture, raining, run, state_of

LAMP = (0, 4, -9, 4, 3, 2)


def test_a_snapshot_rewinds_the_water_and_the_options_any_number_of_times(gl_core):
    def play(rain):
        pictures = [picture(rain)]
        for frame in range(4):
            rain.update(0.03, eye=(0, 1.7, -0.1 * frame))
        return state_of(rain), np.array([*pictures, picture(rain)]).tobytes()

    rain = raining(density=0.3)
    rain.add_drop((0, 1.5, -1), 0.003)
    snapshot = rain.snapshot()
    first = play(rain)
    for player in (rain, rain, WorldRain(3, seed=9, up=(0, 0, 1))):
        player.rate, player.wind, player.ground, player.lamps, player.wetness = 80, (5, 0, 0), -1, [LAMP], 0.1
        assert play(player) != first
        player.restore(snapshot)
        assert play(player) == first


def test_a_snapshot_does_not_copy_the_game_behind_a_ground_function():
    class Game:
        def __init__(self):
            self.lock, self.level = threading.Lock(), 0.0  # A lock cannot be copied.

        def height(self, x, z):
            return self.level

    game = Game()
    rain = WorldRain(seed=1, density=0.1, ground=game.height)
    rain.restore(rain.snapshot())
    game.level = 1.0
    assert run(rain, 0.1).splashes["position"][:, 1].min() >= 1


def test_clear_leaves_no_water_and_the_rain_comes_back(gl_core):
    rain = raining()
    rain.add_drop((0, 1.5, -1), 0.003)
    rain.clear()
    assert (len(rain.drops), len(rain.splashes), rain.wetness) == (0, 0, 0)
    assert not changed(picture(rain)).any()
    assert len(run(rain, 0.1).drops) == 10_000 and len(rain.splashes)


def test_an_assigned_seed_keeps_the_water_and_gives_that_seeds_rain_from_then_on():
    rain = raining(density=0.1)
    before, rain.seed = rain.drops, 7
    assert rain.seed == 7 and np.array_equal(rain.drops, before)
    rain.clear()
    assert np.array_equal(run(rain, 0.1).drops, run(WorldRain(seed=7, density=0.1), 0.1).drops)


def test_quality_changes_no_drop_and_outlasts_a_rewind():
    low, high = raining(density=0.2, quality="low"), raining(density=0.2)
    assert np.array_equal(low.drops, high.drops) and np.array_equal(low.splashes, high.splashes)
    low.restore(high.snapshot())
    assert (low.quality, high.quality) == ("low", "high")


def triangles_drawn(rain):
    (query,) = GL.glGenQueries(1)
    GL.glBeginQuery(GL.GL_PRIMITIVES_GENERATED, query)
    picture(rain)
    GL.glEndQuery(GL.GL_PRIMITIVES_GENERATED)
    return GL.glGetQueryObjectuiv(query, GL.GL_QUERY_RESULT)


@pytest.mark.parametrize("options", [{"puddles": False}, {"density": 0, "lamps": [LAMP]}], ids=str)
def test_a_lower_quality_adds_about_as_much_light(gl_core, options):
    rain = raining(**options)
    light = [(picture(rain) - BACKDROP).mean() for rain.quality in ("high", "medium", "low")]
    assert light[0] > 0.002 and light == pytest.approx([light[0]] * 3, rel=0.35)


def test_a_lower_quality_draws_less_but_every_added_drop(gl_core):
    rain = raining()
    high, medium, low = (triangles_drawn(rain) for rain.quality in ("high", "medium", "low"))
    assert low < 0.6 * medium < 0.4 * high
    drips = WorldRain(0)
    for x in np.linspace(-2, 2, 20):
        drips.add_drop((x, 1, -4), 0.002 + x * 1.23456789e-4, (0, -5, 0))
    high, low = (picture(drips) for drips.quality in ("high", "low"))
    assert changed(low).any() and np.array_equal(low, high)


@pytest.mark.parametrize("viewport", [glhost.SIZE, (0, 0)])
def test_after_prepare_no_frame_makes_a_gl_object(gl_core, viewport):
    rain = WorldRain(0, seed=1, density=0.1)
    GL.glViewport(0, 0, *viewport)
    rain.prepare()
    objects = glhost.live_objects()
    rain.rate, rain.wetness, rain.cubemap = 60, 1, compass(4)
    for lamps, rain.quality in enumerate(["low", "medium", "high"] * 3):
        rain.lamps = [LAMP] * lamps
        GL.glViewport(0, 0, 100 + 20 * lamps, 90)
        assert changed(picture(run(rain, 0.05))).any()
    assert glhost.live_objects() == objects


def test_prepare_changes_no_pixel_no_gl_state_and_no_drop(gl_core):
    rain = raining(density=0.1)
    clear()
    glhost.show(scenes.road())
    pixels, state, water = glhost.pixels(alpha=True), glstate.record(), state_of(rain)
    rain.prepare()
    assert glstate.changes(state, glstate.record()) == {} and state_of(rain) == water
    assert np.array_equal(glhost.pixels(alpha=True), pixels)
    assert np.array_equal(picture(rain), picture(raining(density=0.1)))
