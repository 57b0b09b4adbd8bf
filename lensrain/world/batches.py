"""What the camera sees of the water in the air, as rows of floats for the shaders. No OpenGL here."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import shapes
from .boxes import FAR, UNBOXED
from .camera import Camera
from .laws import Floats, Indices, length, ramp
from .particles import Particles
from .simulation import Simulation

Rows = NDArray[np.float32]

MAX_MESHES = 128
MAX_LAMPS_IN_USE = 6

_MESH_PIXELS = 2.0  # a drop with a smaller radius on screen is a streak
_FINE_MESH_PIXELS = 9.0
_MESH_SMEAR = 0.5  # a drop that moves further than this share of its distance in one exposure is a streak
# In metres. Longer ones look like hyperspace rather than rain, and cost more.
_LONGEST_STREAK, _LONGEST_SPLASH_STREAK = 0.7, 0.12
_SPLASH_EXPOSURE, _SPLASH_OPACITY = 0.4, 0.7  # at the full values, splashes look like grass cuttings
_CUT_SHORT_FADE = 0.15  # a splash whose streak is cut short fades by this power of the share that is left
_STREAK_MARGIN = 0.02  # metres outside the view from which a streak's width can reach into it
_TOO_CLOSE = (0.08, 0.25)  # metres; the rain fades out nearer than this, where it would fill the frame
_STREAK_CLEARANCE = 3.0  # a streak a metre long keeps this many times further off again
_NEWBORN, _SWELLING_SPEED = 0.25, 0.09  # a share of the full radius; m/s
_FADING_LIFE = 0.4  # the last part of its life, over which a fragment fades
_FAINTEST = 0.03


class Look(NamedTuple):
    shape: str
    exposure: float
    magnify: float


class Drops(NamedTuple):
    streaks: Rows  # offset, radius, smear, opacity
    coarse_meshes: Rows  # the same, then the axis and the series; the farthest first
    fine_meshes: Rows


def drops(world: Simulation, camera: Camera, look: Look, frame_height: int) -> Drops:
    shift = world.camera.velocity * look.exposure
    seen = _in_view(world, camera, look, float(np.linalg.norm(shift)))
    box, falling = seen.box, seen.generation == 0
    # Fragments swell as they leave the impact. At full size they would start as a heap of marbles.
    radius = seen.radius * look.magnify
    radius *= np.where(falling, 1, np.minimum(_NEWBORN + seen.age * _SWELLING_SPEED / radius, 1))
    offset = seen.position - camera.eye[:, None]
    distance = length(offset)

    # The smear leads back to where the drop was, relative to the camera, when the shutter opened.
    open_for = np.where(falling, look.exposure, np.minimum(seen.age, _SPLASH_EXPOSURE * look.exposure))
    smear = shift[:, None] - seen.velocity * open_for
    travel = length(smear)
    longest = np.where(falling, _LONGEST_STREAK, _LONGEST_SPLASH_STREAK)
    shortened = longest / np.maximum(travel, longest)
    smear *= shortened

    opacity = world.boxes.fade(seen.position, box) * ramp(seen.life, 0, _FADING_LIFE)
    clearance = np.minimum(distance, length(offset + smear / 2)) / (1 + _STREAK_CLEARANCE * length(smear))
    opacity *= np.where(box == UNBOXED, 1, ramp(clearance, *_TOO_CLOSE))
    rows = np.vstack([offset, radius, smear, opacity])

    pixels = camera.pixels(radius, offset, frame_height)
    near = worth_a_mesh(pixels, (pixels >= _MESH_PIXELS) & (travel < _MESH_SMEAR * distance) & (opacity > 0))
    near = near[np.lexsort((-distance[near], pixels[near] >= _FINE_MESH_PIXELS))]
    meshes = _meshes(seen[near], rows[:, near], look.shape)
    coarse = np.count_nonzero(pixels[near] < _FINE_MESH_PIXELS)
    rows[-1] *= np.where(falling, 1, _SPLASH_OPACITY * shortened**_CUT_SHORT_FADE)
    rows[-1, near] = 0
    return Drops(as_rows(rows)[rows[-1] > _FAINTEST], meshes[:coarse], meshes[coarse:])


def lamps(every: Floats, camera: Camera, middle: Floats) -> tuple[Rows, Rows]:
    """The offsets and colours of the lamps that light the rain round `middle` most."""
    light = every[:, 3:].sum(axis=1) / (1 + ((every[:, :3] - middle) ** 2).sum(axis=1))
    used = every[np.argsort(-light)[:MAX_LAMPS_IN_USE]]
    return as_rows((used[:, :3] - camera.eye).T), as_rows(used[:, 3:].T)


def worth_a_mesh(pixels: Floats, candidates: NDArray[np.bool_]) -> Indices:
    """Those of the candidates that are largest on screen."""
    which = np.flatnonzero(candidates)
    return which[np.argsort(pixels[which])[-MAX_MESHES:]]


def as_rows(columns: Floats) -> Rows:
    return np.ascontiguousarray(columns.T, np.float32)


def _in_view(world: Simulation, camera: Camera, look: Look, shift: float) -> Particles:
    rain, flying = world.rainfall.drops, world.flying
    fastest = max(rain.speed.max(initial=0), flying.speed.max(initial=0))
    margin = min(shift + fastest * look.exposure, _LONGEST_STREAK) + _STREAK_MARGIN

    # The far rain is drawn again in the other quarters of its box: there, nobody can follow one drop.
    far = np.flatnonzero(rain.box == FAR)
    places = world.boxes.echoes(rain.position.take(far, axis=1), FAR)
    showing = np.flatnonzero(camera.sees(places, margin))
    echoes = rain[far[showing % max(len(far), 1)]]
    echoes.position[:] = places.take(showing, axis=1)

    size = 2 * flying.radius * look.magnify + np.where(flying.generation, _LONGEST_SPLASH_STREAK, margin)
    falling = world.in_the_open(echoes + rain[camera.sees(rain.position, margin)])
    return falling + flying[camera.sees(flying.position, size)]


def _meshes(near: Particles, rows: Floats, shape: str) -> Rows:
    if not len(near):
        return np.empty((0, 0), np.float32)
    series, centre = shapes.outlines(near, shape)
    # A drop's top trails behind it. One that is at rest stands upright.
    axis = np.where(near.speed > 1e-6, -near.velocity, [[0], [1], [0]])
    axis /= length(axis)
    rows[:3] -= axis * centre * rows[3]
    return as_rows(np.vstack([rows, axis, series]))
