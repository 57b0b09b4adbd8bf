"""Rain on a car's own glass. The mouse looks around, Up and Down drive, and W wipes. It needs OpenGL 3.3."""

import car
import moderngl
import numpy as np
import pygame
import road
from OpenGL import GL
from pyglm import glm

from lensrain import GlassRain, Pane, Wiper, WorldRain

CABIN_REACH = 1.45  # Metres from the eye. The world's near plane lies beyond, so no rain falls in the car.

road.open_gl_window(core=True)
pygame.event.set_grab(True)
pygame.mouse.set_visible(False)
context = moderngl.create_context()
program = context.program(road.shader("road.vert"), road.shader("road.frag"))
context.enable(moderngl.DEPTH_TEST)


def draw(triangles: car.Points, camera: glm.mat4x4) -> None:
    program["camera"] = np.ravel(camera.to_list())
    vertices = context.buffer(triangles.astype(np.float32).tobytes())
    mesh = context.vertex_array(program, vertices, "position", "colour")
    mesh.render()
    mesh.release()
    vertices.release()


wipers = [Wiper(*points) for points in car.WIPERS]
windows = [Pane(corners) for corners in (car.LEFT_WINDOW, car.RIGHT_WINDOW, car.REAR_WINDOW)]
glass = GlassRain([Pane(*car.WINDSCREEN, wipers=wipers), *windows])
world = WorldRain(25)
glass.soak()
world.soak()

scenery, bonnet, cabin = road.triangles(behind=True).astype(float), car.bonnet(), car.cabin()
vehicle, look = road.Bike(speed=10.0), glm.vec2(0.2, -0.02)
far_lens, near_lens = (
    glm.perspective(glm.radians(road.FOV_DEG), road.SIZE[0] / road.SIZE[1], *depths)
    for depths in ((CABIN_REACH, 2400), (0.05, 10))
)
for dt in road.frames():
    vehicle.ride(dt)
    look = glm.clamp(look + 0.003 * glm.vec2(pygame.mouse.get_rel()), glm.vec2(-3, -0.5), glm.vec2(3, 0.5))
    if pygame.key.get_pressed()[pygame.K_w]:
        glass.wipe()
    model = glm.translate(glm.vec3(0, 0, -vehicle.distance))
    head = glm.rotate(look.y, (1, 0, 0)) * glm.rotate(look.x, (0, 1, 0)) * glm.translate(-glm.vec3(car.EYE))
    view = head * glm.inverse(model)
    world.update(dt, eye=model * glm.vec3(car.EYE))
    glass.update(dt, model=model)

    context.clear(*road.SKY, 1)
    context.depth_func = "1"  # The road is drawn from far to near.
    draw(scenery, far_lens * head * glm.translate(glm.vec3(0, 0, vehicle.distance % road.REPEAT)))
    world.draw(view, far_lens)

    GL.glClear(GL.GL_DEPTH_BUFFER_BIT)
    context.depth_func = "<"
    draw(bonnet, near_lens * head)
    glass.draw(view, near_lens)  # Before the cabin and the wipers, so that the water shows neither.
    blades = [car.wiper(points[0], wiper.blade) for points, wiper in zip(car.WIPERS, wipers, strict=True)]
    draw(np.vstack([cabin, *blades]), near_lens * head)

    pygame.display.flip()
