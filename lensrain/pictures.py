"""Opening a picture file that a person saved: it is read whole, or refused with the cause."""

import contextlib
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from PIL import Image, ImageOps, UnidentifiedImageError

MAX_SIDE = 8192

# Named, because Pillow would otherwise also hand PostScript to Ghostscript. TGA has no signature, so is last.
_FORMATS = ("PNG", "JPEG", "BMP", "TIFF", "WEBP", "GIF", "PSD", "DDS", "PPM", "TGA")
_SIGNATURES = (b"\x89PNG", b"\xff\xd8", b"BM", b"II*\0", b"MM\0*", b"RIFF", b"GIF8", b"8BPS", b"DDS ")
_DAMAGED = "the file is cut off or damaged; save it again"
_LIMIT = f"the limit of {MAX_SIDE}x{MAX_SIDE} pixels; scale it down"


def read(path: Path) -> Image.Image:
    """The picture, upright and in memory. Raises a ValueError that names the file and the cause."""
    with naming(path):
        if path.exists() and not path.is_file():
            raise ValueError(f"it is {'a folder' if path.is_dir() else 'no plain file'}, not a picture")
        try:
            with path.open("rb") as file, warnings.catch_warnings():
                # Pillow warns of large sizes and odd metadata; the checks here decide instead.
                warnings.simplefilter("ignore")
                return _decode(file, _identify(file))
        except FileNotFoundError:
            raise ValueError("no such file") from None


@contextlib.contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name before the cause of a refusal."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror or error}") from error


def _identify(file: BinaryIO) -> Image.Image:
    start = file.read(4)
    if not start:
        raise ValueError("the file is empty")
    try:
        image = Image.open(file, formats=_FORMATS)
    except Image.DecompressionBombError:
        raise ValueError(f"the picture is over {_LIMIT}") from None
    except Exception as error:  # Pillow's readers raise all sorts on a broken header.
        if isinstance(error, UnidentifiedImageError) and not start.startswith(_SIGNATURES):
            raise ValueError("not a picture; save it as PNG, TGA, BMP, TIFF, WebP or JPEG") from None
        raise ValueError(_DAMAGED) from error
    if max(image.size) > MAX_SIDE:
        raise ValueError(f"{image.width}x{image.height} is over {_LIMIT}")
    return image


def _decode(file: BinaryIO, image: Image.Image) -> Image.Image:
    try:
        if image.format == "PNG":
            # Decoding skips the checksums of the pixel data, and so can return a wrong picture.
            image.verify()
            image = Image.open(file, formats=["PNG"])
        if image.format == "BMP":
            image = _with_bmp_alpha(file, image)
        image.info["frames"] = getattr(image, "n_frames", 1) if image.format in ("GIF", "TIFF") else 1
        image.load()
    except Exception as error:
        raise ValueError(_DAMAGED) from error
    with contextlib.suppress(Exception):  # Broken EXIF data is no reason to refuse good pixels.
        ImageOps.exif_transpose(image, in_place=True)
    return image


def _with_bmp_alpha(file: BinaryIO, image: Image.Image) -> Image.Image:
    """Editors keep alpha in the spare byte of a 32-bit BMP, which Pillow drops."""
    _, _, offset, (layout, *rows) = image.tile[0]  # type: ignore[attr-defined]
    if layout != "BGRX":
        return image
    file.seek(offset)
    return Image.frombytes("RGBA", image.size, file.read(), "raw", "BGRA", *rows)
