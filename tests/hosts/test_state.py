"""The pass leaves no trace in a game's GL state, and no state of the game's spoils the pass."""

import gc
import shutil

import numpy as np
import pytest

from lensrain import GLError, RenderTarget
from lensrain.gl import program

from .. import glhost, glspy, glstate, scenes
from ..glhost import GL, rained_on
from ..rains import run, still, wet

SCENE = scenes.road()
MSAA_STATES = ("alpha to coverage", "alpha to one", "sample coverage", "sample mask")


def rain_that_uses_every_stage():
    """Mist, the layer, a windscreen and discs."""
    rain = still((0.4, 0.5, 0.2), (0.7, 0.6, 0.05), name="cockpit", defocus=0.005, spray_rate=0, speck_rate=0)
    run(rain, 0.4, spray=1)
    return rain


def resolved(framebuffer, internal=GL.GL_RGBA8):
    """The pixels of a framebuffer, whatever state the test has left."""
    glstate.calm()
    glhost.framebuffer(internal=internal)
    GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, framebuffer)
    GL.glReadBuffer(GL.GL_COLOR_ATTACHMENT0)
    GL.glBlitFramebuffer(0, 0, *glhost.SIZE, 0, 0, *glhost.SIZE, GL.GL_COLOR_BUFFER_BIT, GL.GL_NEAREST)
    GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, glhost.integer(GL.GL_DRAW_FRAMEBUFFER_BINDING))
    return glhost.pixels(alpha=True)


def draw_under(spoil, *, samples=0):
    """The picture, and what changed in the state over the first draw and the second."""
    with glhost.window():
        framebuffer = glhost.framebuffer(internal=GL.GL_SRGB8_ALPHA8, samples=samples)
        glhost.show(np.dstack([SCENE, np.full(SCENE.shape[:2], 0.2)]))
        spoil()
        before, rain = glstate.record(), rain_that_uses_every_stage()
        rain.draw()
        rain.profile = "bike_mounted"
        rain.draw()
        changes = glstate.changes(before, glstate.record())
        return resolved(framebuffer, GL.GL_SRGB8_ALPHA8), changes


@pytest.fixture(scope="module")
def clean():
    return {samples: draw_under(lambda: None, samples=samples)[0] for samples in (0, 4)}


@pytest.mark.parametrize(
    ("state", "samples"),
    [(state, 0) for state in glstate.HOSTILE]
    + [(state, 4) for state in glstate.HOSTILE if state in MSAA_STATES],
)
def test_hostile_state_changes_nothing_and_is_left_as_it_was(state, samples, clean):
    picture, changes = draw_under(glstate.HOSTILE[state], samples=samples)
    assert changes == {}
    assert np.array_equal(picture, clean[samples])
    assert abs(picture[..., :3] - SCENE).mean() > 0.02
    np.testing.assert_allclose(picture[..., 3], 0.2, atol=1e-6)


def test_a_render_target_leaves_no_trace_under_all_of_it_at_once(gl):
    target, framebuffer = RenderTarget(), glhost.framebuffer()
    with target:
        glhost.show(SCENE)
    for spoil in glstate.HOSTILE.values():
        spoil()
    before = glstate.record()
    with RenderTarget():
        pass
    target.present()
    assert glstate.changes(before, glstate.record()) == {}
    assert abs(resolved(framebuffer)[..., :3] - SCENE).max() < 1e-6


def test_a_second_draw_buffer_is_not_written(gl):
    glhost.framebuffer(buffers=2)
    glhost.show(SCENE)
    before = glstate.record()
    wet("bike_mounted").draw()
    assert glstate.changes(before, glstate.record()) == {}
    assert abs(glhost.pixels() - SCENE).max() > 0.3
    GL.glReadBuffer(GL.GL_COLOR_ATTACHMENT1)
    assert abs(glhost.pixels() - SCENE).max() < 1e-6


def test_a_pending_error_does_not_raise_and_stays_the_games(gl):
    expected = rained_on(SCENE, wet())
    glhost.show(SCENE)
    GL.glEnable(0xDEAD)
    wet().draw()
    assert GL.glGetError() == GL.GL_INVALID_ENUM
    assert np.array_equal(glhost.pixels(), expected)


