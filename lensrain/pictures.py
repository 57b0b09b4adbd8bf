"""Picture files. One that a person saved is read whole, or refused with the cause."""

import contextlib
import os
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from PIL import Image, ImageFile, ImageOps, PngImagePlugin, UnidentifiedImageError

from . import files

MAX_SIDE = 8192
KINDS = "PNG, TGA, BMP, TIFF, WebP or JPEG"
SUFFIXES = (".png", ".tga", ".bmp", ".tif", ".tiff", ".webp", ".jpg", ".jpeg", ".jfif", ".gif")

# Named, because Pillow would otherwise also hand PostScript to Ghostscript. TGA has no signature, so is last.
_FORMATS = ("PNG", "JPEG", "BMP", "TIFF", "WEBP", "GIF", "PSD", "DDS", "PPM", "TGA")
_SIGNATURES = (b"\x89PNG", b"\xff\xd8", b"BM", b"II*\0", b"MM\0*", b"RIFF", b"GIF8", b"8BPS", b"DDS ")
_LAYERED = ("PSD", "MPO")  # Their further frames are layers and previews of the first.
_STDERR = 2
_DAMAGED = "the file is cut off or damaged; save it again"
_LIMIT = f"the limit of {MAX_SIDE}x{MAX_SIDE} pixels; scale it down"


def read(path: Path) -> Image.Image:
    """The picture, upright and in memory, with its file's number of frames in `info["frames"]`."""
    with files.naming(path):
        if path.exists() and not path.is_file():
            raise ValueError(f"it is {'a folder' if path.is_dir() else 'no plain file'}, not a picture")
        try:
            # Pillow warns of large sizes and odd metadata; the checks here decide instead.
            with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
                return _decode(file, _identify(file))
        except FileNotFoundError:
            raise ValueError("no such file") from None


def text_keys(path: Path) -> set[object]:
    """The keys of a PNG's leading text chunks, read without its pixels; none for any other file."""
    with contextlib.suppress(Exception), warnings.catch_warnings(action="ignore"):
        if path.is_file():
            with Image.open(path, formats=["PNG"]) as image:
                return set(image.info)
    return set()


def write_png(path: Path, picture: Image.Image, key: str, text: str) -> None:
    """Write it whole or not at all, with a text chunk that `text_keys` will find."""
    chunks = PngImagePlugin.PngInfo()
    chunks.add_text(key, text)
    with files.write_whole(path) as file:
        picture.save(file, "PNG", pnginfo=chunks)


def is_deep(picture: Image.Image) -> bool:
    """Grey of more than 8 bits, which Pillow's own conversion would clip instead of scaling."""
    return picture.mode[0] in "IF"


def _identify(file: BinaryIO) -> ImageFile.ImageFile:
    start = file.read(4)
    if not start:
        raise ValueError("the file is empty")
    try:
        image = Image.open(file, formats=_FORMATS)
    except Image.DecompressionBombError:
        raise ValueError(f"the picture is over {_LIMIT}") from None
    except Exception as error:  # Pillow's readers raise all sorts on a broken header.
        if isinstance(error, UnidentifiedImageError) and not start.startswith(_SIGNATURES):
            raise ValueError(f"not a picture; save it as {KINDS}") from None
        raise ValueError(_DAMAGED) from error
    if max(image.size) > MAX_SIDE:
        raise ValueError(f"{image.width}x{image.height} is over {_LIMIT}")
    return image


def _decode(file: BinaryIO, image: ImageFile.ImageFile) -> Image.Image:
    try:
        if image.format == "PNG":
            # Decoding skips the checksums of the pixel data, and so can return a wrong picture.
            image.verify()
            image = Image.open(file, formats=["PNG"])
        if image.format in ("BMP", "TIFF"):
            _keep_spare_channel(image)
        image.info["frames"] = 1 if image.format in _LAYERED else getattr(image, "n_frames", 1)
        # A program with no console has no stderr, and that number may be this very file's.
        with _hushed() if image.format == "TIFF" and sys.__stderr__ else contextlib.nullcontext():
            image.load()
    except Exception as error:
        raise ValueError(_DAMAGED) from error
    with contextlib.suppress(Exception):  # Broken EXIF data is no reason to refuse good pixels.
        ImageOps.exif_transpose(image, in_place=True)
    return image


@contextlib.contextmanager
def _hushed() -> Iterator[None]:
    """libtiff prints its own lines about a damaged file, straight to the process's stderr."""
    kept = os.dup(_STDERR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), _STDERR)
        yield
    finally:
        os.dup2(kept, _STDERR)
        os.close(kept)


def _keep_spare_channel(image: ImageFile.ImageFile) -> None:
    """Editors store alpha in an unnamed fourth channel of a BMP or TIFF, which Pillow would drop."""
    tiles: list[Any] = image.tile
    if all(tile.args[0] in ("BGRX", "RGBX") for tile in tiles):
        image._mode = "RGBA"
        image.tile = [tile._replace(args=(tile.args[0].replace("X", "A"), *tile.args[1:])) for tile in tiles]
