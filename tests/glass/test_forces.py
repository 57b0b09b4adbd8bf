"""Forces come from the glass's shape and the vehicle's motion."""

import numpy as np
import pytest
from pyglm import glm

from lensrain import GlassRain, Pane

from ..rains import profile, run, still
from .panes import RAKED, REAR, SIDE, SMOOTH, UPRIGHT, dome, dry, look, mesh, visor


def moved(glass, seconds=0.4, model_at=None, **conditions):
    start = glass.drops["position"][0]
    for frame in range(round(seconds * 60)):
        glass.update(1 / 60, model=model_at and model_at(frame / 60), **conditions)
    return glass.drops["position"][0] - start


def direction(vector):
    return vector / np.linalg.norm(vector)


def test_at_rest_water_runs_down_the_slope_and_on_level_glass_it_stays():
    drop = RAKED.mean(axis=0), 0.015
    assert direction(moved(dry(RAKED, drop))) == pytest.approx(direction(RAKED[0] - RAKED[3]), abs=0.01)
    roof = UPRIGHT[:, [0, 2, 1]] * (1, -1, 1)
    assert not moved(dry(roof, ((0, 1, 0), 0.015))).any()


def test_with_speed_it_slows_stalls_and_climbs_a_raked_windscreen():
    rises = [moved(dry(RAKED, (RAKED.mean(axis=0), 0.012)), speed=v)[1] for v in (0, 10, 20, 32, 50)]
    assert rises[0] < rises[1] < 0 == rises[2] < rises[3] < rises[4]


def test_it_streams_backward_along_a_side_window():
    assert direction(moved(dry(SIDE, (SIDE.mean(axis=0), 0.004)), speed=50))[2] > 0.98


def test_cornering_and_braking_swing_it():
    def swing(path):
        glass = dry(RAKED, (RAKED.mean(axis=0), 0.012), blow_radius=0)
        return moved(glass, 0.6, lambda time: glm.translate(glm.vec3(*path(time))))

    steady = swing(lambda t: (0, 0, -30 * t))
    assert swing(lambda t: (-5 * t * t, 0, -30 * t))[0] > 0.01  # Turning left throws it right.
    assert swing(lambda t: (0, 0, -30 * t + 5 * t * t))[2] < steady[2] - 0.01


def test_a_rolled_vehicle_has_gravity_sideways():
    step = moved(dry(UPRIGHT, ((0, 0, -1), 0.012)), model_at=lambda _: glm.rotate(0.6, (0, 0, 1)))
    assert direction(step) == pytest.approx((-np.sin(0.6), -np.cos(0.6), 0), abs=0.01)


def test_the_model_alone_gives_the_speed_and_a_teleport_is_none():
    def rise(model_at, **conditions):
        return moved(dry(RAKED, (RAKED.mean(axis=0), 0.003)), 0.8, model_at, **conditions)[1]

    told = rise(None, speed=45)
    assert rise(lambda t: glm.translate(glm.vec3(1, 0, -45 * t))) == pytest.approx(told, rel=0.25)
    assert rise(lambda t: glm.translate(glm.vec3(1, 0, -5000 * (t > 0.3)))) == 0 < told


def test_glass_that_faces_the_rain_catches_the_most():
    def per_square_metre(speed):
        glass = GlassRain(
            [Pane(corners) for corners in (RAKED, SIDE, REAR)], profile("cockpit", speck_limit=0), seed=1
        )
        return np.bincount(run(glass, 1, speed=speed)["pane"]) / (1.095, 0.5, 1.095)

    front, side, rear = per_square_metre(0)
    assert front == pytest.approx(rear, rel=0.2) and front > 1.5 * side
    fast_front, fast_side, fast_rear = per_square_metre(40)
    assert fast_front > 1.3 * front and fast_front > 2 * fast_side and fast_rear < 0.35 * rear


def test_outward_turns_the_wet_side_round():
    facing, turned = (GlassRain([Pane(UPRIGHT, outward=(0, 0, z))], seed=1) for z in (-1, 1))
    assert len(run(facing, 1, speed=40)) > 5 * len(run(turned, 1, speed=40))


def test_any_units_and_axes_give_the_same_water():
    def to_game(points):
        return 100 * np.asarray(points)[..., [2, 0, 1]] * (-1, -1, 1)

    options = {"metre": 100, "up": (0, 0, 1), "forward": (1, 0, 0)}
    middle = RAKED.mean(axis=0) + np.array([0.2, 0, 0])
    in_metres = moved(dry(RAKED, (middle, 0.008)), speed=40)
    in_centimetres = moved(dry(to_game(RAKED), (to_game(middle), 0.8), options=options), speed=4000)
    assert in_centimetres == pytest.approx(to_game(in_metres), abs=0.01)


