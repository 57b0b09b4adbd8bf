"""`lensrain preview`: live rain over a screenshot, which follows the artist's files as they are saved."""

import functools
import itertools
import textwrap
from collections.abc import Callable
from pathlib import Path

import pygame
from PIL import Image, ImageDraw, ImageFont

from .. import console
from ..live.live_rain import FOV_LIMITS, LiveRain
from ..live.screens import Screen
from . import backdrop

_FRAMES_A_SECOND = 60
_DESKTOP_SHARE = 0.85
_LEAST_WIDTH = 720  # points, so that the keys fit
_SPEED_STEP = 0.125
_ZOOM_STEP = 1.25
_KEYS = (
    "1-{last}, C profile    Up/Down speed    Left/Right zoom    S spray    [ ] rain    "
    "F splash    G wipe    P pause    H hide"
)
_FONT, _LINE, _PAD = 13, 19, 6  # points
_WIDE_LETTER = 7.5  # points
_PAPER, _INK, _DIM, _ALARM = (20, 22, 26), (235, 238, 242), (150, 156, 166), (255, 150, 120)
_NOTE = (240, 220, 110)
_MESSAGE_LINES = 8

_Lines = tuple[tuple[str, tuple[int, int, int]], ...]  # each with its colour


def show(source: Path, live: LiveRain) -> None:
    picture = backdrop.read_screenshot(source)
    try:
        if not backdrop.start_display():
            raise pygame.error("there is no display")
    except pygame.error as error:
        raise ValueError(f"cannot open a window ({error}); add -o rain.png to write a file") from None
    with backdrop.open_screen(_window_size(picture.size), hidden=False) as screen:
        pygame.display.set_caption("lensrain preview")
        PreviewWindow(screen, picture, live).run()


def _window_size(size: tuple[int, int]) -> tuple[int, int]:
    room = [_DESKTOP_SHARE * side for side in pygame.display.get_desktop_sizes()[0]]
    scale = min(max(1, _LEAST_WIDTH / size[0]), room[0] / size[0], room[1] / size[1])
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


class PreviewWindow:
    def __init__(self, screen: Screen, picture: Image.Image, live: LiveRain) -> None:
        self._screen, self._picture, self._live = screen, picture, live
        self._size = 0, 0  # in pixels
        self._paused, self._shows_keys = False, True
        self._actions: dict[int, Callable[[], object]] = {
            **{pygame.K_1 + i: functools.partial(live.choose_profile, i) for i in range(len(live.profiles))},
            pygame.K_c: live.next_profile,
            pygame.K_UP: lambda: setattr(live, "speed", min(live.speed + _SPEED_STEP, 1)),
            pygame.K_DOWN: lambda: setattr(live, "speed", max(live.speed - _SPEED_STEP, 0)),
            pygame.K_RIGHT: lambda: setattr(live, "fov_deg", max(live.fov_deg / _ZOOM_STEP, FOV_LIMITS[0])),
            pygame.K_LEFT: lambda: setattr(live, "fov_deg", min(live.fov_deg * _ZOOM_STEP, FOV_LIMITS[1])),
            pygame.K_s: lambda: setattr(live, "spray", float(not live.spray)),
            **dict.fromkeys((pygame.K_LEFTBRACKET, pygame.K_MINUS), live.less_rain),
            **dict.fromkeys((pygame.K_RIGHTBRACKET, pygame.K_EQUALS, pygame.K_PLUS), live.more_rain),
            pygame.K_f: live.rain.splash,
            pygame.K_g: live.rain.wipe,
            pygame.K_p: lambda: setattr(self, "_paused", not self._paused),
            pygame.K_h: lambda: setattr(self, "_shows_keys", not self._shows_keys),
        }
        self._fit_picture()
        live.soak(screen.draw)

    def run(self) -> None:
        clock = pygame.time.Clock()
        while self._handle_input():
            dt = clock.tick(_FRAMES_A_SECOND) / 1000
            self._live.reload()
            backdrop.tell_problems(self._live)
            self._live.advance(0 if self._paused else dt)
            self._fit_picture()
            self._screen.put_back()
            self._screen.draw(self._live.rain)
            if lines := self._lines():
                bar = _bar(lines, self._size[0], self._size[0] / pygame.display.get_window_size()[0])
                self._screen.paint(bar, self._size[1] - bar.height)
            pygame.display.flip()

    def _fit_picture(self) -> None:
        """The window's pixels change when it moves to a screen of another density."""
        if self._size != self._screen.size:
            self._size = self._screen.size
            self._screen.paint(self._picture.resize(self._size, Image.Resampling.LANCZOS))
            self._screen.keep()

    def _handle_input(self) -> bool:
        """False when it is time to close."""
        for event in pygame.event.get():
            key = event.key if event.type == pygame.KEYDOWN else None
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                return False
            if key in self._actions:
                self._actions[key]()
        return True

    def _lines(self) -> _Lines:
        live = self._live
        width = max(1, int(pygame.display.get_window_size()[0] / _WIDE_LETTER))
        lines = [
            (line, colour)
            for messages, colour in ((live.errors, _ALARM), (live.notes, _NOTE))
            for message in itertools.chain(*messages.values())
            for line in textwrap.wrap(message, width, break_on_hyphens=False)
        ]
        if len(lines) > _MESSAGE_LINES:
            lines[_MESSAGE_LINES - 1 :] = [("The rest is in the terminal.", _DIM)]
        if self._shows_keys:
            camera = f"speed {live.speed:.0%}, view {live.fov_deg:.0f} degrees, spray {live.spray:g}"
            lines.append((f"{live.status}, {camera}" + ", paused" * self._paused, _INK))
            lines.append((_KEYS.format(last=len(live.profiles)), _DIM))
        return tuple(lines)


@functools.lru_cache(maxsize=1)
def _bar(lines: _Lines, width: int, pixels_per_point: float) -> Image.Image:
    letters, line, pad = (round(points * pixels_per_point) for points in (_FONT, _LINE, _PAD))
    bar = Image.new("RGB", (width, len(lines) * line + 2 * pad), _PAPER)
    font = ImageFont.load_default(letters)
    for row, (text, colour) in enumerate(lines):
        ImageDraw.Draw(bar).text((pad, pad + row * line), console.printable(text), colour, font)
    return bar
