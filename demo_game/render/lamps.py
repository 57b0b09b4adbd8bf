"""Every lamp of the circuit and the bikes, as sprites: in the air, and in the wet road."""

from typing import NamedTuple

import numpy as np

from ..art import buildings, circuit, tunnel
from ..art.mesh import cross, unit
from ..art.sprites import Sprite
from ..race.pose import TAIL_LIGHT
from ..race.track import FloatArray, Track
from .lighting import LAMPS_SHOW
from .moment import Moment
from .quads import UP, quads

FLOOD, AMBER, SODIUM = (1.0, 0.93, 0.8), (1.0, 0.7, 0.36), (1.0, 0.6, 0.25)
GREEN, RED = (0.06, 0.6, 0.2), (1.0, 0.07, 0.04)
TAIL_SIZE = 0.07
RANGE = (90.0, 420.0)  # a lamp shows out to this many metres, plus this many for each metre of its size
SMALLEST_CORE = 0.0045  # of the frame's height: a far lamp stays large enough for the lens to find it
LARGEST_HALO = 0.26
GLINT_PER_METRE = 9.0  # a lamp's colour in the water, for each metre of its size
BEAM_RANGE, BEAM_WIDTH = 170.0, 10.0
HALO_GLOW, CORE_GLOW, BEAM_GLOW = 0.62, 7.0, 0.16  # at full power, where 1 is white
STREAK_GLOW, SHEEN_GLOW = 0.56, 0.4  # under 1 together: the mirror has eight bits, and would clip them flat


class VisibleLamps(NamedTuple):
    """The lamps in front of one camera. Lengths are columns, to multiply directions by."""

    positions: FloatArray
    colours: FloatArray
    sizes: FloatArray
    distances: FloatArray


class Lamps:
    def __init__(self, track: Track) -> None:
        masts = circuit.masts(track)
        groups = [
            (masts, FLOOD, 1.0),
            (tunnel.LAMPS, SODIUM, 0.3),
            (buildings.START_LAMPS, GREEN, 0.2),
            (circuit.beacons(track), AMBER, 0.16),
        ]
        rows = [
            (*position, *colour, size)
            for positions, colour, size in groups
            for position in circuit.on_track(track, positions)
        ]
        self._positions, self._colours, self._sizes = np.split(np.array(rows), [3, 6], axis=1)
        self.floods = self._positions[: len(masts)]
        self.overhead = self._positions[: len(masts) + len(tunnel.LAMPS)]
        self._beams = track.point(masts[:, 2], 0.35 * masts[:, 0]) - self.floods

    def seen(self, moment: Moment) -> VisibleLamps:
        """Each is moved toward the eye, clear of its own housing. Tail lights show only from behind."""
        shot, frames = moment.shot, moment.frames
        tails = np.array([frame * TAIL_LIGHT for frame in frames])
        behind = (unit(tails - shot.eye) * [frame[2].xyz for frame in frames]).sum(axis=1)
        reds = np.outer((2.5 * behind + 0.3).clip(0, 1) * (0.8 + 0.6 * moment.pack.braking), RED)
        offsets = np.vstack([self._positions, tails]) - shot.eye
        sizes = np.vstack([self._sizes, np.full((len(tails), 1), TAIL_SIZE)])
        distances = np.linalg.norm(offsets, axis=1, keepdims=True)
        fade = (3 - 3 * distances / ((RANGE[0] + RANGE[1] * sizes) * shot.zoom**0.4)).clip(0, 1)
        colours = np.vstack([self._colours, reds]) * fade
        positions = shot.eye + offsets * np.maximum(1 - (1.5 * sizes + 0.3) / distances, 0.5)
        keep = (colours.max(axis=1) > 0) & (offsets @ shot.forward > 0)
        return VisibleLamps(positions[keep], colours[keep], sizes[keep], distances[keep])

    def glows(self, moment: Moment, lights: VisibleLamps, power: float) -> FloatArray:
        """Beams through the rain, halos, and cores brighter than white, which the lens turns to bokeh."""
        positions, colours, sizes, distances = lights
        right, up = moment.shot.axes
        frame_height = distances * moment.shot.frame_height
        core = np.maximum(0.9 * sizes, SMALLEST_CORE * frame_height)
        halo = np.minimum(sizes * (3 + 6 * power), LARGEST_HALO * frame_height)
        misty = 0.55 + 0.45 * min(moment.wetness, 2)
        core_glow = CORE_GLOW * power**2 * (sizes / core).clip(0.4, 1)[:, 0]
        return np.vstack(
            [
                self._beam_quads(moment, BEAM_GLOW * misty * power**2 * (power > LAMPS_SHOW)),
                quads(
                    positions, right * halo, up * halo, Sprite.GLOW, colours, glow=HALO_GLOW * power * misty
                ),
                quads(positions, right * core, up * core, Sprite.DISC, colours, glow=core_glow),
            ]
        )

    def _beam_quads(self, moment: Moment, strength: float) -> FloatArray:
        offsets = self.floods - moment.shot.eye
        glow = strength * (1 - np.linalg.norm(offsets, axis=1) / BEAM_RANGE)
        lit = glow > 0
        across, half = unit(cross(self._beams[lit], offsets[lit])) * BEAM_WIDTH, self._beams[lit] / 2
        return quads(self.floods[lit] + half, across, -half, Sprite.BEAM, FLOOD, glow=glow[lit])


def for_the_water(lights: VisibleLamps, power: float) -> FloatArray:
    """Rows of (x, y, z, r, g, b), as `GlassRain.lamps` takes them. By day none is bright enough to glint."""
    strength = GLINT_PER_METRE * max(power - LAMPS_SHOW, 0) / (1 - LAMPS_SHOW)
    rows = np.hstack([lights.positions, lights.colours * lights.sizes * strength])
    return rows if strength else rows[:0]


def streaks(moment: Moment, lights: VisibleLamps, power: float) -> FloatArray:
    """For the mirror: each lamp drawn out toward the eye, as a wet road shows it, in a broad faint sheen."""
    positions, colours, sizes, distances = lights
    width = 1.5 * sizes + 0.004 * distances / moment.shot.zoom
    across, tall = (
        unit(cross(positions - np.array(moment.shot.eye), UP)) * width,
        UP * (1.15 * positions[:, 1:2]),
    )
    glow = power**2 * (2 * sizes / width).clip(0, 1)[:, 0]
    return np.vstack(
        [
            quads(positions, across, tall, Sprite.DISC, colours, glow=STREAK_GLOW * glow),
            quads(positions, 4.5 * across, 1.1 * tall, Sprite.DISC, colours, glow=SHEEN_GLOW * glow),
        ]
    )
