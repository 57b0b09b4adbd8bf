"""A window's pixels behind one interface, whether OpenGL or a plain Surface holds them."""

from collections.abc import Iterable, Iterator
from typing import Any, Protocol

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image

from ...lens_rain import LensRain

Rect = tuple[int, int, int, int]  # x, y, width, height, from the top left
Size = tuple[int, int]
Lines = tuple[NDArray[np.uint8], NDArray[np.uint8]]

SAMPLED_LINES = 16


class Screen(Protocol):
    """An `area` is the game's picture within the window. None is all of the window."""

    @property
    def size(self) -> Size:
        """In pixels, which on a high-DPI screen are smaller than the window's points."""

    def viewport(self) -> pygame.Rect | None:
        """The part of the window that the game's drawing goes to now, if it can say."""

    def keep(self) -> None:
        """Take a copy of the frame."""

    def sample_lines(self) -> Lines:
        """SAMPLED_LINES evenly spread rows of the copy, and as many columns: (line, pixel, RGB) each."""

    def put_back(self, rects: Iterable[Rect] | None = None) -> None:
        """Restore these parts from the copy, or all of it."""

    def hide(self, rects: Iterable[Rect], area: pygame.Rect) -> None:
        """Cover these parts with what lies beside them in the copy, so that the rain does not see them."""

    def paint(self, picture: Image.Image, top: int = 0) -> None:
        """Put an RGB picture at the left edge."""

    def draw(self, rain: LensRain, area: pygame.Rect | None = None) -> None:
        """Draw the rain."""

    def read(self) -> Image.Image | None:
        """The frame as RGB; None if it has no pixels."""


class SurfaceScreen:
    """Works on the Surface's bytes, so that its clip, colour key, palette and locks do not matter."""

    def __init__(self, surface: pygame.Surface) -> None:
        self._surface = surface
        self._kept = np.empty((0, 0), np.uint8)

    @property
    def size(self) -> Size:
        return self._surface.get_size()

    def viewport(self) -> None:
        return None

    def keep(self) -> None:
        self._kept = _rows(self._surface).copy()

    def sample_lines(self) -> Lines:
        width, height = self._surface.get_size()
        rows, columns = (
            pygame.surfarray.array3d(pygame.transform.scale(self._surface, size))
            for size in ((width, SAMPLED_LINES), (SAMPLED_LINES, height))
        )
        return rows.swapaxes(0, 1), columns

    def put_back(self, rects: Iterable[Rect] | None = None) -> None:
        rows, whole = _rows(self._surface), self._surface.get_rect()
        if rows.shape != self._kept.shape:
            return  # pygame resized the window's Surface, and the game will draw it afresh.
        for rect in [whole] if rects is None else map(whole.clip, rects):
            part = _bytes_of(rect, self._surface)
            rows[part] = self._kept[part]

    def hide(self, rects: Iterable[Rect], area: pygame.Rect) -> None:
        shape = (*self._surface.get_size()[::-1], self._surface.get_bytesize())
        pixels, kept = _rows(self._surface).reshape(shape), self._kept.reshape(shape)
        for beside, rect in covers(rects, area):
            patch = kept[beside.top : beside.bottom, beside.left : beside.right]
            pixels[rect.top : rect.bottom, rect.left : rect.right] = patch

    def paint(self, picture: Image.Image, top: int = 0) -> None:
        self._surface.blit(pygame.image.frombytes(picture.tobytes(), picture.size, "RGB"), (0, top))

    def draw(self, rain: LensRain, area: pygame.Rect | None = None) -> None:
        surface, area = self._surface, area or self._surface.get_rect()
        if not surface.get_locked() and surface.get_clip() == surface.get_rect() == area:
            rain.draw(surface)
            return
        # The game has bars, has set a clip, or holds an array of the pixels, which forbids blitting.
        copy = pygame.Surface(area.size, 0, surface)
        if surface.get_bytesize() == 1:
            copy.set_palette(surface.get_palette())
        _rows(copy)[:] = _rows(surface)[_bytes_of(area, surface)]
        rain.draw(copy)
        _rows(surface)[_bytes_of(area, surface)] = _rows(copy)

    def read(self) -> Image.Image:
        return Image.frombytes("RGB", self._surface.get_size(), pygame.image.tobytes(self._surface, "RGB"))


def covers(rects: Iterable[Rect], whole: pygame.Rect) -> Iterator[tuple[pygame.Rect, pygame.Rect]]:
    """Pairs: a row, column or pixel nearby that lies in no rectangle, and a rectangle cut to `whole`."""
    hidden = [rect for rect in map(whole.clip, rects) if rect]
    for rect in hidden:
        beside = [pygame.Rect(rect.x, y, rect.width, 1) for y in (rect.top - 1, rect.bottom)]
        beside += [pygame.Rect(x, rect.y, 1, rect.height) for x in (rect.left - 1, rect.right)]
        beside += [
            pygame.Rect(x, y, 1, 1)
            for other in (rect, *hidden)
            for x in (other.left - 1, other.centerx, other.right)
            for y in (other.top - 1, other.centery, other.bottom)
        ]
        if free := next((one for one in beside if whole.contains(one) and one.collidelist(hidden) < 0), None):
            yield free, rect


def _bytes_of(rect: pygame.Rect, surface: pygame.Surface) -> tuple[slice, slice]:
    depth = surface.get_bytesize()
    return slice(rect.top, rect.bottom), slice(rect.left * depth, rect.right * depth)


def _rows(surface: pygame.Surface) -> NDArray[np.uint8]:
    """A view of its bytes, without the padding of each row."""
    buffer: Any = surface.get_buffer()
    padded = np.frombuffer(buffer, np.uint8).reshape(surface.get_height(), surface.get_pitch())
    return padded[:, : surface.get_width() * surface.get_bytesize()]
