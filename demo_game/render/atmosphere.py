"""Lays out the sprites for one shot: trees, shadows, spray, and the glow of every lamp."""

import numpy as np
from pyglm import glm

from ..art import buildings, circuit
from ..art.mesh import unit
from ..art.sprites import Sprite
from ..race.cameras import Shot
from ..race.pose import TAIL_LIGHT, Z
from ..race.riding import Pack
from ..race.spray import Puffs
from ..race.track import Floats, Track
from .quads import quads

UP = np.array([0.0, 1.0, 0.0])
TREE_WIDTHS = np.array([1.0, 0.85, 0.5, 0.6])  # by Sprite, as a share of the height
TREE_GREENS = np.array([(0.075, 0.125, 0.04), (0.11, 0.135, 0.04), (0.08, 0.12, 0.05), (0.04, 0.08, 0.05)])
TREE_RANGE = 620.0
FLOOD, SODIUM, GREEN, RED = (1.0, 0.9, 0.72), (1.0, 0.56, 0.2), (0.1, 1.0, 0.35), (1.0, 0.07, 0.04)
SPRAY_COVER = 0.75
LARGEST_PUFF = 0.42  # of the frame's height, in radius: any nearer and it fades, to bound the overdraw
SMALLEST_CORE = 0.004  # likewise: a far lamp stays large enough for the lens to find it


class Atmosphere:
    def __init__(self, track: Track) -> None:
        self._track = track
        self.floods = circuit.on_track(track, circuit.masts(track))
        groups = [
            (circuit.masts(track), FLOOD, 1.0),
            (buildings.TUNNEL_LAMPS, SODIUM, 0.3),
            (buildings.START_LAMPS, GREEN, 0.22),
        ]
        self.lamps = np.vstack([circuit.on_track(track, places) for places, _, _ in groups])
        self._lamp_colours = np.vstack([np.tile(colour, (len(places), 1)) for places, colour, _ in groups])
        self._lamp_sizes = np.concatenate([np.full(len(places), size) for places, _, size in groups])
        self._beams = track.point(circuit.masts(track)[:, 2], 0.35 * circuit.masts(track)[:, 0]) - self.floods
        self._trees = circuit.trees(track)
        self._tree_kinds = np.random.default_rng(0).choice(4, len(self._trees), p=(0.4, 0.3, 0.12, 0.18))
        self._tree_light = np.column_stack(
            [np.ones(len(self._trees)), circuit.floodlit(self._trees[:, :3], self.floods)]
        )
        roofed = track.shelter(track.rows)
        lamps = circuit.floodlit(track.point(track.rows), self.floods)
        self._light = np.column_stack([1 - roofed, lamps * (1 - roofed) - roofed])

    def light_at(self, s: Floats) -> Floats:
        """The shares of sky and lamps on the track, as air.glsl takes them."""
        return self._track.at(self._light, s)

    def trees(self, shot: Shot, aspect: float) -> Floats:
        """Those in view, nearest first, each turned to the eye."""
        offset, height = self._trees[:, :3] - shot.eye, self._trees[:, 3]
        ahead, distance = offset @ shot.forward, np.linalg.norm(offset, axis=1)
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
        ahead = (puffs.centre - shot.eye) @ shot.forward
        on_screen = puffs.radius / np.maximum(ahead, 1e-3) / (2 * np.tan(np.radians(shot.fov_deg / 2)))
        cover = SPRAY_COVER * puffs.density * (2.5 * (1 - on_screen / LARGEST_PUFF)).clip(0, 1)
        order = np.argsort(-ahead)
        order = order[cover[order] > 0.006]
        right, up = _screen_axes(shot)
        tilt = 0.25 * puffs.spin[order, None]
        across = (right * np.cos(tilt) + up * np.sin(tilt)) * puffs.radius[order, None]
        upward = (up * np.cos(tilt) - right * np.sin(tilt)) * puffs.radius[order, None]
        kinds = np.where(puffs.age[order] < 0.25, Sprite.WISP, Sprite.PUFF)
        light = self.light_at(puffs.s[order])
        centre = puffs.centre[order]
        return quads(
            centre, across, upward, kinds, 0.85, cover=cover[order].clip(0, 1), light=light, darkest=0.45
        )

    def _lights(self, shot: Shot, frames: list[glm.mat4], pack: Pack) -> tuple[Floats, Floats, Floats]:
        """Place, colour and size of every lamp, tail lights last. Those show only from behind."""
        tails = np.array([frame * TAIL_LIGHT for frame in frames])
        behind = (unit(tails - shot.eye) * np.array([glm.mat3(frame) * Z for frame in frames])).sum(axis=1)
        reds = np.outer((2.5 * behind + 0.3).clip(0, 1) * (0.75 + 0.6 * pack.braking), RED)
        sizes = np.append(self._lamp_sizes, np.full(len(tails), 0.07))
        return np.vstack([self.lamps, tails]), np.vstack([self._lamp_colours, reds]), sizes

    def glows(self, shot: Shot, frames: list[glm.mat4], pack: Pack, power: float, rain: float) -> Floats:
        """Beams through the rain, halos, and cores brighter than white, which the lens turns to bokeh."""
        places, colours, sizes = self._lights(shot, frames, pack)
        offset = places - shot.eye
        distance = np.linalg.norm(offset, axis=1)
        places = places - offset * (np.minimum(1.5 * sizes + 0.2, 0.5 * distance) / distance)[:, None]
        frame_height = distance / shot.zoom * 1.15
        core = np.maximum(0.9 * sizes, SMALLEST_CORE * frame_height)[:, None]
        halo = np.minimum(sizes * (3 + 6 * power), 0.3 * frame_height)[:, None]
        right, up = _screen_axes(shot)
        thick = 0.55 + 0.45 * min(rain, 2)
        near = distance[: len(self.floods)] < 190
        sideways = unit(np.cross(self._beams, offset[: len(near)]))[near] * 10
        middle, length = (self.floods + self._beams / 2)[near], -self._beams[near] / 2
        fade = (1 - distance[: len(near)][near] / 190) * (power > 0.5) * power**2 * thick
        return np.vstack(
            [
                quads(middle, sideways, length, Sprite.BEAM, FLOOD, glow=0.16 * fade)[fade > 0],
                quads(places, right * halo, up * halo, Sprite.GLOW, colours, glow=0.62 * power * thick),
                quads(
                    places,
                    right * core,
                    up * core,
                    Sprite.DISC,
                    colours,
                    glow=7 * power**2 * (sizes / core[:, 0]).clip(0.4, 1),
                ),
            ]
        )

    def streaks(self, shot: Shot, frames: list[glm.mat4], pack: Pack, power: float) -> Floats:
        """For the mirror: each lamp drawn out toward the eye, as a wet road shows it."""
        places, colours, sizes = self._lights(shot, frames, pack)
        offset = places - shot.eye
        distance = np.linalg.norm(offset, axis=1, keepdims=True)
        across = unit(np.cross(offset, UP)) * (1.5 * sizes[:, None] + 0.004 * distance)
        tall = UP * (0.85 * places[:, 1:2])
        places = places - unit(offset) * (1.5 * sizes[:, None] + 0.2)
        return quads(places, across, tall, Sprite.DISC, colours, glow=1.1 * power**2)


def _screen_axes(shot: Shot) -> tuple[Floats, Floats]:
    right = glm.normalize(glm.cross(shot.forward, shot.up))
    return np.array(right), np.array(glm.cross(right, shot.forward))
