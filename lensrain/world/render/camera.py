"""The game's camera, in the simulation's axes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...arguments.matrices import Matrix, read_camera
from ..axes import FARTHEST, Axes
from ..simulation.physics import Reals, length

_SIDES = np.array([[1.0, 0, 0, 1], [-1, 0, 0, 1], [0, 1, 0, 1], [0, -1, 0, 1]])


@dataclass(frozen=True)
class Camera:
    """Everything is measured from `eye`, so that float32 vertices stay exact far from the origin."""

    eye: Reals
    to_clip: Matrix  # from an offset, which is a position minus `eye`; in perspective, clip w is in metres
    zoom: float  # half-heights of the frame that one metre covers at a clip w of 1

    @classmethod
    def read(cls, view: object, projection: object, axes: Axes) -> "Camera":
        pose, lens = read_camera(view, projection)
        eye = axes.to_simulation(-np.linalg.solve(pose[:3, :3], pose[:3, 3]).astype(np.float64))
        if not (np.abs(eye) <= FARTHEST).all():
            raise ValueError(f"view must put the camera within {FARTHEST:g} m of the origin")
        to_view = np.eye(4)
        to_view[:3, :3] = pose[:3, :3] @ axes.to_game(np.eye(3))
        to_clip = lens @ to_view
        # Scaling all of a clip position moves no pixel. An orthographic camera's w is constant, and stays.
        to_clip /= np.linalg.norm(to_clip[3, :3]) or 1
        screen_up, forward = to_clip[1, :3], to_clip[3, :3]
        return cls(eye, to_clip, float(np.linalg.norm(screen_up - forward * (screen_up @ forward))))

    def sees(self, position: Reals, margin: Reals | float) -> NDArray[np.bool_]:
        """Which points are inside the view's four sides, or within `margin` metres of being so."""
        planes = _SIDES @ self.to_clip
        planes /= length(planes[:, :3].T)[:, None]
        # einsum, because a matrix product this large would wake BLAS's threads, which then spin.
        inside = np.einsum("pi,in->pn", planes[:, :3], position)
        inside += (planes[:, 3] - planes[:, :3] @ self.eye)[:, None]
        seen: NDArray[np.bool_] = inside.min(axis=0) > -margin
        return seen

    def pixels(self, size: Reals, offset: Reals, frame_height: int) -> Reals:
        """How many pixels each size covers at its offset from the eye."""
        w = np.einsum("i,in->n", self.to_clip[3, :3], offset) + self.to_clip[3, 3]
        covered: Reals = size * (self.zoom * frame_height / 2) / np.maximum(np.abs(w), size)
        return covered
