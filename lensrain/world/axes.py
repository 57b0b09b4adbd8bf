"""Converts between the game's axes and units and the simulation's, which has metres and y up."""

import numpy as np

from .simulation.physics import Reals

FARTHEST = 1e9  # metres from the origin; float64 still resolves a splash particle there


class Axes:
    """`up` has a length of 1, and `metre` is the game's units in one metre. Vectors are (3, ...).

    `origin` is where the game's origin lies in the simulation, which stays still when the game shifts it.
    """

    def __init__(self, up: tuple[float, float, float], metre: float, origin: Reals | None = None) -> None:
        self.up, self.metre = up, metre
        self.origin = np.zeros(3) if origin is None else origin
        # The shortest turn from `up` to y, by Rodrigues' formula. That is singular for -y, so an `up` that
        # points downward first takes a half turn about x.
        half_turn = np.array([1, -1, -1] if up[1] < 0 else [1, 1, 1])
        x, y, z = half_turn * up
        k = 1 / (1 + y)
        turn = np.array([[1 - k * x * x, -x, -k * x * z], [x, y, z], [-k * x * z, -z, 1 - k * z * z]])
        self.rotation: Reals = turn * half_turn
        # The game names a place on the ground by the two coordinates that are not its up.
        self._xz_to_game = np.delete(self.rotation[::2].T, np.argmax(np.abs(up)), axis=0)

    def to_simulation(self, vectors: Reals) -> Reals:
        return _transform(self.rotation, vectors) / self.metre

    def to_game(self, vectors: Reals) -> Reals:
        return _transform(self.rotation.T, vectors) * self.metre

    def points_to_simulation(self, points: Reals) -> Reals:
        return np.asarray((self.to_simulation(points).T + self.origin).T)

    def points_to_game(self, points: Reals) -> Reals:
        return self.to_game((points.T - self.origin).T)

    def xz_to_simulation(self, places: Reals) -> Reals:
        xz = _transform(np.linalg.inv(self._xz_to_game).astype(np.float64), places) / self.metre
        return xz + self.origin[::2, None]

    def xz_to_game(self, xz: Reals) -> Reals:
        return _transform(self._xz_to_game, xz - self.origin[::2, None]) * self.metre


def _transform(matrix: Reals, vectors: Reals) -> Reals:
    """einsum, because a matrix product this large would wake BLAS's threads, which then spin."""
    product: Reals = np.einsum("ij,j...->i...", matrix, vectors)
    return product
