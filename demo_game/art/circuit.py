"""The whole circuit: where the walls, stands, lamps and trees go, and how much light reaches each."""

from collections.abc import Iterator

import numpy as np

from ..race.track import PIT_STRAIGHT, TUNNEL, Floats, Track, smooth
from . import atlas, buildings, tunnel
from .canvas import noise
from .grandstand import BAY, grandstand
from .mesh import COLOUR, LAMP, NORMAL, POSITION, SKY, Mesh, Paint, join, sheet, unit
from .shapes import rod
from .trackside import CONCRETE, STEEL, along, facing, spans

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
HUTS = (
    (200, -1),
    (330, 1),
    (470, -1),
    (560, -1),
    (690, 1),
    (870, -1),
    (1225, 1),
    (1290, 1),
    (1400, -1),
    (1600, -1),
)  # s, side
BRAKING_POINTS = (365, 1120)
TREES = 1300
WOODS, MIST = Paint((0.13, 0.22, 0.09), region=atlas.FOREST), (0.3, 0.3, 0.36)
HILL_PICTURES, HILL_COLUMNS = 20, 12  # round a ring, and across a picture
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
    x, z = np.ascontiguousarray(points.T[::2], np.float32)
    light = np.zeros_like(x)
    for lamp_x, _, lamp_z in lamps.tolist():
        light += 1 / (1 + ((x - lamp_x) ** 2 + (z - lamp_z) ** 2) * (0.73 / LAMP_REACH**2)) ** 2
    return np.asarray(light)


def _walls(track: Track) -> Iterator[Mesh]:
    ends = np.linspace(0, track.length, round(track.length / PANEL) + 1)
    panels = spans(ends)
    middle = panels.mean(axis=1)
    open_air = ~track.within(middle, TUNNEL, margin=-PANEL / 2)
    for side in (-1, 1):
        # Sponsors buy runs of panels. Tyres line the outside of the bends.
        paints = [Paint(GRIME, region=region) for region in (*atlas.HOARDINGS, atlas.ARMCO, atlas.TYRES)] + [
            CONCRETE
        ]
        choice = np.random.default_rng(side + 2).integers(0, 9, len(panels))[np.arange(len(panels)) // 6]
        bare = np.where(track.within(middle, PIT_STRAIGHT), len(paints) - 1, len(paints) - 3)
        choice = np.where(choice >= len(atlas.HOARDINGS), bare, choice)
        choice[track.at(-side * track.curvature, middle - 10) > 0.014] = len(paints) - 2
        parts = [
            along([(0, WALL_HEIGHT), (0, 0)], panels[open_air & (choice == index), ::-side], paint)
            for index, paint in enumerate(paints)
        ]
        parts.append(
            along([(0.45 * side, 0), (0.02 * side, WALL_HEIGHT + 0.02)], panels[open_air], WALL_BACK)
        )
        fenced = open_air & (track.within(middle, PIT_STRAIGHT, 60) | (choice == len(paints) - 2))
        for height in (2.3, FENCE_HEIGHT):
            parts.append(along([(0.4 * side, height), (0.4 * side, height - 0.03)], panels[fenced], STEEL))
        post = np.array([(0.4 * side, 1, 0), (0.4 * side, FENCE_HEIGHT, 0), (-0.2 * side, 4.3, 0)])
        parts.append(rod(post + np.outer(panels[fenced, 0], (0, 0, 1))[:, None], 0.05, STEEL, 3))
        wall = join(parts)
        wall.vertices[:, 0] += side * track.at(track.wall, wall.vertices[:, 2])
        yield wall


def _boards(track: Track) -> Iterator[Mesh]:
    for corner in BRAKING_POINTS:
        for metres, region in atlas.MARKERS.items():
            if not track.within(corner - metres, TUNNEL):
                yield facing(corner - metres, -9.4, -8.0, 0.3, 1.7, Paint(glow=0.1, region=region))
                yield facing(corner - metres + 0.1, -9.4, -8.0, 0, 1.7, WALL_BACK)
    for s in np.arange(0, track.length, 22.0):
        bend = float(track.at(track.curvature, s))
        if abs(bend) > 0.016:
            d = -np.sign(bend) * (float(track.at(track.wall, s)) + 0.2)
            yield along([(d, 2.6), (d, 1.2)], (s, s + 2.8), Paint(glow=0.1, region=atlas.CHEVRONS))


def _hills(track: Track) -> Iterator[Mesh]:
    """Rings of wooded ridges, with mist lying at the foot of each."""
    count = HILL_PICTURES * HILL_COLUMNS
    columns = (HILL_COLUMNS * np.arange(HILL_PICTURES)[:, None] + np.arange(HILL_COLUMNS + 1)) % count
    columns[::2] = columns[::2, ::-1]  # every other picture is mirrored, so that their edges meet
    angle = 2 * np.pi * columns / count
    ring, middle = (
        np.stack([np.cos(angle), 0 * angle, np.sin(angle)], -1),
        np.insert(track.centre.mean(axis=0), 1, 0),
    )
    for seed, (distance, height) in enumerate(HILLS):
        ridge, mist = noise((2, count), seed, 1.45, 0.16)[:, columns]
        crest = ring * distance + height * (0.7 + 0.2 * ridge[..., None]) * (0, 1, 0)
        hill = sheet(np.stack([crest, ring * distance * 0.85], axis=1) + middle, WOODS)
        misty = np.stack([0 * mist, (0.5 + 0.3 * mist).clip(0, 1)], axis=1).reshape(-1, 1)
        yield hill.having(COLOUR, WOODS.colour + misty * MIST).having(NORMAL, (0, 1, 0))


def scenery(track: Track) -> Mesh:
    parts = [*_walls(track), *_boards(track), *buildings.pit_building(*PITS), *buildings.start_lights()]
    for start, bays, side in STANDS:
        parts.append(grandstand(start, bays, side, float(track.at(track.wall, start)) + 3.5))
    for s, sponsor in GANTRIES:
        parts += buildings.gantry(s, float(track.at(track.wall, s)) + 0.8, sponsor)
    parts += buildings.marshal_huts(
        np.array([(side * (track.at(track.wall, s) + 2), 0, s) for s, side in HUTS])
    )
    parts += buildings.floodlights(masts(track))
    parts += buildings.beacons(beacons(track))
    straight = join([*parts, *tunnel.tunnel()])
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
    x, z = (
        np.subtract.outer(a, b, dtype=np.float32)
        for a, b in zip(points.T[::2], track.centre[::8].T, strict=True)
    )
    nearest = np.sqrt((x * x + z * z).min(axis=1))
    keep &= nearest > 0.85 * d
    woods = np.column_stack([points, rng.uniform(9, 17, TREES) + d / 25])[keep]
    on_hill = on_track(track, tunnel.tree_places())
    return np.vstack([woods, np.column_stack([on_hill, rng.uniform(9, 14, len(on_hill))])])
