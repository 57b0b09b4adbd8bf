"""Noticing that files were saved. Polling needs no dependency, and works on network drives too."""

from collections.abc import Iterable
from pathlib import Path

from ...files import stamp

POLL_S = 0.05


class Watch:
    """Tells once for each change, when the files have kept still from one poll to the next."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._told = self._seen = list(map(stamp, paths))

    def changed(self, paths: Iterable[Path]) -> bool:
        before, self._seen = self._seen, list(map(stamp, paths))
        if self._seen != before or self._seen == self._told:
            return False
        self._told = self._seen
        return True
