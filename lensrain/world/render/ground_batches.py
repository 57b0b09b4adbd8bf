"""What the camera sees of the water on the ground, as rows of floats for the shaders."""

import numpy as np
from numpy.typing import NDArray

from ..simulation import cabins, puddles
from ..simulation.boxes import FAR, REACH
from ..simulation.particles import Particles
from ..simulation.physics import Reals, smoothstep, time_scale
from ..simulation.stepping import Simulation
from .air_batches import Rows, as_rows, largest_on_screen, thinned
from .camera import Camera
from .style import Style

_PUDDLE_REACH = 1.6 * REACH[FAR]
_HOLLOW_RADIUS = 0.75 * puddles.CELL  # no corner of a hollow is further from its middle
_EDGE_ON = 0.001  # metres; a camera lower over a puddle than this, or under it, does not see it
_OCTAGON_AS_QUADS = np.array([[0, 1, 7, 2], [7, 2, 6, 3], [6, 3, 5, 4]])

_RIPPLE_SPEED = 0.24  # m/s, near the slowest speed of waves on water
_FIRST_RING = 3.0  # in radii of the drop, so that the rings start outside the crown
_FILM_RING_SECONDS = 0.11  # how long a ring shows on wet ground that has no puddle
_HARDEST_IMPACT = 0.002  # an impact's radius times its speed, from which its rings are as steep as they get
_LARGE_RING = 0.07  # of the frame's height; from this radius a ring shows how it bends the reflection
_CROWN_SECONDS = 0.04  # at a time scale of 1
_CROWN_PIXELS = 0.7  # the smallest radius on screen of a drop whose crown is drawn


def build(world: Simulation, camera: Camera, style: Style, frame_height: int) -> dict[str, Rows]:
    impacts = _impacts_in_view(thinned(world.impacts, style.quality.share), world, camera)
    batches = {"crowns": _crowns(impacts, world, camera, style, frame_height)}
    if style.puddles and world.wetness:
        batches["sharp_puddles" if style.quality.sharp_puddles else "rough_puddles"] = _puddles(world, camera)
        ripples = _ripples(impacts, world, camera, style, frame_height)
        batches["small_ripples"], batches["large_ripples"] = ripples
    return batches


def _puddles(world: Simulation, camera: Camera) -> Rows:
    """(quads, 4, 6): each corner's offset, uv in the pattern of hollows, and opacity."""
    middle = world.boxes.xz[:, FAR]
    cell = puddles.cells_near(middle, _PUDDLE_REACH)
    height, holds = puddles.levels(cell, world.terrain)
    (x, z), uvs = puddles.outlines(cell, world.wetness)
    corners = np.stack([x, np.broadcast_to(height[:, None], x.shape), z])
    middles = corners.mean(axis=2)
    keep = holds & camera.sees(middles, _HOLLOW_RADIUS) & _from_above(middles, camera)
    corners, uvs = corners[:, keep], uvs[:, keep]
    away = np.hypot(*(corners[::2] - middle[:, None, None]))
    opacity = smoothstep(away, _PUDDLE_REACH - _HOLLOW_RADIUS, _PUDDLE_REACH / 2)
    vertices = np.vstack([corners - camera.eye[:, None, None], uvs, opacity[None]])
    return np.moveaxis(vertices, 0, -1)[:, _OCTAGON_AS_QUADS].reshape(-1, 4, 6).astype(np.float32)


def _impacts_in_view(impacts: Particles, world: Simulation, camera: Camera) -> Particles:
    seen = impacts[camera.sees(impacts.position, _RIPPLE_SPEED * impacts.lifetime)]
    seen = seen[cabins.outside(world.cabins, seen.position, _RIPPLE_SPEED * seen.lifetime)]
    # An impact that wrapped round its box may have come back under a roof, or off a slope.
    return seen[np.abs(world.terrain.top(seen.xz) - seen.position[1]) < puddles.DEEPEST]


def _ripples(
    impacts: Particles, world: Simulation, camera: Camera, style: Style, frame_height: int
) -> tuple[Rows, Rows]:
    """Rings that are small on screen, and large: offset, radius, uv, and strength in a puddle and out."""
    pooled = puddles.depth(impacts.xz, world.wetness, world.terrain) > 0
    showing = (pooled | (impacts.age < _FILM_RING_SECONDS)) & _from_above(impacts.position, camera)
    rings, pooled = impacts[showing], pooled[showing]
    strength = world.boxes.fade(rings.position, rings.box) * _strength(rings)
    radius = _FIRST_RING * rings.radius * style.magnify + _RIPPLE_SPEED * rings.age
    uv = puddles.on_grid(rings.xz) / puddles.CELLS % 1
    on_film = smoothstep(rings.age, _FILM_RING_SECONDS, 0) * world.wetness
    offset = rings.position - camera.eye[:, None]
    rows = np.vstack([offset, radius, uv, strength * rings.life * pooled, strength * on_film])
    large = camera.pixels(radius, offset, frame_height) > _LARGE_RING * frame_height
    return as_rows(rows[:, ~large & (strength > 0)]), as_rows(rows[:, large])


def _crowns(impacts: Particles, world: Simulation, camera: Camera, style: Style, frame_height: int) -> Rows:
    """Each near impact's offset, its drop's radius, its progress from 0 to 1, strength, and opacity."""
    progress = impacts.age / (_CROWN_SECONDS * time_scale(impacts.radius))
    offset, radius = impacts.position - camera.eye[:, None], impacts.radius * style.magnify
    pixels = camera.pixels(radius, offset, frame_height)
    near = largest_on_screen(pixels, (progress < 1) & (pixels > _CROWN_PIXELS))
    chosen = impacts[near]
    opacity = world.boxes.fade(chosen.position, chosen.box)
    opacity *= smoothstep(pixels[near], _CROWN_PIXELS, 2 * _CROWN_PIXELS)
    return as_rows(np.vstack([offset[:, near], radius[near], progress[near], _strength(chosen), opacity]))


def _from_above(position: Reals, camera: Camera) -> NDArray[np.bool_]:
    above: NDArray[np.bool_] = position[1] < camera.eye[1] - _EDGE_ON
    return above


def _strength(impacts: Particles) -> Reals:
    """How hard each impact was, from 0 to 1."""
    return np.minimum(impacts.radius * impacts.speed / _HARDEST_IMPACT, 1)
