"""From the names on the command line to the mask files, in an order that is the same everywhere."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from lensrain import atlas, files, pictures

from . import sheet


def gather(names: Iterable[Path]) -> list[Path]:
    """Each file as given, and each folder's masks by name."""
    return [path for name in names for path in _expand(name)]


def _expand(name: Path) -> list[Path]:
    with files.naming(name):
        if name.is_dir():
            found = sorted(filter(_is_mask, name.iterdir()), key=_order)
            if not found:
                raise ValueError(f"the folder holds no masks ({pictures.KINDS})")
            return found
        if not name.exists():  # Windows' shells leave wildcards to the program.
            return sorted(filter(_is_mask, name.parent.glob(name.name)), key=_order) or [name]
        return [name]


def _is_mask(path: Path) -> bool:
    """Not Thumbs.db, a hidden file, an editor's backup, or what an earlier bake wrote here."""
    if path.name.startswith((".", "~")) or path.suffix.lower() not in pictures.SUFFIXES or path.is_dir():
        return False
    return not {atlas.CHUNK, sheet.CHUNK} & pictures.text_keys(path)


def _order(path: Path) -> tuple[list[int | str], str]:
    """As a file manager sorts: drop2 before drop10, whatever the case. macOS stores accents apart."""
    parts = re.split(r"([0-9]+)", unicodedata.normalize("NFC", path.stem).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name
