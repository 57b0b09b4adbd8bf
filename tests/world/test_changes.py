"""Options that change while it rains, alone and together. No GL."""

import numpy as np
import pytest
from pyglm import glm

from lensrain import WorldRain

from .stage import raining, run, state_of

SQUARE = np.array([(-1, 0, -1), (1, 0, -1), (1, 0, 1), (-1, 0, 1)])
CANOPY = 40 * SQUARE + (0, 30, 0)
BOX = (glm.mat4(), (-1, -1, -1), (1, 1, 1))


def test_another_rate_or_density_keeps_the_drops_in_place_and_new_ones_start_in_the_wind():
    rain = WorldRain(10, seed=1, density=0.1, wind=(5, 0, -3))
    before = rain.drops
    rain.rate = 60
    rain.update(0)
    heavier = rain.drops
    kept = heavier[: len(before)]
    assert np.array_equal(kept["position"], before["position"]) and (kept["radius"] > before["radius"]).all()
    assert np.allclose(heavier["velocity"][:, ::2], (5, -3))
    rain.density = 0.05
    rain.update(0)
    assert len(rain.drops) == pytest.approx(len(heavier) / 2, abs=1)
    assert np.allclose(rain.drops["radius"], heavier["radius"][: len(rain.drops)])


def test_a_roof_can_be_put_up_and_taken_down_in_the_rain():
    rain = raining(0.1, density=0.1)
    rain.roofs = [CANOPY]
    rain.update(0)
    assert len(rain.drops) == len(rain.splashes) == 0
    rain.roofs = None
    rain.update(0)
    assert len(rain.drops) == 1000


def test_the_grounds_number_is_read_in_new_axes_and_units():
    rain = raining(0.05, density=0.1, ground=1)
    rain.up, rain.metre = (0, 0, 1), 4
    rain.clear()
    assert run(rain, 0.2).splashes["position"][:, 2].min() == pytest.approx(1, abs=0.02)
    with pytest.raises(ValueError, match=r"is 0\.5 below"):
        rain.add_drop((0, 9, 0.5), 0.004)


def test_a_shift_moves_every_option_in_the_games_own_axes_and_units():
    roof, offset = 100 * SQUARE[:, [0, 2, 1]] + (0, 0, 300), np.array([700, -300, 50])
    rain = WorldRain(0, up=(0, 0, 1), metre=100, ground=20, roofs=[roof], lamps=[(1, 2, 3, 4, 5, 6)])
    rain.add_drop((10, 20, 130), 0.2)
    rain.shift(offset)
    rain.shift(offset)
    rain.add_drop((10, 20, 130), 0.2)
    assert rain.ground == 120 and np.array_equal(rain.roofs, [roof + 2 * offset])
    assert rain.lamps.tolist() == [[1401, -598, 103, 4, 5, 6]]
    rain.up = rain.up
    rain.metre = rain.metre
    assert np.allclose(rain.drops["position"], [(1410, -580, 230), (10, 20, 130)])
    assert run(rain, 0.15, 100).splashes["position"][:, 2].min() == pytest.approx(120, abs=2)


def test_after_a_shift_the_default_eye_is_above_the_new_origin():
    rain = WorldRain(seed=1, density=0.1)
    rain.shift((300, 0, -500))
    assert abs(run(rain, 0.1).drops["position"]).max() < 20


def test_each_of_several_cabins_hides_its_own_drops_in_the_games_axes():
    places = np.array([(0, 0, 200), (900, -400, 200), (-300, 700, 500)])
    rain = WorldRain(0, up=(0, 0, 1), metre=100)
    models = [glm.translate(at) for at in [(5000, 0, 0), *places.tolist()]]  # No drop is near the first.
    rain.cabins = [(model, (0, -20, -10), (200, 60, 30)) for model in models]
    inside, outside = [(190, 50, 20), (10, -10, -5)], [(-10, 0, 0), (100, 70, 0), (100, 0, 40)]
    for place in places:
        for offset in inside + outside:
            rain.add_drop(place + offset, 0.1)
    assert np.allclose(rain.drops["position"], (places[:, None] + outside).reshape(-1, 3))
    rain.cabins = None
    assert len(rain.drops) == 15


def test_what_happens_after_a_snapshot_or_a_rewind_does_not_reach_into_it():
    rain = raining(0.05, density=0.05)
    snapshot, before = rain.snapshot(), state_of(rain)
    for _ in range(2):
        rain.seed, rain.exposure, rain.cabins = 5, 0.5, [BOX]
        rain.shift((3, 1, 2))
        rain.restore(snapshot)
        assert state_of(rain) == before


def test_an_array_is_copied_in_and_cannot_be_changed_in_place():
    given = {
        "wind": np.ones(3),
        "roofs": np.array([CANOPY], float),
        "lamps": np.ones((1, 6)),
        "cubemap": np.ones((6, 2, 2, 3), np.float32),
    }
    rain = WorldRain(0, **given)
    for name, array in given.items():
        array *= 2
        assert np.array_equal(getattr(rain, name), array / 2)
        with pytest.raises(ValueError, match="read-only"):
            getattr(rain, name)[0] = 0


@pytest.mark.parametrize(
    ("name", "allowed", "refused"),
    [
        ("wind", (20_000, -20_000, 0), (0, -20_001, 0)),
        ("ground", -1e11, -1.1e11),
        ("roofs", [CANOPY] * 1024, [CANOPY] * 1025),
        ("roofs", [CANOPY], [CANOPY, [(0, 3, 0), (90, 3, 0), (20, 3, 20), (0, 3, 90)]]),
        ("lamps", np.ones((1024, 6)), np.ones((1025, 6))),
        ("lamps", [(-1, -1, -1, 0, 0, 1e6)], [(0, 0, 0, 0, 0, 2e6)]),
        ("cabins", [BOX] * 64, [BOX] * 65),
        ("density", 100, 101),
        ("exposure", 1, 1.01),
        ("magnify", 0.1, 0.09),
        ("magnify", 100, 101),
        ("cubemap", np.full((6, 1, 1, 3), 255), np.full((6, 1, 1, 3), 256)),
        ("cubemap", np.full((6, 1, 1, 3), 6e4), np.full((6, 1, 1, 3), 7e4)),
    ],
)
def test_an_option_goes_as_far_as_its_limit_in_centimetres_too(name, allowed, refused):
    rain = WorldRain(0, metre=100)
    setattr(rain, name, allowed)
    with pytest.raises(ValueError, match=name):
        setattr(rain, name, refused)


def test_an_added_drops_radius_is_from_a_tenth_of_a_millimetre_to_ten():
    rain = WorldRain(0, metre=1000)
    for radius in (0.101, 9.99):
        rain.add_drop((0, 1, 0), radius)
    for radius in (0.099, 10.1):
        with pytest.raises(ValueError, match="radius"):
            rain.add_drop((0, 1, 0), radius)
