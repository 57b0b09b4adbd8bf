"""What GlassRain draws."""

import numpy as np
import pytest
from pyglm import glm

from lensrain import GlassRain, Pane, RenderTarget

from .. import glhost, glstate, scenes
from ..glhost import GL
from ..hosts.test_state import resolved
from ..rains import profile, run
from .panes import PROJECTION, SIDE, UPRIGHT, depth_at, dome, dry, look, mesh, on_screen, rained_on

pytestmark = pytest.mark.usefixtures("gl")
RAMPS, ROAD = scenes.ramps(), scenes.road()
SPOT = (0.25, 0.1, -1)


def wet_pixels(picture, scene=RAMPS):
    return abs(picture - scene).max(axis=2) > 1.5 / 255


def middle_of(pixels):
    return tuple(place[pixels].mean() for place in scenes.places())


def soaked(*panes, seed=1, **changes):
    glass = GlassRain([Pane(corners) for corners in panes], profile("cockpit", **changes), seed=seed)
    glass.soak()
    return glass


@pytest.mark.parametrize(
    "view",
    [
        look(),
        look((-0.45, 0, -1)),
        look((0.9, 0.3, -1)),
        look(SPOT, (0.1, 0.3, -2)),
        look(SPOT, (1.2, 0.1, -0.75)),
    ],
    ids=["ahead", "left", "right", "from outside", "grazing"],
)
def test_a_drop_stays_on_its_place_from_any_viewpoint(view):
    picture = rained_on(RAMPS, dry(UPRIGHT, (SPOT, 0.03), variety=0), view)
    assert middle_of(wet_pixels(picture)) == pytest.approx(on_screen(SPOT, view), abs=0.004)


def test_a_drop_has_its_true_size_and_shows_the_scene_flipped():
    picture = rained_on(RAMPS, dry(UPRIGHT, ((0, 0, -1), 0.1), variety=0))
    assert np.sqrt(wet_pixels(picture).sum() / np.pi) == pytest.approx(
        0.1 / np.tan(np.pi / 6) * 180, rel=0.04
    )
    assert picture[180, 302, 0] > picture[180, 338, 0] + 0.1
    assert picture[165, 320, 1] > picture[195, 320, 1] + 0.1


def test_a_drop_on_a_dome_is_where_it_was_put():
    point, view = dome(np.float64(0.6), np.float64(-0.5)), look((0.3, 0, -1))
    picture = rained_on(RAMPS, dry(Pane(*mesh(dome)[:2]), (point, 0.04), variety=0), view)
    assert middle_of(wet_pixels(picture)) == pytest.approx(on_screen(point, view), abs=0.004)


def test_a_pane_partly_or_wholly_behind_the_eye_shows_only_where_it_is():
    long_side = SIDE * (0.3, 1, 3)
    glass = soaked(long_side)
    x = scenes.places()[0][wet_pixels(rained_on(ROAD, glass), ROAD)]
    assert x.min() == pytest.approx(on_screen(long_side[0], look())[0], abs=0.01) and x.max() > 0.99
    assert not wet_pixels(rained_on(ROAD, soaked(UPRIGHT), look((0, 0, 1))), ROAD).any()


def test_looking_away_changes_nothing():
    watched, unseen = soaked(UPRIGHT), soaked(UPRIGHT)
    for _ in range(10):
        for glass, view in ((watched, look()), (unseen, look((0, 0, 1)))):
            glass.update(0.05, speed=30)
            glass.draw(view, PROJECTION)
    assert np.array_equal(rained_on(ROAD, watched), rained_on(ROAD, unseen))


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize(("distance", "seen"), [(0.97, False), (1.0, True), (3.0, True)])
def test_it_is_hidden_by_what_is_nearer_and_not_by_glass_at_its_own_place(reverse, distance, seen):
    projection = glm.scale(glm.vec3(1, 1, -1)) * PROJECTION if reverse else PROJECTION
    GL.glDepthFunc(GL.GL_GREATER if reverse else GL.GL_LESS)
    glass = soaked(UPRIGHT)
    in_the_clear = rained_on(ROAD, glass, projection=projection, depth=float(not reverse))
    picture = rained_on(ROAD, glass, projection=projection, depth=depth_at(distance, projection))
    assert wet_pixels(in_the_clear, ROAD).mean() > 0.1
    assert np.array_equal(picture, in_the_clear) if seen else not wet_pixels(picture, ROAD).any()
    depth = GL.glReadPixels(0, 0, *glhost.SIZE, GL.GL_DEPTH_COMPONENT, GL.GL_FLOAT)
    assert np.ptp(depth) == 0


@pytest.mark.parametrize("eye", [(0, 0, 0), (0.4, 0.2, -2.5)], ids=["inside", "outside"])
def test_it_does_not_fight_with_the_games_own_coarse_mesh(eye):
    vertices, triangles, _ = mesh(dome, 6, 3)
    glass, view = GlassRain([Pane(vertices, triangles)], seed=1), look((0, 0, -1), eye)
    glass.soak()
    alone = rained_on(ROAD, glass, view)
    GL.glEnable(GL.GL_DEPTH_TEST)
    GL.glLoadMatrixf(np.array((PROJECTION * view).to_list()))
    GL.glBegin(GL.GL_TRIANGLES)
    for corner in vertices[triangles.ravel()]:
        GL.glVertex3f(*corner)
    GL.glEnd()
    glhost.show(ROAD)
    glass.draw(view, PROJECTION)
    assert wet_pixels(glhost.pixels(), alone).sum() < 0.003 * wet_pixels(alone, ROAD).sum()