@pytest.fixture
def calls():
    with glspy.recording() as names:
        yield names


def test_after_the_first_draw_a_dry_lens_does_no_gl_work(gl, calls):
    rain, target = still(), RenderTarget()
    rain.draw(source=target)
    assert calls
    calls.clear()
    run(rain, 1)
    rain.draw()
    rain.draw(source=target)
    assert calls == []


@pytest.mark.parametrize(
    ("name", "most_draws", "most_calls"), [("third_person", 5, 150), ("cockpit", 6, 200)]
)
def test_a_steady_frame_makes_no_object_reads_nothing_back_and_draws_drops_in_batches(
    gl, calls, name, most_draws, most_calls
):
    rain = wet(name, speed=50)
    for _ in range(12):  # Until it has taken every route that it will.
        calls.clear()
        run(rain, 0.1)
        rain.draw()
    assert 1 <= calls.count("DrawElements") <= most_draws
    assert len(calls) <= most_calls  # On a GPU these are most of the cost, so more needs a reason.
    assert not [
        name for name in calls if name.startswith(("Create", "Gen", "Delete")) and name != "GenerateMipmap"
    ]
    assert not {"TexImage2D", "ReadPixels", "GetError"} & set(calls)


def test_making_and_closing_instances_leaks_nothing(gl):
    """`python -m benchmarks.soak` does this a thousand times."""
    before = glhost.live_objects(2000)
    for _ in range(8):
        target = RenderTarget()
        with rain_that_uses_every_stage() as rain:
            rain.draw(source=target)
            assert glhost.live_objects(2000) > before
        target.close()
    gc.collect()
    assert glhost.live_objects(2000) == before


def test_with_no_context_draw_says_how_to_get_one_and_works_once_there_is_one():
    rain = wet()
    with pytest.raises(GLError, match=r"no OpenGL context.*set_mode"):
        rain.draw()
    with glhost.window():
        assert abs(rained_on(SCENE, rain) - SCENE).max() > 0.2


def test_drawing_after_close_is_refused(gl):
    rain, target = wet(), RenderTarget()
    target.close()
    with pytest.raises(GLError, match="RenderTarget is closed"):
        rain.draw(source=target)
    rain.close()
    rain.close()
    with pytest.raises(GLError, match="closed: make a new one"):
        rain.draw()


def other_kind_of_texture():
    name = GL.glGenTextures(1)
    GL.glBindTexture(GL.GL_TEXTURE_3D, name)
    return name


def empty_texture():
    name = GL.glGenTextures(1)
    GL.glBindTexture(GL.GL_TEXTURE_2D, name)
    return name


@pytest.mark.parametrize("source", [lambda: 9999, other_kind_of_texture, empty_texture])
def test_a_source_that_is_no_texture_is_refused_with_the_state_intact(gl, source):
    name, rain = source(), wet()
    before = glstate.record()
    with pytest.raises(ValueError, match=f"source {name} is no 2D colour texture"):
        rain.draw(source=name)
    assert glstate.changes(before, glstate.record()) == {}
    assert abs(rained_on(SCENE, rain) - SCENE).max() > 0.2


@pytest.mark.parametrize("broken", ["lens/shrink.frag", "lens/sprite.frag"])
def test_a_shader_that_does_not_compile_is_named_with_the_state_intact(gl, monkeypatch, tmp_path, broken):
    monkeypatch.setattr(program, "SHADERS", shutil.copytree(program.SHADERS, tmp_path / "shaders"))
    (program.SHADERS / broken).write_text("nonsense")
    GL.glEnable(GL.GL_DEPTH_TEST)
    before, objects = glstate.record(), glhost.live_objects()
    with wet() as rain, pytest.raises(GLError, match=f"{broken} does not compile.*reinstall"):
        rain.draw()
    assert glstate.changes(before, glstate.record()) == {}
    assert glhost.live_objects() == objects
