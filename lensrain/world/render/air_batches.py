"""What the camera sees of the water in the air, as rows of floats for the shaders."""

import numpy as np
from numpy.typing import NDArray

from ..simulation import cabins
from ..simulation.boxes import FAR, UNBOXED
from ..simulation.particles import Particles
from ..simulation.physics import Indices, Reals, length, smoothstep
from ..simulation.stepping import Simulation
from . import shapes
from .camera import Camera
from .style import Style

Rows = NDArray[np.float32]

MAX_MESHES = 128

_FINE_MESH_PIXELS = 9.0
_MESH_TRAIL = 0.5  # a drop that moves further than this share of its distance in one exposure is a streak
# In metres. Longer ones look like hyperspace rather than rain, and cost more.
_LONGEST_STREAK, _LONGEST_SPLASH_STREAK = 0.7, 0.12
_SPLASH_EXPOSURE, _SPLASH_OPACITY = 0.4, 0.7  # at the full values, splashes look like grass cuttings
_CUT_SHORT_FADE = 0.15  # a splash whose streak is cut short fades by this power of the share that is left
_STREAK_MARGIN = 0.02  # metres outside the view from which a streak's width can reach into it
_TOO_CLOSE = (0.08, 0.25)  # metres; the rain fades out nearer than this, where it would fill the frame
_STREAK_CLEARANCE = 3.0  # those distances grow by this many times for each metre of a streak's length
_START_SIZE = 0.25  # of a fragment's full radius
_SWELLING_SPEED = 0.09  # m/s
_FADING_LIFE = 0.4  # the last part of its life, over which a fragment fades
_FAINTEST = 0.03
_THINNING_GAIN = 0.65  # when a share of the streaks is drawn, opacity is divided by this power of it


def build(world: Simulation, camera: Camera, style: Style, frame_height: int) -> dict[str, Rows]:
    """A streak's row is offset, radius, trail and opacity. A mesh's goes on with its axis and cosines."""
    shift = world.camera.velocity * style.exposure
    seen = _in_view(world, camera, style, float(np.linalg.norm(shift)))
    box, falling = seen.box, seen.generation == 0
    # Fragments swell as they leave the impact. At full size they would start as a heap of marbles.
    radius = seen.radius * style.magnify
    radius *= np.where(falling, 1, np.minimum(_START_SIZE + seen.age * _SWELLING_SPEED / radius, 1))
    offset = seen.position - camera.eye[:, None]
    distance = length(offset)

    # The trail leads back to where the drop was, relative to the camera, when the shutter opened.
    open_for = np.where(falling, style.exposure, np.minimum(seen.age, _SPLASH_EXPOSURE * style.exposure))
    trail = shift[:, None] - seen.velocity * open_for
    travel = length(trail)
    longest = np.where(falling, _LONGEST_STREAK, _LONGEST_SPLASH_STREAK)
    shortened = longest / np.maximum(travel, longest)
    trail *= shortened

    opacity = world.boxes.fade(seen.position, box) * smoothstep(seen.life, 0, _FADING_LIFE)
    clearance = np.minimum(distance, length(offset + trail / 2)) / (1 + _STREAK_CLEARANCE * length(trail))
    opacity *= np.where(box == UNBOXED, 1, smoothstep(clearance, *_TOO_CLOSE))
    opacity *= cabins.outside(world.cabins, seen.position, 2 * radius, trail)

    pixels = camera.pixels(radius, offset, frame_height)
    resolved = (pixels >= style.quality.mesh_pixels) & (travel < _MESH_TRAIL * distance) & (opacity > 0)
    near = largest_on_screen(pixels, resolved)
    near = near[np.lexsort((-distance[near], pixels[near] >= _FINE_MESH_PIXELS))]  # the farthest first
    meshes = _meshes(seen[near], offset[:, near], radius[near], trail[:, near], opacity[near], style.shape)
    coarse = np.count_nonzero(pixels[near] < _FINE_MESH_PIXELS)

    opacity *= np.where(falling, 1, _SPLASH_OPACITY * shortened**_CUT_SHORT_FADE)
    opacity[near] = 0
    showing = opacity > _FAINTEST
    opacity[box != UNBOXED] *= style.quality.share**-_THINNING_GAIN
    streaks = as_rows(np.vstack([offset, radius, trail, opacity]))[showing]
    return {"streaks": streaks, "coarse_meshes": meshes[:coarse], "fine_meshes": meshes[coarse:]}


def thinned(particles: Particles, share: float) -> Particles:
    """This share of the rain's particles, the same ones on every frame, and all that the game added."""
    if share == 1:
        return particles
    # A radius is random and never changes, so its low digits serve as a hash.
    digits = particles.radius * 1e9
    return particles[(digits - np.floor(digits) < share) | (particles.box == UNBOXED)]


def largest_on_screen(pixels: Reals, candidates: NDArray[np.bool_]) -> Indices:
    """Those of the candidates that are largest on screen."""
    which = np.flatnonzero(candidates)
    return which[np.argsort(pixels[which])[-MAX_MESHES:]]


def as_rows(columns: Reals) -> Rows:
    return np.ascontiguousarray(columns.T, np.float32)


def _in_view(world: Simulation, camera: Camera, style: Style, shift: float) -> Particles:
    share, drops = style.quality.share, world.rainfall.drops
    rain, flying = drops.first(round(len(drops) * share)), thinned(world.flying, share)
    fastest = max(rain.speed.max(initial=0), flying.speed.max(initial=0))
    margin = min(shift + fastest * style.exposure, _LONGEST_STREAK) + _STREAK_MARGIN

    # The far rain is drawn again in the other quarters of its box, where the repeat cannot be seen.
    far = np.flatnonzero(rain.box == FAR)
    positions = world.boxes.copies(rain.position.take(far, axis=1), FAR)
    showing = np.flatnonzero(camera.sees(positions, margin))
    copies = rain[far[showing % max(len(far), 1)]]
    copies.position[:] = positions.take(showing, axis=1)

    size = 2 * flying.radius * style.magnify + np.where(flying.generation, _LONGEST_SPLASH_STREAK, margin)
    falling = world.unsheltered(copies + rain[camera.sees(rain.position, margin)])
    return falling + flying[camera.sees(flying.position, size)]


def _meshes(near: Particles, offset: Reals, radius: Reals, trail: Reals, opacity: Reals, shape: str) -> Rows:
    if not len(near):
        return np.empty((0, 0), np.float32)
    series, centre = shapes.outlines(near, shape)
    # A drop's top points away from its motion. One that is at rest stands upright.
    axis = np.where(near.speed > 1e-6, -near.velocity, [[0], [1], [0]])
    axis /= length(axis)
    return as_rows(np.vstack([offset - axis * centre * radius, radius, trail, opacity, axis, series]))
