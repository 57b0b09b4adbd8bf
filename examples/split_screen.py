"""Two players, two lenses. Each LensRain draws inside the viewport that is set, and nowhere else."""

import pygame
import road
from fixed_function import build_scenery
from OpenGL import GL

from lensrain import LensRain

road.open_gl_window(core=False)
scenery = build_scenery()
GL.glClearColor(*road.SKY, 1)
width, height = road.SIZE[0] // 2, road.SIZE[1]

players = [
    (road.Bike(speed=15, keys=(pygame.K_w, pygame.K_s)), LensRain("third_person", top_speed=road.TOP_SPEED)),
    (road.Bike(speed=55), LensRain("bike_mounted", top_speed=road.TOP_SPEED)),
]
for _, rain in players:
    rain.soak()

for dt in road.frames():
    GL.glClear(GL.GL_COLOR_BUFFER_BIT)
    for index, (bike, rain) in enumerate(players):
        bike.ride(dt)
        GL.glViewport(index * width, 0, width, height)
        GL.glLoadMatrixf(bike.camera(width / height))
        GL.glCallList(scenery)

        rain.update(dt, speed=bike.speed)
        rain.draw()

    pygame.display.flip()
