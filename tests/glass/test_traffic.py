"""A vehicle's panes together, its model matrix, and its water on many like vehicles."""

import pickle
import tracemalloc

import numpy as np
import pytest
from pyglm import glm

from lensrain import GlassRain, Pane, Wiper

from .. import glhost, glspy, scenes
from ..glhost import GL
from ..rains import profile, run
from .panes import PROJECTION, RAKED, REAR, SIDE, UPRIGHT, dry, look, rained_on

RAMPS = scenes.ramps()
SPECKLED = np.random.default_rng(1).integers(0, 256, RAMPS.shape) / 255
WINDOWS = RAKED, SIDE, SIDE * (-1, 1, 1), REAR
Z_UP_TO_Y_UP = glm.rotate(glm.dmat4(), -np.pi / 2, glm.dvec3(1, 0, 0))


@pytest.fixture
def calls():
    with glspy.recording() as names:
        yield names


def car(**options):
    wiper = Wiper((-0.55, -0.2, -1), (-0.05, -0.17, -0.96), (-0.55, 0.1, -0.57))
    return GlassRain([Pane(RAKED, wipers=[wiper]), *map(Pane, WINDOWS[1:])], seed=1, **options)


def at(x=0, y=0, z=0):
    return glm.translate(glm.dvec3(x, y, z))


def drawn(glass, models, scene=RAMPS):
    glhost.show(scene)
    GL.glClear(GL.GL_DEPTH_BUFFER_BIT)
    glass.draw(look(), PROJECTION, models=models)
    return glhost.pixels()


def changed(picture, scene=RAMPS):
    return abs(picture - scene).max(axis=2) > 1.5 / 255


def test_each_of_sixteen_unlike_panes_keeps_its_own_water():
    sizes = np.geomspace((0.03, 0.3), (3, 0.5), 16)
    panes = [Pane([(0, 0, -z), (w, 0, -z), (w, h, -z), (0, h, -z)]) for z, (w, h) in enumerate(sizes, 1)]
    glass = GlassRain(panes, seed=1)
    glass.exposure = [1, 0] * 8
    glass.update(0, speed=80)
    glass.soak()
    glass.intensity = 4
    glass.splash()
    drops = np.concatenate([run(glass, 0.3, spray=1) for _ in range(4)])
    assert set(drops["pane"]) == set(range(0, 16, 2))
    assert drops["position"][:, 2] == pytest.approx(-1 - drops["pane"])


def test_exposure_is_the_share_of_the_rain_that_a_pane_gets():
    glass = GlassRain([Pane(SIDE)] * 3, profile("cockpit", speck_limit=0, speck_rate=5000, merging=0), seed=1)
    glass.exposure = 1, 0.25, 0
    full, quarter, none = np.bincount(run(glass, 3, fps=1)["pane"], minlength=3)
    assert quarter / full == pytest.approx(0.25, rel=0.15) and not none


def test_no_runner_crosses_to_another_pane_in_the_long_step_of_a_soak():
    glass = GlassRain(
        [Pane(SIDE)] * 3, profile("cockpit", slide_radius=0.005, run_speed=1, rate=1000), seed=1
    )
    glass.exposure = 1, 0, 0
    glass.update(0)
    glass.soak()
    assert set(glass.drops["pane"]) == {0}


def test_no_mist_or_film_reaches_a_sheltered_pane_or_a_rear_window(gl):
    def wetness(glass):
        views = look(), look((0, 0, 1))
        return [changed(rained_on(SPECKLED, glass, view), SPECKLED).mean() for view in views]

    splashed = GlassRain([Pane(RAKED), Pane(REAR)], intensity=0, seed=1)
    splashed.splash(2)
    splashed.update(0.3)
    flooded = GlassRain([Pane(RAKED), Pane(REAR)], intensity=4, seed=1)
    flooded.exposure = 1, 0
    flooded.update(2, spray=1)
    for front, rear in map(wetness, (splashed, flooded)):
        assert front > 0.15 and rear == 0


