"""The game's camera, as the drawing needs it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..matrices import Matrix, read_camera
from .laws import Floats, length

FARTHEST = 1e9  # metres from the origin; float64 still resolves a fragment there
_SIDES = np.array([[1.0, 0, 0, 1], [-1, 0, 0, 1], [0, 1, 0, 1], [0, -1, 0, 1]])


@dataclass(frozen=True)
class Camera:
    """Everything is measured from `eye`, so that float32 vertices stay exact far from the origin."""

    eye: Floats
    to_clip: Matrix  # from a position less `eye`
    zoom: float  # half-heights of the frame that one metre covers at a clip w of 1

    @classmethod
    def read(cls, view: object, projection: object) -> "Camera":
        pose, lens = read_camera(view, projection)
        eye = -np.linalg.solve(pose[:3, :3], pose[:3, 3])
        if not (np.abs(eye) <= FARTHEST).all():
            raise ValueError(f"view must put the camera within {FARTHEST:g} m of the origin")
        turn = np.eye(4)
        turn[:3, :3] = pose[:3, :3]
        scale = abs(float(np.linalg.det(turn))) ** (1 / 3)
        return cls(eye.astype(np.float64), lens @ turn, float(np.hypot(*lens[1, :2])) * scale)

    def sees(self, position: Floats, margin: Floats | float) -> NDArray[np.bool_]:
        """Which points are inside the view's four sides, or within `margin` metres of being so."""
        planes = _SIDES @ self.to_clip
        planes /= length(planes[:, :3].T)[:, None]
        # einsum, because a matrix product this large would wake BLAS's threads, which then spin.
        inside = np.einsum("pi,in->pn", planes[:, :3], position)
        inside += (planes[:, 3] - planes[:, :3] @ self.eye)[:, None]
        seen: NDArray[np.bool_] = inside.min(axis=0) > -margin
        return seen

    def pixels(self, size: Floats, offset: Floats, frame_height: int) -> Floats:
        """How many pixels each size covers at its offset from the eye."""
        w = np.einsum("i,in->n", self.to_clip[3, :3], offset) + self.to_clip[3, 3]
        covered: Floats = size * (self.zoom * frame_height / 2) / np.maximum(np.abs(w), size)
        return covered
