"""Draws the six bikes, each at a level of detail for its size on screen, and the player's cockpit."""

import functools
import math

import numpy as np
from pyglm import glm

from ..art import cockpit, dash
from ..art.bike import bike, seen_from
from ..art.detail import CLOSE, FAR, MIDDLE, NEAR, Detail
from ..art.livery import close_ups, paint_livery
from ..art.mesh import unit
from ..gl import Geometry, Program, Texture, set_state
from ..race.pose import AT_REST
from ..race.race import TEAMS
from .atmosphere import Atmosphere
from .lamps import Lamps
from .lighting import Uniforms
from .moment import Moment
from .patches import upload

BIKE_MIDDLE, BIKE_RADIUS = glm.vec3(0, 0.65, 0), 1.3
ON_BOARD = 1.1  # metres from its middle, within which a camera is mounted on the bike
MIRRORED_RANGE = 45.0
RANGES = {CLOSE: 0.15, NEAR: 1.0, MIDDLE: 2.2, FAR: math.inf}  # in units of a quality's detail range
CROWDING = 0.5  # a rival counts as this much farther for each that is nearer, to bound the cost of a pack
OWN_LIVERY, RIVAL_LIVERY = 1024, 512  # texels across
Parts = list[tuple[Geometry, Texture]]
FROM_REST = [glm.inverse(bone) for bone in AT_REST]


class Bikes:
    """Meshes and textures are made when they are first seen: most games never need them all."""

    def __init__(self, atmosphere: Atmosphere, lamps: Lamps) -> None:
        self._atmosphere, self._lamps = atmosphere, lamps
        self._glossy = Program("glossy.vert", "glossy.frag")
        self._mirrored = Program("solid.vert", "matt.frag", BONES=1, GROUND=0)
        self._model = functools.cache(bike)
        self._whole = functools.cache(lambda detail: upload(self._model(detail)))
        self._livery = functools.cache(
            lambda index: Texture(
                paint_livery(TEAMS[index], RIVAL_LIVERY if index else OWN_LIVERY), mipmaps=True
            )
        )
        self._on_board: dict[str, Parts] = {}
        self._latest: dict[int, tuple[Moment, Uniforms]] = {}

    @functools.cached_property
    def _cockpit(self) -> "Cockpit":
        return Cockpit()

    def _uniforms(self, moment: Moment, index: int) -> Uniforms:
        """Worked out once a frame, though the mirror and the windscreen want them again."""
        if index not in self._latest or self._latest[index][0] is not moment:
            self._latest[index] = moment, self._posed(moment, index)
        return self._latest[index][1]

    def _posed(self, moment: Moment, index: int) -> Uniforms:
        skeleton = moment.skeletons[index]
        to_lamps = self._lamps.overhead - np.array(skeleton[0][3].xyz)
        return {
            "bones": [bone * back for bone, back in zip(skeleton, FROM_REST, strict=True)],
            "picture": self._livery(index).name,
            "light_share_here": self._atmosphere.light_at(moment.pack.s[index]),
            "lamp_directions": unit(to_lamps[np.argsort((to_lamps**2).sum(axis=1))[:2]]),
        }

    @staticmethod
    def _in_view(moment: Moment, shared: Uniforms) -> list[tuple[float, int]]:
        """Distance and index of each bike that reaches into the picture, nearest first."""
        x, y, w = (glm.row(glm.mat4(shared["view_projection"]), row) for row in (0, 1, 3))
        planes = [plane / glm.length(plane.xyz) for plane in (w + x, w - x, w + y, w - y)]
        middles = [frame * BIKE_MIDDLE for frame in moment.frames]
        return sorted(
            (glm.distance(middle, moment.shot.eye), index)
            for index, middle in enumerate(middles)
            if all(glm.dot(plane, glm.vec4(middle, 1)) > -BIKE_RADIUS for plane in planes)
        )

    def draw_mirrored(self, moment: Moment, shared: Uniforms) -> None:
        set_state(depth=True, cull=True)
        self._mirrored.use(**shared)
        for distance, index in self._in_view(moment, shared):
            if distance < MIRRORED_RANGE * moment.shot.zoom:
                self._mirrored.use(**self._uniforms(moment, index))
                self._whole(FAR).draw()

    def draw(self, moment: Moment, shared: Uniforms, detail_range: float) -> None:
        shot, rivals = moment.shot, 0
        set_state(depth=True, cull=True)
        self._glossy.use(**shared, wetness=moment.wet_share)
        for distance, index in self._in_view(moment, shared):
            apparent = distance / (detail_range * shot.zoom**0.85)
            self._glossy.use(**self._uniforms(moment, index))
            if index == 0 and shot.from_seat:
                _draw(self._glossy, self._cockpit.parts(moment, self._livery(0)))
            elif index == 0 and _mounted(moment):
                _draw(self._glossy, self._seen_from_mount(moment))
            elif index == 0:
                self._whole(_detail_at(apparent)).draw()
            else:
                self._whole(_detail_at(apparent * (1 + CROWDING * rivals))).draw()
                rivals += 1

    def _seen_from_mount(self, moment: Moment) -> Parts:
        shot = moment.shot
        if shot.label not in self._on_board:
            to_bike = glm.inverse(moment.frames[0])
            view = seen_from(self._model(CLOSE), to_bike * shot.eye, glm.mat3(to_bike) * shot.forward)
            panels, rest = close_ups(view, TEAMS[0])
            wet = [(upload(panel), Texture(picture, mipmaps=True)) for panel, picture in panels]
            self._on_board[shot.label] = [*wet, (upload(rest), self._livery(0))]
        return self._on_board[shot.label]

    def draw_windscreen(self, moment: Moment, shared: Uniforms) -> None:
        self._cockpit.draw_windscreen(shared | self._uniforms(moment, 0))


def _draw(program: Program, parts: Parts) -> None:
    for geometry, picture in parts:
        program.use(picture=picture.name)
        geometry.draw()


def _mounted(moment: Moment) -> bool:
    """Whether the camera is bolted to the player's bike."""
    shot = moment.shot
    return (
        shot.aboard
        and not shot.from_seat
        and glm.distance(moment.frames[0] * BIKE_MIDDLE, shot.eye) < ON_BOARD
    )


def _detail_at(distance: float) -> Detail:
    return next(detail for detail, reach in RANGES.items() if distance < reach)


class Cockpit:
    """The player's bike from the seat."""

    def __init__(self) -> None:
        self._glass = Program("glossy.vert", "windscreen.frag")
        self._in_livery, self._fittings = upload(cockpit.in_livery()), upload(cockpit.fittings())
        self._screen, self._display = upload(cockpit.glass()), upload(cockpit.display())
        self._atlas = Texture(dash.paint_cockpit(), mipmaps=True)
        self._readings = Texture(dash.paint_display(0, 1))

    def parts(self, moment: Moment, livery: Texture) -> Parts:
        self._readings.write(dash.paint_display(round(3.6 * moment.pack.speed[0]), moment.place))
        return [(self._display, self._readings), (self._in_livery, livery), (self._fittings, self._atlas)]

    def draw_windscreen(self, uniforms: Uniforms) -> None:
        self._glass.use(**uniforms)
        self._screen.draw()
