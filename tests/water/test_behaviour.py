"""Water that behaves like water: merging, beads, tracks, evaporation, splashes and the wiper."""

import itertools

import numpy as np
import pytest

from lensrain import LensRain, Profile
from lensrain.water.droplets.contacts import near_pairs
from lensrain.water.droplets.drops import DropStore
from lensrain.water.droplets.merging import merge

from ..rains import ASPECT, STOCK, path, run, still, wet

FLOATING = {"slide_radius": 0, "evaporation": 0}


def volume(drops):
    return (drops["radius"] ** 3).sum()


def test_touching_drops_become_one_at_their_centre_of_mass_with_no_pop():
    rain = still((0.5, 0.5, 0.04), (0.53, 0.52, 0.025), **FLOATING)
    frames = [rain.drops] + [run(rain, 1 / 60, 60) for _ in range(20)]
    share = 0.025**3 / (0.04**3 + 0.025**3)
    expected = (0.5 + 0.03 * share, 0.5 + 0.02 * share, np.cbrt(0.04**3 + 0.025**3))
    assert frames[-1][["x", "y", "radius"]].tolist() == [pytest.approx(expected, rel=1e-6)]
    assert 5 <= sum(len(drops) == 2 for drops in frames) <= 14
    assert abs(np.diff([drops["radius"][0] for drops in frames])).max() < 0.0015


def test_a_heap_of_drops_keeps_its_volume():
    rng = np.random.default_rng(1)
    rain = still(
        *zip(*rng.uniform(0.42, 0.58, (2, 200)), rng.uniform(0.004, 0.02, 200), strict=True), **FLOATING
    )
    before = volume(rain.drops)
    after = run(rain, 1.4)
    assert len(after) < 40
    assert volume(after) == pytest.approx(before, rel=0.002)


def test_a_merge_keeps_momentum():
    """Through the inner parts, since on the glass friction soon hides it."""
    drops = DropStore()
    drops.add(np.array([0.5 + 0.5j, 0.54 + 0.5j]), radius=[0.03, 0.02], time_left=9, velocity=[0.2j, -0.1])
    merge(drops, Profile(), 1 / 30)
    assert drops.current.velocity[0] == pytest.approx((27 * 0.2j - 8 * 0.1) / 35)


@pytest.mark.parametrize(("gap", "merging", "left"), [(0.005, 1, 2), (-0.005, 1, 1), (-0.03, 0, 2)])
def test_only_drops_that_touch_merge(gap, merging, left):
    rain = still((0.5, 0.4, 0.02), (0.5, 0.44 + gap, 0.02), merging=merging, **FLOATING)
    assert len(run(rain, 0.5)) == left


@pytest.mark.parametrize("seed", range(4))
def test_the_neighbour_search_misses_no_pair(seed):
    rng = np.random.default_rng(seed)
    place, reach = rng.uniform(-0.2, 1.5, (300, 2)) @ (1, 1j), 0.002 * 60 ** rng.random(300) ** 4
    touching = {
        (i, j)
        for i, j in itertools.combinations(range(300), 2)
        if abs(place[i] - place[j]) < reach[i] + reach[j]
    }
    found = [tuple(sorted(pair)) for pair in zip(*near_pairs(place, reach), strict=True)]
    assert touching and touching <= set(found)
    assert len(found) < 3000


@pytest.mark.parametrize("name", STOCK)
def test_drops_do_not_stay_stacked(name):
    def stacked(drops):
        place, radius = drops["x"] * ASPECT + 1j * drops["y"], drops["radius"]
        first, second = np.nonzero(np.triu(abs(place[:, None] - place) < 0.8 * (radius[:, None] + radius), 1))
        return set(zip(drops["id"][first], drops["id"][second], strict=True))

    rain = wet(name, speed=30)
    assert not stacked(run(rain, 1)) & stacked(run(rain, 0.4))


@pytest.mark.parametrize("spread", [0, 0.3])
def test_a_drop_spreads_for_an_instant_as_it_lands(spread):
    rain = still(name="tv_replay", spread=spread, evaporation=0, merging=0)
    rain.intensity = 1
    radii = [radius for _ in range(120) for radius in run(rain, 1 / 60, 60)["radius"][:1]]
    assert max(radii) / radii[-1] == pytest.approx(1 + spread, rel=0.02)
    assert radii[15] == radii[-1]
    assert (radii[0] < 0.7 * radii[-1]) == bool(spread)


