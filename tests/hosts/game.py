"""A game in a process of its own, for what a test cannot change in a running one: the driver and the window.

It saves the frames that it drew, and fails if the pass touched its state.
"""

import sys

import numpy as np
import pygame

from lensrain import RenderTarget
from lensrain.gl.context import Context

from .. import glhost, glstate, scenes
from ..glhost import GL
from ..rains import run, wet

NOT_ON_APPLE = {"GL_ARB_vertex_array_object", "GL_ARB_sampler_objects"}
LAMPS = scenes.night([(0.3, 0.3, 1.0), (0.7, 0.4, (1, 0.1, 0.1))])


def frames():
    target, pictures = RenderTarget(), []
    for name, scene in (("cockpit", scenes.road()), ("bike_mounted", LAMPS)):
        rain = wet(name)
        run(rain, 0.3, spray=1)
        glhost.show(scene)
        before = glstate.record()
        rain.draw()
        assert glstate.changes(before, glstate.record()) == {}
        pictures.append(glhost.pixels())
        with target:
            glhost.show(scene)
        target.present()
        rain.draw(source=target)
        pictures.append(glhost.pixels())
    return np.array(pictures)


def linear_frame(storage=GL.GL_SRGB8_ALPHA8):
    """That of a game that draws linear light, and lets GL encode it if the frame is sRGB."""
    glhost.framebuffer(internal=storage)
    GL.glEnable(GL.GL_FRAMEBUFFER_SRGB)
    GL.glGetError()  # An OpenGL ES may have no switch, and then always encodes.
    rain = wet("cockpit")
    run(rain, 0.3, spray=1)
    return glhost.rained_on(scenes.linear(scenes.road()), rain)


def through_window_changes():
    rain, scene, pictures = wet(), scenes.road(), []
    flags = pygame.OPENGL | pygame.DOUBLEBUF | pygame.RESIZABLE
    for change in (
        lambda: None,
        lambda: pygame.display.set_mode((800, 600), flags),
        pygame.display.toggle_fullscreen,
        lambda: (pygame.display.set_mode((200, 200)), pygame.display.set_mode((700, 400), flags)),
    ):
        change()
        pygame.event.pump()
        pygame.display.flip()
        GL.glViewport(0, 0, *glhost.SIZE)
        pictures.append(glhost.rained_on(scene, rain))
    return np.array(pictures)


if __name__ == "__main__":
    output, *options = sys.argv[1:]
    kind = {"core": "core" in options, "es": "es" in options, "samples": 4 * ("msaa" in options)}
    with glhost.window(**kind, flags=pygame.RESIZABLE):
        if "like-apple" in options:
            glstate.HOSTILE["client arrays"]()
            # Mesa will not hide these two, which Apple's 2.1 lacks, so hide them from the plugin.
            has = Context.has
            Context.has = lambda self, version, *names: has(
                self, version, *(name for name in names if f"GL_{name}" not in NOT_ON_APPLE)
            )
        play = (
            through_window_changes if "changes" in options else linear_frame if "srgb" in options else frames
        )
        np.save(output, play())
        print(GL.glGetString(GL.GL_VERSION).decode())
