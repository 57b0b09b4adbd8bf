"""What the weather and the camera do to the glass during a step."""

import dataclasses

import numpy as np

from .arrays import PerPane, Reals


@dataclasses.dataclass
class Conditions:
    intensity: float = 1.0
    sheltered: bool = False
    spray: float = 0.0
    fov_deg: float = 60.0
    relative_speed: float = 0.0  # Speed through the air, as a share of top speed.
    ahead: float = 1.0  # The unit direction of that travel: its part along the line of sight...
    sideways: complex = 0j  # ...and its part across the frame.
    gravity: complex = 1j  # The part of gravity that lies in the frame, in g.
    gravity_forward: float = 0.0  # Its part along the line of sight.
    lateral_g: complex = 0j  # The camera's acceleration across the frame, in g.
    forward_g: float = 0.0  # Its acceleration along the line of sight, in g.
    exposure: PerPane = 1.0  # The share of the weather that the game lets reach the glass.
    rain_share: PerPane = 1.0  # How far the glass is in the weather, for its exposure and its slope.

    @property
    def rain(self) -> float:
        """The intensity that reaches the glass."""
        return 0.0 if self.sheltered else self.intensity

    # The same three vectors in 3D, in the camera's or the vehicle's own axes.

    @property
    def travel(self) -> Reals:
        return _joined(self.sideways, self.ahead)

    @property
    def down(self) -> Reals:
        return _joined(self.gravity, self.gravity_forward)

    @property
    def acceleration(self) -> Reals:
        return _joined(self.lateral_g, self.forward_g)


def _joined(across: complex, along: float) -> Reals:
    return np.array([across.real, -across.imag, -along])
