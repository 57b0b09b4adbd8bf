"""How water arrives, how long it stays, and how densely it lies."""

import numpy as np
import pygame
import pytest

from lensrain import LensRain

from ..rains import profile, run, still, wet


def survivors(rain, seconds):
    before = rain.drops["id"]
    return np.isin(before, run(rain, seconds, fps=1)["id"]).mean()


def test_on_a_windscreen_drops_stay_in_drizzle_and_are_replaced_in_heavy_rain():
    drizzle, heavy = LensRain("cockpit", seed=1, intensity=0.2), wet("cockpit")
    assert len(run(drizzle, 30, fps=0.5)) < 0.8 * len(heavy.drops)
    assert survivors(drizzle, 10) > 0.55
    assert survivors(heavy, 10) < 0.05


@pytest.mark.parametrize("intensity", [0.2, 4])
def test_without_a_limit_on_specks_the_rain_does_not_change_a_lifetime(intensity):
    rain = still(name="tv_replay", lifetime=30, rate=0, evaporation=0)
    rain.intensity = intensity
    rain.add_drop(0.5, 0.5, rain.profile.radius_min)  # It gets 0.7 of the lifetime.
    assert [len(run(rain, seconds, fps=0.5)) for seconds in (20, 2)] == [1, 0]


def test_bike_mounted_is_short_lived_but_does_not_boil_at_rest():
    rain = wet("bike_mounted")
    assert survivors(rain, 1) > 0.25
    assert survivors(rain, 3) == 0


def test_a_fading_drop_gives_way_to_a_fresh_one():
    rain = still((0.5, 0.5, 0.03), name="tv_replay", lifetime=6, evaporation=0, shrink=1)
    while run(rain, 1 / 30)["radius"][0] > 0.029:
        pass
    rain.add_drop(0.505, 0.5, 0.008)
    assert run(rain, 0.5)[["id", "radius"]].tolist() == [(1, 0.008)]


def test_one_landing_in_three_tears_into_four_beads_of_the_same_water():
    def landed(beads):
        changes = {"speck_rate": 0, "run_speed": 0, "merging": 0, "evaporation": 0, "beads": beads}
        rain = LensRain(profile("cockpit", **changes), seed=1)
        run(rain, 4, fps=1)
        return run(rain, 0.2, sheltered=True)["radius"]

    whole, torn = landed(0), landed(profile("cockpit").beads)
    assert (len(torn) - len(whole)) / 3 / len(whole) == pytest.approx(1 / 3, abs=0.08)
    assert (torn**3).sum() == pytest.approx((whole**3).sum(), rel=2e-3)  # A bead may land off the glass.


def test_a_heavy_runner_sometimes_forks_into_two_that_run():
    def runners(seed):
        rain = still((0.5, 0.15, 0.034), name="cockpit", seed=seed, merging=0)
        return (run(rain, 2)["radius"] > 0.02).sum()

    assert {1, 2} <= {runners(seed) for seed in range(8)}


@pytest.mark.parametrize("size", [(320, 12), (60, 180)])
def test_the_water_keeps_its_density_as_the_frame_changes_shape(size):
    def density_in(size):
        for _ in range(16):
            rain.draw(pygame.Surface(size))
        return len(rain.drops) * size[1] / size[0]

    rain = wet("bike_mounted")
    usual = density_in((64, 36))
    assert density_in(size) == pytest.approx(usual, rel=0.3)
    run(rain, 0.5)
    assert density_in((320, 180)) == pytest.approx(usual, rel=0.3)


def test_a_smaller_glass_holds_fewer_drops_but_all_that_the_game_placed():
    rain = wet("cockpit")
    rain.glass = [(0, 0), (1, 0), (1, 1), (0, 1)]
    rain.add_drop(0.5, 0.5, 0.1)
    before = len(rain.drops)
    rain.glass = [(0.4, 0.4), (0.7, 0.4), (0.7, 0.7), (0.4, 0.7)]
    assert len(rain.drops) == pytest.approx(0.09 * before, rel=0.2)
    assert rain.drops["radius"].max() == 0.1
