"""The road and its verges, and the maps that the ground's shader reads."""

import numpy as np

from ..race.track import HALF_WIDTH, KERB_WIDTH, FloatArray, Track, smooth
from .canvas import Pixels, noise, to_pixels
from .circuit import lit
from .mesh import COLOUR, POSITION, UV, Mesh, Paint, cross, grid_mesh, join

STEP = 4.0
LINE_WIDTH = 0.22
VERGE = 36.0
MAP_SIZE = (96, 2048)
MAP_HALF_WIDTH = 12.0
# For the ground, gloss is how much it mirrors, and glow how far its colour is striped with white.
TARMAC = Paint((0.03, 0.031, 0.034), 1.0)
LINE = Paint((0.42, 0.42, 0.41), 0.8)
KERB = Paint((0.42, 0.018, 0.014), 0.7, 1.0)
APRON = Paint((0.012, 0.045, 0.04), 0.75)
GRASS = Paint((0.042, 0.066, 0.016), 0.05, 0.2)  # striped by the mower
MUD = (0.04, 0.034, 0.022)
GRAVEL = Paint((0.15, 0.125, 0.09), 0.05)
CHEQUER = 0.65


def _laid(track: Track, s: FloatArray, d: FloatArray, paint: Paint) -> Mesh:
    s, d = np.broadcast_arrays(s, d)
    mesh = grid_mesh(track.point(s, d), paint)
    mesh.vertices[:, UV] = np.column_stack([d.ravel(), s.ravel()])
    return mesh


def _strip(track: Track, s: FloatArray, edges: list[FloatArray | float], paint: Paint) -> Mesh:
    return _laid(track, s[:, None], np.column_stack(np.broadcast_arrays(s, *edges)[1:]), paint)


def _with_area(mesh: Mesh) -> Mesh:
    a, b, c = mesh.vertices[:, POSITION][mesh.triangles].swapaxes(0, 1)
    return mesh.part(np.abs(cross(b - a, c - a)[:, 1]) > 1e-4)


def _worn(grass: Mesh) -> Mesh:
    """Lusher and thinner in patches, and churned to mud here and there along its inner edge."""
    lush, churned = noise((2, len(grass.vertices)), 4, 0.5)[:, :, None]
    mud = (0.3 + 0.45 * churned).clip(0, 1) * np.resize([1, 0.2], churned.shape)
    return grass.having(COLOUR, (1 + 0.16 * lush) * (1 - mud) * GRASS.colour + mud * MUD)


def _lit(track: Track, mesh: Mesh) -> Mesh:
    return lit(track, mesh, track.shelter(mesh.vertices[:, UV][:, 1]))


def ground(track: Track) -> Mesh:
    """Strips side by side, none over another. Texture coordinates are d and s, in metres."""
    s = np.linspace(0, track.length, round(track.length / STEP) + 1)
    bend, wall = smooth(track.curvature, 16), track.at(track.wall, s)
    inner = HALF_WIDTH - LINE_WIDTH
    strips = [_strip(track, s, [-inner, 0.0, inner], TARMAC)]
    for side in (-1, 1):
        kerb = HALF_WIDTH + KERB_WIDTH * (track.at(np.abs(bend), s) * 600 - 1.5).clip(0, 1)
        paved = (1 - (wall - wall.min()) / 2).clip(0, 1)
        apron = np.maximum(kerb + 0.9 * (kerb - HALF_WIDTH), kerb + paved * (wall - kerb))
        trap = (track.at(-side * bend, s - 15) * 400 - 2).clip(0, 1)
        gravel = wall - trap * (wall - apron - 0.8).clip(0)
        bands = [(inner, HALF_WIDTH, LINE), (HALF_WIDTH, kerb, KERB), (kerb, apron, APRON)]
        bands += [(apron, gravel, GRASS), (gravel, wall, GRAVEL), (wall, VERGE, GRASS)]
        for start, end, paint in bands:
            strip = _strip(track, s, [side * start, side * end], paint)
            strips.append(_with_area(_worn(strip) if paint == GRASS else strip))
    return _lit(track, join([_markings(track), *strips]))


def ribbon(track: Track) -> Mesh:
    """The same ground in a few large triangles."""
    s = np.linspace(0, track.length, track.length // 8)
    return _lit(track, _strip(track, s, [-VERGE / 2, 0.0, VERGE / 2], TARMAC))


def _markings(track: Track) -> Mesh:
    """The chequered line and the grid boxes, just above the road."""
    patches = [
        (row * CHEQUER, column * CHEQUER, CHEQUER, CHEQUER)
        for row in range(3)
        for column in range(-9, 9)
        if (row + column) % 2
    ]
    for slot in range(12):
        s, d = -10.0 - 5 * slot, 3.4 * (slot % 3 - 1) - 0.6
        patches += [(s, d, 0.25, 1.2), (s - 1.2, d, 1.2, 0.1), (s - 1.2, d + 1.1, 1.2, 0.1)]
    s, d, long, wide = np.array(patches).T[..., None, None]
    return _laid(track, s + long * [[0], [1]], d + wide * [[0, 1]], LINE).moved((0, 0.012, 0))


def road_map(track: Track) -> Pixels:
    """Over d and s. Red: how low the road lies, so how soon it floods. Green: roughness. Blue: sheen."""
    columns, rows = MAP_SIZE
    d = ((np.arange(columns, dtype=np.float32) + 0.5) / columns * 2 - 1) * MAP_HALF_WIDTH
    s = (np.arange(rows)[:, None] + 0.5) / rows * track.length
    puddles = np.zeros((rows, columns), np.float32)
    near = np.abs(track.ahead(s, track.puddles[:, 0])).min(axis=1) < track.puddles[:, 2].max()
    puddles[near] = track.puddle_depth(s[near], d)
    patchy, streaks = noise((rows, columns), 1, 1.5, 0.6), noise((rows // 16, columns), 2, 0.7).repeat(16, 0)
    streaks = smooth(streaks, 8).astype(np.float32)
    worn = np.exp(-(((d - track.at(track.line, s).astype(np.float32)) / 2.0) ** 2))
    gutter = np.exp(-(((np.abs(d) - HALF_WIDTH) / 1.2) ** 2))
    roofed = track.shelter(s).astype(np.float32)
    low = (0.3 + 0.085 * patchy + 0.14 * gutter - 0.1 * worn + 0.6 * np.sqrt(puddles)) * (1 - roofed)
    tone = 0.5 + 0.06 * streaks + 0.09 * np.roll(patchy, 99, 0) - 0.12 * worn
    sheen = (0.54 + 0.07 * patchy + 0.07 * streaks - 0.16 * worn) * (1 - 0.35 * roofed)
    return to_pixels(low, tone, sheen, 1.0)


def grain() -> Pixels:
    return to_pixels(0.5 + 0.17 * noise((256, 256), 0, 0.7), 0, 0, 1)