def test_a_runner_swallows_what_it_meets_even_at_speed():
    specks = [(0.5, y, 0.003) for y in np.arange(0.35, 0.7, 0.02)]
    rain = still(
        (0.5, 0.2, 0.03), *specks, slide_radius=0.01, run_speed=0.8, stutter=0, beads=0, evaporation=0
    )
    assert set(run(rain, 0.8)["id"]) <= {0}


@pytest.mark.parametrize("beads", [0, 0.9])
def test_a_runner_sheds_beads_behind_it_out_of_its_own_water(beads):
    rain = still((0.5, 0.2, 0.06), name="cockpit", beads=beads, evaporation=0, run_speed=0.1)
    runner, *left_behind = drops = run(rain, 2)
    assert (len(left_behind) >= 2) == bool(beads)
    assert all(bead["y"] < runner["y"] and bead["radius"] < 0.025 for bead in left_behind)
    assert volume(drops) == pytest.approx(
        0.06**3, rel=0.03
    )  # A new bead is seen a step before its runner shrinks.


@pytest.mark.parametrize("tracks", [0, 1])
def test_a_later_drop_follows_a_wet_track(tracks):
    rain = still((0.5, 0.05, 0.03), slide_radius=0.015, run_speed=0.2, tracks=tracks, stutter=0, beads=0)
    run(rain, 2)
    rain.add_drop(0.5 + 0.03 / ASPECT, 0.2, 0.02)
    aside = path(rain, 1.5, drop=1)[-1].real - 0.5 * ASPECT
    assert aside < 0.015 if tracks else aside == pytest.approx(0.03)


def test_small_drops_evaporate_first():
    def shrinking(evaporation):
        rain = still((0.3, 0.5, 0.002), (0.7, 0.5, 0.02), name="tv_replay", evaporation=evaporation)
        return run(rain, 2)["radius"] / (0.002, 0.02)

    small, large = shrinking(1)
    assert small < 0.7 < 0.99 < large < 1
    assert shrinking(0).tolist() == [1, 1]


@pytest.mark.parametrize("name", STOCK)
def test_a_splash_throws_drops_and_leaves_more_as_its_film_tears(name):
    rain = still(name=name)
    rain.splash()
    thrown = len(rain.drops)
    drops = run(rain, 1)
    assert thrown > 20
    assert (drops["id"] >= thrown).sum() > 15
    assert drops["radius"].max() < 0.12


def test_a_stronger_splash_leaves_more_water_and_zero_leaves_none():
    def left_by(strength, **changes):
        rain = still(name="tv_replay", **changes)
        rain.splash(strength)
        return volume(run(rain, 1))

    assert left_by(2) > 2 * left_by(0.4) > 0
    assert left_by(0) == left_by(1, splash=0) == 0


@pytest.mark.parametrize("name", STOCK)
def test_a_wipe_clears_the_glass_within_a_second(name):
    rain = wet(name)
    rain.retune(still(name=name, lifetime=40).profile)
    rain.intensity = 0
    for x, y in itertools.product((0.01, 0.5, 0.99), repeat=2):
        rain.add_drop(x, y, 0.01)
    rain.wipe()
    assert len(run(rain, 0.2)) > 0
    assert len(run(rain, 0.6)) == 0


def test_a_profile_can_wipe_at_an_interval():
    rain = LensRain(still(name="cockpit", wipe_interval=2).profile, seed=1)
    assert max(run(rain, 0.5)["age"].max() for _ in range(14)) < 2.7


def test_at_the_cap_the_least_visible_give_way():
    rain = still((0.5, 0.5, 0.1))
    for radius in np.linspace(0.002, 0.001, 16400):
        rain.add_drop(0.5, 0.5, radius)
    assert np.array_equal(rain.drops["id"], np.arange(16384))


@pytest.mark.parametrize("seed", range(6))
def test_a_wipe_misses_neither_runners_nor_a_splash(seed):
    rain = wet(seed=seed, speed=15 * seed)
    rain.intensity = 0
    rain.splash()
    run(rain, 0.1)
    rain.wipe()
    assert len(run(rain, 0.8)) == 0
