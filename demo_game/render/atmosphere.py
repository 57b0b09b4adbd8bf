"""Lays out the sprites for one shot: trees, shadows and spray."""

import numpy as np

from ..art import circuit
from ..art.mesh import unit
from ..art.sprites import Sprite
from ..race.cameras import Shot
from ..race.riding import Pack
from ..race.spray import Puffs
from ..race.track import Floats, Track
from .quads import quads

UP = np.array([0.0, 1.0, 0.0])
TREE_WIDTHS = np.array([1.0, 0.85, 0.5, 0.6])  # by Sprite, as a share of the height
TREE_GREENS = np.array([(0.075, 0.125, 0.04), (0.11, 0.135, 0.04), (0.08, 0.12, 0.05), (0.04, 0.08, 0.05)])
TREE_RANGE = 620.0
SPRAY_COLOUR = (0.72, 0.76, 0.8)
SPRAY_COVER = 0.66
OWN_SPRAY = 0.6  # the player's own plume is thinned, or it would hide the bike
LARGEST_PUFF = 0.42  # of the frame's height, in radius: any nearer and it fades, to bound the overdraw


class Atmosphere:
    def __init__(self, track: Track, floods: Floats) -> None:
        self._track = track
        self._trees = circuit.trees(track)
        self._tree_kinds = np.random.default_rng(0).choice(4, len(self._trees), p=(0.4, 0.3, 0.12, 0.18))
        self._tree_light = np.column_stack(
            [np.ones(len(self._trees)), circuit.floodlit(self._trees[:, :3], floods)]
        )
        roofed = track.shelter(track.rows)
        lamps = circuit.floodlit(track.point(track.rows), floods)
        self._light = np.column_stack([1 - roofed, lamps * (1 - roofed) - roofed])

    def light_at(self, s: Floats) -> Floats:
        """The shares of sky and lamps on the track, as air.glsl takes them."""
        return self._track.at(self._light, s)

    def trees(self, shot: Shot, aspect: float) -> Floats:
        """Those in view, nearest first, each turned to the eye."""
        offset, height = self._trees[:, :3] - np.array(shot.eye), self._trees[:, 3]
        ahead, distance = offset @ np.array(shot.forward), np.linalg.norm(offset, axis=1)
        cone = np.hypot(aspect, 1) * np.tan(np.radians(shot.fov_deg / 2))
        seen = (np.sqrt((distance**2 - ahead**2).clip(0)) < cone * ahead + 1.5 * height) & (
            distance < TREE_RANGE
        )
        order = np.flatnonzero(seen)[np.argsort(distance[seen])]
        kinds, half = (
            self._tree_kinds[order],
            height[order, None] / 2 * ((TREE_RANGE - distance[order, None]) / 120).clip(0, 1),
        )
        across = (
            unit(np.cross(offset[order], UP)) * half * (TREE_WIDTHS[kinds] * (order % 2 * 2 - 1))[:, None]
        )
        centre, light = self._trees[order, :3] + UP * half, self._tree_light[order]
        return quads(
            centre, across, UP * half, kinds, TREE_GREENS[kinds], cover=1.0, light=light, darkest=0.04
        )

    def shadows(self, pack: Pack) -> Floats:
        track, reach = self._track, np.sin(pack.lean)
        centre = track.point(pack.s, pack.d + 0.4 * reach, 0.02)
        across = track.point(pack.s, pack.d + 0.4 * reach + 0.6 + 0.4 * np.abs(reach), 0.02) - centre
        along = track.point(pack.s + 1.6, pack.d + 0.4 * reach + 1.6 * pack.heading, 0.02) - centre
        return quads(centre, across, along, Sprite.SHADOW, 0.0, cover=0.7)

    def spray(self, shot: Shot, puffs: Puffs) -> Floats:
        ahead = (puffs.centre - np.array(shot.eye)) @ np.array(shot.forward)
        on_screen = puffs.radius / np.maximum(ahead, 1e-3) / (2 * np.tan(np.radians(shot.fov_deg / 2)))
        cover = SPRAY_COVER * puffs.density * (2.5 * (1 - on_screen / LARGEST_PUFF)).clip(0, 1)
        cover *= np.where(shot.aboard & (puffs.bike == 0), OWN_SPRAY, 1)
        order = np.argsort(-ahead)
        order = order[cover[order] > 0.006]
        right, up = shot.axes
        tilt = 0.25 * puffs.spin[order, None]
        across = (right * np.cos(tilt) + up * np.sin(tilt)) * puffs.radius[order, None]
        upward = (up * np.cos(tilt) - right * np.sin(tilt)) * puffs.radius[order, None]
        kinds = np.where(puffs.age[order] < 0.25, Sprite.WISP, Sprite.PUFF)
        light = self.light_at(puffs.s[order])
        centre = puffs.centre[order]
        return quads(
            centre,
            across,
            upward,
            kinds,
            SPRAY_COLOUR,
            cover=cover[order].clip(0, 1),
            light=light,
            darkest=0.55,
        )
