"""How a vehicle's panes share the rain, and that each acts as it would alone."""

import numpy as np
import pytest

from lensrain import GlassRain, Pane, Wiper

from ..rains import profile, run
from .panes import ARC, RAKED, REAR, SIDE, UPRIGHT, dry, dry_car, mesh

FRAME = 0.25 * 16 / 9  # In square metres.
STAYING = {"run_speed": 0, "merging": 0, "beads": 0, "evaporation": 0}


def square(square_metres):
    """Upright, and facing ahead."""
    return np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]) * square_metres**0.5 - (0, 0, 1)


@pytest.mark.parametrize("metre", [1, 100])
def test_a_drop_is_added_to_the_nearest_pane_within_five_centimetres(metre):
    glass = dry_car(*(Pane(metre * corners) for corners in (SIDE, UPRIGHT, REAR)), options={"metre": metre})
    for point in ((0.3, -0.1, -1.04), (0.66, 0.2, 0.1), (0.63, 0.1, -1), (-0.2, 0.43, -1)):
        glass.add_drop(np.multiply(point, metre), 0.01 * metre)
    drops = np.sort(glass.drops, order="id")
    expected = np.array([(0.3, -0.1, -1), (0.7, 0.2, 0.1), (0.6, 0.1, -1), (-0.2, 0.4, -1)])
    assert drops["pane"].tolist() == [1, 0, 1, 1]
    assert drops["position"][:2] / metre == pytest.approx(expected[:2], abs=1e-5)
    assert drops["position"] / metre == pytest.approx(expected, abs=0.01)
    assert drops["radius"] == pytest.approx(0.01 * metre)

    with pytest.raises(ValueError, match=r"0\.06 m off"):
        glass.add_drop((0, 0, -1.06 * metre), 0.01 * metre)
    with pytest.raises(ValueError, match="radius"):
        glass.add_drop((0, 0, -metre), 0.26 * metre)
    glass.add_drop((0, 0, -metre), 0.24 * metre)


def test_the_table_of_drops_is_read_only_and_clearing_empties_it():
    glass = dry(UPRIGHT, ((0, 0, -1), 0.004))
    (drop,) = run(glass, 0.5)
    assert drop["age"] == pytest.approx(0.5, abs=0.05) and drop["opacity"] == 1
    assert not glass.drops.flags.writeable
    glass.clear()
    assert not len(glass.drops)


def test_air_spreads_water_alike_to_both_sides_wherever_the_pane_is_in_the_list():
    def moves(*panes):
        glass = dry_car(*map(Pane, panes))
        starts = RAKED.mean(axis=0) + np.outer((-0.4, 0, 0.4), (1, 0, 0))
        for start in starts:
            glass.add_drop(start, 0.006)
        return np.sort(run(glass, 0.3, speed=50), order="id")["position"] - starts

    left, middle, right = alone = moves(RAKED)
    assert right[0] > 0.005 and abs(middle[0]) < 1e-4 < middle[1]
    assert left == pytest.approx(right * (-1, 1, 1), abs=1e-4)
    assert moves(SIDE, REAR / 2, RAKED) == pytest.approx(alone, abs=1e-4)


def test_a_rear_window_gets_little_wind_unless_the_car_reverses():
    def blown(corners, speed):
        glass = dry(corners, (corners.mean(axis=0), 0.006), slide_radius=0)
        return np.linalg.norm(run(glass, 0.3, speed=speed)["position"][0] - corners.mean(axis=0))

    assert blown(REAR, 50) < 0.3 * blown(RAKED, 50)
    assert blown(REAR, -50) == pytest.approx(blown(RAKED, 50), rel=0.01)


@pytest.mark.parametrize(("axis", "way"), [(1, -1), (1, 1), (2, -1), (2, 1)])
def test_a_drop_that_is_blown_off_any_edge_ends_within_a_third_of_a_second(axis, way):
    glass = dry_car(Pane(UPRIGHT), Pane(SIDE), slide_radius=0)
    edge = (way * SIDE[:, axis]).max()
    start, wind = SIDE.mean(axis=0), np.zeros(3)
    start[axis], wind[axis] = way * (edge - 0.04), way * 60
    glass.wind = wind
    glass.add_drop(start, 0.005)
    seen = np.concatenate([run(glass, 1 / 30) for _ in range(18)])
    frames_beyond = (way * seen["position"][:, axis] > edge).sum()
    assert 0 < frames_beyond <= 10 and not len(glass.drops)


