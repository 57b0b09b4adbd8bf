"""Makes the pictures of textures.md by running its own commands: `python -m docs.texture_pictures`."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter, ImageOps

DOCS = Path(__file__).resolve().parent
MEDIA = DOCS / "media"
SIDE = 200
PREVIEW_SIZE = (720, 405)


def painted(*dabs: tuple[int, int, int]) -> Image.Image:
    """Dabs of a round brush (x, y, radius), run together."""
    mask = Image.new("L", (SIDE, SIDE))
    for x, y, radius in dabs:
        ImageDraw.Draw(mask).circle((x, y), radius, 255)
    return mask.filter(ImageFilter.GaussianBlur(10)).point(lambda tone: min(max(24 * (tone - 122), 0), 255))


def paint_masks(folder: Path) -> None:
    tear = painted(*((100 + step // 2, 122 - 5 * step, 52 - 2 * step) for step in range(15)))
    twins = painted((70, 112, 48), (132, 88, 38))
    bead = Image.new("RGBA", (SIDE, SIDE), "#2f7fd0")
    bead.putalpha(painted((100, 104, 62), (84, 84, 50)))
    masks = {"bead.tga": bead, "tear.png": tear, "twins.jpg": ImageOps.invert(twins)}
    folder.mkdir()
    strip = Image.new("RGBA", (len(masks) * (SIDE + 8) + 8, SIDE + 16), "#8a8f98")
    for index, (name, mask) in enumerate(masks.items()):
        mask.save(folder / name)
        strip.alpha_composite(mask.convert("RGBA"), (8 + index * (SIDE + 8), 8))
    strip.convert("RGB").save(MEDIA / "textures-masks.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def run(command: str) -> None:
            environment = os.environ | {"PYTHONPATH": str(DOCS.parent)}
            subprocess.run([sys.executable, "-m", *command.split()], cwd=folder, env=environment, check=True)

        paint_masks(folder / "masks")
        [profile] = re.findall(r"```toml\n(.*?)```", (DOCS / "textures.md").read_text("utf-8"), re.DOTALL)
        (folder / "helmet.toml").write_text(profile)
        run("demo_game --headless --no-lens --frames 1 --seed 1 --size 1280x720 --screenshot shot.png")
        run("content_pipeline masks --sheet contact.png")
        Image.open(folder / "contact.png").save(MEDIA / "textures-sheet.png")
        for name, camera in (("preview", "cockpit"), ("profile", "helmet.toml")):
            run(f"lensrain preview shot.png --masks masks --profile {camera} --speed 0 -o wet.png")
            picture = Image.open(folder / "wet.png").resize(PREVIEW_SIZE, Image.Resampling.LANCZOS)
            picture.save(MEDIA / f"textures-{name}.jpg", quality=86)


if __name__ == "__main__":
    main()
