"""A scene that drops show up on, and what is on the screen now."""

import contextlib

import numpy as np
import pygame
from PIL import Image

from lensrain import LensRain

from .. import glhost, surfaces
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


def first_frame(profile, dry=SCENE, *, gl):
    """What the commands' defaults should give: a soaked lens of seed 0, at half its top speed."""
    rain, host = LensRain(profile, seed=0), glhost if gl else surfaces
    with glhost.window(dry.shape[1::-1]) if gl else contextlib.nullcontext():
        host.rained_on(dry / 255, rain)  # This tells it the frame's shape.
        rain.update(0, speed=rain.top_speed / 2, fov_deg=60)
        rain.soak()
        picture = np.rint(host.rained_on(dry / 255, rain) * 255)
    assert wet(picture, dry).mean() > 0.01
    return picture


def press(*keys):
    for key in keys:
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))
