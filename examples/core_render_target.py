"""A core-profile game that draws its world into a RenderTarget, which the drops then refract."""

import ctypes

import pygame
import road
from OpenGL import GL
from OpenGL.GL import shaders

# PyOpenGL 3's wrapper of this call fails under Wayland.
from OpenGL.raw.GL.VERSION.GL_2_0 import glVertexAttribPointer

from lensrain import LensRain, RenderTarget

road.open_gl_window(core=True)
vertices = road.triangles().reshape(-1, 6)
GL.glBindVertexArray(GL.glGenVertexArrays(1))
GL.glBindBuffer(GL.GL_ARRAY_BUFFER, GL.glGenBuffers(1))
GL.glBufferData(GL.GL_ARRAY_BUFFER, vertices, GL.GL_STATIC_DRAW)
for location, offset in enumerate((0, 12)):
    GL.glEnableVertexAttribArray(location)
    glVertexAttribPointer(location, 3, GL.GL_FLOAT, False, vertices.strides[0], ctypes.c_void_p(offset))
program = shaders.compileProgram(
    shaders.compileShader(road.shader("road.vert"), GL.GL_VERTEX_SHADER),
    shaders.compileShader(road.shader("road.frag"), GL.GL_FRAGMENT_SHADER),
)
# The program and the vertex array are bound once for good: the rain leaves them as they are.
GL.glUseProgram(program)
camera, bike = GL.glGetUniformLocation(program, "camera"), road.Bike()
GL.glClearColor(*road.SKY, 1)

target = RenderTarget()
rain = LensRain("cockpit", top_speed=road.TOP_SPEED)
rain.soak()
for dt in road.frames():
    bike.ride(dt)
    with target:
        GL.glClear(GL.GL_COLOR_BUFFER_BIT)
        GL.glUniformMatrix4fv(camera, 1, False, bike.camera(road.SIZE[0] / road.SIZE[1]))
        GL.glDrawArrays(GL.GL_TRIANGLES, 0, len(vertices))
    target.present()

    rain.update(dt, speed=bike.speed)
    rain.draw(source=target)

    pygame.display.flip()
