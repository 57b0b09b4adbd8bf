"""Text as pictures, in the font that comes with pygame."""

import functools
from pathlib import Path

import pygame
from PIL import Image, ImageDraw, ImageFont

SLANT = 0.22


@functools.cache
def _font(height: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(Path(pygame.__file__).parent / pygame.font.get_default_font()), height)


@functools.lru_cache(maxsize=64)
def lettering(text: str, height: int, *, italic: bool = False) -> Image.Image:
    """A mask of one line of text, in a font `height` pixels high, with the line's middle at the mask's."""
    font = _font(height)
    tall = round(height * 1.3)
    lean = round(tall * SLANT) if italic else 0
    mask = Image.new("L", (round(font.getlength(text)) + lean + 2, tall))
    ImageDraw.Draw(mask).text((1 + lean / 2, tall / 2), text, 255, font, anchor="lm")
    if italic:
        shear = (1, SLANT, -lean / 2, 0, 1, 0)
        return mask.transform(mask.size, Image.Transform.AFFINE, shear, Image.Resampling.BILINEAR)
    return mask
