"""That a run of .ci/platforms is on the driver that it names. Mesa and SDL fall back to others in silence."""

import os
import re

import numpy as np
import pygame

from .. import glhost
from ..glhost import GL


def filters_in_floats():
    """Whether a blend of two neighbouring 8-bit levels can lie between them."""
    two_levels = np.zeros((1, 2, 4))
    two_levels[0, 1] = 1 / 255
    GL.glEnable(GL.GL_TEXTURE_2D)
    name = glhost.texture(two_levels)
    glhost.framebuffer((1, 1), GL.GL_RGBA32F)
    GL.glBindTexture(GL.GL_TEXTURE_2D, name)
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR)
    GL.glTexCoord2f(0.5, 0.5)
    GL.glRectf(-1, -1, 1, 1)
    return 0.25 < glhost.pixels()[0, 0, 0] * 255 < 0.75


def test_the_driver_is_the_one_that_was_asked_for():
    with glhost.window():
        names = [GL.glGetString(name).decode() for name in (GL.GL_RENDERER, GL.GL_VERSION)]
        filtering = "" if glhost.ES else "float filtering" if filters_in_floats() else "8-bit filtering"
        found = "; ".join([pygame.display.get_driver(), *names, filtering])
    assert re.search(os.environ["LENSRAIN_TEST_EXPECT"], found), found
