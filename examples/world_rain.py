"""Rain in the world and on the lens, from one weather setting. It needs OpenGL 3.3."""

import moderngl
import pygame
import road
from pyglm import glm

from lensrain import LensRain, WorldRain

WEATHER = 1.0  # 0 is dry, 1 a wet race, 4 a cloudburst

road.open_gl_window(core=True)
context = moderngl.create_context()
program = context.program(road.shader("road.vert"), road.shader("road.frag"))
scenery = context.vertex_array(program, context.buffer(road.triangles().tobytes()), "position", "colour")
# The road is drawn from far to near, so its depth is only written, for the rain to be tested against.
context.enable(moderngl.DEPTH_TEST)
context.depth_func = "1"

bike, aspect = road.Bike(speed=8.0), road.SIZE[0] / road.SIZE[1]
projection = glm.perspective(glm.radians(road.FOV_DEG), aspect, 0.1, 2400)  # as in road.Bike.camera

world = WorldRain(25 * WEATHER, wind=(2, 0, 0))
world.soak()
lens = LensRain("third_person", intensity=WEATHER, top_speed=road.TOP_SPEED)
lens.soak()
for dt in road.frames():
    bike.ride(dt)
    eye = glm.vec3(0, 1.4, -bike.distance)
    view = glm.translate(-eye)

    context.clear(*road.SKY, 1)
    program["camera"] = bike.camera(aspect).ravel()
    scenery.render()

    world.update(dt, eye=eye)
    world.draw(view, projection)
    lens.update(dt, view=view)
    lens.draw()

    pygame.display.flip()
