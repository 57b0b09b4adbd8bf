"""The race's HUD: place, laps and times, the order, speed, the map and the keys."""

import numpy as np
from PIL import Image, ImageDraw

from ..gl import Texture
from ..hud import ACCENT, GREY, WHITE, Colour, Hud, white_with_alpha
from .race import LAPS, TEAMS, Race
from .riding import gear_and_revs
from .track import FloatArray, Track

MARGIN = 22
MAP_SIDE = 128
MAP_PIXELS = 512
ROW = 21
PANEL_WIDTH = 188
RED: Colour = (0.9, 0.12, 0.12, 1.0)
FAINT: Colour = (1.0, 1.0, 1.0, 0.2)
HINTS = "arrows ride    1-4 cameras    R replay    [ ] rain    L light    F splash    G wipe    H all keys"


def clock(seconds: float) -> str:
    minutes, hundredths = divmod(round(seconds * 100), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"


def _team_colour(index: int) -> Colour:
    red, green, blue = TEAMS[index].main
    return red / 255, green / 255, blue / 255, 1.0


class Readout:
    def __init__(self, track: Track) -> None:
        self._track = track
        outline = Image.new("L", (MAP_PIXELS, MAP_PIXELS))
        line = self._on_map(np.linspace(0, track.length, 300)) * MAP_PIXELS
        ImageDraw.Draw(outline).line(line.ravel().tolist(), 255, 11, "curve")
        self._map = Texture(white_with_alpha(np.asarray(outline.reduce(2))))

    def _on_map(self, s: FloatArray) -> FloatArray:
        low, high = self._track.centre.min(axis=0), self._track.centre.max(axis=0)
        return np.asarray(
            0.5 + 0.92 * (self._track.at(self._track.centre, s) - (low + high) / 2) / (high - low).max()
        )

    def draw(self, hud: Hud, race: Race, time: float, status: str, *, replay: bool) -> None:
        pack = race.at(time)
        if replay:
            hud.panel((MARGIN, MARGIN, 110, 32), RED)
            hud.text("REPLAY", MARGIN + 55, MARGIN + 16, 20, align=0.5)
        else:
            self._standings(hud, race)
            self._times(hud, race)
            if race.result is not None:
                self._result(hud, race.result)
        self._speed(hud, float(pack.speed[0]))
        self._circuit(hud, pack.s)
        hud.panel((0, hud.height - 24, hud.width, 24), (0, 0, 0, 0.4))
        hud.text(HINTS, MARGIN, hud.height - 12, 12, GREY)
        hud.text(status, hud.width - MARGIN, hud.height - 12, 12, ACCENT, align=1)

    def _circuit(self, hud: Hud, s: FloatArray) -> None:
        left, top = MARGIN - 14, hud.height - MAP_SIDE - 36
        hud.picture(self._map, (left, top, MAP_SIDE, MAP_SIDE), (1, 1, 1, 0.55))
        for index, (x, y) in reversed(list(enumerate(self._on_map(s) * MAP_SIDE))):
            size = 6 if index else 9
            hud.panel((left + x - size / 2, top + y - size / 2, size, size), _team_colour(index))

    def _result(self, hud: Hud, place: int) -> None:
        middle = hud.width / 2
        hud.panel((middle - 170, MARGIN, 340, 52))
        hud.text(
            "You won" if place == 1 else f"Finished P{place}", middle, MARGIN + 18, 22, ACCENT, align=0.5
        )
        hud.text("Enter starts a new race", middle, MARGIN + 40, 13, align=0.5)

    def _standings(self, hud: Hud, race: Race) -> None:
        order = race.order()
        right = MARGIN + PANEL_WIDTH - 10
        hud.panel((MARGIN, MARGIN, PANEL_WIDTH, 46 + ROW * len(order)))
        hud.text(f"P{order.index(0) + 1}", MARGIN + 10, MARGIN + 22, 28, ACCENT)
        hud.text(f"LAP {min(max(len(race.crossings), 1), LAPS)}/{LAPS}", right, MARGIN + 23, 17, align=1)
        for place, index in enumerate(order):
            y, ink = MARGIN + 52 + ROW * place, GREY if index else ACCENT
            hud.text(str(place + 1), MARGIN + 10, y, 13, ink)
            hud.panel((MARGIN + 26, y - 7, 4, 14), _team_colour(index))
            hud.text(TEAMS[index].name, MARGIN + 38, y, 13, WHITE if index else ACCENT)
            hud.text(f"+{race.gap(index):.1f}" if place else "lead", right, y, 13, ink, align=1)

    def _times(self, hud: Hud, race: Race) -> None:
        left, laps = hud.width - MARGIN - 150, race.lap_times
        rows = {"last": laps[-1], "best": min(laps)} if laps else {}
        hud.panel((left, MARGIN, 150, 42 + ROW * len(rows)))
        hud.text("lap", left + 10, MARGIN + 23, 13, GREY)
        hud.figures(
            clock(race.time - race.crossings[-1] if race.crossings else 0), left + 140, MARGIN + 21, 22
        )
        for row, (name, seconds) in enumerate(rows.items()):
            hud.text(name, left + 10, MARGIN + 48 + ROW * row, 13, GREY)
            hud.figures(clock(seconds), left + 140, MARGIN + 48 + ROW * row, 14)

    def _speed(self, hud: Hud, speed: float) -> None:
        gear, revs = gear_and_revs(speed)
        left, top = hud.width - MARGIN - 170, hud.height - 104
        hud.panel((left, top, 170, 66))
        hud.text(str(gear), left + 12, top + 28, 30, ACCENT)
        hud.figures(str(round(speed * 3.6)), left + 122, top + 27, 38)
        hud.text("km/h", left + 128, top + 35, 13, GREY)
        hud.panel((left + 12, top + 52, 146, 5), FAINT)
        hud.panel((left + 12, top + 52, 146 * revs, 5), RED if revs > 0.93 else ACCENT)
