"""Writing a clip as it is drawn. Its frames wait in a temporary file, so a long one fits in memory."""

import io
import shutil
import tempfile
from pathlib import Path
from typing import IO

from PIL import GifImagePlugin, Image

from ..files import write_whole
from . import console

GIF_TICK_MS = 10
GIF_SHORTEST_MS = 20  # viewers slow anything shorter down to 100
_WAITING_QUALITY = 97  # of the JPEG that a WebP's frame waits as


class Clip:
    """An animated WebP or GIF."""

    def __init__(self, path: Path, size: tuple[int, int], quality: int = 80) -> None:
        self._path, self._size, self._quality = path, size, quality
        self._gif = path.suffix.lower() == ".gif"
        self._file = tempfile.TemporaryFile()  # noqa: SIM115  (`close` closes it)
        self._offsets = [0]  # Where each frame starts in the file, and where the last ends.
        self._durations: list[int] = []
        self._seconds = 0.0
        self._written_ms = 0

    def add(self, picture: Image.Image, seconds: float) -> None:
        self._seconds += seconds
        if picture.size != self._size:  # the window was resized
            picture = picture.resize(self._size, Image.Resampling.LANCZOS)
        tick = GIF_TICK_MS if self._gif else 1
        duration = round(self._seconds * 1000 / tick) * tick - self._written_ms
        if not self._gif:
            picture.save(self._file, "JPEG", quality=_WAITING_QUALITY, subsampling=0)
        elif duration >= GIF_SHORTEST_MS:
            self._add_to_gif(picture, duration)
        else:
            return
        self._offsets.append(self._file.tell())
        self._durations.append(duration)
        self._written_ms += duration

    def save(self) -> None:
        with write_whole(self._path) as file:
            if self._gif:
                self._file.seek(0)
                shutil.copyfileobj(self._file, file)
                file.write(b";")  # A GIF's end.
            else:
                # Each is a key frame, since the differences between lossy ones leave trails behind drops.
                frames = _Frames(self._file, self._offsets)
                options = {"duration": self._durations, "quality": self._quality, "method": 4, "kmax": 1}
                frames.save(file, "WEBP", save_all=True, **options)

    def close(self) -> None:
        self._file.close()

    def _add_to_gif(self, picture: Image.Image, duration: int) -> None:
        """Piece by piece, since Pillow's `save` would hold every frame of a GIF in memory."""
        indexed = picture.quantize(method=Image.Quantize.MEDIANCUT)
        if not self._durations:
            header, _ = GifImagePlugin.getheader(indexed, info={"loop": 0})
            self._file.writelines(header)
        self._file.writelines(GifImagePlugin.getdata(indexed, duration=duration, include_color_table=True))


class _Frames(Image.Image):
    """The waiting pictures, as one image of many frames. Only the current one is in memory."""

    def __init__(self, file: IO[bytes], offsets: list[int]) -> None:
        super().__init__()
        self._file, self._offsets = file, offsets
        self.n_frames = len(offsets) - 1
        self._progress = iter(console.progress("encoding", range(self.n_frames)))
        self.seek(0)

    def seek(self, frame: int) -> None:
        next(self._progress, None)
        start, end = self._offsets[frame : frame + 2]
        self._file.seek(start)
        picture = Image.open(io.BytesIO(self._file.read(end - start))).convert("RGB")
        self.im, self._mode, self._size = picture.im, picture.mode, picture.size
