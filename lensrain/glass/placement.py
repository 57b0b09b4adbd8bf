"""Where the game's model matrix puts a vehicle, which may also scale its mesh and stand it upright."""

import numpy as np

from ..arguments.matrices import Matrix
from ..water.camera import TOP_SPEED, CameraMotion, Direction

Y_UP, Z_UP = (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)


class Placement:
    """`metre` is in the mesh's units. With no `top_speed`, that is the usual one in the world's units."""

    def __init__(self, up: Direction, metre: float, top_speed: float | None) -> None:
        self.model, self.transposed = np.eye(4), False
        self.from_world = np.eye(4)  # The inverse, without its scale, which would distort the forces.
        self.world_metre = metre
        self.top_speed = top_speed
        self._up, self._metre = up, metre
        self._toward_y = 0.0  # Above 0 if the mesh's z has mostly pointed along the world's y, and not its z.

    def move(self, model: Matrix, transposed: bool, dt: float) -> None:
        left, scales, right = np.linalg.svd(model[:3, :3])
        turn = left @ right
        self.model, self.transposed = model, transposed
        self.from_world = np.eye(4)
        self.from_world[:3, :3] = turn.T
        self.from_world[:3, 3] = -turn.T @ model[:3, 3]
        # Rounded, so that the noise in a matrix of single floats is no change of scale.
        self.world_metre = self._metre * float(f"{np.cbrt(scales.prod()):.4g}")
        self._toward_y += (turn[1, 2] - 2 * abs(turn[2, 2])) * (dt + 1e-9)

    def tell(self, camera: CameraMotion) -> None:
        camera.top_speed = self.top_speed or TOP_SPEED * self.world_metre
        # A vehicle is mostly upright. If its z has mostly pointed along y, the matrix is changing its axes.
        camera.up = Y_UP if self._up == Z_UP and self._toward_y > 0 else self._up


def mesh_up(up: Direction, forward: Direction) -> Direction:
    """A mesh that faces along the world's up is turned by its matrix, and has the other usual axis for up."""
    if abs(np.dot(up, forward)) < 0.999:
        return up
    return Y_UP if abs(up[2]) > 0.5 else Z_UP
