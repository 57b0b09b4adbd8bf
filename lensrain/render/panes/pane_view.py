"""The panes of one or many like vehicles, as the camera sees them."""

from typing import NamedTuple

import numpy as np

from ...arguments.matrices import Matrix
from ...gl import enums as GL
from ...gl.context import Context
from ...gl.program import Uniforms
from ...glass.arrays import dot, length
from ...glass.pane_glass import FRAME_METRES
from ...glass.sheet import Sheet
from ...water.arrays import Reals

OUTSIDE_SHARE = 0.3  # The eye is outside if it is on the wet side of this much of a pane.
NEAR_SHARE = 0.5  # A pane is near if its diagonal may span this much of the frame's height.
# From the space of clip coordinates to the view's four side planes, facing inward, and to the distance ahead.
_PLANES = np.array([[1.0, 0, 0, 1], [-1, 0, 0, 1], [0, 1, 0, 1], [0, -1, 0, 1], [0, 0, 0, 1]])


class PaneView(NamedTuple):
    """One pane of one vehicle."""

    pane: int
    uniforms: Uniforms  # For pane.glsl. A vehicle's panes share them.
    from_outside: bool
    is_near: bool
    scale: float  # The most frame heights that a unit of length on it can span.
    frame_heights_per_metre: float  # At its middle.


class PaneViewer:
    """Works in the space of the panes' shapes."""

    def __init__(self, sheet: Sheet) -> None:
        self._to_vehicle = np.diag([*[sheet.unit] * 3, 1])
        self._to_vehicle[:3, 3] = sheet.centre
        boxes = np.array([pane.shape.box for pane in sheet.panes])
        self._boxes = np.dstack([boxes, np.ones(boxes.shape[:2])])
        self._middles = self._boxes.mean(axis=1)
        self._diagonals = np.array([abs(pane.extent) for pane in sheet.panes])
        normals = np.array([pane.normal[pane.samples] for pane in sheet.panes])
        points = np.array([pane.shape.position[pane.samples] for pane in sheet.panes])
        self._tangent_planes = np.dstack([normals, -dot(normals, points)])

    def views(self, model_views: Reals, projection: Matrix, least_scale: float) -> list[PaneView]:
        """Those in sight, and at more than `least_scale`, from far to near. `model_views` is a stack."""
        is_perspective = bool(projection[3, :3].any())
        to_camera = model_views @ self._to_vehicle
        # Scaled so that w is the distance ahead.
        to_clip = projection @ to_camera
        to_clip /= (length(to_clip[:, 3, :3]) if is_perspective else np.abs(to_clip[:, 3, 3]))[:, None, None]
        # Indexed by vehicle, pane, plane and corner of the pane's box.
        heights = (_PLANES @ to_clip)[:, None] @ self._boxes.swapaxes(1, 2)
        inside, ahead = heights[:, :, :4], heights[:, :, 4]
        in_sight = (inside.max(axis=3) > 0).all(axis=2)
        zooms = length(to_clip[:, 1, :3])[:, None] / 2
        scales = zooms / np.maximum(ahead.min(axis=2), 1e-6)
        vehicles, panes = (in_sight & (scales > least_scale)).nonzero()
        if not len(panes):
            return []

        middles = np.einsum("nij,nj->ni", to_camera[vehicles], self._middles[panes])
        nearness = -length(middles[:, :3]) if is_perspective else middles[:, 2]
        order = np.argsort(nearness, kind="stable")
        vehicles, panes = vehicles[order], panes[order]

        eyes = _eyes(to_camera, is_perspective)
        on_wet_side = dot(self._tangent_planes[panes], eyes[vehicles, None]) > 0
        outside = on_wet_side.mean(axis=1) > OUTSIDE_SHARE
        scale = scales[vehicles, panes]
        near = scale * self._diagonals[panes] > NEAR_SHARE
        per_metre = zooms[vehicles, 0] / (FRAME_METRES * np.maximum(ahead[vehicles, panes].mean(axis=1), 1.0))
        uniforms = {nth: _uniforms(to_clip[nth], eyes[nth]) for nth in set(vehicles.tolist())}
        return [
            PaneView(
                pane=int(panes[nth]),
                uniforms=uniforms[vehicle],
                from_outside=bool(outside[nth]),
                is_near=bool(near[nth]),
                scale=float(scale[nth]),
                frame_heights_per_metre=float(per_metre[nth]),
            )
            for nth, vehicle in enumerate(vehicles.tolist())
        ]


def _eyes(to_camera: Reals, is_perspective: bool) -> Reals:
    """Each is homogeneous: a point, or for an orthographic camera a long way toward it."""
    from_camera = np.linalg.inv(to_camera).astype(float)
    if is_perspective:
        return from_camera[:, :, 3]
    backward = from_camera[:, :, 2]
    return np.asarray(backward * (1e3 / length(backward)[:, None]))


def views_to_prepare() -> list[PaneView]:
    """A far one and a near one. They show nothing."""
    uniforms = _uniforms(np.eye(4), np.array([0, 0, 0, 1.0]))
    far = PaneView(0, uniforms, from_outside=False, is_near=False, scale=1e3, frame_heights_per_metre=1.0)
    return [far, far._replace(is_near=True)]


def _uniforms(to_clip: Matrix, eye: Reals) -> Uniforms:
    rows = {f"clip_{axis}": tuple(row) for axis, row in zip("xyzw", to_clip.tolist(), strict=True)}
    return {**rows, "eye": tuple(eye.tolist())}


def as_drawn(context: Context, projection: Matrix) -> tuple[Matrix, bool]:
    """The projection for use under a draw guard, and whether depth rises toward the eye."""
    toward_eye = (0, 0, 0, 1) if projection[3, :3].any() else (0, 0, 1, 0)
    tests_greater = context.integer(GL.DEPTH_FUNC) in (GL.GREATER, GL.GEQUAL)
    reversed_depth = tests_greater or bool(projection[2] @ toward_eye > 0)
    # The guard puts the origin at the lower left, so the projection must do the game's flip.
    if context.has_clip_control and context.integer(GL.CLIP_ORIGIN) != GL.LOWER_LEFT:
        projection = projection * [[1], [-1], [1], [1]]
    return projection, reversed_depth
