"""From the names on the command line to the mask files, in an order that is the same everywhere."""

import contextlib
import functools
import re
import unicodedata
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from lensrain import atlas, files, pictures

from . import contact_sheet

_SUFFIXES = (".png", ".tga", ".bmp", ".tif", ".tiff", ".webp", ".jpg", ".jpeg", ".jfif", ".gif")
_LAYERED = ("PSD", "MPO")  # Their further frames are layers and previews of the first.


class Header(NamedTuple):
    is_picture: bool = False
    is_output: bool = False  # of an earlier bake
    frames: int = 1


def gather(names: Iterable[Path]) -> tuple[list[Path], list[str]]:
    """Each file as given and each folder's masks by name, and a note for each picture that was skipped."""
    paths, notes = [], []
    for name in names:
        with files.naming(name):
            masks, skipped = _expand(name)
        paths += masks
        notes += [
            f"{path}: skipped for its name or format; name it on the command line to bake it"
            for path in skipped
        ]
    return paths, notes


def header(path: Path) -> Header:
    return _header(files.stamp(path))


@functools.lru_cache(maxsize=4096)  # A watched folder is gathered many times a second.
def _header(stamp: files.Stamp) -> Header:
    with (
        contextlib.suppress(Exception),
        warnings.catch_warnings(action="ignore"),
    ):  # Baking it names the cause.
        if stamp[0].is_file():
            with Image.open(stamp[0], formats=pictures.FORMATS) as image:
                is_output = atlas.CHUNK in image.info or contact_sheet.CHUNK in image.info
                return Header(
                    True, is_output, 1 if image.format in _LAYERED else getattr(image, "n_frames", 1)
                )
    return Header()


def _expand(name: Path) -> tuple[list[Path], list[Path]]:
    if name.is_dir():
        masks, skipped = _choose(name.iterdir())
        if not masks:
            raise ValueError(f"the folder holds no masks ({pictures.KINDS})")
        return masks, skipped
    # Windows' shells leave wildcards to the program.
    masks, skipped = ([], []) if name.exists() else _choose(name.parent.glob(name.name))
    return masks or [name], skipped


def _choose(found: Iterable[Path]) -> tuple[list[Path], list[Path]]:
    """The masks, and the other pictures.

    A PSD or DDS is often the source or the export of a mask beside it, so is baked only if there is no other.
    """
    paths = sorted((path for path in found if not path.is_dir() and not header(path).is_output), key=_order)
    visible = [path for path in paths if not path.name.startswith((".", "~")) and not path.name.endswith("~")]
    masks = [path for path in visible if path.suffix.lower() in _SUFFIXES]
    masks = masks or [path for path in visible if header(path).is_picture]
    taken = set(masks)
    return masks, [path for path in paths if path not in taken and header(path).is_picture]


def _order(path: Path) -> tuple[list[int | str], str]:
    """As a file manager sorts: drop2 before drop10, whatever the case. macOS stores accents apart."""
    parts = re.split(r"([0-9]+)", unicodedata.normalize("NFC", path.stem).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name
