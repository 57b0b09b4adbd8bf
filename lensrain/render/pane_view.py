"""A pane as the camera sees it."""

from typing import NamedTuple

import numpy as np

from ..arguments.matrices import Matrix
from ..gl.program import Uniforms
from ..glass.arrays import length
from ..glass.pane_glass import PaneGlass
from ..water.arrays import Reals

_SIDES = np.array([[1.0, 0, 0, 1], [-1, 0, 0, 1], [0, 1, 0, 1], [0, -1, 0, 1]])


class PaneView(NamedTuple):
    """In the space of the pane's `locate`."""

    glass: PaneGlass
    to_clip: Matrix
    eye: Reals  # Homogeneous: a point, or for an orthographic camera the direction toward it.

    @classmethod
    def of(cls, glass: PaneGlass, model_view: Matrix, projection: Matrix) -> "PaneView":
        to_vehicle = np.diag([*[glass.unit] * 3, 1])
        to_vehicle[:3, 3] = glass.centre
        to_camera = model_view @ to_vehicle
        # Scaled so that w is the distance ahead.
        to_clip = projection @ to_camera
        to_clip /= length(to_clip[3, :3]) or abs(to_clip[3, 3])
        eye = np.linalg.solve(to_camera, (0, 0, 0, 1) if projection[3, :3].any() else (0, 0, 1, 0)).astype(
            float
        )
        return cls(glass, to_clip, eye if eye[3] else eye * (1e3 / length(eye)))

    @property
    def in_sight(self) -> bool:
        sides = _SIDES @ self.to_clip  # The view's four planes, facing inward.
        inside = np.einsum("pi,ni->pn", sides[:, :3], self.glass.shape.box) + sides[:, 3:]
        return bool((inside.max(axis=1) > 0).all())

    @property
    def distance(self) -> float:
        return float(length(self.eye[:3]))

    @property
    def reversed_depth(self) -> bool:
        """Whether depth rises toward the eye."""
        return bool(self.to_clip[2] @ self.eye > 0)

    def uniforms(self) -> Uniforms:
        """For pane.glsl."""
        rows = {f"clip_{axis}": tuple(row) for axis, row in zip("xyzw", self.to_clip.tolist(), strict=True)}
        extent = self.glass.extent
        return {**rows, "eye": tuple(self.eye.tolist()), "extent": (extent.real, extent.imag)}
