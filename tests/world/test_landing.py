"""The ground, roofs, splashes and puddles. No GL."""

import itertools

import numpy as np
import pytest

from lensrain import WorldRain

from .stage import run

# A square turned by 45°, which covers |x| + |z| < 4 and slopes as y = 3 + x / 8.
DIAMOND = [(4, 3.5, 0), (0, 3, 4), (-4, 2.5, 0), (0, 3, -4)]
YARD = list(itertools.product(np.arange(-6, 6, 0.4).tolist(), repeat=2))


def hills(x, z):
    return 0.5 * np.sin(x) + 0.1 * z


def everything(rain):
    return np.vstack([rain.drops["position"], rain.splashes["position"]]).T


def splash_of(count, radius=0.002):
    rain = WorldRain(0, seed=1)
    for _ in range(count):
        rain.add_drop((3, 0.001, 4), radius, (0, -8, 0))
    rain.update(0.001)
    return rain


def flooded_share(rain):
    return np.mean([rain.water_depth(*place) > 0 for place in YARD])


@pytest.mark.parametrize("ground", [0.0, -3.5, 1.2, hills])
def test_nothing_passes_through_the_ground_at_any_step(ground):
    rain = WorldRain(60, seed=1, ground=ground, wind=(9, -3, 2), density=0.1)
    for dt in (0.5, 1e-6, 1 / 240, 1 / 60, 0.021, 0.1, 0, 30):
        rain.update(dt)
        x, y, z = everything(rain)
        clearance = y - (ground(x, z) if callable(ground) else ground)
        assert 0 <= clearance.min() < 0.01 and len(rain.splashes)


def test_raising_the_ground_leaves_nothing_under_it():
    rain = run(WorldRain(seed=1, density=0.2), 0.3)
    rain.ground = 1.0
    rain.update(0)
    assert everything(rain)[1].min() >= 1 and len(rain.drops) == 2000


def test_rain_falls_on_through_a_hole_in_the_ground():
    rain = run(WorldRain(seed=1, ground=lambda x, z: np.where(x > 0, np.nan, 0.0)), 0.3)
    x, y, _ = everything(rain)
    assert y[x < 0].min() >= 0 > y[x > 0].min()


@pytest.mark.parametrize("corners", [DIAMOND, DIAMOND[::-1]])
def test_a_roof_keeps_the_rain_off_and_is_splashed(corners):
    rain = run(WorldRain(seed=1, roofs=[corners], wind=(4, 0, 0)), 0.4)
    x, y, z = everything(rain)
    covered, above = np.abs(x) + np.abs(z) < 4, y >= 3 + x / 8 - 1e-9
    assert above[covered].all()
    assert (~above[~covered & (np.abs(x) + np.abs(z) < 4.3)]).sum() > 20
    assert (rain.splashes["position"][:, 1] > 2.5).sum() > 100


def test_the_rain_is_whole_at_the_end_of_a_tunnel():
    rain = WorldRain(seed=1, roofs=[[(-30, 20, 30), (30, 20, 30), (30, 20, -30), (-30, 20, -30)]])
    assert not len(run(rain, 0.3).drops) and not len(rain.splashes)
    rain.update(1 / 60, eye=(0, 1.7, 60))
    assert len(rain.drops) == 10_000


def test_a_drip_under_a_roof_reaches_the_ground():
    rain = WorldRain(0, seed=1, roofs=[DIAMOND])
    rain.add_drop((0, 0.5, 0), 0.002)
    assert 0 < run(rain, 0.4).splashes["position"][:, 1].max() < 0.3


def test_fragments_are_log_normal_about_half_their_parent():
    logs = np.log(splash_of(400).splashes["radius"])
    assert logs.mean() == pytest.approx(np.log(0.5 * 0.002), abs=0.02)
    scores = (logs - logs.mean()) / logs.std()
    assert logs.std() > 0.2 and (np.abs(scores) < 1).mean() == pytest.approx(0.683, abs=0.03)


