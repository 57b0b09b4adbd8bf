"""The game that the examples share: a bike on an endless road. Nothing here knows about the rain."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray
from pyglm import glm

SIZE = (960, 540)
SKY = (0.62, 0.70, 0.80)
FOV_DEG = 60.0
TOP_SPEED = 70.0  # m/s

_THROTTLE = 25.0  # m/s each second
REPEAT = 24  # metres after which the scenery looks the same again
_FAR = 240  # metres


@dataclass
class Bike:
    speed: float = 35.0
    distance: float = 0.0
    keys: tuple[int, int] = (pygame.K_UP, pygame.K_DOWN)

    def ride(self, dt: float) -> None:
        faster, slower = (pygame.key.get_pressed()[key] for key in self.keys)
        self.speed = min(max(self.speed + (faster - slower) * _THROTTLE * dt, 0), TOP_SPEED)
        self.distance += self.speed * dt

    def camera(self, aspect: float) -> NDArray[np.float32]:
        """Projection times view, column by column, as OpenGL takes it."""
        view = glm.translate(glm.vec3(0, -1.4, self.distance % REPEAT))
        projection = glm.perspective(glm.radians(FOV_DEG), aspect, 0.1, 10 * _FAR)
        return np.array(glm.mat4(projection * view).to_list(), np.float32)


def frames() -> Iterator[float]:
    """Each frame's length in seconds, until the window is closed or Esc is pressed."""
    clock = pygame.time.Clock()
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        if pygame.key.get_pressed()[pygame.K_ESCAPE]:
            break
        yield clock.tick(60) / 1000
    pygame.quit()


def open_gl_window(*, core: bool) -> None:
    pygame.init()
    if core:
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
    pygame.display.set_mode(SIZE, pygame.OPENGL | pygame.DOUBLEBUF)


def shader(name: str) -> str:
    return (Path(__file__).parent / "shaders" / name).read_text()


def triangles(*, behind: bool = False) -> NDArray[np.float32]:
    """Shape (count, 3, 6): position and colour. They run from far to near, so they need no depth buffer.

    With `behind` the road goes on behind the camera too.
    """
    faces: list[list[tuple[float, ...]]] = []

    def add(colour: tuple[float, ...], *corners: tuple[float, float, float]) -> None:
        faces.extend([(*corners[j], *colour) for j in (0, i, i + 1)] for i in range(1, len(corners) - 1))

    def strip(colour: tuple[float, ...], left: float, right: float, z: float, length: float) -> None:
        add(colour, (left, 0, z), (right, 0, z), (right, 0, z + length), (left, 0, z + length))

    strip((0.27, 0.42, 0.25), -4 * _FAR, 4 * _FAR, -4 * _FAR, (4 + 4 * behind) * _FAR)
    strip((0.22, 0.23, 0.26), -4, 4, -4 * _FAR, (4 + 4 * behind) * _FAR)
    for z in range(-_FAR, _FAR * behind, 4):
        kerb = (0.8, 0.15, 0.12) if z % 8 else (0.92, 0.92, 0.9)
        strip(kerb, -4.7, -4, z, 4)
        strip(kerb, 4, 4.7, z, 4)
        if z % 12 == 0:
            strip((0.92, 0.92, 0.9), -0.08, 0.08, z, 4)
    for z in sorted(range(-_FAR, _FAR * behind, REPEAT // 2), key=abs, reverse=True):
        green = np.add(np.multiply((0.1, 0.26, 0.15), 1 - abs(z) / _FAR), np.multiply(SKY, abs(z) / _FAR))
        for x in (-10, 10) if z % REPEAT else (-14, 13):
            add(tuple(green), (x - 2.5, 0, z), (x + 2.5, 0, z), (x, 9, z))
    return np.array(faces, np.float32)
