"""The rain that falls on the circuit, and the water that lies on it."""

import math

import numpy as np

from lensrain import WorldRain

from ..render.lighting import LAMPS_SHOW, LIGHTING
from ..settings import Settings
from .cameras import Shot
from .track import TUNNEL, TUNNEL_HEIGHT, WALL_FAR, FloatArray, Track

SOAKING_SECONDS = 3.0
DENSITY = 0.4
STREAK_SECONDS, MAGNIFY = 1 / 45, 3.2
LAMP_REACH = 13.0  # metres at which a floodlight lights the rain as it does the road under it


class RaceWeather:
    def __init__(self, track: Track, settings: Settings, lamps: FloatArray) -> None:
        self._settings, self._lamps = settings, lamps
        self.wetness = settings.rain  # of the road, in units of rain
        start, end = TUNNEL
        roof = track.point([start, start, end, end], np.array([-1, 1, 1, -1]) * WALL_FAR, TUNNEL_HEIGHT)
        # The road's shader has puddles of its own, which the bikes can hit.
        self.rain = WorldRain(
            seed=settings.seed, roofs=[roof], puddles=False, exposure=STREAK_SECONDS, magnify=MAGNIFY
        )
        self._light = ""

    def _relight(self) -> None:
        """Give the rain the sky and the lamps of this time of day."""
        self._light = self._settings.light
        lighting = LIGHTING[self._light]
        self.rain.cubemap = np.broadcast_to(lighting.rain_glint, (6, 1, 1, 3))
        colours = np.tile(np.multiply(lighting.lamp_light, LAMP_REACH**2), (len(self._lamps), 1))
        self.rain.lamps = np.hstack([self._lamps, colours]) if lighting.lamp_power > LAMPS_SHOW else ()

    def update(self, dt: float, shot: Shot) -> None:
        settings, rain = self._settings, self.rain
        self.wetness += (settings.rain - self.wetness) * (1 - math.exp(-dt / SOAKING_SECONDS))
        rain.rate, rain.quality = settings.rain_rate, settings.quality
        # Thinned in a downpour, where the haze does the work and more streaks would only cost.
        rain.density = DENSITY / max(settings.rain, 1) ** 0.25
        if self._light != settings.light:
            self._relight()
        rain.update(dt, eye=shot.eye, focus=shot.eye + shot.forward * shot.focus)

    def close(self) -> None:
        self.rain.close()
