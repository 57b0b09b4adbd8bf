"""Painting textures: noise, and a canvas for shapes and words."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ..lettering import lettering
from ..race.race import Rgb
from ..race.track import Floats
from .mesh import Region

Pixels = NDArray[np.uint8]


def noise(shape: tuple[int, int], seed: int, roughness: float, largest: float = 0.25) -> Floats:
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


def to_pixels(*channels: Floats | float) -> Pixels:
    """Four channels of 0..1."""
    scaled = [(np.clip(channel, 0, 1) * 255 + 0.5).astype(np.uint8) for channel in channels]
    return np.stack(np.broadcast_arrays(*scaled), axis=-1)


class Canvas:
    """One region of an atlas, on which positions run 0..1 from the top left."""

    def __init__(self, atlas: Image.Image, region: Region, colour: Rgb) -> None:
        left, top, right, bottom = (round(edge) for edge in np.multiply(region, atlas.size * 2))
        self._atlas, self._corner = atlas, (left, top)
        self.image = Image.new("RGB", (right - left, bottom - top), colour)
        self._pen = ImageDraw.Draw(self.image)

    def __enter__(self) -> "Canvas":
        return self

    def __exit__(self, *_: object) -> None:
        self._atlas.paste(self.image, self._corner)

    def _pixels(self, numbers: Sequence[float]) -> list[float]:
        return [number * self.image.size[index % 2] for index, number in enumerate(numbers)]

    def box(self, colour: Rgb, *edges: float) -> None:
        self._pen.rectangle(self._pixels(edges), colour)

    def oval(self, colour: Rgb, *edges: float) -> None:
        self._pen.ellipse(self._pixels(edges), colour)

    def shape(self, colour: Rgb, *points: float) -> None:
        self._pen.polygon(self._pixels(points), colour)

    def words(self, colour: Rgb, text: str, x: float, y: float, height: float, widest: float = 0.9) -> None:
        """Centred on x, y, and squeezed if wider than `widest`."""
        mask = lettering(text, round(height * self.image.height), italic=True)
        mask = mask.resize((min(mask.width, round(widest * self.image.width)), mask.height))
        left, top = self._pixels((x, y))
        self.image.paste(colour, (round(left - mask.width / 2), round(top - mask.height / 2)), mask)

    def mirror(self) -> None:
        self.image.paste(self.image.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
