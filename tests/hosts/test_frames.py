"""Every kind of frame that a game draws into, and what happens to its window."""

import moderngl
import numpy as np
import pygame
import pytest

from lensrain import GLError, RenderTarget

from .. import glhost, glstate, scenes
from ..glhost import GL, rained_on
from ..rains import run, still, wet

SCENE = scenes.road()


def drops():
    return still((0.3, 0.3, 0.1), (0.7, 0.7, 0.15), (0.5, 0.8, 0.01), opacity=1, defocus=0.002)


@pytest.fixture(scope="module")
def expected():
    with glhost.window():
        picture = rained_on(SCENE, drops())
    assert abs(picture - SCENE).max() > 0.3
    return picture


def assert_near(picture, expected, levels=3):
    assert abs(picture - expected).max() <= (levels + 0.01) / 255


def test_a_core_context(gl_core, expected):
    glhost.show(SCENE)
    before = glstate.record()
    drops().draw()
    assert glstate.changes(before, glstate.record()) == {}
    assert_near(glhost.pixels(), expected, 0)


@pytest.mark.parametrize("samples", [0, 4])
@pytest.mark.parametrize("internal", ["RGB8", "SRGB8_ALPHA8", "RGB10_A2", "RGBA16", "RGBA16F", "RGBA32F"])
def test_any_format_with_and_without_multisampling(gl, expected, internal, samples):
    internal = getattr(GL, f"GL_{internal}")
    plain, scene = (
        glhost.framebuffer(internal=internal),
        glhost.framebuffer(internal=internal, samples=samples),
    )
    floating = internal in (GL.GL_RGBA16F, GL.GL_RGBA32F)
    glhost.show(scenes.linear(SCENE) if floating else SCENE)
    drops().draw()
    GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, plain)
    GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, scene)
    GL.glBlitFramebuffer(0, 0, *glhost.SIZE, 0, 0, *glhost.SIZE, GL.GL_COLOR_BUFFER_BIT, GL.GL_NEAREST)
    GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, plain)
    picture = scenes.stored(glhost.pixels()).clip(0, 1) if floating else glhost.pixels()
    # A float frame blends a drop's soft edge in linear light, and any other in stored values.
    differs = abs(picture - expected).max(axis=2) > 5 / 255
    # A window is drawn the other way up, and at a rim that rounding can move a ray onto another texel.
    assert differs.sum() <= 2 + glhost.edge_pixels(samples) + floating * 3 * 2 * np.pi * (0.1 + 0.15) * 360


def test_a_multisampled_window(expected):
    with glhost.window(samples=4):
        assert glhost.integer(GL.GL_SAMPLES) == 4
        levels = abs(rained_on(SCENE, drops()) - expected).max(axis=2) * 255
    assert (levels > 3.01).sum() <= glhost.edge_pixels(samples=4)
    assert levels.max() < 12


def test_values_above_1_survive(gl):
    glhost.framebuffer(internal=GL.GL_RGBA16F)
    rain = drops()
    rain.sky = 0, 0, 0  # The estimate of the sky does not grow in step with the scene.
    dim = rained_on(SCENE, rain)
    np.testing.assert_allclose(rained_on(SCENE * 16, rain), dim * 16, rtol=0.01, atol=0.02)


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_one_bad_pixel_does_not_spread_to_the_drops(gl, bad):
    glhost.framebuffer(internal=GL.GL_RGBA32F)
    spoiled = SCENE.copy()
    spoiled[180, 320, 1] = bad
    clean, picture = rained_on(SCENE, drops()), rained_on(spoiled, drops())
    assert (~np.isfinite(picture)).sum() == 1
    assert abs(picture - clean)[np.isfinite(picture)].max() < 0.02


