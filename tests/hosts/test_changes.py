"""Whatever changes between two draws, the second is what it would be after drawing some other water."""

import dataclasses

import numpy as np

from .. import glhost, scenes
from ..glhost import GL
from ..lens.test_own_atlas import OWN
from ..rains import run, still

SCENE = np.maximum(scenes.night([(0.4, 0.3, 1.0)], (160, 90), radius=0.02), 0.3 * scenes.road((160, 90)))
SCREEN = np.array([(0.1, 0.9), (0.2, 0.1), (0.8, 0.1), (0.9, 0.9)])


def retuned(**changes):
    return lambda rain: rain.retune(dataclasses.replace(rain.profile, **changes))


def assigned(name, value):
    return lambda rain: setattr(rain, name, value)


def zoomed(fov_deg):
    return lambda rain: rain.update(0, fov_deg=fov_deg)


# Each is made on top of those before it, with no step of the water.
CHANGES = {
    "a zoom that swells": zoomed(40),
    "another profile": retuned(zoom_size=0, zoom_blur=1, defocus=0.003, refraction=0.8),
    "a zoom that blurs": zoomed(20),
    "a frame of the same shape": lambda _: GL.glViewport(0, 0, 160, 90),
    "a frame of the same height": lambda _: GL.glViewport(30, 20, 120, 90),
    "a windscreen that moves": assigned("glass", SCREEN * 0.8),
    "a smaller copy": assigned("scene_size", (24, 32)),
    "a lower quality": assigned("quality", "medium"),
    "other shapes": assigned("textures", OWN),
}


def test_nothing_stale_is_drawn(gl):
    rain = still((0.4, 0.4, 0.15), (0.6, 0.6, 0.1), name="cockpit", zoom_size=1, mist=0.25, spray_rate=0)
    other = still((0.5, 0.5, 0.1), name="cockpit").snapshot()
    rain.glass = SCREEN
    run(rain, 0.7, spray=1)
    GL.glViewport(0, 0, 320, 180)
    glhost.rained_on(SCENE, rain)
    for name, change in CHANGES.items():
        change(rain)
        at_once, own = glhost.rained_on(SCENE, rain), rain.snapshot()
        rain.restore(other)
        rain.draw()
        rain.restore(own)
        assert np.array_equal(at_once, glhost.rained_on(SCENE, rain)), name


def test_dragging_a_windows_corner_piles_up_no_textures(gl):
    rain, counts = still((0.5, 0.5, 0.2)), []
    rain.lamps = ()
    for widths in (range(40, 60, 2), range(60, 66, 2)):
        for width in widths:
            GL.glViewport(0, 0, width, 40)
            rain.draw()
        counts.append(len(glhost.live_objects()))
    assert counts[1] == counts[0]
