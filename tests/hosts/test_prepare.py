"""After `prepare`, no frame compiles a shader or blurs an atlas."""

import numpy as np
import pygame
import pytest

from lensrain import GlassRain, LensRain, Pane, Wiper
from lensrain.render.defocus import defocus_cache

from .. import glhost, glspy, glstate, scenes
from ..glass.panes import ARC, PROJECTION, UPRIGHT, look
from ..glhost import GL
from ..rains import STOCK, profile, run
from .test_many import counted

SCENE = scenes.road()
MUD = profile(tint=(0.5, 0.4, 0.2), murk=0.7)


def race(rain, draw, cameras):
    sizes = iter(np.random.default_rng(0).integers((90, 50), glhost.SIZE, (999, 2)).tolist())
    for camera in cameras:
        rain.profile = camera
        for rain.quality, rain.intensity, spray in (("high", 1, 0), ("medium", 1, 1), ("low", 4, 0)):
            for event in (rain.soak, rain.wipe, rain.splash):
                event()
                zoom = (
                    {"fov_deg": 100 - 22 * rain.intensity - 40 * spray} if isinstance(rain, LensRain) else {}
                )
                run(rain, 0.2, speed=50, spray=spray, **zoom)
                GL.glViewport(0, 0, *next(sizes))
                draw()


@pytest.mark.parametrize("kind", ["lens", "glass"])
def test_a_race_builds_nothing_and_preparing_leaves_no_trace(gl, monkeypatch, kind):
    rain = LensRain(seed=1) if kind == "lens" else GlassRain([Pane(UPRIGHT, wipers=[Wiper(*ARC)])], seed=1)
    run(rain, 0.3)
    glhost.show(SCENE)
    picture, state, drops = glhost.pixels(alpha=True), glstate.record(), rain.drops
    with glspy.recording() as calls:
        rain.prepare(MUD)
    assert glstate.changes(state, glstate.record()) == {}
    assert np.array_equal(glhost.pixels(alpha=True), picture) and np.array_equal(rain.drops, drops)
    assert "CompileShader" in calls

    calls.clear()
    blurred = counted(monkeypatch, defocus_cache, "defocus_atlas")
    race(rain, rain.draw if kind == "lens" else lambda: rain.draw(look(), PROJECTION), [*STOCK, MUD])
    assert "DrawElements" in calls and "CompileShader" not in calls and not blurred


def test_with_no_context_it_prepares_for_a_surface(monkeypatch):
    pygame.display.quit()
    rain = LensRain(profile(rim_width=0.123))
    rain.prepare()
    blurred = counted(monkeypatch, defocus_cache, "defocus_atlas")
    rain.soak()
    rain.draw(surface := pygame.Surface((64, 36)))
    assert not blurred and surface.get_size() == (64, 36) and rain.stages().scene is not None


def test_a_draw_makes_its_queries_before_it_draws(gl):
    glhost.framebuffer(buffers=2)
    rain = LensRain("cockpit", intensity=4, seed=1)
    rain.soak()
    with glspy.recording() as calls:
        for _ in range(3):
            calls.clear()
            run(rain, 0.1, spray=1)
            rain.draw()
    after = calls[calls.index("BlitFramebuffer") :]
    assert "DrawElements" in after and not [name for name in after if name.startswith(("Get", "Is", "Check"))]


def test_between_two_steps_nothing_is_uploaded_and_the_water_still_moves(gl):
    rain = LensRain("cockpit", seed=1)
    rain.update(0, speed=60)
    rain.soak()
    rain.update(1 / 30)  # Soaked water is at rest until its first step.
    with glspy.recording() as calls:
        first = glhost.rained_on(SCENE, rain)
        calls.clear()
        rain.update(1 / 60)
        second = glhost.rained_on(SCENE, rain)
    assert not {"BufferData", "BufferSubData", "TexSubImage2D"} & set(calls)
    assert abs(first - second).max() > 0.2
