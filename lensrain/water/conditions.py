"""What the weather and the camera do to the glass during a step."""

import dataclasses


@dataclasses.dataclass
class Conditions:
    intensity: float = 1.0
    sheltered: bool = False
    spray: float = 0.0
    fov_deg: float = 60.0
    pace: float = 0.0  # Speed, as a share of top speed.
    ahead: float = 1.0  # The unit direction of travel: its part along the line of sight...
    sideways: complex = 0j  # ...and its part across the frame.
    gravity: complex = 1j  # The part of gravity that lies in the frame, in g.
    swerve: complex = 0j  # The camera's acceleration across the frame, in g.
    surge: float = 0.0  # Its acceleration along the line of sight, in g.

    @property
    def rain(self) -> float:
        """The intensity that reaches the glass."""
        return 0.0 if self.sheltered else self.intensity
