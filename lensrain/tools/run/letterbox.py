"""Where in its window a game's picture is, and where the game's own pixels fall on it."""

import math
from collections.abc import Iterable

import numpy as np
import pygame
from numpy.typing import NDArray

from ..live.screens import Rect, Screen, Size

# Anything smaller on a black screen is a logo or a sprite. Scaling by whole numbers leaves over half a side.
_LEAST_SIDE, _LEAST_FULLER_SIDE = 0.25, 0.5


class Letterbox:
    """Follows one window."""

    def __init__(self) -> None:
        self.reopen(None)

    def reopen(self, own_size: Size | None) -> None:
        """The size that the game has asked for. None: that of the next frame."""
        self._own_size = own_size
        self._picture = self._window = pygame.Rect(0, 0, 0, 0)
        self._points = 0, 0

    def find(self, screen: Screen, viewport: pygame.Rect | None, points: Size | None = None) -> pygame.Rect:
        """The picture in the frame that `screen` has kept. The game knows the window's size as `points`."""
        rows, columns = screen.sample_lines()
        window = pygame.Rect(0, 0, rows.shape[1], columns.shape[1])
        if not window:  # It is minimised.
            return window
        self._points = points or window.size
        self._own_size = self._own_size or self._points
        before = self._picture if window == self._window else None
        picture = _between_black_bars(rows, columns, window)
        # A game may leave any viewport set, such as a mirror's, and a dark scene hides the bars' edges.
        for known in (viewport, before if picture == window else None):
            if known and _is_centred(known, window) and _is_plain_outside(known, rows, columns):
                picture = known
                break
        self._window, self._picture = window, picture
        return picture

    def scale(self) -> tuple[Size, tuple[float, float]]:
        """The window's pixel at which the game's own start, and how many of the former make one."""
        if not self._window:
            return (0, 0), (1.0, 1.0)
        width, height = self._own_size or self._points
        picture = self._picture
        same_shape = abs(picture.width * height - picture.height * width) <= max(width, height)
        if same_shape and (width, height) != self._points:
            return picture.topleft, (picture.width / width, picture.height / height)
        return (0, 0), (self._window.width / self._points[0], self._window.height / self._points[1])


def scaled(rects: Iterable[Rect], origin: Size, scale: tuple[float, float]) -> list[Rect]:
    """The window's pixels that rectangles of the game's own touch."""
    result = []
    for x, y, width, height in rects:
        # Rounded first, since a renderer's scale is a float32.
        left, top = (math.floor(round(edge, 2)) for edge in (x * scale[0], y * scale[1]))
        right, bottom = (
            math.ceil(round(edge, 2)) for edge in ((x + width) * scale[0], (y + height) * scale[1])
        )
        result.append((origin[0] + left, origin[1] + top, right - left, bottom - top))
    return result


def _is_centred(part: pygame.Rect, window: pygame.Rect) -> bool:
    off_centre = abs(part.left + part.right - window.width), abs(part.top + part.bottom - window.height)
    return part != window and window.contains(part) and max(off_centre) <= 2


def _is_plain_outside(part: pygame.Rect, rows: NDArray[np.uint8], columns: NDArray[np.uint8]) -> bool:
    bars = rows[:, : part.left], rows[:, part.right :], columns[:, : part.top], columns[:, part.bottom :]
    pixels = np.concatenate([bar.reshape(-1, 3) for bar in bars])
    return bool((pixels == pixels[0]).all())


def _between_black_bars(
    rows: NDArray[np.uint8], columns: NDArray[np.uint8], window: pygame.Rect
) -> pygame.Rect:
    (left, right), (top, bottom) = _span(rows), _span(columns)
    shares = (right - left) / window.width, (bottom - top) / window.height
    if min(shares) < _LEAST_SIDE or max(shares) <= _LEAST_FULLER_SIDE:
        return window
    return pygame.Rect(left, top, right - left, bottom - top)


def _span(lines: NDArray[np.uint8]) -> tuple[int, int]:
    """What lies between two black bars of equal width and with straight edges, or else the whole length."""
    lit, length = (lines[..., 0] | lines[..., 1] | lines[..., 2]) > 0, lines.shape[1]
    places = np.flatnonzero(lit.any(axis=0))
    if len(places):
        first, last = int(places[0]), int(places[-1])
        on_edges = min(lit[:, first].sum(), lit[:, last].sum())
        if first and abs(first - (length - 1 - last)) <= 1 and 2 * on_edges >= lit.any(axis=1).sum():
            return first, last + 1
    return 0, length
