"""GL objects that are made on first use in each context, and freed at the first safe moment."""

import copy
import threading
import weakref
from collections import deque
from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar

from ..errors import GLError
from .context import Context, Version

T = TypeVar("T")

# A lost context cannot be told from one that is not current, so only the latest are remembered.
REMEMBERED = 256


class _Abandoned:
    """Objects with no owner, which wait for their context to be current."""

    def __init__(self) -> None:
        self._contexts: deque[Context] = deque(maxlen=REMEMBERED)
        self._sweeping = threading.Lock()
        self.changes = 0

    def add(self, held: list[tuple[Context, Any]]) -> None:
        """The garbage collector may call this at any time and on any thread, so it makes no GL call."""
        while held:
            self._contexts.append(held.pop()[0])
            self.changes += 1

    def sweep(self) -> None:
        with self._sweeping:
            for _ in range(len(self._contexts)):
                context = self._contexts.popleft()
                if not context.close():
                    self._contexts.append(context)


_abandoned = _Abandoned()


class Resources(Generic[T]):
    """Holds what `build` makes, for each context that it is used in. `user` names the owner in errors."""

    def __init__(self, user: str, build: Callable[[Context], T], minimum: Version = (2, 1)) -> None:
        self._user = user
        self._build = build
        self._minimum = minimum
        self._held: list[tuple[Context, T]] = []  # The last used first.
        self._closed = False
        self._swept_at = -1
        weakref.finalize(self, _abandoned.add, self._held)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy makes objects of its own."""
        return type(self), (self._user, self._build, self._minimum)

    @property
    def built(self) -> bool:
        return bool(self._held)

    def check_open(self) -> None:
        if self._closed:
            raise GLError(
                f"this {self._user} is closed: make a new one, and call close() only after the last draw"
            )

    def get(self) -> T:
        self.check_open()
        held = self._held
        nth = self._index_of_current()
        if nth != 0 or self._swept_at != _abandoned.changes:
            self._swept_at = _abandoned.changes
            _abandoned.sweep()
        if nth is None:
            held.insert(0, self._made())
            del held[REMEMBERED:]
        elif nth:
            held[:] = [held[nth], *held[:nth], *held[nth + 1 :]]
        return held[0][1]

    def close(self) -> None:
        self._closed = True
        _abandoned.add(self._held)
        _abandoned.sweep()

    def _index_of_current(self) -> int | None:
        for nth, (context, _) in enumerate(self._held):
            if context.is_current():
                return nth
        return None

    def _made(self) -> tuple[Context, T]:
        context = Context(self._user, self._minimum)
        try:
            return context, self._build(context)
        except BaseException:
            context.close()
            raise


class Owner:
    """A public class that draws with `_gl`, and can be closed, used in a `with` block, or copied."""

    _gl: Resources[Any]

    def close(self) -> None:
        """Free the GL objects, now or when their context is next used."""
        self._gl.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __copy__(self) -> Self:
        """Two that shared their water would each move the other's."""
        return copy.deepcopy(self)
