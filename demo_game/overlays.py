"""The app's own overlays: notices, the help, the stages of the lens pass, and a split screen's dry half."""

from collections.abc import Mapping

import numpy as np

from lensrain import GlassRain, LensRain

from .gl import Texture
from .hud import ACCENT, GREY, Hud

DARK = (0.02, 0.03, 0.05, 0.86)
ROW = 27
_NOTHING = np.zeros((1, 1, 4), np.uint8)


def draw_help(hud: Hud, *columns: Mapping[str, str]) -> None:
    column_width, margin = 450, 24
    width = column_width * len(columns) + margin
    height = ROW * max(map(len, columns)) + 2 * margin
    left, top = (hud.width - width) / 2, (hud.height - height) / 2
    hud.panel((left, top, width, height), DARK)
    for column, keys in enumerate(columns):
        for row, (key, action) in enumerate(keys.items()):
            x, y = left + column * column_width + 140, top + margin + (row + 0.5) * ROW
            hud.text(key, x, y, 15, ACCENT, align=1)
            hud.text(action, x + 14, y, 15)


class Notice:
    """A line that answers a key, for a moment."""

    SECONDS = 2.5

    def __init__(self) -> None:
        self.say("")

    def say(self, text: str) -> None:
        self._text, self._seconds_left = text, self.SECONDS

    def update(self, dt: float) -> None:
        self._seconds_left -= dt
        if self._seconds_left <= 0:
            self._text = ""

    def draw(self, hud: Hud, *, paused: bool) -> None:
        if self._text or paused:
            text, ink = (self._text, ACCENT) if self._text else ("paused", GREY)
            width = 40 + 10 * len(text)
            hud.panel(((hud.width - width) / 2, 128, width, 36))
            hud.text(text, hud.width / 2, 146, 18, ink, align=0.5)


class SplitScreen:
    """Covers the left half with the scene as it was before the lens pass."""

    def __init__(self) -> None:
        self._dry = Texture(_NOTHING)
        self._share = 0.5

    def keep_left_half(self, size: tuple[int, int]) -> None:
        self._dry.grab((size[0] // 2, size[1]))
        self._share = self._dry.size[0] / size[0]

    def draw(self, hud: Hud) -> None:
        middle = hud.width * self._share
        hud.picture(self._dry, (0, 0, middle, hud.height), flipped=True)
        hud.panel((middle - 1, 0, 2, hud.height), GREY)
        hud.panel((middle - 130, 84, 260, 30))
        hud.text("dry lens", middle - 16, 99, align=1)
        hud.text("lensrain", middle + 16, 99, colour=ACCENT)


class StagesOverlay:
    """The baked alpha, the offsets, the live small copy, the number of drops and the pass's cost."""

    SIDE = 190
    GAP = 14

    def __init__(self) -> None:
        self._alpha, self._offsets, self._copy = (Texture(_NOTHING) for _ in range(3))

    def draw(self, hud: Hud, lens: LensRain | GlassRain, cost_ms: float) -> None:
        atlas, scene = lens.stages()
        opaque = np.full(atlas.shape[:2], 255, np.uint8)
        self._alpha.write(np.dstack([atlas[..., 3]] * 3 + [opaque]))
        self._offsets.write(np.dstack([atlas[..., :2], opaque // 2, atlas[..., 3]]))
        panels = [("baked alpha", self._alpha, 1), ("offsets (red, green)", self._offsets, 1)]
        if scene is not None:
            rgba = np.dstack([scene.clip(0, 1), np.ones(scene.shape[:2])])
            self._copy.write((rgba * 255).astype(np.uint8))
            panels.append((f"live {scene.shape[1]}x{scene.shape[0]} copy", self._copy, 2))
        width, height = 4 * self.SIDE + 4 * self.GAP, self.SIDE + 80
        x, top = (hud.width - width) / 2, hud.height - height - 50
        hud.panel((x, top, width, height), DARK)
        x += self.GAP
        hud.text(f"{len(lens.drops)} drops", x, top + height - 22, 18, ACCENT)
        hud.text(f"draw: {cost_ms:.1f} ms", x + self.SIDE + self.GAP, top + height - 22, 18, ACCENT)
        for title, texture, span in panels:
            hud.text(title, x, top + 18, 15, GREY)
            hud.picture(texture, (x, top + 36, span * self.SIDE, self.SIDE))
            x += span * self.SIDE + self.GAP
