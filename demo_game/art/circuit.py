"""The whole circuit: where the walls, stands, lamps and trees go, and how much light reaches each."""

from collections.abc import Iterator

import numpy as np

from ..race.track import PIT_STRAIGHT, TUNNEL, Floats, Track, smooth
from . import buildings, signs
from .buildings import BAY, CONCRETE, STEEL, along, facing
from .canvas import noise
from .mesh import LAMP, NORMAL, POSITION, SKY, Mesh, Paint, join, rod, sheet, unit

PANEL = 5.6  # length of a hoarding
GRIME = (0.6, 0.6, 0.6)
WALL_BACK = Paint((0.12, 0.125, 0.125))
WALL_HEIGHT, FENCE_HEIGHT = 1.05, 3.6
MAST_SPACING, MAST_HEIGHT = 38.0, 15.0
BEACON_SPACING, BEACON_HEIGHT = 17.0, 3.4
LAMP_REACH = 19.0  # metres at which a floodlight has fallen to a third
STANDS = (
    (-128, 7, 1),
    (16, 9, 1),
    (372, 4, -1),
    (612, 3, 1),
    (770, 3, -1),
    (1130, 4, -1),
    (1470, 4, -1),
)  # s, bays, side
PITS = (-110, 11)  # s, bays
GANTRIES = ((0, 0), (262, 1), (712, 3), (1330, 5), (1690, 2))  # s, sponsor
BRAKING_POINTS = (365, 1120)
TREES = 1300
HILLS = ((750, 42), (1300, 120), (2300, 290))  # distance from the middle of the circuit, height


def masts(track: Track) -> Floats:
    """Rows of d, height and s, on alternate sides."""
    s = np.arange(12, track.length - 12, MAST_SPACING)
    d = np.resize([1, -1], len(s)) * (track.at(track.wall, s) + 1.2)
    return np.column_stack([d, np.full(len(s), MAST_HEIGHT), s])[~track.within(s, TUNNEL, margin=8)]


def beacons(track: Track) -> Floats:
    """The same for the low lamps along the walls, which a long lens sees when the masts are out of frame."""
    s = np.arange(3, track.length, BEACON_SPACING)
    d = np.resize([-1, 1], len(s)) * (track.at(track.wall, s) + 0.4)
    return np.column_stack([d, np.full(len(s), BEACON_HEIGHT), s])[~track.within(s, TUNNEL, margin=8)]


def on_track(track: Track, places: Floats) -> Floats:
    """World points of rows of d, height and s."""
    return track.point(places[:, 2], places[:, 0], places[:, 1])


def floodlit(points: Floats, lamps: Floats) -> Floats:
    """How much the floodlights at `lamps` light each point: about 1 right under one."""
    x, z = (np.subtract.outer(points[:, axis], lamps[:, axis], dtype=np.float32) for axis in (0, 2))
    falloff = 1 / (1 + (x * x + z * z) * np.float32(0.73 / LAMP_REACH**2))
    return np.asarray((falloff * falloff).sum(axis=1))


