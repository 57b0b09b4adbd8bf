"""Many players, many viewports and long frames: the work stays bounded, and the rain the same."""

import numpy as np
import pygame
import pytest

from lensrain import LensRain, RenderTarget, WorldRain
from lensrain.render.defocus import defocus_cache
from lensrain.world.simulation.rainfall import FallingRain
from lensrain.world.simulation.terrain import Terrain

from .. import glhost, glspy, scenes, surfaces
from ..glass.panes import look
from ..glhost import GL
from ..rains import profile, run, still, wet


def counted(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: (calls.append(1), original(*arguments))[1])
    return calls


def test_more_players_than_any_cache_holds_rebuild_nothing(monkeypatch):
    widths = np.linspace(0.11, 0.12, defocus_cache.KEPT + 1).tolist()
    rains = [still((0.5, 0.5, 0.1), rim_width=width) for width in (*widths, widths[0])]
    surface = pygame.Surface((32, 18))
    built = counted(monkeypatch, defocus_cache, "defocus_atlas")
    for rain in rains * 3:
        rain.draw(surface)
    assert len(built) == len(widths)


def test_a_mirror_inset_makes_no_texture_in_a_steady_frame(gl):
    rain, made = wet("bike_mounted"), []
    with glspy.recording() as calls:
        for _ in range(3):
            calls.clear()
            for viewport in ((0, 0, 640, 360), (200, 300, 240, 50)):
                GL.glViewport(*viewport)
                rain.draw()
            made.append("TexImage2D" in calls)
    assert made == [True, False, False]


@pytest.mark.parametrize(
    "sizes", [[(120, 25), (320, 180)], [(320, 180)] * 3, [(1280, 720)], [(320, 180), (40, 90)]]
)
def test_where_and_how_often_it_is_drawn_does_not_change_the_rain(sizes):
    drawn, unseen = LensRain(seed=1), LensRain(seed=1)
    for _ in range(20):
        for size in sizes:
            drawn.draw(pygame.Surface(size))
        assert (
            run(drawn, 0.1, speed=30)[["id", "radius"]].tolist()
            == run(unseen, 0.1, speed=30)[["id", "radius"]].tolist()
        )


@pytest.mark.parametrize("renderer", [glhost, surfaces], ids=["gl", "surface"])
def test_a_drop_is_round_and_in_its_place_in_an_inset_of_another_shape(gl, renderer):
    rain = still((0.75, 0.5, 0.2), variety=0)
    renderer.rained_on(scenes.ramps(), rain)
    GL.glViewport(0, 0, 480, 100)
    scene = scenes.ramps((480, 100))
    rows, columns = (abs(renderer.rained_on(scene, rain) - scene).max(axis=2) > 0.01).nonzero()
    assert (columns.mean(), np.ptp(columns), np.ptp(rows)) == pytest.approx((360, 40, 40), abs=2.5)


def test_a_window_that_is_resized_reshapes_the_glass():
    rain = LensRain(profile(run_speed=0, merging=0, lifetime=45), seed=1)
    for size in [(320, 180)] * 20 + [(90, 180)] * 20:
        rain.draw(pygame.Surface(size))
    narrow = len(run(rain, 6, fps=1))
    assert narrow == pytest.approx((profile().rate + profile().speck_rate) * 6 * 90 / 320, rel=0.3)


def roofs(count, size, rng):
    corners = np.array([(-1, 0, -1), (1, 0.3, -1), (1, 0.5, 1), (-1, 0.2, 1)]) * (size, 1, size)
    turns = np.exp(1j * rng.uniform(0, 7, (count, 1))) * (corners[:, 0] + 1j * corners[:, 2])
    turned = np.dstack([turns.real, np.tile(corners[:, 1], (count, 1)), turns.imag])
    return turned + rng.uniform((-15, 2, -15), (15, 6, 15), (count, 1, 3))


def test_the_roof_search_agrees_with_testing_every_roof():
    rng = np.random.default_rng(0)
    many, plan = roofs(200, 1.5, rng), rng.uniform(-20, 20, (2, 3000))
    expected = np.zeros(3000)
    for corner, along, _, across in many:
        sides = np.array([along - corner, across - corner])
        shares = np.linalg.solve(sides[:, ::2].T, plan - corner[::2, None])
        under = ((shares >= 0) & (shares <= 1)).all(axis=0)
        expected = np.maximum(expected, under * (corner[1] + sides[:, 1] @ shares))
    assert Terrain(0.0, many).top(plan) == pytest.approx(expected)


@pytest.mark.parametrize(("count", "most_steps"), [(0, 32), (1024, 2)])
def test_a_long_frame_takes_a_bounded_number_of_steps_and_an_added_drop_still_falls(
    monkeypatch, count, most_steps
):
    world = WorldRain(seed=1, roofs=roofs(count, 6, np.random.default_rng(0)), ground=-100.0)
    world.add_drop((0, -5, 0), 0.001)
    steps = counted(monkeypatch, FallingRain, "step")
    world.update(2)
    assert 2 <= len(steps) <= most_steps
    assert world.drops["position"][-1, 1] == pytest.approx(-15, abs=1)


@pytest.mark.parametrize("internal", ["SRGB8_ALPHA8", "RGBA8", "RGB10_A2", "RGBA16"])
@pytest.mark.parametrize("switched_on", ["never", "before", "inside"])
def test_a_target_never_changes_the_games_picture(gl, internal, switched_on):
    def game():
        if switched_on != "never":
            GL.glEnable(GL.GL_FRAMEBUFFER_SRGB)
        glhost.show(scenes.plain((0.201, 0.5, 0.002), (1, 1)))

    def shown(draw):
        (GL.glEnable if switched_on == "before" else GL.glDisable)(GL.GL_FRAMEBUFFER_SRGB)
        draw()
        GL.glDisable(GL.GL_FRAMEBUFFER_SRGB)
        return glhost.pixels()[0, 0]

    def through_target():
        with target:
            game()
        target.present()

    glhost.framebuffer(internal=getattr(GL, f"GL_{internal}"))
    target = RenderTarget()
    shown(through_target)
    assert shown(through_target) == pytest.approx(shown(game), abs=1e-4)


@pytest.mark.parametrize("handed", [-1, 1])
def test_a_projection_whose_layout_hardly_shows_is_read_rightly(gl, handed):
    world = WorldRain(seed=1, density=0.2)
    matrix = np.array([[1, 0, 0, 0], [0, 1.7, 0, 0], [0, 0, 0, 1], [0, 0, handed, 0]])

    def picture(projection):
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        world.draw(look((0, 1.7, -1), (0, 1.7, 0)), projection)
        return glhost.pixels()

    assert picture(matrix).any() and np.array_equal(picture(matrix), picture(matrix.T))


def test_a_projection_that_is_truly_ambiguous_follows_the_view_or_is_named(gl):
    world, matrix = WorldRain(0), np.array([[1, 0, 0, 0], [0, 1.7, 0, 0], [0, 0, 1, -1], [0, 0, 1, 0]])
    world.draw(np.array(look(eye=(0, 1, 0)).to_list()), matrix.T)
    with pytest.warns(UserWarning, match="projection is ambiguous"):
        world.draw(look(), matrix)
