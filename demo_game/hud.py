"""Text, panels and pictures over the frame, in HUD units: 720 high, from the top left."""

import numpy as np
from numpy.typing import NDArray

from .gl import Program, Quads, Texture, set_state
from .lettering import lettering

Colour = tuple[float, float, float, float]
Box = tuple[float, float, float, float]  # left, top, width, height

WHITE: Colour = (1.0, 1.0, 1.0, 1.0)
GREY: Colour = (0.74, 0.78, 0.83, 1.0)
ACCENT: Colour = (1.0, 0.78, 0.16, 1.0)
PANEL: Colour = (0.02, 0.03, 0.05, 0.62)
HEIGHT = 720
MIN_WIDTH = 1000  # in a narrower frame the HUD shrinks, and the frame is more than 720 units high
PAGE = (2048, 512)  # pixels of the texture that holds the text, at 720 lines
FIGURE_WIDTH = 0.57  # of the size of the text
_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_SOLID = 4  # the page's first pixels are white, for panels


class Hud:
    """Panels and text gather in one texture and one draw call, between `begin` and `end`."""

    def __init__(self) -> None:
        self._program = Program("hud.vert", "hud.frag")
        self._quads = Quads((2, 2, 4))
        self._page = Texture(np.zeros((1, 1, 4), np.uint8))
        self._page.set_smooth(False)  # its text lands on whole pixels
        self._pending: list[tuple[float, ...]] = []
        self._scale = 0.0
        self.width = self.height = float(HEIGHT)

    def begin(self, size: tuple[int, int]) -> None:
        scale = min(size[1] / HEIGHT, size[0] / MIN_WIDTH)
        self.width, self.height = size[0] / scale, size[1] / scale
        if scale != self._scale:
            self._scale = scale
            self._page.write(
                np.zeros((round(PAGE[1] * max(scale, 1)), round(PAGE[0] * max(scale, 1)), 4), np.uint8)
            )
            self._page.paste(np.full((_SOLID, _SOLID, 4), 255, np.uint8), 0, 0)
            self._reset_page()
        set_state(blend=True)

    def end(self) -> None:
        self._draw(self._page)

    def panel(self, box: Box, colour: Colour = PANEL) -> None:
        self._pending.append((*box, _SOLID / 2, _SOLID / 2, 0, 0, *colour))

    def text(
        self, text: str, x: float, y: float, size: float = 16, colour: Colour = WHITE, align: float = 0.0
    ) -> None:
        """One line, centred on `y`; `align` 0 starts it at `x` and 1 ends it there."""
        scale = self._scale
        key = text, max(round(size * scale), 4)
        crop = self._written.get(key) or self._write(key)
        width, height = crop[2:]
        left, top = round(x * scale - align * width), round(y * scale - height / 2)
        self._pending.append((left / scale, top / scale, width / scale, height / scale, *crop, *colour))

    def figures(self, text: str, right: float, y: float, size: float, colour: Colour = WHITE) -> None:
        """A number that keeps changing. Each digit has a fixed position, so the rest hold still."""
        for figure in reversed(text):
            width = size * FIGURE_WIDTH * (1 if figure.isdigit() else 0.5)
            self.text(figure, right - width / 2, y, size, colour, align=0.5)
            right -= width

    def picture(self, texture: Texture, box: Box, colour: Colour = WHITE, *, flipped: bool = False) -> None:
        self.end()
        width, height = texture.size
        self._pending.append((*box, 0, height * flipped, width, -height if flipped else height, *colour))
        self._draw(texture)

    def _reset_page(self) -> None:
        self._written: dict[tuple[str, int], Box] = {}
        self._x = self._y = self._bottom = _SOLID

    def _write(self, key: tuple[str, int]) -> Box:
        """Lines of text are set in rows down the page. When it is full, it starts again."""
        page_width, page_height = self._page.size
        pixels = white_with_alpha(np.asarray(lettering(*key))[:, :page_width])
        height, width = pixels.shape[:2]
        if self._x + width > page_width:
            self._x, self._y = 0, self._bottom
        if self._y + height > page_height:
            self.end()
            self._reset_page()
            return self._write(key)
        self._page.paste(pixels, self._x, self._y)
        self._written[key] = self._x, self._y, width, height
        self._x, self._bottom = self._x + width, max(self._bottom, self._y + height)
        return self._written[key]

    def _draw(self, texture: Texture) -> None:
        if self._pending:
            rows, self._pending = np.array(self._pending)[:, None], []
            corner, size, crop_corner, crop_size, colour = np.split(rows, [2, 4, 6, 8], axis=2)
            position = (corner + size * _CORNERS) / (self.width, self.height)
            uv = (crop_corner + crop_size * _CORNERS) / texture.size
            self._program.use(picture=texture.name)
            self._quads.draw(np.concatenate([position, uv, colour.repeat(4, axis=1)], axis=2))


def white_with_alpha(mask: NDArray[np.uint8]) -> NDArray[np.uint8]:
    pixels = np.full((*mask.shape, 4), 255, np.uint8)
    pixels[..., 3] = mask
    return pixels