def _walls(track: Track) -> Iterator[Mesh]:
    ends = np.linspace(0, track.length, round(track.length / PANEL) + 1)
    spans = np.column_stack([ends[:-1], ends[1:]])
    middle = spans.mean(axis=1)
    open_air = ~track.within(middle, TUNNEL, margin=-PANEL / 2)
    for side in (-1, 1):
        # Sponsors buy runs of panels. Tyres line the outside of the bends.
        paints = [Paint(GRIME, region=region) for region in (*signs.HOARDINGS, signs.TYRES)] + [CONCRETE]
        choice = np.random.default_rng(side + 2).integers(0, 9, len(spans))[np.arange(len(spans)) // 6]
        choice = np.where(choice >= len(signs.HOARDINGS), len(paints) - 1, choice)
        choice[track.at(-side * track.curvature, middle - 10) > 0.014] = len(paints) - 2
        parts = [
            along([(0, WALL_HEIGHT), (0, 0)], spans[open_air & (choice == index), ::-side], paint)
            for index, paint in enumerate(paints)
        ]
        parts.append(along([(0.45 * side, 0), (0.02 * side, WALL_HEIGHT + 0.02)], spans[open_air], WALL_BACK))
        fenced = open_air & (track.within(middle, PIT_STRAIGHT, 60) | (choice == len(paints) - 2))
        for height in (2.3, FENCE_HEIGHT):
            parts.append(along([(0.4 * side, height), (0.4 * side, height - 0.03)], spans[fenced], STEEL))
        post = np.array([(0.4 * side, 1, 0), (0.4 * side, FENCE_HEIGHT, 0), (-0.2 * side, 4.3, 0)])
        parts.append(rod(post + np.outer(spans[fenced, 0], (0, 0, 1))[:, None], 0.05, STEEL, 3))
        wall = join(parts)
        wall.vertices[:, 0] += side * track.at(track.wall, wall.vertices[:, 2])
        yield wall


def _boards(track: Track) -> Iterator[Mesh]:
    for corner in BRAKING_POINTS:
        for metres, region in signs.MARKERS.items():
            if not track.within(corner - metres, TUNNEL):
                yield facing(corner - metres, -9.4, -8.0, 0.3, 1.7, Paint(glow=0.1, region=region))
                yield facing(corner - metres + 0.1, -9.4, -8.0, 0, 1.7, WALL_BACK)
    for s in np.arange(0, track.length, 22.0):
        bend = float(track.at(track.curvature, s))
        if abs(bend) > 0.016:
            d = -np.sign(bend) * (float(track.at(track.wall, s)) + 0.2)
            yield along([(d, 2.6), (d, 1.2)], (s, s + 2.8), Paint(glow=0.1, region=signs.CHEVRONS))


def _hills(track: Track) -> Iterator[Mesh]:
    angle = np.linspace(0, 2 * np.pi, 241)
    ring = np.column_stack([np.cos(angle), 0 * angle, np.sin(angle)])
    for seed, (distance, height) in enumerate(HILLS):
        ridge = np.resize(noise((2, 240), seed, 1.45, 0.16)[0], 241)
        crest = ring * distance + np.outer(height * (0.7 + 0.2 * ridge), (0, 1, 0))
        yield sheet([crest, ring * distance * 0.85], buildings.TURF).moved(
            np.insert(track.centre.mean(axis=0), 1, 0)
        )


def scenery(track: Track) -> Mesh:
    parts = [*_walls(track), *_boards(track), *buildings.pit_building(*PITS), *buildings.start_lights()]
    for start, bays, side in STANDS:
        parts += buildings.grandstand(start, bays, side, float(track.at(track.wall, start)) + 3.5)
    for s, sponsor in GANTRIES:
        parts += buildings.gantry(s, float(track.at(track.wall, s)) + 0.8, sponsor)
    parts += buildings.floodlights(masts(track))
    parts += buildings.beacons(beacons(track))
    straight = join([*parts, *buildings.tunnel()])
    places, normals = straight.vertices[:, POSITION].copy(), straight.vertices[:, NORMAL]
    points = on_track(track, places)
    straight.vertices[:, NORMAL] = unit(on_track(track, places + 0.1 * normals) - points)
    straight.vertices[:, POSITION] = points
    under_roof = (np.abs(places[:, 0]) < 10) & (places[:, 1] < 6.6)
    return join([lit(track, straight, track.shelter(places[:, 2]) * under_roof), *_hills(track)])


def lit(track: Track, mesh: Mesh, shelter: Floats) -> Mesh:
    """Bake in the floodlights. The tunnel's share is negative, which the shaders read as its own lamps."""
    lamps = floodlit(mesh.vertices[:, POSITION], on_track(track, masts(track)))
    mesh.vertices[:, LAMP] = lamps * (1 - shelter) - shelter
    mesh.vertices[:, SKY] *= 1 - shelter
    return mesh


def trees(track: Track) -> Floats:
    """Rows of x, y, z and height, in woods and lines clear of the track and the buildings."""
    rng = np.random.default_rng(11)
    s, side = rng.uniform(0, track.length, TREES), rng.choice([-1, 1], TREES)
    d = 24 + rng.exponential(30, TREES)
    wooded = smooth(rng.normal(size=(track.length, 2)), 35)
    keep = wooded[s.astype(int), (side > 0).astype(int)] / wooded.std() > -0.2 - (d - 24) / 22
    built = [(start, start + bays * BAY, way) for start, bays, way in STANDS]
    for start, end, way in [*built, (PITS[0], PITS[0] + PITS[1] * buildings.PIT_BAY, -1)]:
        keep &= ~(track.within(s, (start, end), margin=12) & (side == way) & (d < 52))
    points = track.point(s, side * d)
    nearest = np.sqrt(((points[:, None, ::2] - track.centre[::8]) ** 2).sum(axis=2).min(axis=1))
    keep &= nearest > 0.85 * d
    woods = np.column_stack([points, rng.uniform(9, 17, TREES) + d / 25])[keep]
    return np.vstack([woods, _round_the_tunnel(track, rng)])


def _round_the_tunnel(track: Track, rng: np.random.Generator) -> Floats:
    """Trees before each face of its hill, and along the crest."""
    flank = [(side * d, -1.5, 3) for side in (-1, 1) for d in (16, 20, 25, 30, 36)]
    crest = [(d, 8 - abs(d) / 5, -7) for d in range(-24, 25, 6)]
    places = np.array(
        [
            (d, y, mouth + way * out)
            for mouth, way in zip(TUNNEL, (-1, 1), strict=True)
            for d, y, out in flank + crest
        ]
    )
    return np.column_stack([on_track(track, places), rng.uniform(9, 14, len(places))])
