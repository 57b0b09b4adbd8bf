"""The whole circuit: where the walls, stands, lamps and trees go, and how much light reaches each."""

import functools
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..race.track import TUNNEL, FloatArray, Track, smooth
from . import barriers, buildings, tunnel
from .grandstand import BAY, grandstand
from .hills import hills
from .mesh import LAMP, NORMAL, POSITION, SKY, Mesh, join, unit

MAST_SPACING, MAST_HEIGHT = 38.0, 15.0
BEACON_SPACING, BEACON_HEIGHT = 17.0, 3.4
LAMP_REACH = 19.0  # metres at which a floodlight has fallen to a third
# s, bays and side
STANDS = ((-128, 7, 1), (16, 9, 1), (372, 4, -1), (612, 3, 1), (770, 3, -1), (1130, 4, -1), (1470, 4, -1))
HUTS = {-1: (200, 470, 560, 870, 1400, 1600), 1: (330, 690, 1225, 1290)}  # side, and each one's s
PITS = (-110, 11)  # s and bays
GANTRIES = ((0, 0), (262, 1), (712, 3), (1330, 5), (1690, 2))  # s and sponsor
TREES = 1300


def masts(track: Track) -> FloatArray:
    """Rows of d, height and s, on alternate sides."""
    s = np.arange(12, track.length - 12, MAST_SPACING)
    d = np.resize([1, -1], len(s)) * (track.at(track.wall, s) + 1.2)
    return np.column_stack([d, np.full(len(s), MAST_HEIGHT), s])[~track.within(s, TUNNEL, margin=8)]


def beacons(track: Track) -> FloatArray:
    """The same for the low lamps along the walls, which a long lens sees when the masts are out of frame."""
    s = np.arange(3, track.length, BEACON_SPACING)
    d = np.resize([-1, 1], len(s)) * (track.at(track.wall, s) + 0.4)
    return np.column_stack([d, np.full(len(s), BEACON_HEIGHT), s])[~track.within(s, TUNNEL, margin=8)]


def on_track(track: Track, positions: FloatArray) -> FloatArray:
    """World points of rows of d, height and s."""
    return track.point(positions[:, 2], positions[:, 0], positions[:, 1])


def floodlit(points: FloatArray, lamps: FloatArray) -> FloatArray:
    """How much the floodlights at `lamps` light each point: about 1 right under one."""
    x, z = np.ascontiguousarray(points.T[::2], np.float32)
    light = np.zeros_like(x)
    for lamp_x, _, lamp_z in lamps.tolist():
        light += 1 / (1 + ((x - lamp_x) ** 2 + (z - lamp_z) ** 2) * (0.73 / LAMP_REACH**2)) ** 2
    return np.asarray(light)


def _built_up(track: Track, s: FloatArray, side: FloatArray) -> NDArray[np.bool_]:
    """Whether a stand or the pits are there, or nearly."""
    plots = [(start, start + bays * BAY, way) for start, bays, way in STANDS]
    plots.append((PITS[0], PITS[0] + PITS[1] * buildings.PIT_BAY, -1))
    return np.asarray(
        np.any(
            [track.within(s, (start, end), margin=12) & (side == way) for start, end, way in plots], axis=0
        )
    )


def _structures(track: Track) -> Iterator[Mesh]:
    def behind_wall(s: float, gap: float) -> float:
        return float(track.at(track.wall, s)) + gap

    yield from (barriers.wall(track, side) for side in (-1, 1))
    yield from barriers.distance_boards()
    yield from barriers.chevrons(track, functools.partial(_built_up, track))
    yield from buildings.pit_building(*PITS)
    yield from buildings.start_lights()
    for start, bays, side in STANDS:
        yield grandstand(start, bays, side, behind_wall(start, 3.5))
    for s, sponsor in GANTRIES:
        yield from buildings.gantry(s, behind_wall(s, 0.8), sponsor)
    huts = [(side * behind_wall(s, 2), 0, s) for side in HUTS for s in HUTS[side]]
    yield from buildings.marshal_huts(np.array(huts))
    yield from buildings.floodlights(masts(track))
    yield from buildings.beacons(beacons(track))
    yield from tunnel.tunnel()


def scenery(track: Track) -> Mesh:
    """Everything that stands still, bent to follow the track, and lit."""
    straight = join(_structures(track))
    positions, normals = straight.vertices[:, POSITION].copy(), straight.vertices[:, NORMAL]
    points = on_track(track, positions)
    straight.vertices[:, NORMAL] = unit(on_track(track, positions + 0.1 * normals) - points)
    straight.vertices[:, POSITION] = points
    under_roof = (np.abs(positions[:, 0]) < 10) & (positions[:, 1] < 6.6)
    return join([lit(track, straight, track.shelter(positions[:, 2]) * under_roof), *hills(track)])


def lit(track: Track, mesh: Mesh, shelter: FloatArray) -> Mesh:
    """Bake in the floodlights. The tunnel's share is negative, which the shaders read as its own lamps."""
    lamps = floodlit(mesh.vertices[:, POSITION], on_track(track, masts(track)))
    mesh.vertices[:, LAMP] = lamps * (1 - shelter) - shelter
    mesh.vertices[:, SKY] *= 1 - shelter
    return mesh


def trees(track: Track) -> FloatArray:
    """Rows of x, y, z and height, in woods and lines clear of the track and the buildings."""
    rng = np.random.default_rng(11)
    s, side = rng.uniform(0, track.length, TREES), rng.choice([-1, 1], TREES)
    d = 24 + rng.exponential(30, TREES)
    wooded = smooth(rng.normal(size=(track.length, 2)), 35)
    keep = wooded[s.astype(int), (side > 0).astype(int)] / wooded.std() > -0.2 - (d - 24) / 22
    keep &= ~(_built_up(track, s, side) & (d < 52))
    points = track.point(s, side * d)
    x, z = (points[:, 2 * axis, None] - track.centre[::8, axis] for axis in (0, 1))
    keep &= (x * x + z * z).min(axis=1) > (0.85 * d) ** 2  # or it would stand on another part of the track
    woods = np.column_stack([points, rng.uniform(9, 17, TREES) + d / 25])[keep]
    on_hill = on_track(track, tunnel.tree_positions())
    return np.vstack([woods, np.column_stack([on_hill, rng.uniform(9, 14, len(on_hill))])])
