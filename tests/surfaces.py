"""The game's side of a test with no OpenGL."""

import numpy as np
import pygame


def surface_of(picture, depth=32, flags=0):
    deep = pygame.surfarray.make_surface((picture * 255 + 0.5).astype(np.uint8).swapaxes(0, 1))
    surface = pygame.Surface(deep.get_size(), flags, depth)
    if depth == 8:
        surface.set_palette([(r * 51, g * 51, b * 51) for r in range(6) for g in range(6) for b in range(6)])
    surface.blit(deep, (0, 0))
    return surface


def picture_of(surface):
    return pygame.surfarray.array3d(surface).swapaxes(0, 1) / 255


def rained_on(picture, rain):
    surface = surface_of(picture)
    rain.draw(surface)
    return picture_of(surface)
