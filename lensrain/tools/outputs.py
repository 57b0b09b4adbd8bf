"""Pictures and clips that a command writes: checked before the work starts, then written whole."""

from collections.abc import Collection, Iterable
from pathlib import Path

from PIL import Image

from .. import files

STILLS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".bmp": "BMP", ".webp": "WEBP"}
CLIPS = (".webp", ".gif")
STILLS_AND_CLIPS = tuple(dict.fromkeys([*STILLS, *CLIPS]))

QUALITY = 90


def check(path: Path, suffixes: Collection[str], inputs: Iterable[Path] = ()) -> None:
    """Refuse an output that is one of the inputs, cannot be written, or is named as another format."""
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise ValueError(f"cannot write {path}: it is also an input; choose another name")
    files.check_writable(path)
    if path.suffix.lower() not in suffixes:
        raise ValueError(f"cannot write {path}: its name must end in {' or '.join(suffixes)}")


def save_still(path: Path, picture: Image.Image) -> None:
    with files.write_whole(path) as file:
        picture.save(file, STILLS[path.suffix.lower()], quality=QUALITY)
