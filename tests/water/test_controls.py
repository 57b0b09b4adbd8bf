"""Options as attributes, wind, facing the rain, and camera cuts."""

import inspect

import numpy as np
import pytest
from pyglm import glm

from lensrain import GlassRain, LensRain, Pane, Wiper
from lensrain.water.droplets import forces

from ..glass.panes import SIDE, UPRIGHT, dry
from ..rains import STOCK, path, profile, run, still, wet

RAINS = {"lens": lambda **o: LensRain(**o), "glass": lambda **o: GlassRain([Pane(UPRIGHT)], **o)}
BAD = [
    ("quality", "ultra", "'low', 'medium' or 'high'"),
    ("quality", 2, "'low', 'medium' or 'high'"),
    ("wind", (0, float("nan"), 0), "wind"),
    ("wind", (1, 2), "wind"),
    ("top_speed", 0, "top_speed"),
    ("scene_size", (1, 64), "scene_size"),
]


def caught(direction=(0, 0, -1), **options):
    rain = LensRain(profile(run_speed=0, merging=0, lifetime=45, rate=200), seed=1, **options)
    up = glm.vec3(0, 1, 0) if not direction[1] else glm.vec3(0, 0, 1)
    return len(run(rain, 4, fps=2, view=glm.lookAt(glm.vec3(), glm.vec3(*direction), up)))


def water_in(drops):
    return (drops["radius"] ** 2 * drops["opacity"]).sum()


@pytest.mark.parametrize("kind", RAINS)
def test_every_option_can_be_read_and_assigning_it_works_or_raises(kind):
    rain = RAINS[kind]()
    others = {"intensity": 2, "seed": 7, "top_speed": 800, "scene_size": (64, 32), "up": (0, 0, 1)}
    others |= {"wind": (3, 0, 0), "quality": "low", "profile": profile("tv_replay"), "textures": None}
    others |= {"forward": (1, 0, 0), "metre": 100, "panes": (), "sky": (0.5, 0.5, 1.0), "lamps": None}
    for name in inspect.signature(type(rain)).parameters:
        before = getattr(rain, name)
        try:
            setattr(rain, name, others[name])
        except AttributeError:
            assert kind == "glass" and getattr(rain, name) == before
        else:
            assert getattr(rain, name) == others[name]


def test_assigned_options_give_the_rain_that_the_constructor_does():
    options = {"top_speed": 800, "up": (1, 0, 0), "wind": (0, 200, 0), "seed": 4}
    given, assigned = LensRain(**options), LensRain()
    for name, value in options.items():
        setattr(assigned, name, value)
    drops = run(given, 3, speed=500, view=glm.mat4())
    assert len(drops) and np.array_equal(drops, run(assigned, 3, speed=500, view=glm.mat4()))


@pytest.mark.parametrize("kind", RAINS)
@pytest.mark.parametrize(("name", "value", "said"), BAD)
def test_a_bad_option_is_refused_and_changes_nothing(kind, name, value, said):
    rain = RAINS[kind]()
    before = getattr(rain, name)
    for attempt in (lambda: RAINS[kind](**{name: value}), lambda: setattr(rain, name, value)):
        with pytest.raises((TypeError, ValueError), match=said):
            attempt()
    assert getattr(rain, name) == before


def test_a_head_wind_is_the_same_as_driving_and_a_tail_wind_cancels_it():
    def drops(speed, wind):
        return run(LensRain("cockpit", seed=1, wind=(0, 0, wind)), 2, speed=speed)

    assert np.array_equal(drops(0, 50), drops(50, 0))
    assert np.array_equal(drops(50, -50), drops(0, 0))
    assert not np.array_equal(drops(50, 0), drops(0, 0))


