"""A moderngl game with its own post chain. The rain goes into the float scene, before the tone mapping.

Needs `pip install moderngl`.
"""

import moderngl
import pygame
import road

from lensrain import LensRain

road.open_gl_window(core=True)
context = moderngl.create_context()
scene = context.texture(road.SIZE, 4, dtype="f2")
scene_buffer = context.framebuffer([scene])
world = context.program(road.shader("road.vert"), road.shader("road.frag"))
scenery = context.vertex_array(world, context.buffer(road.triangles().tobytes()), "position", "colour")
grade = context.vertex_array(context.program(road.shader("grade.vert"), road.shader("grade.frag")), [])
bike = road.Bike()

rain = LensRain("bike_mounted", top_speed=road.TOP_SPEED)
rain.soak()
for dt in road.frames():
    bike.ride(dt)
    scene_buffer.use()
    scene_buffer.clear(*road.SKY)
    world["camera"] = bike.camera(road.SIZE[0] / road.SIZE[1]).ravel()
    scenery.render()

    rain.update(dt, speed=bike.speed)
    rain.draw()  # into scene_buffer, because that is what is bound

    context.screen.use()
    scene.use()
    grade.render(vertices=3)
    pygame.display.flip()
