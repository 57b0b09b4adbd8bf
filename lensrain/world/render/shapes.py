"""The outlines of drops, as cosine series: r = a·(1 + Σ cₙ·cos nθ), with θ = 0 at the top.

world/drop.vert turns each series into a mesh.
"""

import numpy as np

from ..simulation.particles import Particles
from ..simulation.physics import TO_DIAMETER_MM, Reals

SHAPES = ("teardrop", "flattened")

# A fit to the curve (0.88·sin t·sin^0.8(t/2), cos t), with the volume of the unit sphere.
_TEARDROP = np.array([94, -3574, 2359, 222, 214, 262, 104, 90, 60, 36, 20, 8]) / 1e4
_TEARDROP_CENTRE = -0.48  # how far up its axis the teardrop's centre of mass lies, in radii

# Chuang and Beard (1990), for diameters of 0 to 5 mm.
_FLATTENED = (
    np.array(
        [
            [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
            [-28, 30, -83, 22, -3, -2, 1, 0, 0, 0, 0, 0],
            [-134, 118, -385, 100, -5, -17, 6, 1, -3, 1, 1, 0],
            [-297, 247, -816, 188, 24, -52, 13, 8, -8, 1, 4, 0],
            [-481, 359, -1263, 244, 91, -99, 15, 25, -16, -2, 10, 0],
            [-665, 435, -1674, 258, 187, -141, 4, 48, -21, -11, 17, 0],
        ]
    )
    / 1e4
)

_TENSION = 0.072 / 1000  # water's surface tension over its density
_WOBBLE = 0.2  # how far from round a fragment starts
_WOBBLE_SECONDS = 0.08


def outlines(particles: Particles, shape: str) -> tuple[Reals, Reals]:
    """Each particle's coefficients (12, n), and the height of its centre of mass in radii."""
    falling = particles.generation == 0
    if shape == "teardrop":
        series, centre = _TEARDROP[:, None] * falling, _TEARDROP_CENTRE * falling
    else:
        diameter, known = particles.radius * TO_DIAMETER_MM, np.arange(len(_FLATTENED))
        series = np.array([np.interp(diameter, known, term) for term in _FLATTENED.T]) * falling
        centre = np.zeros(len(particles))
    # A fragment leaves stretched, and swings between long and squat at Rayleigh's frequency.
    swing = np.cos(np.sqrt(8 * _TENSION / particles.radius**3) * particles.age)
    series[2] += ~falling * _WOBBLE * swing * np.exp(-particles.age / _WOBBLE_SECONDS)
    return series, centre
