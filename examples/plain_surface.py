"""A game with no OpenGL at all. Pass the Surface to `draw`, and draw the HUD afterwards to keep it dry."""

import numpy as np
import pygame
import road

from lensrain import LensRain

NEAREST = 1.0  # metres

pygame.init()
screen = pygame.display.set_mode(road.SIZE)
font = pygame.font.Font(None, 48)
triangles, bike = road.triangles(), road.Bike()


def draw_world() -> None:
    screen.fill([round(255 * part) for part in road.SKY])
    camera = bike.camera(road.SIZE[0] / road.SIZE[1])
    x, y, _, depth = (triangles[..., :3] @ camera[:3] + camera[3]).transpose(2, 0, 1)
    corners = (np.dstack([x, -y]) / np.maximum(depth, NEAREST)[..., None] + 1) / 2 * road.SIZE
    ahead = depth.max(axis=1) > NEAREST
    for colour, points in zip((255 * triangles[ahead, 0, 3:]).tolist(), corners[ahead].tolist(), strict=True):
        pygame.draw.polygon(screen, [round(part) for part in colour], points)


rain = LensRain("third_person", top_speed=road.TOP_SPEED)
rain.prepare(source=screen)  # Bakes the drops now, so that no frame has to.
rain.soak()
for dt in road.frames():
    bike.ride(dt)
    draw_world()

    rain.update(dt, speed=bike.speed)
    rain.draw(screen)

    screen.blit(font.render(f"{bike.speed * 3.6:.0f} km/h", True, "white", "black"), (20, 20))
    pygame.display.update()
