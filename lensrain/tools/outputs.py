"""Checking an output before the work starts."""

from collections.abc import Iterable
from pathlib import Path

from .. import files


def check(path: Path, suffixes: Iterable[str], inputs: Iterable[Path] = ()) -> None:
    """Refuse an output that is one of the inputs, cannot be written, or is named as another format."""
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise ValueError(f"cannot write {path}: it is also an input; choose another name")
    files.check_writable(path)
    if path.suffix.lower() not in suffixes:
        raise ValueError(f"cannot write {path}: its name must end in {' or '.join(suffixes)}")
