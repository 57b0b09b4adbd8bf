"""Writing a file whole or not at all, telling when one was saved, and naming it in an error."""

import contextlib
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

Stamp = tuple[Path, tuple[int, ...] | None]


def stamp(path: Path) -> Stamp:
    """Differs after any save, also one that renames a new file into place or keeps the old date."""
    try:
        status = path.stat()
    except OSError:
        return path, None
    return path, (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)


@contextlib.contextmanager
def naming(subject: object) -> Iterator[None]:
    """Turn a refusal or a failure of the file system into a ValueError that starts with `subject`."""
    try:
        yield
    except (ValueError, OSError) as error:
        raise ValueError(f"{subject}: {getattr(error, 'strerror', None) or error}") from error


def check_writable(path: Path) -> None:
    """Refuse an output that cannot be written, so that a command can say so before it starts work."""
    with _draft_for(path):
        pass


@contextlib.contextmanager
def write_whole(path: Path) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only if the block ends without an error."""
    with _draft_for(path) as (draft, final):
        with draft.open("w+b") as file:
            yield file
        with contextlib.suppress(OSError):  # There is no old file, or the drive has no permissions.
            shutil.copymode(final, draft)
        draft.replace(final)


@contextlib.contextmanager
def _draft_for(path: Path) -> Iterator[tuple[Path, Path]]:
    """An empty file beside the one that `path` leads to, and that one."""
    with naming(f"cannot write {path}"):
        final = Path(os.path.realpath(path))
        if final.exists() and not final.is_file():
            raise ValueError(f"it is {'a folder' if final.is_dir() else 'no plain file'}")
        # Renaming asks only the folder's permission, and so would replace a file that someone has locked.
        if final.exists() and not os.access(final, os.W_OK):
            raise ValueError("it is read-only")
        draft = final.with_name(f".lensrain-{secrets.token_hex(4)}.part")
        draft.touch(exist_ok=False)
        try:
            yield draft, final
        finally:
            draft.unlink(missing_ok=True)
