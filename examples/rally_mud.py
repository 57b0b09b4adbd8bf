"""Mud over clear rain: a second LensRain, with mud.toml. On a Surface, pass the Surface to both draws."""

import math
from pathlib import Path

import pygame
import road
from fixed_function import build_scenery
from OpenGL import GL

from lensrain import LensRain

road.open_gl_window(core=False)
scenery, bike = build_scenery(), road.Bike()
GL.glClearColor(*road.SKY, 1)

rain = LensRain("third_person", top_speed=road.TOP_SPEED)
mud = LensRain(Path(__file__).with_name("mud.toml"), intensity=0, top_speed=road.TOP_SPEED)
rain.soak()
mud.splash(0.2)
for dt in road.frames():
    bike.ride(dt)
    GL.glClear(GL.GL_COLOR_BUFFER_BIT)
    GL.glLoadMatrixf(bike.camera(road.SIZE[0] / road.SIZE[1]))
    GL.glCallList(scenery)

    behind_a_car = max(math.cos(bike.distance / 60), 0.0)
    rain.update(dt, speed=bike.speed)
    mud.update(dt, speed=bike.speed, spray=behind_a_car)
    rain.draw()
    mud.draw()

    pygame.display.flip()