def test_fragments_leave_the_impact_upward_in_every_direction_and_slower_than_it():
    splashes = splash_of(200).splashes
    velocity = splashes["velocity"]
    assert (splashes["position"] == (3, 0, 4)).all() and (splashes["generation"] == 1).all()
    assert velocity[:, 1].min() > 0 and np.linalg.norm(velocity, axis=1).max() < 8
    bearings = np.histogram(np.arctan2(velocity[:, 0], velocity[:, 2]), 8)[0]
    assert bearings.min() > 0.7 * bearings.max() and velocity[:, 1].std() > 0.2


def test_large_fragments_splash_again_and_then_all_is_still():
    rain = splash_of(20)
    lives, generations = [], set()
    for _ in range(60):
        splashes = run(rain, 1 / 30).splashes
        lives.append(splashes["life"][splashes["generation"] == 1].max(initial=0))
        generations |= set(splashes["generation"].tolist())
    assert generations == {1, 2, 3} and not len(rain.splashes)
    assert lives == sorted(lives, reverse=True) and 0 < lives[3] < lives[0] < 1


def test_a_speck_does_not_splash():
    assert not len(splash_of(5, radius=0.0003).splashes)


def test_ordinary_rain_has_a_second_generation_at_any_frame_rate():
    slow, fast = (np.bincount(run(WorldRain(seed=1), 0.7, fps).splashes["generation"]) for fps in (10, 120))
    assert slow[2] > 500 and slow[1:3] == pytest.approx(fast[1:3], rel=0.25)


def test_puddles_fill_with_the_rain_and_drain_after_it():
    rain = WorldRain(25, density=0)
    shares = [flooded_share(rain)]
    for rate, seconds in ((25, 10), (25, 40), (0, 30), (0, 300)):
        rain.rate = rate
        shares.append(flooded_share(run(rain, seconds, fps=0.5)))
    dry, filling, full, draining, drained = shares
    assert dry == drained == 0 and 0 < filling < full > draining > 0 and 0.08 < full < 0.4


def test_heavier_rain_leaves_more_water():
    light, heavy = WorldRain(3), WorldRain(60)
    light.soak()
    heavy.soak()
    assert 0 < 3 * flooded_share(light) < flooded_share(heavy)


def test_water_pools_neither_on_a_slope_nor_under_a_roof():
    roof = [(-50, 3, -50), (50, 3, -50), (50, 3, 50), (-50, 3, 50)]
    for settings in ({"ground": lambda x, z: x / 10}, {"roofs": [roof]}):
        rain = WorldRain(**settings)
        rain.wetness = 1
        assert flooded_share(rain) == 0


