"""The mesh's axes and units, the world's, and the model matrix between them."""

import numpy as np
import pytest
from pyglm import glm

from lensrain import GlassRain, Pane

from .. import glhost, scenes
from ..rains import profile, run
from .panes import PROJECTION, RAKED, UPRIGHT, dry, look, rained_on

Z_UP = glm.rotate(np.pi / 2, (1, 0, 0))  # From y up to z up.
Z_UP_AXES = {"up": (0, 0, 1), "forward": (0, 1, 0)}
SCENE = scenes.ramps() * 0.3


def scaled(factor):
    return glm.scale(glm.vec3(factor))


def turned(points, matrix):
    return np.asarray(points) @ np.array(matrix)[:3, :3].T


def test_water_sky_and_lamps_look_the_same_however_the_mesh_and_the_world_are_set_up(gl):
    def picture(to_mesh, to_world, **options):
        """Each matrix is from metres with y up, and the car at the origin."""
        lamps = [(*to_world * glm.vec3(*at), 1, 3, 0) for at in ((-15, 9, -60), (2, 1, -8), (9, -5, 60))]
        glass = dry(
            turned(UPRIGHT, to_mesh), options=options | {"lamps": lamps, "sky": (0.3, 0.6, 1)}, variety=0
        )
        glass.add_drop(turned((0.1, 0.05, -1), to_mesh), 0.15 * glass.metre)
        glass.update(0, model=to_world * glm.inverse(to_mesh))
        unit = glm.length(to_world[0])
        view = scaled(unit) * glm.rotate(0.5, (0, 0, 1)) * look() * glm.inverse(to_world)
        return rained_on(SCENE, glass, view, glm.perspective(1, 16 / 9, 0.05 * unit, 500 * unit))

    same = glm.mat4()
    expected = picture(same, same)
    assert abs(expected - SCENE).max() > 0.2
    for other in (
        picture(scaled(100), same, metre=100),
        picture(same, scaled(100) * glm.translate((40, 3, -70)) * glm.rotate(2, (0, 1, 0))),
        picture(Z_UP, same, **Z_UP_AXES),
        picture(Z_UP, Z_UP, **Z_UP_AXES),
    ):
        assert abs(other - expected).max() < 6 / 255


@pytest.mark.parametrize("pitch", [0.5, -0.9])
def test_a_world_with_z_up_keeps_its_gravity_on_a_steep_hill(pitch):
    def fall(axes, **options):
        glass = dry(turned(UPRIGHT, axes), (turned((0, 0, -1), axes), 0.015), options=options)
        pose = glm.rotate(pitch, (1, 0, 0)) * glm.rotate(0.3, (0, 0, 1))
        drops = run(glass, 0.3, model=axes * pose * glm.inverse(axes))
        return turned(drops["position"][0], glm.inverse(axes))

    expected = fall(glm.mat4())
    assert expected[1] < -0.005 and fall(Z_UP, **Z_UP_AXES) == pytest.approx(expected, abs=1e-4)


def test_a_car_that_rolls_on_to_its_nose_for_a_moment_does_not_change_the_worlds_up():
    glass = dry(turned(UPRIGHT, Z_UP), options=Z_UP_AXES)
    glass.update(1, model=glm.mat4())
    glass.add_drop((0, 1, 0), 0.02)
    assert run(glass, 0.3, model=glm.inverse(Z_UP))["position"][0] == pytest.approx((0, 1, 0), abs=1e-4)


@pytest.mark.parametrize(("metre", "scale", "usual"), [(100, 1, 8000), (100, 0.01, 80), (1, 100, 8000)])
def test_top_speed_is_in_the_worlds_units_and_one_that_the_game_gave_is_kept(metre, scale, usual):
    pane = Pane(metre * UPRIGHT)
    default, assigned, given = (GlassRain([pane], metre=metre, top_speed=top) for top in (None, None, 50))
    assert default.top_speed == 80 * metre
    assigned.top_speed = 30
    for glass in (default, assigned, given):
        glass.update(0, model=scaled(scale))
    assert [default.top_speed, assigned.top_speed, given.top_speed] == pytest.approx([usual, 30, 50])
    assert default.metre == metre


def test_a_mesh_that_faces_along_up_is_warned_of_unless_forward_was_given(recwarn):
    glass = GlassRain([Pane(RAKED)], up=(0, 0, 2), forward=(0, 3, 0))
    assert (glass.up, glass.forward) == ((0, 0, 1), (0, 1, 0))
    GlassRain([Pane(RAKED)], forward=(0, 1, 0))
    assert not recwarn
    with pytest.warns(UserWarning, match="forward lies along up") as caught:
        GlassRain([Pane(RAKED)], up=(0, 0, 1))
    assert caught[0].filename == __file__


def test_milliseconds_are_warned_of():
    glass = dry(UPRIGHT)
    with pytest.warns(UserWarning, match="milliseconds"):
        glass.update(16)
        glass.update(17)


def test_a_snapshot_brings_back_the_cars_place_its_profile_and_its_shelter(gl):
    glass = dry(UPRIGHT, ((0, 0, -1), 0.1), options={"sky": (1, 1, 1)})
    in_the_open, own = rained_on(SCENE, glass), glass.profile
    glass.update(0, sheltered=True)
    assert (rained_on(SCENE, glass) - in_the_open).min() < -0.1
    glass.update(0, model=glm.translate((0.3, 0, 0)), sheltered=True)
    snapshot, expected = glass.snapshot(), rained_on(SCENE, glass)
    glass.profile = profile("cockpit", murk=1, tint=(0.6, 0.4, 0.2))
    assert len(glass.drops) == 1 and abs(rained_on(SCENE, glass) - expected).max() > 0.1
    glass.update(0, model=glm.translate((-0.3, 0, 0)))
    glass.restore(snapshot)
    assert glass.profile == own and np.array_equal(rained_on(SCENE, glass), expected)


def test_a_matrix_that_only_turns_is_read_in_the_layout_of_the_last_one(gl):
    roll = glm.rotate(0.8, (0, 0, 1))
    glass = dry(UPRIGHT, ((0.3, 0, -1), 0.1))
    glass.update(0, model=roll)
    expected = rained_on(SCENE, glass)
    for layout in (np.array, np.transpose):
        glass.update(0, model=layout(glm.translate((0, 0, 50)).to_list()))
        rained_on(SCENE, glass)
        glass.draw(look(), PROJECTION, models=[layout(roll.to_list())])
        assert abs(glhost.pixels() - expected).max() < 3 / 255
        glass.update(0, model=layout(roll.to_list()))
        assert abs(rained_on(SCENE, glass) - expected).max() < 3 / 255