def test_a_wiper_wipes_its_own_pane_from_where_its_blade_starts():
    """In centimetres, with the wiped pane last and away from the middle of the car."""
    wiper, behind = Wiper(*np.multiply(ARC, 100), inner=0.6), UPRIGHT + np.array([0.3, 0.2, 2])
    panes = Pane(100 * behind), Pane(100 * UPRIGHT, wipers=[wiper]).copy()
    glass = dry_car(*panes, options={"metre": 100}, run_speed=0, wipe_ridge=0)
    for point in ((0, -13, -100), (0, -7, -100), (0, 8, -100), (0, 13, -100), (30, 20, 100)):
        glass.add_drop(point, 0.4)
    glass.wipe()
    assert sorted(run(glass, 0.7, fps=10)["id"]) == [0, 3, 4]


@pytest.mark.parametrize(
    ("source", "most"),
    [({"rate": 2000}, 5), ({"spray_rate": 2000}, 5), ({"speck_rate": 5000}, 1)],
    ids=["drops", "spray", "specks"],
)
def test_all_the_glass_gets_at_most_the_drops_of_five_frames_and_the_specks_of_one(source, most):
    def landed(*outlines):
        changes = STAYING | {"rate": 0, "spray_rate": 0, "speck_rate": 0, "speck_limit": 0} | source
        glass = GlassRain(map(Pane, outlines), profile("cockpit", radius_max=0.006, **changes), seed=1)
        glass.update(0.6, spray=float("spray_rate" in source))
        return len(glass.drops)

    full = landed(square(most * FRAME))
    assert landed(square(most * FRAME / 2)) == pytest.approx(full / 2, rel=0.15)
    assert landed(*[square(2 * most * FRAME)[:3]] * 2) == pytest.approx(full, rel=0.15)


def test_the_speck_limit_holds_for_all_the_glass_together():
    changes = STAYING | {"rate": 0, "speck_rate": 5000, "speck_limit": 400}
    glass = GlassRain([Pane(square(2 * FRAME)), Pane(square(FRAME))], profile("cockpit", **changes), seed=1)
    glass.soak()
    assert np.bincount(glass.drops["pane"]) == pytest.approx((267, 133), rel=0.25)


def test_a_splash_goes_by_each_panes_facing_size_and_exposure():
    def thrown(strength, exposure=(1, 1, 1, 1)):
        small = square(FRAME)
        glass = dry_car(*map(Pane, (small, square(2 * FRAME), small[:, ::-1], small * (1, 1, -1))))
        glass.exposure = exposure
        glass.splash(strength)
        return np.bincount(glass.drops["pane"], minlength=4)

    front, large, side, rear = thrown(1)
    assert large == pytest.approx(2 * front, abs=2) and 0 == rear < side < front / 3
    assert thrown(1, (0.5, 1, 0, 1)) == pytest.approx((front / 2, large, 0, 0), abs=1)
    assert thrown(0.5) == pytest.approx((front / 2, large / 2, side / 2, 0), abs=1)


def test_no_rain_lands_under_shelter_and_no_spray_on_a_pane_with_no_exposure():
    glass = GlassRain([Pane(RAKED), Pane(RAKED)], seed=1)
    assert not len(run(glass, 0.2, sheltered=True))
    glass.intensity, glass.exposure = 0, (0, 1)
    assert set(run(glass, 0.2, spray=1)["pane"]) == {1}


def test_the_top_of_a_curved_pane_catches_more_than_its_upright_part():
    arch = mesh(lambda u, v: (0.5 * u, 0.5 * np.sin(0.785 * (v + 1)), -0.5 * np.cos(0.785 * (v + 1))), 1, 8)
    changes = STAYING | {"rate": 0, "speck_rate": 5000, "speck_limit": 0}
    glass = GlassRain([Pane(SIDE), Pane(*arch[:2])], profile("cockpit", **changes), seed=1)
    glass.exposure = 0, 1
    _, y, z = run(glass, 1, fps=1)["position"].T
    low, _, _, high = np.histogram(np.arctan2(y, -z), 4, (0, np.pi / 2))[0]
    assert high > 1.5 * low > 100
