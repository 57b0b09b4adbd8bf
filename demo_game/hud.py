"""Flat things over the frame. Positions are in HUD units: the frame is 720 high, from the top left."""

from collections.abc import Hashable

import numpy as np
from numpy.typing import NDArray

from .gl import Program, Texture, set_state, unit_square
from .lettering import lettering

Colour = tuple[float, float, float, float]
Box = tuple[float, float, float, float]  # left, top, width, height

WHITE: Colour = (1.0, 1.0, 1.0, 1.0)
GREY: Colour = (0.74, 0.78, 0.83, 1.0)
ACCENT: Colour = (1.0, 0.78, 0.16, 1.0)
PANEL: Colour = (0.02, 0.03, 0.05, 0.62)
HEIGHT = 720
MIN_WIDTH = 960  # in a narrower frame the HUD shrinks, and the frame is more than 720 units high


class Hud:
    def __init__(self) -> None:
        self._program = Program("hud.vert", "hud.frag")
        self._square = unit_square()
        self._white = Texture(np.full((1, 1, 4), 255, np.uint8))
        self._shown: dict[Hashable, Texture] = {}
        self._stale: dict[Hashable, Texture] = {}
        self._scale = 1.0
        self.width = self.height = float(HEIGHT)

    def begin(self, size: tuple[int, int]) -> None:
        """Start a frame of `size` pixels, and forget the text that the last frame did not show."""
        self._scale = min(size[1] / HEIGHT, size[0] / MIN_WIDTH)
        self.width, self.height = size[0] / self._scale, size[1] / self._scale
        for texture in self._stale.values():
            texture.close()
        self._stale, self._shown = self._shown, {}
        set_state(blend=True)

    def panel(self, box: Box, colour: Colour = PANEL) -> None:
        self.picture(self._white.name, box, colour)

    def text(
        self, text: str, x: float, y: float, size: float = 16, colour: Colour = WHITE, align: float = 0.0
    ) -> float:
        """One line, centred on `y`; `align` 0 starts it at `x` and 1 ends it there. Returns its width."""
        key = text, max(round(size * self._scale), 4)
        if key not in self._shown:
            self._shown[key] = self._stale.pop(key, None) or Texture(
                white_with_alpha(np.asarray(lettering(*key)))
            )
        texture = self._shown[key]
        width, height = texture.size
        left, top = round(x * self._scale - align * width), round(y * self._scale - height / 2)
        unit = 1 / self._scale
        self.picture(texture.name, (left * unit, top * unit, width * unit, height * unit), colour)
        return width * unit

    def picture(self, texture: int, box: Box, colour: Colour = WHITE, crop: Box = (0, 0, 1, 1)) -> None:
        """The part `crop` of a texture, times a colour."""
        left, top, width, height = box
        place = left / self.width, top / self.height, width / self.width, height / self.height
        self._program.use(picture=texture, place=place, crop=crop, tint=colour)
        self._square.draw()


def white_with_alpha(mask: NDArray[np.uint8]) -> NDArray[np.uint8]:
    pixels = np.full((*mask.shape, 4), 255, np.uint8)
    pixels[..., 3] = mask
    return pixels