def test_up_close_an_edge_is_sharp_and_far_away_nothing_sparkles():
    glass = dry(UPRIGHT, ((0, 0, -1), 0.02), variety=0, refraction=0, pull=1, rim=0, crescent=0)
    scene = scenes.plain(0.0)
    scene[scenes.distance(0.5, 0.5) < 0.1] = 1
    row = rained_on(scene, glass, look((0, 0, -1), (0, 0, -0.93)))[180, 370:, 0]
    assert 0 < ((row > 0.1) & (row < 0.9)).sum() <= 4

    largest_changes, flickers = [], []
    for seed in range(3):
        glass = soaked(UPRIGHT, seed=seed, veil=0)
        far = [rained_on(ROAD, glass, look((0.004 * step, 0, -1), (0.004 * step, 0, 9))) for step in range(8)]
        largest_changes.append(abs(np.diff(far, axis=0)).max())
        amounts = abs(np.array(far) - ROAD).sum(axis=(1, 2, 3))
        flickers.append(np.ptp(amounts) / amounts.mean())
    # Each step is an eighth of a pixel, so no pixel may change by much more than that share of the contrast.
    assert np.median(largest_changes) < 0.2 and np.median(flickers) < 0.15


def test_mist_and_film_stay_inside_the_outline():
    triangle = np.array([(-0.5, -0.4, -1), (0.5, -0.4, -1), (0, 0.4, -1)])
    glass = GlassRain([Pane(triangle)], intensity=4, seed=1)
    run(glass, 2, speed=30, spray=1)
    speckled = np.random.default_rng(1).integers(0, 256, ROAD.shape) / 255  # A film shows only over detail.
    changed = wet_pixels(rained_on(speckled, glass), speckled)
    x, y = (
        (place - 0.5) * 2 * np.tan(np.pi / 6) * scale
        for place, scale in zip(scenes.places(), (16 / 9, -1), strict=True)
    )
    within = np.minimum(y + 0.4, (0.4 - y - 1.6 * abs(x)) / np.hypot(1, 1.6))
    assert changed[within > 0.03].mean() > 0.6 and not changed[within < -0.005].any()


def test_a_source_keeps_the_cabin_out_of_the_drops():
    with RenderTarget() as outside:
        glhost.show(scenes.plain((1, 0.5, 0)))
    glhost.show(scenes.plain((0, 0, 1)))
    GL.glClear(GL.GL_DEPTH_BUFFER_BIT)
    dry(UPRIGHT, ((0, 0, -1), 0.1)).draw(look(), PROJECTION, source=outside)
    assert glhost.pixels()[180, 320] == pytest.approx((1, 0.5, 0), abs=0.03)


def test_a_model_far_from_the_origin_and_arrays_in_either_layout_give_the_same_picture():
    glass = dry(UPRIGHT, (SPOT, 0.08))
    expected = rained_on(RAMPS, glass)
    model = glm.translate(glm.dvec3(3e5, 20, -8e5)) * glm.rotate(glm.dmat4(), 1.1, glm.dvec3(0, 1, 0))
    for layout in (np.array, np.transpose):
        model_array, view, projection = (layout(m.to_list()) for m in (model, glm.inverse(model), PROJECTION))
        glass.update(0, model=model_array)
        glhost.show(RAMPS)
        glass.draw(view, projection)
        assert abs(glhost.pixels() - expected).max() < 3 / 255


def test_an_orthographic_camera():
    projection = glm.ortho(-0.8, 0.8, -0.45, 0.45, 0.1, 10)
    picture = rained_on(RAMPS, dry(UPRIGHT, (SPOT, 0.05), variety=0), projection=projection, depth=0.5)
    assert middle_of(wet_pixels(picture)) == pytest.approx(on_screen(SPOT, look(), projection), abs=0.004)


@pytest.mark.parametrize("samples", [0, 4])
@pytest.mark.parametrize("hostile", sorted(glstate.HOSTILE.keys() - {"clip control"}))
def test_the_games_state_is_kept_and_does_no_harm(hostile, samples):
    def drawn(spoil):
        framebuffer = glhost.framebuffer(samples=samples)
        glhost.show(ROAD)
        GL.glClear(GL.GL_DEPTH_BUFFER_BIT)
        GL.glPushAttrib(GL.GL_ALL_ATTRIB_BITS)
        spoil()
        before = glstate.record()
        glass.draw(look(), PROJECTION)
        assert glstate.changes(before, glstate.record()) == {}
        return resolved(framebuffer)[..., :3]

    glass = soaked(UPRIGHT, SIDE)
    glass.splash()
    expected = drawn(lambda: None)
    assert wet_pixels(expected, ROAD).mean() > 0.1
    assert np.array_equal(drawn(glstate.HOSTILE[hostile]), expected)


def test_it_follows_the_games_clip_control():
    glhost.framebuffer()
    projection = glm.perspectiveRH_ZO(glm.radians(60), 16 / 9, 0.05, 500)
    GL.glClipControl(GL.GL_UPPER_LEFT, GL.GL_ZERO_TO_ONE)
    glass, at_the_glass = dry(UPRIGHT, (SPOT, 0.05), variety=0), 2 * depth_at(1, projection) - 1
    x, y = on_screen(SPOT, look())
    picture = rained_on(RAMPS, glass, projection=projection, depth=at_the_glass)
    assert middle_of(wet_pixels(picture)) == pytest.approx((x, 1 - y), abs=0.004)
    assert not wet_pixels(rained_on(RAMPS, glass, projection=projection, depth=at_the_glass - 0.002)).any()


def test_it_outlives_its_context_and_closing_frees_everything():
    glass = soaked(UPRIGHT)
    expected = rained_on(ROAD, glass)
    glhost.open_window(core=True)
    before = glhost.live_objects()
    assert abs(rained_on(ROAD, glass) - expected).max() <= 1.01 / 255
    glass.close()
    assert glhost.live_objects() == before