@pytest.mark.parametrize(
    ("metre", "turned", "up"),
    [(100, False, (0, 1, 0)), (1, True, (0, 0, 1)), (0.05, True, (0, 1, 0))],
    ids=["centimetres", "the mesh's up", "the world's up"],
)
@pytest.mark.parametrize(("speed", "wind"), [(0, 0), (45, 0), (0, 45)])
def test_a_model_matrix_may_scale_and_turn_the_mesh(metre, turned, up, speed, wind):
    def moves(local, **options):
        to_mesh = np.linalg.inv(np.array(local))[:3, :3].T
        glass = GlassRain(
            [Pane(RAKED @ to_mesh)], dry(RAKED).profile, intensity=0, wind=(0, 0, wind), **options
        )
        glass.add_drop(RAKED.mean(axis=0) @ to_mesh, 0.012 * glass.metre)
        for step in range(20):
            glass.update(1 / 30, model=at(5, 0, -speed * step / 30) * local)
        return glass.drops["position"][0] @ np.linalg.inv(to_mesh) - RAKED.mean(axis=0)

    expected = moves(glm.dmat4())
    local = glm.scale(Z_UP_TO_Y_UP if turned else glm.dmat4(), glm.dvec3(1 / metre))
    assert abs(expected[1]) > 0.01
    forward = (0, 1, 0) if turned else (0, 0, -1)
    assert moves(local, metre=metre, up=up, forward=forward) == pytest.approx(expected, abs=1e-4)


def test_no_model_is_the_same_model_again():
    def after_stopping(last):
        glass = car()
        for step in range(16):
            glass.update(1 / 30, model=at(z=-2 * step))
        return run(glass, 1, model=last)

    assert np.array_equal(after_stopping(None), after_stopping(at(z=-30)))


def test_each_of_many_cars_looks_as_it_would_alone_from_one_copy_of_the_scene(gl, calls):
    glass = GlassRain([Pane(UPRIGHT), Pane(UPRIGHT - (0, 0, 0.5))], seed=1)
    glass.soak()
    models = [at(-1.1, 0, -1), glm.scale(at(2, 0, -3), glm.dvec3(1.5)), at(0.3, 1.5, -5), at(z=9)]
    expected = RAMPS
    for model in models:
        glass.update(0, model=model)
        alone = drawn(glass, None)
        assert changed(alone).any() == (model is not models[-1])
        expected = np.where(abs(alone - drawn(glass, [])) > 0, alone, expected)
    assert abs(drawn(glass, models) - expected).max() < 1.5 / 255

    def copies(models):
        calls.clear()
        glass.draw(look(), PROJECTION, models=models)
        return calls.count("BlitFramebuffer")

    assert copies(models) == copies(models[:1]) > 0


def test_cars_too_far_off_to_show_a_drop_are_not_drawn(gl, calls):
    glass = car()
    glass.soak()
    drawn(glass, None)
    calls.clear()
    glass.draw(look(), PROJECTION, models=[at(x, 0, -200) for x in range(12)])
    assert calls and not {"BlitFramebuffer", "DrawElements", "BufferData"} & set(calls)
    assert changed(drawn(glass, [at(z=-8)])).any()


@pytest.mark.parametrize("near_first", [False, True])
@pytest.mark.parametrize("as_cars", [False, True])
def test_near_water_hides_far_water(gl, near_first, as_cars):
    def picture(*distances):
        mud = profile("cockpit", murk=1, tint=(0.6, 0.4, 0.2), variety=0)
        places = distances[:1] if as_cars else distances
        glass = GlassRain([Pane(UPRIGHT * (1, 1, z)) for z in places], mud, intensity=0)
        for z in places:
            glass.add_drop((0, 0, -z), 0.2)
        return drawn(glass, [at(z=places[0] - z) for z in distances] if as_cars else None)[150:210, 290:350]

    assert abs(picture(1) - picture(3)).max() > 0.1
    assert abs((picture(1, 3) if near_first else picture(3, 1)) - picture(1)).max() < 0.02


def test_a_large_car_keeps_its_specks_behind_a_small_one(gl):
    glass = GlassRain([Pane(UPRIGHT)], profile("cockpit", veil=0), seed=1)
    glass.soak()
    large, toy = at(), at(0.3, 0, -0.5) * glm.scale(glm.dvec3(0.02))
    left = np.s_[:, :300]
    assert np.array_equal(drawn(glass, [large, toy], SPECKLED)[left], drawn(glass, [large], SPECKLED)[left])


def test_a_snapshot_is_small_and_rewinds_the_picture_of_another_rain(gl):
    glass = car()
    glass.update(0, speed=30)
    glass.soak()
    glass.exposure = 1, 0.9, 1, 1
    glass.splash()
    glass.wipe()
    glass.update(0.31)
    tracemalloc.start()
    snapshot = glass.snapshot()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    pickled = pickle.dumps(snapshot)
    assert len(glass.drops) > 3000 and max(held, len(pickled)) < 1e6
    replay = car()
    replay.restore(pickle.loads(pickled))
    for dt in (0, 0.5):
        glass.update(dt)
        replay.update(dt)
        assert np.array_equal(rained_on(SPECKLED, replay), rained_on(SPECKLED, glass))
    assert np.array_equal(replay.drops, glass.drops) and replay.exposure == glass.exposure
