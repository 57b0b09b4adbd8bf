"""A Surface of any format, as 32-bit pixels that can be drawn on."""

import contextlib
import functools
from collections.abc import Iterator
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from . import pixels
from .pixels import Words

_PALETTE_BITS = 5  # Of each channel, in the table that finds a palette's nearest colour.


def is_native(surface: pygame.Surface) -> bool:
    return surface.get_bitsize() == 32 and surface.get_masks()[:3] == pixels.MASKS


def opaque_copy(surface: pygame.Surface) -> pygame.Surface:
    """Its colours, whatever its format, alpha and colour key."""
    if surface.get_alpha() is not None or surface.get_colorkey() is not None:
        surface = surface.subsurface(surface.get_rect())  # It shares the pixels, and has settings of its own.
        surface.set_alpha(None)
        surface.set_colorkey(None)
    copy = pygame.Surface(surface.get_size(), 0, 32, (*pixels.MASKS, 0))
    copy.blit(surface, (0, 0))
    return copy


def readable(surface: pygame.Surface) -> pygame.Surface:
    return surface if is_native(surface) else opaque_copy(surface)


def share_showing(surface: pygame.Surface) -> float:
    """Of a Surface with alpha, judged from a few pixels."""
    few = _memory(pygame.transform.scale(surface, (32, 18)))
    return float(np.mean(few & _alpha_bits(surface) > 0))


@contextlib.contextmanager
def canvas_for(surface: pygame.Surface, is_layer: bool) -> Iterator[pygame.Surface]:
    """The Surface itself if that will do, and otherwise a copy. Its alpha is kept, unless it is a layer."""
    with _alpha_heeded(surface):
        if _can_be_drawn_on(surface, is_layer):
            yield surface
        elif is_layer:
            water = pixels.surface_on(np.zeros(surface.get_size()[::-1], np.uint32))
            yield water
            surface.blit(water, (0, 0))
        elif surface.get_bitsize() >= 24 and not _alpha_bits(surface):
            copy = opaque_copy(surface)
            yield copy
            surface.blit(copy, (0, 0))
        else:
            copy = opaque_copy(surface)
            before = pixels.words_of(copy).copy()
            yield copy
            _write_changes(surface, before, pixels.words_of(copy))


def _alpha_bits(surface: pygame.Surface) -> int:
    return surface.get_masks()[3] & 0xFFFFFFFF


def _can_be_drawn_on(surface: pygame.Surface, is_layer: bool) -> bool:
    if not is_native(surface) or surface.get_clip() != surface.get_rect():
        return False
    if is_layer:
        return bool(pixels.words_of(surface).max() < pixels.LEAST_ALPHA)
    return not _alpha_bits(surface) or bool(pixels.words_of(surface).min() >= pixels.ALPHA)


@contextlib.contextmanager
def _alpha_heeded(surface: pygame.Surface) -> Iterator[None]:
    """After `set_alpha(None)`, pygame blits onto a Surface and its subsurfaces as if they had no alpha."""
    parent = surface.get_abs_parent()
    is_ignored = bool(_alpha_bits(parent)) and parent.get_alpha() is None
    if is_ignored:
        parent.set_alpha(255)
    try:
        yield
    finally:
        if is_ignored:
            parent.set_alpha(None)


def _memory(surface: pygame.Surface) -> NDArray[Any]:
    """Top row first. Not surfarray.pixels2d, which refuses 15 bits."""
    step = surface.get_bytesize()
    memory = memoryview(surface.get_buffer())  # type: ignore[arg-type]
    return np.ndarray(surface.get_size()[::-1], f"u{step}", memory, strides=(surface.get_pitch(), step))


def _write_changes(surface: pygame.Surface, before: Words, after: Words) -> None:
    """Only what changed, since a round trip may alter palette indices."""
    clip = surface.get_clip()
    inside = np.s_[clip.top : clip.bottom, clip.left : clip.right]
    before, after, memory = before[inside], after[inside], _memory(surface)[inside]
    changed = (before ^ after) & pixels.COLOUR > 0
    levels = pixels.levels(after[changed]).view(np.uint32)
    if surface.get_bitsize() == 8:
        palette = tuple(colour[:3] for colour in surface.get_palette())
        memory[changed] = _nearest_in(palette)[tuple(levels >> (8 - _PALETTE_BITS))]
        return
    words = memory[changed].astype(np.uint32) & _alpha_bits(surface)
    for level, mask, shift in zip(levels, surface.get_masks(), surface.get_shifts(), strict=False):
        words |= (level * ((mask & 0xFFFFFFFF) >> shift) + 127) // 255 << shift
    memory[changed] = words


@functools.lru_cache(maxsize=4)
def _nearest_in(palette: tuple[tuple[int, ...], ...]) -> NDArray[np.uint8]:
    """The palette's index for each red, green and blue."""
    levels = np.linspace(0, 255, 1 << _PALETTE_BITS, dtype=np.float32)
    red, green, blue = (levels[:, None] - np.array(palette, np.float32).T[:, None]) ** 2
    green_blue = green[:, None] + blue
    return np.array([(each + green_blue).argmin(axis=2) for each in red], np.uint8)
