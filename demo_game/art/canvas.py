"""Painting textures: noise, and a canvas for shapes and words."""

import contextlib
import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ..lettering import lettering
from ..race.race import Rgb
from ..race.track import FloatArray
from .mesh import POSITION, UV, Mesh, Region, Vector
from .shapes import rounded

Pixels = NDArray[np.uint8]
WHOLE: Region = (0, 0, 1, 1)
CURVE_STEPS = 10


def noise(shape: tuple[int, int], seed: int, roughness: float, largest: float = 0.25) -> FloatArray:
    """Tiling noise with mean 0 and deviation 1. A wave's height goes as its length to the `roughness`.

    No wave is much longer than `largest`, a share of the width.
    """
    rng = np.random.default_rng(seed)
    down, across = np.fft.fftfreq(shape[0])[:, None], np.fft.rfftfreq(shape[1])
    gain = ((down**2 + across**2).astype(np.float32) + (largest * shape[1]) ** -2) ** (-roughness / 2)
    gain[0, 0] = 0
    waves = rng.standard_normal((*gain.shape, 2), np.float32).view(np.complex64)[..., 0]
    field = np.fft.irfft2(waves * gain, shape)
    return np.asarray(field / field.std())


def to_bytes(channel: FloatArray | float) -> Pixels:
    """From 0..1."""
    return np.asarray(np.clip(channel, 0, 1) * 255 + 0.5).astype(np.uint8)


def to_pixels(*channels: FloatArray | float) -> Pixels:
    return np.stack(np.broadcast_arrays(*map(to_bytes, channels)), axis=-1)


class Picture(NamedTuple):
    """A region of an atlas, and the coordinates in which it is painted."""

    region: Region
    window: Region = WHOLE  # the coordinates of its left, top, right and bottom edges

    def window_between(self, low: FloatArray, high: FloatArray) -> Region:
        """The part of its window between two corners given in 0..1."""
        start, end = np.reshape(self.window, (2, 2))
        left, top, right, bottom = (start + (end - start) * np.array([low, high])).ravel().tolist()
        return left, top, right, bottom

    def onto(self, mesh: Mesh, across: Vector, down: Vector) -> Mesh:
        """Projected: a point's coordinates are how far it lies along these two directions."""
        uvs = np.einsum("vj,ij->vi", mesh.vertices[:, POSITION], np.array([across, down]))
        start, end = np.reshape(self.window, (2, 2))
        corner, opposite = np.reshape(self.region, (2, 2))
        return mesh.having(UV, corner + (opposite - corner) * (uvs - start) / (end - start))


class Canvas:
    """Paints on an image. Points are given as x, y, x, y..., and sizes as a height."""

    def __init__(self, image: Image.Image, window: Region = WHOLE) -> None:
        self.size, self._image, self._pen = image.size, image, ImageDraw.Draw(image)
        self._origin = window[:2]
        self._scale = image.width / (window[2] - window[0]), image.height / (window[3] - window[1])

    def _pixels(self, numbers: Sequence[float]) -> list[float]:
        (left, top), (across, down), pixels = self._origin, self._scale, list(numbers)
        pixels[::2] = [(x - left) * across for x in numbers[::2]]
        pixels[1::2] = [(y - top) * down for y in numbers[1::2]]
        return pixels

    def _bounds(self, edges: Sequence[float]) -> list[float]:
        x0, y0, x1, y1 = self._pixels(edges)
        return [min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)]

    def _size(self, length: float, axis: int = 1) -> int:
        return max(round(abs(length * self._scale[axis])), 1)

    def box(self, colour: Rgb, *edges: float) -> None:
        self._pen.rectangle(self._bounds(edges), colour)

    def oval(self, colour: Rgb, *edges: float) -> None:
        self._pen.ellipse(self._bounds(edges), colour)

    def dot(self, colour: Rgb, x: float, y: float, radius: float) -> None:
        self.oval(colour, x - radius, y - radius, x + radius, y + radius)

    def shape(self, colour: Rgb, *points: float) -> None:
        self._pen.polygon(self._pixels(points), colour)

    def line(self, colour: Rgb, width: float, *points: float) -> None:
        self._pen.line(self._pixels(points), colour, self._size(width))

    def words(self, colour: Rgb, text: str, x: float, y: float, height: float, widest: float = 0.9) -> None:
        """Centred on x, y, and squeezed if wider than `widest`."""
        mask = lettering(text, self._size(height), italic=True)
        mask = mask.resize((min(mask.width, self._size(widest, 0)), mask.height), Image.Resampling.BILINEAR)
        left, top = self._pixels((x, y))
        self._image.paste(colour, (round(left - mask.width / 2), round(top - mask.height / 2)), mask)

    def stamp(self, image: Image.Image, left: float, top: float) -> None:
        x, y = self._pixels((left, top))
        self._image.paste(image, (round(x), round(y)), image)

    def reflect(self) -> None:
        """Make the right half the mirror image of the left."""
        width, height = self._image.size
        half = self._image.crop((0, 0, width // 2, height))
        self._image.paste(half.transpose(Image.Transpose.FLIP_LEFT_RIGHT), (width - half.width, 0))

    def shade(self, light: FloatArray) -> None:
        """Multiply by a small map of 0..1, stretched over the whole picture."""
        dark = Image.fromarray(to_bytes(1 - light)).resize(self._image.size, Image.Resampling.BILINEAR)
        self._image.paste("black", mask=dark)


def bounds(atlas: Image.Image, region: Region) -> tuple[int, int, int, int]:
    """In texels."""
    left, top, right, bottom = (round(edge) for edge in np.multiply(region, atlas.size * 2))
    return left, top, right, bottom


@contextlib.contextmanager
def painting(
    atlas: Image.Image, region: Region, ground: Rgb, window: Region = WHOLE, *, oversize: int = 1
) -> Iterator[Canvas]:
    """A canvas for one region of an atlas. Painted `oversize` and shrunk, its edges come out smooth."""
    left, top, right, bottom = bounds(atlas, region)
    image = Image.new("RGB", (oversize * (right - left), oversize * (bottom - top)), ground)
    yield Canvas(image, window)
    atlas.paste(image.reduce(oversize) if oversize > 1 else image, (left, top))


@functools.cache
def curve(*points: float) -> tuple[float, ...]:
    """A smooth line through points, to be part of a shape."""
    return tuple(rounded(np.reshape(points, (-1, 2)), CURVE_STEPS).ravel().tolist())