@pytest.mark.parametrize(
    ("up", "view", "way"),
    [((0, 1, 0), None, 1), ((0, 0, 1), None, 1), ((0, 1, 0), glm.rotate(np.pi, glm.vec3(0, 1, 0)), -1)],
)
def test_a_side_wind_blows_water_across_the_lens(up, view, way):
    rain = still((0.5, 0.5, 0.02), slide_radius=0, stutter=0)
    rain.up, rain.wind = up, (60, 0, 0)
    moved = np.diff(path(rain, 1, view=view)[[0, -1]])[0]
    assert moved.real * way > 0.03 and abs(moved.imag) < 0.1 * abs(moved.real)


def test_wind_blows_water_along_a_parked_cars_window():
    glass = dry(SIDE, ((0.7, 0.05, 0), 0.005), options={"wind": (0, 0, -40)}, slide_radius=0)
    assert run(glass, 0.6)["position"][0, 2] < -0.02


def test_a_lens_catches_more_the_more_it_faces_the_sky_or_the_wind():
    assert caught((0, 1, 0)) > 2 * caught() > 8 * caught((0, -1, 0)) > 0
    assert caught(wind=(0, 0, 30)) > 1.2 * caught() > 1.7 * caught(wind=(0, 0, -30))


@pytest.mark.parametrize("name", STOCK)
@pytest.mark.parametrize(("speed", "intensity"), [(0, 1), (60, 1), (60, 3)])
def test_a_cut_finds_a_camera_about_as_wet_as_the_weather_keeps_it(name, speed, intensity):
    steady, cut = (LensRain(name, seed=1, intensity=intensity) for _ in range(2))
    run(steady, 14, fps=1, speed=speed)
    cut.cut()
    cut.update(0, speed=speed)
    assert 0.6 < len(cut.drops) / len(steady.drops) < 1.6
    assert 0.5 < water_in(cut.drops) / water_in(steady.drops) < 2.2


def test_a_cut_into_a_plume_finds_a_moment_of_its_spray():
    rain = LensRain(profile(spray_rate=1000, merging=0, run_speed=0), intensity=0, seed=1)
    rain.cut()
    rain.update(0, spray=1)
    assert 300 < len(rain.drops) < 500


def test_a_cut_between_two_cameras_of_one_profile_gives_other_drops_and_no_jolt():
    rain = wet("tv_replay")
    before = run(rain, 0.5, view=glm.mat4())
    rain.cut()
    after = run(rain, 0.1, view=glm.translate(glm.vec3(500, 0, 0)))
    assert len(after) > len(before) / 2 and after["id"].min() > before["id"].max()


def test_a_cut_wets_the_camera_in_the_view_of_the_next_update():
    rain = wet()
    rain.cut("bike_mounted")
    rain.update(0, sheltered=True)
    assert not len(rain.drops)


@pytest.mark.parametrize("own_wiper", [False, True])
@pytest.mark.parametrize("wiping", [0.1, 1.3])
@pytest.mark.parametrize("cut", [LensRain.cut, LensRain.profile.fset])
def test_a_glance_at_another_camera_does_not_undo_a_wipe(cut, wiping, own_wiper):
    def in_the_arc(drops):
        return np.count_nonzero((abs(drops["x"] - 0.5) < 0.1) & (abs(drops["y"] - 0.6) < 0.1))

    rain = wet("cockpit")
    rain.wipers = [Wiper((0.5, 1), (0.85, 0.95), (0.15, 0.95))] * own_wiper
    soaked = in_the_arc(rain.drops)
    rain.wipe()
    run(rain, wiping)
    for camera, seconds, wetness in (("third_person", 0.2, (0, 0.4)), ("tv_replay", 12, (0.6, 1.5))):
        cut(rain, camera)
        run(rain, seconds, fps=5)
        cut(rain, "cockpit")
        assert wetness[0] < in_the_arc(rain.drops) / soaked < wetness[1]
        assert (np.diff(rain.drops["id"]) > 0).all()


