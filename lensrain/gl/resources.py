"""GL objects that are made on first use, and again after the context was lost."""

from collections.abc import Callable
from typing import Generic, TypeVar

from ..errors import GLError
from .context import Context, Version

T = TypeVar("T")


class Resources(Generic[T]):
    """Holds what `build` makes in the current context. `user` names the owner in errors."""

    def __init__(self, user: str, build: Callable[[Context], T], minimum: Version = (2, 1)) -> None:
        self._user = user
        self._build = build
        self._minimum = minimum
        self._held: tuple[Context, T] | None = None
        self._closed = False

    @property
    def built(self) -> bool:
        return self._held is not None

    def check_open(self) -> None:
        if self._closed:
            raise GLError(
                f"this {self._user} is closed: make a new one, and call close() only after the last draw"
            )

    def get(self) -> T:
        self.check_open()
        if self._held is None or not self._held[0].is_current():
            context = Context(self._user, self._minimum)
            try:
                self._held = context, self._build(context)
            except BaseException:
                context.close()
                raise
        return self._held[1]

    def close(self) -> None:
        self._closed = True
        if self._held is not None:
            self._held[0].close()
            self._held = None
