"""Writing a file whole or not at all."""

import contextlib
import os
import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO


def check_writable(path: Path) -> None:
    """Refuse an output that cannot be written, so that a command can say so before it starts work."""
    scratch = _scratch_beside(path)
    with _naming(path):
        scratch.touch(exist_ok=False)
        scratch.unlink()


@contextlib.contextmanager
def write_whole(path: Path) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only if the block ends without an error."""
    scratch = _scratch_beside(path)
    with _naming(path):
        try:
            with scratch.open("x+b") as file:
                yield file
            scratch.replace(os.path.realpath(path))
        finally:
            scratch.unlink(missing_ok=True)


def _scratch_beside(path: Path) -> Path:
    real = Path(os.path.realpath(path))
    with _naming(path):
        if real.exists() and not real.is_file():
            raise ValueError(f"cannot write {path}: it is {'a folder' if real.is_dir() else 'no plain file'}")
    return real.with_name(f".lensrain-{secrets.token_hex(4)}.part")


@contextlib.contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ValueError(f"cannot write {path}: {error.strerror or error}") from error
