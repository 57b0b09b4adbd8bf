"""Screenshots and clips. A file appears whole or not at all."""

import contextlib
import io
import os
import secrets
import shutil
import struct
import sys
from pathlib import Path
from typing import IO

from PIL import GifImagePlugin, Image

STILLS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".bmp": "BMP"}
CLIPS = (".webp", ".gif")
GIF_TICK_MS = 10
GIF_SHORTEST_MS = 20  # viewers slow anything shorter down to 100
BAR_WIDTH = 30


def check_output(path: Path, suffixes: tuple[str, ...]) -> None:
    """Refuse, before any rendering, a file that could not be written after it."""
    if path.suffix.lower() not in suffixes:
        raise ValueError(f"cannot write {path}: its name must end in {', '.join(suffixes)}")
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise ValueError(
            f"cannot write {path}: it is {'read-only' if path.is_file() else 'not a plain file'}"
        )
    try:
        _nameless_file(path).close()
    except OSError as error:
        raise ValueError(f"cannot write {path}: {error.strerror}") from error


def _draft_beside(path: Path) -> Path:
    """Not from `tempfile`. On Windows that tries name after name in a folder that refuses them all, and what
    it makes is for its owner alone, even after a move."""
    return path.resolve().with_name(f".lensrain-{secrets.token_hex(4)}.part")


def _nameless_file(beside: Path) -> IO[bytes]:
    """One that even a killed process does not leave behind."""
    draft = _draft_beside(beside)
    if sys.platform == "win32":  # which cannot remove an open file, but can do so as it closes
        return open(draft, "x+b", opener=lambda name, flags: os.open(name, flags | os.O_TEMPORARY))
    file = draft.open("x+b")
    draft.unlink()
    return file


def _publish(path: Path, *parts: IO[bytes]) -> None:
    draft = _draft_beside(path)
    try:
        with draft.open("xb") as file:
            for part in parts:
                part.seek(0)
                shutil.copyfileobj(part, file)
        with contextlib.suppress(OSError):  # there is no old file, or the drive has no permissions
            shutil.copymode(path, draft)
        draft.replace(path.resolve())
    except OSError as error:
        raise ValueError(f"cannot write {path}: {error.strerror}") from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def save_still(picture: Image.Image, path: Path) -> None:
    encoded = io.BytesIO()
    picture.save(encoded, STILLS[path.suffix.lower()], quality=90)
    _publish(path, encoded)


class Clip:
    """An animated WebP or GIF. Frames are encoded as they come, so a long one takes no more memory."""

    def __init__(self, path: Path, size: tuple[int, int], quality: int = 80) -> None:
        self._path, self._size, self._quality = path, size, quality
        self._gif = path.suffix.lower() == ".gif"
        self._frames = _nameless_file(path)
        self._seconds = 0.0
        self._written_ms = 0

    def add(self, picture: Image.Image, seconds: float) -> None:
        self._seconds += seconds
        if picture.size != self._size:  # the window was resized
            picture = picture.resize(self._size, Image.Resampling.LANCZOS)
        tick = GIF_TICK_MS if self._gif else 1
        duration = round(self._seconds * 1000 / tick) * tick - self._written_ms
        if not self._gif:
            self._frames.write(self._webp_frame(picture, duration))
        elif duration >= GIF_SHORTEST_MS:
            indexed = picture.quantize(method=Image.Quantize.MEDIANCUT)
            self._frames.writelines(
                GifImagePlugin.getdata(indexed, duration=duration, include_color_table=True)
            )
        else:
            return
        self._written_ms += duration

    def _webp_frame(self, picture: Image.Image, duration: int) -> bytes:
        still = io.BytesIO()
        picture.save(still, "WEBP", quality=self._quality)
        riff_header, replace_canvas = 12, b"\2"
        place = bytes(6) + self._webp_size() + duration.to_bytes(3, "little") + replace_canvas
        return _chunk(b"ANMF", place + still.getvalue()[riff_header:])

    def _webp_size(self) -> bytes:
        return b"".join((side - 1).to_bytes(3, "little") for side in self._size)

    def save(self) -> None:
        if self._gif:
            loop_for_ever = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
            head, tail = b"GIF89a" + struct.pack("<HH3x", *self._size) + loop_for_ever, b";"
        else:
            animated = b"\2\0\0\0"
            form = b"WEBP" + _chunk(b"VP8X", animated + self._webp_size()) + _chunk(b"ANIM", bytes(6))
            head, tail = b"RIFF" + struct.pack("<I", len(form) + self._frames.tell()) + form, b""
        _publish(self._path, io.BytesIO(head), self._frames, io.BytesIO(tail))

    def close(self) -> None:
        self._frames.close()


def _chunk(tag: bytes, body: bytes) -> bytes:
    return tag + struct.pack("<I", len(body)) + body


def show_written(path: Path) -> None:
    """With escapes for what stdout cannot spell: on Windows a pipe is in a code page such as cp1252."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(f"wrote {path.resolve()}".encode(encoding, "backslashreplace").decode(encoding))


def show_progress(done: int, total: int | None) -> None:
    """Redraw one line on stderr. A recording that lasts until the player quits has no total."""
    if total is None:
        line = f"recording: {done} frames; Esc ends it"
    else:
        line = f"recording [{'#' * (BAR_WIDTH * done // total):{BAR_WIDTH}}] {done}/{total}"
    print(f"\r{line}", end="", file=sys.stderr, flush=True)
