"""Rain on the glass of a grid of cars. It needs OpenGL 3.3.

The mouse looks around, Up and Down drive, and W wipes. Hold C for the outside view, and N for night.
"""

import car
import moderngl
import numpy as np
import pygame
import road
from pyglm import glm

from lensrain import GlassRain, Pane, WorldRain

GRID = [(0, 0, 0), (2.2, 0, -7), (-2, 0, -16), (1.5, 0, -30)]  # The player's car is the first.
LAMPS = np.array([(x, 6, z) for z in range(-72, 48, road.REPEAT) for x in (-4.5, 4.5)])
LAMP_COLOUR, NIGHT = (4.0, 3.2, 1.8), 0.3
SKIES = [[np.full((8, 8, 3), road.SKY) * light] * 6 for light in (1, NIGHT)]  # For the puddles to mirror.

road.open_gl_window(core=True)
pygame.event.set_grab(True)
pygame.mouse.set_visible(False)
context = moderngl.create_context()
program = context.program(road.shader("road.vert"), road.shader("road.frag"))
context.enable(moderngl.DEPTH_TEST)


def draw(triangles: car.Points, camera: glm.mat4x4, light: float) -> None:
    program["camera"] = np.ravel(camera.to_list())
    vertices = context.buffer((triangles * (1, 1, 1, light, light, light)).astype(np.float32).tobytes())
    mesh = context.vertex_array(program, vertices, "position", "colour")
    mesh.render()
    mesh.release()
    vertices.release()


def draw_cabin(camera: glm.mat4x4, light: float) -> None:
    draw(cabin, camera, light)
    for wiper, arm in zip(wipers, arms, strict=True):
        draw(arm, camera * wiper.matrix, light)


glass = GlassRain(Pane.from_mesh(*car.GLASS, wipers=2))
world, was_night = WorldRain(25, cubemap=SKIES[0]), False
glass.soak()
world.soak()

wipers = glass.panes[0].wipers
arms = [car.arm(wiper.blade) for wiper in wipers]  # As they lie parked.
scenery, body, cabin = road.triangles(behind=True).astype(float), car.body(), car.cabin()
posts = np.vstack([car.street_lamp(head) for head in LAMPS])
vehicle, look = road.Bike(speed=10.0), glm.vec2(0.2, -0.02)
projection = glm.perspective(glm.radians(road.FOV_DEG), road.SIZE[0] / road.SIZE[1], 0.05, 2400)
for dt in road.frames():
    vehicle.ride(dt)
    keys = pygame.key.get_pressed()
    outside, night = keys[pygame.K_c], keys[pygame.K_n]
    look = glm.clamp(look + 0.003 * glm.vec2(pygame.mouse.get_rel()), glm.vec2(-3, -0.5), glm.vec2(3, 0.5))
    models = [glm.translate(glm.vec3(place) - (0, 0, vehicle.distance)) for place in GRID]
    turn = glm.rotate(look.y + 0.3 * outside, (1, 0, 0)) * glm.rotate(look.x, (0, 1, 0))
    view = glm.translate((0, 0, -3.2 * outside)) * turn * glm.inverse(glm.translate(models[0], car.EYE))
    stretch = glm.vec3(0, 0, vehicle.distance % road.REPEAT - vehicle.distance)  # Of road, where the car is.
    light = NIGHT if night else 1.0

    if keys[pygame.K_w]:
        glass.wipe()
    if night != was_night:
        world.cubemap, was_night = SKIES[night], night
    glass.lamps = world.lamps = [(*(head + stretch), *LAMP_COLOUR) for head in LAMPS] if night else ()
    world.cabins = [(model, *car.CABIN_BOX) for model in models]
    world.update(dt, eye=glm.inverse(view)[3].xyz)
    glass.update(dt, model=models[0])

    camera = projection * view
    context.clear(*(glm.vec3(road.SKY) * light).to_tuple(), 1)
    context.depth_func = "1"  # The road is drawn from far to near.
    draw(scenery, glm.translate(camera, stretch), light)
    context.depth_func = "<"
    draw(posts, glm.translate(camera, stretch), light if night else 0.04)
    for model in models:
        draw(body, camera * model, light)
        if outside or model is not models[0]:
            draw_cabin(camera * model, light)
    world.draw(view, projection)
    glass.draw(view, projection, models=models)
    if not outside:  # After the glass, so that its water shows only what is outside.
        draw_cabin(camera * models[0], light)

    pygame.display.flip()
