"""Leaving the drawing out of a frame, so that its Python can be timed apart from the driver."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any
from unittest import mock

from lensrain.gl.functions import Functions

# A GPU only queues these, while a software renderer does the work inside them.
_WORK = ("DrawArrays", "DrawElements", "Blit", "GenerateMipmap", "TexSubImage")


@contextlib.contextmanager
def drawing_left_out() -> Iterator[None]:
    """For any rain whose first draw is inside the block."""
    find = Functions.__getattr__

    def find_unless_work(self: Functions, name: str) -> Callable[..., Any]:
        function = (lambda *_: None) if name == "Clear" or name.startswith(_WORK) else find(self, name)
        setattr(self, name, function)
        return function

    with mock.patch.object(Functions, "__getattr__", find_unless_work):
        yield