@pytest.mark.parametrize("with_uvs", [False, True])
@pytest.mark.parametrize("surface", [visor, dome])
def test_rain_lies_on_a_curved_mesh_and_all_over_it(surface, with_uvs):
    vertices, triangles, uvs = mesh(surface)
    glass = GlassRain([Pane(vertices, triangles, uvs=uvs if with_uvs else None)], seed=1)
    position = run(glass, 3, fps=1)["position"]
    radius = (
        np.hypot(position[:, 0], position[:, 2]) * 2 if surface is visor else np.linalg.norm(position, axis=1)
    )
    assert np.percentile(abs(radius - 1), 99) < 0.006
    assert np.ptp(position, axis=0) == pytest.approx(np.ptp(vertices, axis=0), abs=0.06)


def test_an_unwrapped_mesh_keeps_lengths_whatever_its_winding_and_welding():
    """Two drops merge when they touch on the glass itself, even where it turns back on itself."""
    vertices, triangles, _ = mesh(visor, 60, 4)
    triangles[::3] = triangles[::3, ::-1]
    soup = vertices[triangles].reshape(-1, 3)
    pane = Pane(soup, np.arange(len(soup)))
    for u in (0, 0.85):
        for gap, left in ((0.037, 1), (0.043, 2)):
            drops = [(visor(at, 0), 0.02) for at in (u, u + gap / 0.96)]
            assert len(run(dry(pane, *drops, slide_radius=0), 0.4)) == left


def test_a_concave_outline_stays_dry_in_its_notch():
    outline = [
        (-0.6, -0.4),
        (0.6, -0.4),
        (0.6, 0.4),
        (0.2, 0.4),
        (0.2, 0),
        (-0.2, 0),
        (-0.2, 0.4),
        (-0.6, 0.4),
    ]
    x, y, _ = run(GlassRain([Pane([(x, y, -1) for x, y in outline])], seed=1), 2)["position"].T
    assert not ((abs(x) < 0.18) & (y > 0.02)).any()
    assert min(((x > 0.2) & (y > 0)).sum(), ((x < -0.2) & (y > 0)).sum()) > 30


def test_rounded_points_along_an_outlines_edges_leave_the_pane_flat():
    outline = (
        np.linspace(RAKED, np.roll(RAKED, -1, axis=0), 10, endpoint=False, axis=1).reshape(-1, 3).round(4)
    )
    position = run(GlassRain([Pane(outline)], seed=1), 2, fps=1)["position"]
    assert abs((position - RAKED[0]) @ direction(np.cross(*(RAKED[1:3] - RAKED[0])))).max() < 0.001


@pytest.mark.parametrize("ticks", [20, 50, 100])
def test_a_game_that_moves_in_ticks_of_its_own_has_its_true_speed(ticks):
    def rise(travelled):
        glass = dry(RAKED, (RAKED.mean(axis=0) - 0.3 * (RAKED[3] - RAKED[0]), 0.004), inertia=0)
        return moved(glass, 2, lambda t: glm.translate(glm.vec3(1, 0, -40 * travelled(t))))[1]

    assert rise(lambda t: (t * ticks + 1e-6) // 1 / ticks) == pytest.approx(rise(lambda t: t), rel=0.15)


def test_a_stretched_model_has_the_same_gravity():
    def fall(scale):
        return moved(dry(RAKED, (RAKED.mean(axis=0), 0.012)), model_at=lambda _: glm.scale(glm.vec3(scale)))

    assert fall((1, 1, 2)) == pytest.approx(fall((1, 1, 1)))


@pytest.mark.parametrize("rising", [-1, 1])
@pytest.mark.parametrize("glass", ["pane", "lens", "lens with a view"])
def test_an_updraught_blows_water_up_and_a_downdraught_down(glass, rising):
    if glass == "pane":
        rain = dry(SIDE, (SIDE.mean(axis=0), 0.004), slide_radius=0, options={"wind": (0, 50 * rising, 0)})
        assert direction(moved(rain))[1] * rising > 0.98
        return
    rain = still((0.5, 0.5, 0.008), name="cockpit", slide_radius=0, **SMOOTH)
    rain.wind = 0, 50 * rising, 0
    drop = run(rain, 0.4, view=None if glass == "lens" else look())[0]
    assert (0.5 - drop["y"]) * rising > 0.02


def test_a_film_flows_downhill():
    def height_of_film(roll):
        """Drops are pinned, and a film takes in those that it reaches."""
        heights = np.linspace(-0.75, 1.5, 46)
        tall = UPRIGHT * (1, 5, 1) + (0, 1.2, 0)
        glass = dry(tall, *(((0, y, -1), 0.002) for y in heights), run_speed=0.6, merging=0)
        glass.update(0, model=glm.rotate(roll, (0, 0, 1)))
        glass.splash(0.3)
        return np.delete(heights, [nth for nth in run(glass, 1.5)["id"] if nth < len(heights)]).mean()

    assert height_of_film(0) < height_of_film(np.pi) - 0.1
