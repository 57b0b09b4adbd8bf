"""A scene that drops show up on, and what is on the screen now."""

import numpy as np
import pygame
from PIL import Image

from .. import glhost
from ..glhost import GL

SIZE = (320, 180)
SCENE = np.zeros((180, 320, 3), np.uint8)
SCENE[:90], SCENE[90:] = (60, 120, 240), (200, 60, 20)


def on_screen():
    # A plain window can claim OpenGL too. But only a real one's Surface stays black.
    if (plain := pygame.surfarray.array3d(pygame.display.get_surface())).any():
        return plain.swapaxes(0, 1)
    bound = glhost.integer(GL.GL_READ_FRAMEBUFFER_BINDING)
    GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, 0)
    pixels = glhost.pixels((0, 0, *pygame.display.get_window_size()))
    GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, bound)
    return np.rint(pixels * 255).astype(np.uint8)


def saved(path):
    return np.asarray(Image.open(path).convert("RGB"))


def wet(picture, dry=SCENE):
    """The pixels that the rain has changed."""
    return np.abs(picture.astype(int) - dry).max(axis=-1) > 8


def press(*keys):
    for key in keys:
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))