def test_no_id_is_used_twice_across_cuts():
    rain = wet("tv_replay")
    rain.cut("bike_mounted")
    other_cameras = run(rain, 1)["id"]
    rain.cut("tv_replay")
    drops = run(rain, 3)
    assert drops["id"][drops["age"] < 2].min() > other_cameras.max()


def test_a_rewind_brings_back_the_cameras_that_were_left():
    rain = wet("cockpit")
    rain.cut("third_person")
    snapshot, results = rain.snapshot(), []
    for _ in range(2):
        run(rain, 0.3)
        rain.cut("cockpit")
        results.append(run(rain, 0.3))
        rain.restore(snapshot)
    assert np.array_equal(*results)


def test_a_bad_cut_changes_nothing():
    rain = wet()
    before = rain.drops
    with pytest.raises(ValueError, match="helmet"):
        rain.cut("helmet")
    assert np.array_equal(rain.drops, before)


@pytest.mark.parametrize(
    "between",
    [
        lambda rain: (rain.intensity, rain.wind, rain.top_speed),
        lambda rain: rain.restore(rain.snapshot()),
        lambda rain: [setattr(rain, name, getattr(rain, name)) for name in ("wind", "glass", "wipers")],
        lambda rain: rain.retune("cockpit"),
    ],
)
def test_a_cut_out_of_a_tunnel_is_wet_whatever_is_read_or_set_before_the_update(between):
    plain, asked = wet(sheltered=True), wet(sheltered=True)
    for rain in (plain, asked):
        rain.cut("cockpit")
    between(asked)
    assert np.array_equal(run(asked, 0.1), run(plain, 0.1)) and len(plain.drops) > 1000


@pytest.mark.parametrize(("restart", "before", "after"), [("clear", 1, 0), ("soak", 0, 1)])
def test_a_restart_reaches_the_cameras_that_were_left(restart, before, after):
    rain = LensRain("cockpit", seed=1, intensity=before)
    rain.soak()
    rain.cut("tv_replay")
    rain.intensity = after
    getattr(rain, restart)()
    rain.cut("cockpit")
    assert len(rain.drops) > 1000 if after else not len(rain.drops)


def with_wiper():
    rain = wet("cockpit")
    rain.wipers = [Wiper((0.5, 1.1), (0.0, 0.9), (1.0, 0.9))]
    return rain


def test_a_replay_restored_from_the_live_rain_has_wipers_and_the_seed_of_its_own():
    live, replay = with_wiper(), LensRain(seed=9)
    replay.restore(live.snapshot())
    before, live.wipers[0].phase = len(live.drops), 1
    assert len(run(replay, 0.1)) > 0.9 * before > 0.7 * before > len(run(live, 0.1))
    assert replay.seed == live.seed and replay.wipers[0].phase == 0


def test_a_snapshot_keeps_a_pending_wipe_and_does_not_bring_it_forward():
    rain = with_wiper()
    before, rain.wipers[0].phase = rain.drops, 1
    snapshot = rain.snapshot()
    assert np.array_equal(rain.drops, before)
    wiped = run(rain, 0.1)
    rain.restore(snapshot)
    assert np.array_equal(run(rain, 0.1), wiped) and len(wiped) < 0.7 * len(before)


@pytest.mark.parametrize("name", ["cockpit", "bike_mounted"])
@pytest.mark.parametrize("age_quickly", [LensRain.cut, LensRain.soak])
def test_a_cut_and_a_soak_obey_the_rules_of_normal_time(name, age_quickly, monkeypatch):
    """With the one rule that moves drops taken away, they lie just as on glass where nothing runs."""

    def water(**changes):
        rain = LensRain(profile(name, merging=0, film=0, **changes), seed=1)
        rain.update(0, speed=60)
        age_quickly(rain)
        return rain.drops[["id", "x", "y"]]

    running, pinned = water(), water(run_speed=0)
    monkeypatch.setattr(forces, "move", lambda *_: None)
    assert len(pinned) > 200 and np.array_equal(water(), pinned) and not np.array_equal(running, pinned)
