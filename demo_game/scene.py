"""What the app asks of a scene."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

import pygame
from pyglm import glm

from lensrain import RenderTarget

from .hud import Hud


class Exposure(NamedTuple):
    """What the camera's lens is going through: the arguments of `LensRain.update`."""

    view: glm.mat4
    fov_deg: float
    speed: float | None = None
    spray: float = 0.0
    sheltered: bool = False


class Scene(Protocol):
    """Built as `Scene(settings, lens)` with a GL context current. The app updates and draws the lens."""

    @property
    def keys(self) -> Mapping[str, str]:
        """The scene's own keys and what they do, for the help overlay."""

    def handle(self, event: pygame.event.Event) -> None:
        """Take an event that the app has no use for."""

    def update(self, dt: float, aspect: float) -> Exposure:
        """Advance by `dt` seconds, which is 0 in a pause. The frame is `aspect` times as wide as high."""

    def draw(self, size: tuple[int, int]) -> RenderTarget | None:
        """Fill the window. Return a target that holds the scene for the lens, or None if it has none."""

    def draw_hud(self, hud: Hud) -> None:
        """Draw what stays dry."""

    def close(self) -> None:
        """Free what does not die with the GL context."""
