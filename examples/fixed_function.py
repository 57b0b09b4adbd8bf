"""A fixed-function OpenGL game. The rain is drawn in place, over whatever is on screen."""

import pygame
import road
from OpenGL import GL

from lensrain import LensRain


def build_scenery() -> int:
    scenery: int = GL.glGenLists(1)
    GL.glNewList(scenery, GL.GL_COMPILE)
    GL.glBegin(GL.GL_TRIANGLES)
    for vertex in road.triangles().reshape(-1, 6).tolist():
        GL.glColor3f(*vertex[3:])
        GL.glVertex3f(*vertex[:3])
    GL.glEnd()
    GL.glEndList()
    return scenery


def main() -> None:
    road.open_gl_window(core=False)
    scenery, bike = build_scenery(), road.Bike()
    GL.glClearColor(*road.SKY, 1)

    rain = LensRain("third_person", top_speed=road.TOP_SPEED)
    rain.soak()
    for dt in road.frames():
        bike.ride(dt)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT)
        GL.glLoadMatrixf(bike.camera(road.SIZE[0] / road.SIZE[1]))
        GL.glCallList(scenery)

        rain.update(dt, speed=bike.speed)
        rain.draw()

        pygame.display.flip()


if __name__ == "__main__":
    main()
