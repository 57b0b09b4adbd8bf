"""Which of the frames that the rain is drawn in gives the glass its shape."""

from collections import Counter

REMEMBERED = 16  # Draws.
LOYALTY = 1.5  # Another shape takes over once it has had this many times the pixels.


class Frames:
    """A mirror or a thumbnail must not reshape the glass, and a window that is resized must."""

    def __init__(self) -> None:
        self._sizes: tuple[tuple[int, int], ...] = ()

    @property
    def any_seen(self) -> bool:
        return bool(self._sizes)

    def main_aspect(self, size: tuple[int, int], aspect: float) -> float:
        """Note a draw at this size. `aspect` is the glass's so far."""
        self._sizes = (size, *self._sizes[: REMEMBERED - 1])
        if size[0] / size[1] == aspect:
            return aspect
        pixels: Counter[float] = Counter()
        for width, height in self._sizes:
            pixels[width / height] += width * height
        [(largest, most)] = pixels.most_common(1)
        return largest if most > LOYALTY * pixels[aspect] else aspect