def level_roof(height, x=0.0, z=0.0, reach=(1, 1)):
    return [(x + i * reach[0], height, z + j * reach[1]) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def test_a_drip_lands_on_the_highest_roof_below_it():
    for heights in itertools.permutations([1, 2, 3]):
        for start, landing in ((3.01, 3), (2.01, 2), (1.01, 1), (0.01, 0)):
            rain = WorldRain(0, seed=1, roofs=[level_roof(height) for height in heights])
            rain.add_drop((0, start, 0), 0.002, (0, -5, 0))
            rain.update(0.01)
            assert set(rain.splashes["position"][:, 1].round(6)) == {landing}


def test_hundreds_of_roofs_each_hide_just_the_rain_under_them():
    rng = np.random.default_rng(0)
    middles = rng.uniform((15, 0, -45), (45, 5, -15), (400, 3))
    reaches, pitches = rng.uniform(0.1, 4, (400, 2)), rng.uniform(-0.4, 0.4, (400, 2))
    sides = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * reaches[:, None]
    roofs = middles[:, None] + np.insert(sides, 1, (sides * pitches[:, None]).sum(axis=2), axis=2)
    rain = WorldRain(seed=1, density=0.4)
    rain.update(0, eye=(30, 4, -30))
    every = rain.drops["position"]
    rain.roofs = roofs
    rain.shift((0, 0, 0))  # It brings in the roofs, and moves no drop.
    away = every[:, None] - middles
    covered = (abs(away[..., ::2]) < reaches).all(axis=2)
    hidden = (covered & (away[..., 1] < (away[..., ::2] * pitches).sum(axis=2))).any(axis=1)
    assert 0.2 < hidden.mean() < 0.8 and np.array_equal(rain.drops["position"], every[~hidden])


def test_a_roof_that_is_buried_in_a_hill_lets_no_rain_into_it():
    rain = run(WorldRain(seed=1, density=0.2, ground=hills, roofs=[level_roof(0, reach=(9, 9))]), 0.1)
    x, y, z = everything(rain)
    assert (y >= hills(x, z)).all()


@pytest.mark.parametrize("downhill", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_rain_reaches_the_foot_of_a_slope(downhill):
    def ground(x, z):
        return -0.2 * (x * downhill[0] + z * downhill[1])

    rain = run(WorldRain(seed=1, density=0.5, ground=ground), 0.2)
    assert rain.splashes["position"][:, 1].min() < -3


def test_larger_drops_throw_more_fragments_and_none_is_larger_than_its_parent():
    counts = [len(splash_of(1, radius).splashes) for radius in (0.0005, 0.001, 0.002, 0.01)]
    assert counts[0] == 2 < counts[1] < counts[2] < counts[3] == 10
    assert splash_of(100).splashes["radius"].max() <= 0.002


def splash_velocities(velocity):
    rain = WorldRain(0, seed=1)
    for _ in range(50):
        rain.add_drop((0, 1e-5, 0), 0.002, velocity)
    rain.update(0.001)
    return rain.splashes["velocity"]


def test_a_splash_is_carried_along_by_a_slanting_drop_and_is_higher_for_a_fast_one():
    x, _, z = splash_velocities((6, -6, -3)).mean(axis=0)
    assert 0.5 < x < 3 and z == pytest.approx(-x / 2, abs=0.1)
    slow, fast = (splash_velocities((0, -speed, 0))[:, 1] for speed in (2, 8))
    assert fast.mean() > 1.5 * slow.mean() and not len(splash_velocities((0, -0.3, 0)))


def test_puddles_fill_and_drain_at_the_stated_pace():
    rain = WorldRain(30, density=0)
    rain.soak()
    assert run(rain, 10, 0.5).wetness == pytest.approx(30 / (30 + 10))
    rain.rate = 0
    assert run(rain, 60, 0.5).wetness == pytest.approx(0.75 / np.e)
    rain.update(600)
    assert rain.wetness == pytest.approx(0.75 / np.e * np.exp(-2 / 60))
    assert run(rain, 240, 0.5).wetness == 0


def test_a_drizzle_wets_dry_ground_at_any_frame_rate_and_a_pause_dries_nothing():
    slow, fast = (run(WorldRain(1, density=0), 1, fps) for fps in (1, 100))
    assert 0 < fast.wetness == pytest.approx(slow.wetness)
    fast.rate = 0
    fast.update(0)
    assert fast.wetness == pytest.approx(slow.wetness)


def test_a_puddle_deepens_with_the_wetness_on_any_level_ground_under_open_sky():
    rain = WorldRain(0)
    rain.wetness = 1
    place = max(YARD, key=lambda at: rain.water_depth(*at))
    full = rain.water_depth(*place)
    rain.wetness = 0.75
    assert full - rain.water_depth(*place) == pytest.approx(0.25 * 0.02)
    rain.wetness = 1
    for rain.ground, rain.roofs, depth in [
        (lambda x, z: 7.0, [level_roof(9, 40, 40)], full),
        (lambda x, z: z / 10, (), 0),
        (0, [level_roof(0.01, *place, reach=(9, 9))], 0),
        (0, [level_roof(3, place[0] + 9, place[1], reach=(8.9, 9))], 0),
    ]:
        rain.update(0)
        assert rain.water_depth(*place) == depth
