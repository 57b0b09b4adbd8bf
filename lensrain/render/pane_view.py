"""A pane as the camera sees it."""

from typing import NamedTuple

import numpy as np

from ..arguments.matrices import Matrix
from ..gl import enums as GL
from ..gl.context import Context
from ..gl.program import Uniforms
from ..glass.arrays import dot, length
from ..glass.pane_glass import FRAME_METRES, PaneGlass
from ..water.arrays import Reals

OUTSIDE_SHARE = 0.3
_NODE_STRIDE = 487  # Picks some thirty nodes, spread over the glass.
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
        if not eye[3]:
            eye *= 1e3 / length(eye)
        return cls(glass, to_clip, eye)

    @property
    def in_sight(self) -> bool:
        sides = _SIDES @ self.to_clip  # The view's four planes, facing inward.
        inside = np.einsum("pi,ni->pn", sides[:, :3], self.glass.shape.box) + sides[:, 3:]
        return bool((inside.max(axis=1) > 0).all())

    @property
    def distance(self) -> float:
        return float(length(self.eye[:3]))

    @property
    def from_outside(self) -> bool:
        """Whether the eye is on the wet side of a fair part of the glass."""
        glass = self.glass
        to_eye = self.eye[:3] - glass.shape.position[::_NODE_STRIDE] * self.eye[3]
        facing = dot(glass.normal[::_NODE_STRIDE], to_eye)
        return bool(np.count_nonzero(facing > 0) > OUTSIDE_SHARE * len(facing))

    @property
    def frame_heights_per_metre(self) -> float:
        """At the middle of the glass."""
        return float(length(self.to_clip[1, :3])) / (2 * FRAME_METRES * max(self.to_clip[3, 3], 1.0))

    def uniforms(self) -> Uniforms:
        """For pane.glsl."""
        rows = {f"clip_{axis}": tuple(row) for axis, row in zip("xyzw", self.to_clip.tolist(), strict=True)}
        extent = self.glass.extent
        return {**rows, "eye": tuple(self.eye.tolist()), "extent": (extent.real, extent.imag)}


def as_drawn(context: Context, projection: Matrix) -> tuple[Matrix, bool]:
    """The projection for use under a draw guard, and whether depth rises toward the eye."""
    toward_eye = (0, 0, 0, 1) if projection[3, :3].any() else (0, 0, 1, 0)
    tests_greater = context.integer(GL.DEPTH_FUNC) in (GL.GREATER, GL.GEQUAL)
    reversed_depth = tests_greater or bool(projection[2] @ toward_eye > 0)
    # The guard puts the origin at the lower left, so the projection must do the game's flip.
    if context.has_clip_control and context.integer(GL.CLIP_ORIGIN) != GL.LOWER_LEFT:
        projection = projection * [[1], [-1], [1], [1]]
    return projection, reversed_depth