@pytest.mark.parametrize("hdr", [False, True])
def test_a_game_that_lets_gl_encode_srgb_gets_the_same_drops_through_a_target(gl, expected, hdr):
    glhost.framebuffer(internal=GL.GL_SRGB8_ALPHA8)
    GL.glEnable(GL.GL_FRAMEBUFFER_SRGB)
    with RenderTarget(hdr=hdr) as target:
        glhost.show(scenes.linear(SCENE))
    target.present()
    drops().draw(source=target)
    assert GL.glIsEnabled(GL.GL_FRAMEBUFFER_SRGB)
    GL.glDisable(GL.GL_FRAMEBUFFER_SRGB)
    assert abs(glhost.pixels() - expected).mean() < 0.03 * abs(SCENE - expected).mean() + 0.5 / 255


def test_a_moderngl_texture_is_a_source_and_its_other_objects_are_not(gl_core, expected):
    context = moderngl.get_context()
    texture = context.texture(glhost.SIZE, 3, (SCENE[::-1] * 255 + 0.5).astype(np.uint8).tobytes())
    glhost.show(SCENE)
    drops().draw(source=texture)
    assert_near(glhost.pixels(), expected, 1)
    with pytest.raises(TypeError, match="source"):
        drops().draw(source=(framebuffer := context.framebuffer(texture)))
    framebuffer.release()
    texture.release()


@pytest.mark.parametrize("samples", [0, 4])
def test_split_screen_keeps_each_rain_in_its_own_viewport(expected, samples):
    with glhost.window((1280, 400), samples=samples):
        GL.glClear(GL.GL_COLOR_BUFFER_BIT)
        GL.glViewport(640, 40, 640, 360)
        right = rained_on(SCENE, drops())
        GL.glViewport(0, 40, 640, 360)
        left = rained_on(scenes.plain((1, 0, 0)), still((1, 1, 0.3), crescent=0))
        differs = abs(right - expected).max(axis=2) > 1.01 / 255
        assert differs.sum() < 10 + glhost.edge_pixels(samples)  # Rounding can flip a mip level.
        assert np.array_equal(glhost.pixels((640, 40, 640, 360)), right)
        assert left[..., 1:].max() == 0 < left[..., 0].min() < 1
        assert glhost.pixels((0, 0, 1280, 40)).max() == 0


def test_the_effect_and_the_target_follow_a_resize(gl, expected):
    rain, target = drops(), RenderTarget()
    for size in [(300, 500), (0, 0), (640, 0), glhost.SIZE]:
        GL.glViewport(0, 0, *size)
        with target:
            glhost.show(SCENE)
        target.present()
        rain.draw(source=target)
        assert rain.drops["x"] == pytest.approx([0.3, 0.7, 0.5])
    assert target.size == glhost.SIZE
    assert_near(glhost.pixels(), expected, 1)


def test_a_sized_target_keeps_its_size_and_has_depth(gl):
    with RenderTarget((64, 32)) as target:
        assert glhost.viewport() == (0, 0, 64, 32)
        assert glhost.integer(GL.GL_DEPTH_BITS) == 24
        glhost.show(scenes.plain((0, 1, 0)))
        with pytest.raises(GLError, match="after the `with"):
            target.present()
    target.present()
    assert (glhost.pixels() == (0, 1, 0)).all()


@pytest.mark.parametrize("close_first", [False, True])
def test_after_a_lost_context_the_rain_goes_on_and_the_games_objects_live(gl, expected, close_first):
    rain, old, target = drops(), wet(), RenderTarget()
    rain.draw(source=target)
    old.draw()
    glhost.open_window()
    for _ in range(30):  # Enough to take every name that the pass had.
        glhost.framebuffer((4, 4))
        glhost.texture(scenes.plain(1, (2, 2)))
        GL.glCreateShader(GL.GL_VERTEX_SHADER), GL.glCreateProgram()
    GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, 0)
    GL.glViewport(0, 0, *glhost.SIZE)
    games = glhost.live_objects()
    if close_first:
        old.close()
    with target:
        glhost.show(SCENE)
    target.present()
    rain.draw(source=target)
    assert_near(glhost.pixels(), expected, 1)
    for owner in (rain, old, target):
        owner.close()
    assert glhost.live_objects() == games


def test_closing_after_pygame_has_quit_is_quiet():
    with glhost.window():
        rain = wet()
        rain.draw()
    assert not pygame.display.get_init()
    rain.close()
    assert len(run(rain, 0.1))
