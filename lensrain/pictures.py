"""Picture files. One that a person saved is read whole, or refused with the cause."""

import contextlib
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from PIL import Image, ImageFile, ImageOps, PngImagePlugin, UnidentifiedImageError

from . import files

MAX_SIDE = 8192
KINDS = "PNG, TGA, BMP, TIFF, WebP or JPEG"

# Named, because Pillow would otherwise also hand PostScript to Ghostscript. TGA has no signature, so is last.
FORMATS = ("PNG", "JPEG", "BMP", "TIFF", "WEBP", "GIF", "PSD", "DDS", "PPM", "TGA")
# How the formats begin that artists use and Pillow does not know.
_UNKNOWN_TO_PILLOW = {
    b"v/1\x01": "OpenEXR",
    b"#?R": "Radiance HDR",
    b"gimp xcf": "GIMP XCF",
    b"\xabKTX": "KTX",
}
_DAMAGED = "the file is cut off or damaged; save it again"
_LIMIT = f"the limit of {MAX_SIDE}x{MAX_SIDE} pixels; scale it down"


Loader = Callable[[BinaryIO, ImageFile.ImageFile], Image.Image]


def read(path: Path, load: Loader = lambda _, image: image) -> Image.Image:
    """The picture, upright and in memory. `load` may read the opened file in its own way."""
    with files.naming(path):
        if path.exists() and not path.is_file():
            raise ValueError(f"it is {'a folder' if path.is_dir() else 'no plain file'}, not a picture")
        try:
            # Pillow warns of large sizes and odd metadata; the checks here decide instead.
            with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
                return _decode(file, _identify(file), load)
        except FileNotFoundError:
            raise ValueError("no such file") from None


def write_png(path: Path, picture: Image.Image, key: str, text: str, compression: int = 6) -> None:
    """Write it whole or not at all, with one text chunk."""
    chunks = PngImagePlugin.PngInfo()
    chunks.add_text(key, text)
    with files.write_whole(path) as file:
        picture.save(file, "PNG", pnginfo=chunks, compress_level=compression)


def is_deep(picture: Image.Image) -> bool:
    """Grey of more than 8 bits, which Pillow's own conversion would clip instead of scaling."""
    return picture.mode[0] in "IF"


def _identify(file: BinaryIO) -> ImageFile.ImageFile:
    start = file.read(16)
    if not start:
        raise ValueError("the file is empty")
    try:
        image = Image.open(file, formats=FORMATS)
    except Image.DecompressionBombError:
        raise ValueError(f"the picture is over {_LIMIT}") from None
    except UnidentifiedImageError:
        raise ValueError(_why_unreadable(file, start)) from None
    except Exception as error:  # Pillow's readers raise all sorts on a broken header.
        raise ValueError(_DAMAGED) from error
    if max(image.size) > MAX_SIDE:
        raise ValueError(f"{image.width}x{image.height} is over {_LIMIT}")
    return image


def _why_unreadable(file: BinaryIO, start: bytes) -> str:
    for name in FORMATS:
        _, has_signature = Image.OPEN.get(name, (None, None))
        if has_signature and has_signature(start):
            return _DAMAGED
    kind = next((name for mark, name in _UNKNOWN_TO_PILLOW.items() if start.startswith(mark)), None)
    with contextlib.suppress(Exception):
        kind = kind or Image.open(file).format  # This reads the header only.
    cause = f"it is in {kind} format, which lensrain does not read" if kind else "not a picture"
    return f"{cause}; save it as {KINDS}"


def _decode(file: BinaryIO, image: ImageFile.ImageFile, load: Loader) -> Image.Image:
    try:
        if image.format == "PNG":
            # Decoding skips the checksums of the pixel data, and so can return a wrong picture.
            image.verify()
            image = Image.open(file, formats=["PNG"])
        picture = load(file, image)
        picture.load()
    except Exception as error:
        raise ValueError(_DAMAGED) from error
    with contextlib.suppress(Exception):  # Broken EXIF data is no reason to refuse good pixels.
        ImageOps.exif_transpose(picture, in_place=True)
    return picture
