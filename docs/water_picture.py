"""Makes the picture that names each kind of water: `python -m docs.water_picture`."""

import dataclasses
import os
import subprocess
import sys
import tempfile
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")

import numpy as np
import pygame
from OpenGL import GL
from PIL import Image, ImageDraw, ImageFont

from lensrain import LensRain, Profile

PICTURE, SIZE = Path("docs/media/water.jpg"), (1280, 720)
PANEL, GAP = (421, 300), 8  # The three small panels, below the large one.
FONT, INK = ImageFont.load_default(30), "#ffd640"


def dry_frame():
    with tempfile.TemporaryDirectory() as folder:
        shot = Path(folder) / "race.png"
        options = "--headless --no-lens --rain 0 --quality high --size 1920x1080 --frames 1 --screenshot"
        subprocess.run([sys.executable, "-m", "demo_game", *options.split(), shot], check=True)
        return Image.open(shot).convert("RGB").crop((320, 110, 1600, 830))  # Inside the HUD.


def windscreen(**changes):
    """The stock windscreen with no outline, and with only the water that `changes` asks for."""
    nothing = {"glass": (), "rate": 0, "speck_rate": 0, "spray_rate": 0, "mist": 0, "veil": 0, "film": 0}
    return LensRain(dataclasses.replace(Profile.load("cockpit"), **nothing | changes), seed=3)


def rained_on(dry, rain):
    GL.glWindowPos2i(0, 0)
    GL.glDrawPixels(*SIZE, GL.GL_RGB, GL.GL_UNSIGNED_BYTE, dry.tobytes("raw", "RGB", 0, -1))
    rain.draw()
    pixels = GL.glReadPixels(0, 0, *SIZE, GL.GL_RGB, GL.GL_UNSIGNED_BYTE)
    return Image.frombytes("RGB", SIZE, pixels, "raw", "RGB", 0, -1)


def label(picture, word, at, target=None):
    pen = ImageDraw.Draw(picture)
    if target is not None:
        pen.line([at, target], "black", 5)
        pen.line([at, target], INK, 2)
    left, _, right, _ = pen.textbbox(at, word, FONT, anchor="mm")
    pen.rounded_rectangle((left - 10, at[1] - 21, right + 10, at[1] + 21), 6, "#16181c")
    pen.text(at, word, INK, FONT, anchor="mm")


def point_at(picture, word, drop, side):
    """Label one row of `LensRain.drops`, from the left (-1) or the right (1)."""
    x, y = drop["x"] * SIZE[0], drop["y"] * SIZE[1]
    edge = x + side * (drop["radius"] * SIZE[1] + 4)
    label(picture, word, (edge + side * 130, y), (edge, y))


def run(rain, seconds, **conditions):
    for _ in range(round(seconds * 30)):
        rain.update(1 / 30, **conditions)


def largest(drops):
    return np.sort(drops, order="radius")[-1]


def drops_panel(dry):
    """A heavy drop runs down through specks. The labels go where `drops` says that the water is."""
    rain = windscreen(speck_rate=200, speck_limit=500, speck_radius=0.006, rivulets=0.27, beads=1)
    rain.soak()
    specks, path = rain.drops["id"], []
    rain.add_drop(0.39, -0.02, 0.052)
    while not path or path[-1]["y"] < 0.85:
        run(rain, 1 / 30)
        path.append(largest(rain.drops))

    picture, drops = rained_on(dry, rain), rain.drops
    is_speck, in_sky = np.isin(drops["id"], specks), (drops["y"] > 0.05) & (drops["y"] < 0.25)
    on_rivulet = next(step for step in path if step["y"] > 0.68).copy()
    on_rivulet["radius"] *= 0.7
    point_at(picture, "runner", path[-1], -1)
    point_at(picture, "rivulet", on_rivulet, -1)
    point_at(picture, "bead", largest(drops[in_sky & ~is_speck]), -1)
    clear_of_path = (abs(drops["x"] - 0.52) < 0.08) & (drops["opacity"] > 0.95)
    point_at(picture, "speck", largest(drops[in_sky & is_speck & clear_of_path]), 1)
    return picture


def coat_panel(dry, word, rain):
    """Dry on the left and wet on the right, so that a faint coat can be seen."""
    box = (220, 0, 220 + 2 * PANEL[0], 2 * PANEL[1])
    picture = rained_on(dry, rain).crop(box).resize(PANEL)
    picture.paste(dry.crop(box).resize(PANEL).crop((0, 0, PANEL[0] // 3, PANEL[1])))
    ImageDraw.Draw(picture).line([(PANEL[0] // 3, 0), (PANEL[0] // 3, PANEL[1])], INK)
    label(picture, word, (PANEL[0] - 55, PANEL[1] - 32))
    return picture


def coats():
    mist, veil, film = windscreen(mist=0.6, spray_rate=40), windscreen(veil=0.25, rate=30), windscreen()
    run(mist, 4, spray=1)
    veil.soak()
    film.splash(2.5)
    run(film, 0.2)
    return {"mist": mist, "veil": veil, "film": film}


def main():
    dry = dry_frame()
    pygame.display.set_mode(SIZE, pygame.OPENGL | pygame.DOUBLEBUF)
    page = Image.new("RGB", (SIZE[0], SIZE[1] + GAP + PANEL[1]), "#202226")
    page.paste(drops_panel(dry))
    for nth, (word, rain) in enumerate(coats().items()):
        page.paste(coat_panel(dry, word, rain), (nth * (PANEL[0] + GAP), SIZE[1] + GAP))
    page.save(PICTURE, quality=88)


if __name__ == "__main__":
    main()
