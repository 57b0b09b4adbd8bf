"""An instance in several contexts, left without `close`, or copied."""

import copy
import gc
import pickle

import numpy as np
import pytest

from benchmarks.contexts import extra_contexts
from lensrain import GlassRain, LensRain, Pane

from .. import glhost
from ..glass.panes import UPRIGHT
from ..glhost import GL
from ..rains import wet
from .users import SIZE, USERS


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", USERS)
def test_any_order_of_contexts_gives_one_picture_and_spares_the_games_objects(kind, seed):
    rng, user = np.random.default_rng(seed), USERS[kind]()
    with glhost.window(SIZE):
        switches, games = extra_contexts(), []
        for switch in switches:
            switch()
            for name in (*GL.glGenVertexArrays(5), 0):
                GL.glBindVertexArray(name)
            games.append(glhost.live_objects())
        pictures = []
        for nth in (*rng.permutation(3), *rng.integers(3, size=4)):
            switches[nth]()
            pictures.append(user.picture())
        assert np.ptp(pictures, axis=0).max() == 0
        user.owner.close()
        for switch in switches:
            switch()
            glhost.free_abandoned()
        for switch, before in zip(switches, games, strict=True):
            switch()
            assert glhost.live_objects() == before


@pytest.mark.parametrize("kind", USERS)
def test_an_instance_that_is_dropped_is_freed_by_the_next_draw_of_another(gl, kind):
    staying = USERS["lens"]()
    staying.picture()
    before = glhost.live_objects()
    USERS[kind]().picture()
    gc.collect()
    staying.picture()
    assert glhost.live_objects() == before


@pytest.mark.filterwarnings("ignore:Importing PyGLM")  # Its own pickles do.
@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda rain: pickle.loads(pickle.dumps(rain))]
)
@pytest.mark.parametrize("kind", ["lens", "glass", "world"])
def test_a_copy_made_after_drawing_has_the_same_rain_and_a_life_of_its_own(gl, kind, duplicate):
    user = USERS[kind]()
    user.picture()
    twin = user._replace(owner=duplicate(user.owner))
    user.update()
    expected = user.picture()
    user.owner.close()
    twin.update()
    assert np.array_equal(twin.picture(), expected)


def test_a_snapshot_holds_only_the_water_that_is_there():
    dried = wet("cockpit", speed=40)
    sizes = [len(pickle.dumps(dried.snapshot()))]
    dried.clear()
    sizes += [len(pickle.dumps(rain.snapshot())) for rain in (LensRain(), dried)]
    print(sizes)
    assert sizes[1] < 10_000 and sizes[2] < 50_000 and sizes[0] < 1_000_000


def test_a_pane_that_is_never_in_view_takes_no_copy_of_the_scene(gl):
    user = USERS["glass"]()._replace(owner=GlassRain([Pane(UPRIGHT * (1, 1, -1))], seed=1))
    user.update(1)
    user.draw()
    assert user.owner.stages().scene is None
