"""What the app asks of a scene."""

from collections.abc import Mapping
from typing import Protocol

import pygame

from lensrain import GlassRain, LensRain

from .hud import Hud


class Scene(Protocol):
    """Built as `Scene(settings, lens)` with a GL context current."""

    @property
    def keys(self) -> Mapping[str, str]:
        """The scene's own keys and what they do, for the help overlay."""

    @property
    def water(self) -> LensRain | GlassRain:
        """What the camera looks through now."""

    def handle(self, event: pygame.event.Event) -> None:
        """Take an event that the app has no use for."""

    def update(self, dt: float, aspect: float) -> None:
        """Advance it and its water by `dt` seconds, 0 in a pause. `aspect` is the frame's."""

    def draw(self, size: tuple[int, int]) -> None:
        """Fill the window, with no water on the glass."""

    def draw_water(self, size: tuple[int, int]) -> None:
        """Draw `water` over that."""

    def prepare(self, size: tuple[int, int]) -> None:
        """After a first `draw`, and with the window bound: compile now what its rain could need later."""

    def draw_hud(self, hud: Hud) -> None:
        """Draw what stays dry."""

    def close(self) -> None:
        """Free what does not die with the GL context."""
