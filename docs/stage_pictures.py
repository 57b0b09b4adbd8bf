"""Makes the picture of each stage in How it works: `python -m docs.stage_pictures`."""

import dataclasses
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pygame
from PIL import Image, ImageDraw, ImageFont

from lensrain import LensRain, Profile
from lensrain.render import coating, optics
from lensrain.render.surface import raster, sprites, tiles
from lensrain.render.surface.lattice import Lattice

PICTURE, SIZE = Path("docs/media/stages.jpg"), (640, 360)


def dry_frame():
    with tempfile.TemporaryDirectory() as folder:
        shot = Path(folder) / "race.png"
        options = "--headless --no-lens --light day --camera bike_mounted --size 960x540 --frames 30"
        subprocess.run(
            [sys.executable, "-m", "demo_game", *options.split(), "--screenshot", shot], check=True
        )
        return Image.open(shot).convert("RGB").crop((160, 90, 800, 450))  # Inside the HUD.


def water_map(rain):
    """Offsets in red and green, as in the atlas, wherever there is water."""
    water, options, lattice = rain._water, rain._render_options(rain.profile), Lattice(SIZE, 1)
    table = sprites.table_for(water, options, optics.with_pixel(rain.profile.defocus, SIZE[1]))
    texels = np.zeros((lattice.size[0] * lattice.size[1], 3))
    own = optics.optics_of(rain.profile, water.glass.aspect, options)
    for wet in raster.bands(table, lattice, tiles.Recipe.of(options.atlas, own, rain.profile.defocus), own):
        texels[wet.point] = (np.array([*wet.form[:2] + 0.5, 1 - wet.form[2]]) * wet.alpha).T
    return texels.reshape(*lattice.size[::-1], 3)[:-1, :-1]


def image(floats):
    return Image.fromarray((floats.clip(0, 1) * 255).astype(np.uint8))


def main():
    dry = dry_frame()
    larger = {"glass": (), "speck_limit": 300, "speck_radius": 0.008, "rate": 14, "radius_min": 0.012}
    rain = LensRain(dataclasses.replace(Profile.load("cockpit"), **larger), seed=3)
    rain.soak()
    rain.splash(0.4)
    rain.update(0.45)
    wet = pygame.surfarray.make_surface(np.asarray(dry).swapaxes(0, 1))
    rain.draw(wet)
    atlas, scene = rain.stages()
    film = coating.picture(rain._water, 1.0) / 255
    panels = {
        "1  The game's frame": dry,
        "2  The small copy, 128x64": image(scene).resize(SIZE, Image.Resampling.NEAREST),
        "3  The baked atlas": image(atlas[..., :3] / 255 * atlas[..., 3:] / 255),
        "4  The water map": image(water_map(rain)),
        "5  The film's depth and slope": image(film[..., [2, 3, 1]] * (film[..., 1:2] > 0.2)).resize(SIZE),
        "6  The result": Image.fromarray(pygame.surfarray.array3d(wet).swapaxes(0, 1)),
    }
    page, font = Image.new("RGB", (2 * SIZE[0], 3 * SIZE[1])), ImageFont.load_default(22)
    for nth, (title, panel) in enumerate(panels.items()):
        panel.thumbnail(SIZE)
        x, y = nth % 2 * SIZE[0], nth // 2 * SIZE[1]
        page.paste(panel, (x + (SIZE[0] - panel.width) // 2, y + (SIZE[1] - panel.height) // 2))
        ImageDraw.Draw(page).text((x + 10, y + 8), title, font=font, stroke_width=2, stroke_fill="black")
    page.save(PICTURE, quality=85)


if __name__ == "__main__":
    main()
