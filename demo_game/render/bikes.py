"""Draws the six bikes, and the player's cockpit."""

import functools
from typing import Any

import numpy as np
from pyglm import glm

from ..art import cockpit
from ..art.bike import bike
from ..art.livery import paint_livery
from ..art.mesh import unit
from ..gl import Geometry, Program, Texture, set_state
from ..race.race import TEAMS
from .atmosphere import Atmosphere
from .lamps import Lamps
from .moment import Moment
from .patches import upload

BIKE_RADIUS = 1.6
MIRRORED_RANGE = 45.0


class Bikes:
    def __init__(self, atmosphere: Atmosphere, lamps: Lamps) -> None:
        self._atmosphere, self._lamps = atmosphere, lamps
        self._glossy = Program("solid.vert", "glossy.frag", BONES=1, GROUND=0, GLASS=0)
        self._glass = Program("solid.vert", "glossy.frag", BONES=1, GROUND=0, GLASS=1)
        self._mirrored = Program("solid.vert", "matt.frag", BONES=1, GROUND=0)
        self._fine, self._coarse = upload(bike(fine=True)), upload(bike(fine=False))
        self._screen, self._dash = upload(cockpit.glass()), upload(cockpit.dash())
        self._liveries = [
            Texture(paint_livery(team, 512 if index else 1024), mipmaps=True)
            for index, team in enumerate(TEAMS)
        ]
        self._display = Texture(cockpit.paint_dash(0, 1))

    @functools.cached_property
    def _cockpit(self) -> Geometry:
        return upload(cockpit.cockpit())

    def _uniforms(self, moment: Moment, index: int) -> dict[str, Any]:
        to_lamps = self._lamps.overhead - np.array(moment.skeletons[index][0][3].xyz)
        return {
            "bones": moment.skeletons[index],
            "picture": self._liveries[index].name,
            "share_here": self._atmosphere.light_at(moment.pack.s[index]),
            "lamp_directions": unit(to_lamps[np.argsort((to_lamps**2).sum(axis=1))[:2]]),
        }

    @staticmethod
    def _in_view(moment: Moment) -> list[tuple[float, int]]:
        """Distance and index of each bike that is not behind the camera, nearest first."""
        offsets = [frame[3].xyz - moment.shot.eye for frame in moment.frames]
        ahead = [
            index
            for index, offset in enumerate(offsets)
            if glm.dot(offset, moment.shot.forward) > -BIKE_RADIUS
        ]
        return sorted((glm.length(offsets[index]), index) for index in ahead)

    def draw_mirrored(self, moment: Moment, air: dict[str, Any]) -> None:
        set_state(depth=True, cull=True)
        self._mirrored.use(**air)
        for distance, index in self._in_view(moment):
            if distance < MIRRORED_RANGE * moment.shot.zoom:
                self._mirrored.use(**self._uniforms(moment, index))
                self._coarse.draw()

    def draw(self, moment: Moment, air: dict[str, Any], detail_range: float) -> None:
        set_state(depth=True, cull=True)
        self._glossy.use(**air)
        for distance, index in self._in_view(moment):
            self._glossy.use(**self._uniforms(moment, index))
            if index == 0 and moment.shot.from_seat:
                self._cockpit.draw()
                self._display.write(cockpit.paint_dash(round(3.6 * moment.pack.speed[0]), moment.place))
                self._glossy.use(picture=self._display.name)
                self._dash.draw()
            else:
                (self._fine if distance < detail_range * moment.shot.zoom**0.85 else self._coarse).draw()

    def draw_windscreen(self, moment: Moment, air: dict[str, Any]) -> None:
        self._glass.use(**air | self._uniforms(moment, 0))
        self._screen.draw()
