"""The close view: one large drop, followed as it falls into a puddle, splashes, and splashes again."""

import itertools

import numpy as np
from pyglm import glm

from lensrain import WorldRain

FOV_DEG = 34.0

_RADIUS = 0.0026
_RELEASE_HEIGHT = 0.16
_CYCLE_SECONDS = 0.62  # of the rain's time, from one drop to the next
_FALLING_DISTANCE, _SPLASH_DISTANCE = 0.068, 0.17
_PULL_BACK_FROM = 0.09  # the height of the drop at which the camera starts to widen on to the splash
_SPLASH_AIM = 0.018
_FALLING_TILT, _SPLASH_TILT = -0.08, 0.14  # the camera's height over its aim, as a share of its distance
_SEARCH = np.arange(-4.0, 4.0, 0.4)  # where to look for a puddle that fills the view
_IN_VIEW = ((0.0, 0.1), (-0.5, -0.6), (0.2, -0.7))


class CloseUp:
    def __init__(self, rain: WorldRain) -> None:
        self._rain = rain
        places = itertools.product(_SEARCH.tolist(), (_SEARCH - 3).tolist())
        self._x, self._z = max(places, key=lambda place: self._shallowest(*place))
        self._height = 0.0
        self._wait = 0.0

    @property
    def distance(self) -> float:
        return glm.mix(_FALLING_DISTANCE, _SPLASH_DISTANCE, self._widened())

    @property
    def eye(self) -> glm.vec3:
        tilt = glm.mix(_FALLING_TILT, _SPLASH_TILT, self._widened())
        return self._aim() + glm.normalize(glm.vec3(0.3, tilt, 1)) * self.distance

    @property
    def view(self) -> glm.mat4:
        return glm.lookAt(self.eye, self._aim(), (0, 1, 0))

    def update(self, dt: float) -> None:
        """Call it after the rain's own update: it looks for where the drop is now."""
        self._wait -= dt
        if self._wait <= 0:
            self._wait = _CYCLE_SECONDS
            self._rain.add_drop((self._x, _RELEASE_HEIGHT, self._z), _RADIUS)
        drops = self._rain.drops
        ours = drops["position"][drops["radius"] == _RADIUS]
        self._height = float(ours[-1, 1]) if len(ours) else 0.0

    def _shallowest(self, x: float, z: float) -> float:
        return min(self._rain.water_depth(x + right, z + back) for right, back in _IN_VIEW)

    def _widened(self) -> float:
        return glm.smoothstep(0.0, 1.0, 1 - self._height / _PULL_BACK_FROM)

    def _aim(self) -> glm.vec3:
        return glm.vec3(self._x, self._height + _SPLASH_AIM * self._widened() ** 2, self._z)
