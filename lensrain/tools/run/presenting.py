"""Each way in which pygame shows a frame: `display.flip` and `update`, `Window.flip`, `Renderer.present`."""

import contextlib
import functools
import importlib.util
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import pygame

from ..live.gl_screen import GLScreen
from ..live.screens import Screen, Size, SurfaceScreen
from .letterbox import Letterbox

# Every module that has a Window or a Renderer. Those that pygame-ce adds come last.
_MODULES = ("pygame._sdl2.video", "pygame._sdl2", "pygame", "pygame.window")


class PendingFrame(NamedTuple):
    """A frame that the game is about to show. `letterbox` is its window's own."""

    screen: Screen
    show: Callable[[], object]
    letterbox: Letterbox
    viewport: pygame.Rect | None = None
    scale: tuple[Size, tuple[float, float]] | None = None  # As `Letterbox.scale`, where SDL does the scaling.
    points: Size | None = None  # An OpenGL window's size as the game knows it, which may not be in pixels.


class Presenting:
    """Hands each frame to `on_frame`, in place of showing it, by way of `replace(module, name, value)`."""

    def __init__(
        self, on_frame: Callable[[PendingFrame], None], replace: Callable[[object, str, object], None]
    ) -> None:
        self.has_window = False
        self._on_frame, self._replace = on_frame, replace
        self._gl_screen = GLScreen()
        self._flip = pygame.display.flip
        self._uses_gl, self._letterbox = False, Letterbox()
        self._replace(pygame.display, "set_mode", self._noting_mode(pygame.display.set_mode))
        for name in ("flip", "update"):
            self._replace(pygame.display, name, self._display_function(getattr(pygame.display, name)))
        self._replace_classes()

    def _replace_classes(self) -> None:
        """By subclasses, since the methods of a class written in C cannot be replaced."""
        subclasses: dict[type, type] = {}
        for path in filter(importlib.util.find_spec, _MODULES):
            module = importlib.import_module(path)
            for name, derive in (("Window", self._window_class), ("Renderer", self._renderer_class)):
                if base := getattr(module, name, None):
                    self._replace(module, name, subclasses.setdefault(base, derive(base, module)))

    def _noting_mode(self, set_mode: Callable[..., pygame.Surface]) -> Callable[..., pygame.Surface]:
        @functools.wraps(set_mode)
        def replacement(size: Any = (0, 0), flags: int = 0, *args: Any, **kwargs: Any) -> pygame.Surface:
            # Go by what was asked for: the Surface's own flags can claim OpenGL for a plain window.
            uses_gl = bool(flags & pygame.OPENGL)
            # With one buffer, taking the rain off after the flip would take it off the screen too.
            surface = set_mode(size, flags | pygame.DOUBLEBUF if uses_gl else flags, *args, **kwargs)
            self._letterbox.reopen(surface.get_size())
            self._uses_gl, self.has_window = uses_gl, True
            return surface

        return replacement

    def _display_function(self, original: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(original)
        def replacement(*args: Any, **kwargs: Any) -> None:
            surface = pygame.display.get_surface() if pygame.display.get_init() else None
            # Always a whole flip: drops move outside the parts that the game has redrawn.
            if surface is None:
                original(*args, **kwargs)
            elif self._uses_gl:
                self._on_gl_frame(pygame.display.get_window_size(), self._flip, self._letterbox)
            else:
                self._on_frame(PendingFrame(SurfaceScreen(surface), self._flip, self._letterbox))

        return replacement

    def _on_gl_frame(self, size: Size, show: Callable[[], object], letterbox: Letterbox) -> None:
        self._on_frame(PendingFrame(self._gl_screen, show, letterbox, points=size))

    def _window_class(self, base: Any, _: object) -> type:
        presenting = self

        class Window(base):  # type: ignore[misc]
            _lensrain_has_surface = False

            def get_surface(self) -> Any:
                # Noted, since asking for it at the flip would give a Surface to a window that must have none.
                self._lensrain_has_surface = True
                return super().get_surface()

            def flip(self) -> None:
                letterbox = _letterbox_of(self)
                if getattr(self, "opengl", False):
                    presenting._on_gl_frame(self.size, super().flip, letterbox)
                elif not self._lensrain_has_surface:
                    super().flip()
                else:
                    presenting._on_frame(
                        PendingFrame(SurfaceScreen(super().get_surface()), super().flip, letterbox)
                    )

        return Window if hasattr(base, "flip") else base

    def _renderer_class(self, base: Any, module: Any) -> type:
        on_frame = self._on_frame

        class Renderer(base):  # type: ignore[misc]
            def present(self) -> None:
                with _read_back(self, super().present, module.Texture) as frame:
                    on_frame(frame)

        return Renderer


def _letterbox_of(window: object) -> Letterbox:
    letterbox: Letterbox = vars(window).setdefault("_lensrain_letterbox", Letterbox())
    return letterbox


@contextlib.contextmanager
def _read_back(renderer: Any, present: Callable[[], object], texture_class: Any) -> Iterator[PendingFrame]:
    """A Renderer's frame as a Surface, which goes back to the renderer to be shown, and again at the end."""

    def upload() -> None:
        # Not kept for the next frame: a texture would keep the renderer alive after the game has let it go.
        texture_class.from_surface(renderer, surface).draw()

    def show() -> None:
        upload()
        present()

    with _in_window_pixels(renderer) as (window, viewport, scale):
        surface = pygame.Surface(window.size, 0, 32)
        renderer.to_surface(surface)
        logical_width, logical_height = renderer.logical_size
        origin = 0, 0
        if logical_width:
            picture = pygame.Rect(0, 0, round(logical_width * scale[0]), round(logical_height * scale[1]))
            picture.center = window.center
            if not viewport.inflate(2, 2).contains(picture):  # The game has set one of its own.
                viewport = picture
            origin = viewport.topleft
        is_scaled = logical_width or scale != (1, 1)
        letterbox = _letterbox_of(renderer)
        yield PendingFrame(
            SurfaceScreen(surface), show, letterbox, viewport, (origin, scale) if is_scaled else None
        )
        upload()


@contextlib.contextmanager
def _in_window_pixels(renderer: Any) -> Iterator[tuple[pygame.Rect, pygame.Rect, tuple[float, float]]]:
    """Aim it at its whole window, unscaled. Gives that, and the game's viewport and scale there."""
    with contextlib.ExitStack() as undo:
        if (target := renderer.target) is not None:
            undo.callback(setattr, renderer, "scale", renderer.scale)
            undo.callback(setattr, renderer, "target", target)
            renderer.target = None
        x_scale, y_scale = renderer.scale
        undo.callback(setattr, renderer, "scale", (x_scale, y_scale))
        renderer.scale = 1, 1
        viewport = renderer.get_viewport()
        undo.callback(renderer.set_viewport, viewport)
        renderer.set_viewport(None)
        yield renderer.get_viewport(), viewport, (x_scale, y_scale)
