"""Writing a clip as it is drawn. Pillow encodes each frame, but would hold all of them to write the file."""

import io
import shutil
import struct
import tempfile
from pathlib import Path

from PIL import GifImagePlugin, Image

from ..files import write_whole

GIF_TICK_MS = 10
GIF_SHORTEST_MS = 20  # viewers slow anything shorter down to 100


class Clip:
    """An animated WebP or GIF. Frames are encoded as they come, so a long one takes no more memory."""

    def __init__(self, path: Path, size: tuple[int, int], quality: int = 80) -> None:
        self._path, self._size, self._quality = path, size, quality
        self._gif = path.suffix.lower() == ".gif"
        self._frames = tempfile.TemporaryFile()  # noqa: SIM115  (`close` closes it)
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
        self._frames.seek(0)
        with write_whole(self._path) as file:
            file.write(head)
            shutil.copyfileobj(self._frames, file)
            file.write(tail)

    def close(self) -> None:
        self._frames.close()


def _chunk(tag: bytes, body: bytes) -> bytes:
    return tag + struct.pack("<I", len(body)) + body
