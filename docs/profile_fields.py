"""`python -m docs.profile_fields` writes the tables of fields in profiles.md and draws its picture."""

import dataclasses
import itertools
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from lensrain import Profile
from lensrain.profiles import SPECS

PAGE = Path(__file__).with_name("profiles.md")
MARK = "<!-- From here on, `python -m docs.profile_fields` writes this page. -->\n"

CLOSE_UP = {
    "rate": 7,
    "radius_min": 0.07,
    "radius_max": 0.14,
    "lifetime": 4,
    "defocus": 0.003,
    "run_speed": 0,
}
LOW_AND_HIGH = {
    "rate": (2, 20),
    "radius_min": (0.01, 0.12),
    "radius_max": (0.07, 0.3),
    "lifetime": (1.5, 10),
    "opacity": (0.3, 1),
    "defocus": (0, 0.04),
    "refraction": (0.2, 2.5),
    "tint": ((1, 1, 1), (0.6, 0.4, 0.2)),
    "murk": (0, 0.9),
}
COLUMNS, TILE, CAPTION, GAP = 3, (360, 202), 24, 10


def page() -> str:
    lines, defaults = [], Profile()
    for group, fields in itertools.groupby(SPECS.items(), lambda field: field[1].group):
        lines += [
            "",
            f"### {group}",
            "",
            "| Field | Meaning | Unit | Range | Default |",
            "|---|---|---|---|---|",
        ]
        for name, spec in fields:
            value = getattr(defaults, name)
            default = f"{value:g}" if spec.limits else ", ".join(f"{v:g}" for v in value or ()) or "none"
            lines.append(f"| `{name}` | {spec.meaning} | {spec.unit} | {spec.span} | {default} |")
    return PAGE.read_text(encoding="utf-8").split(MARK)[0] + MARK + "\n".join(lines) + "\n"


def picture(folder: Path) -> Image.Image:
    def run(command: str) -> None:
        subprocess.run([sys.executable, "-m", *command.split()], cwd=folder, check=True)

    demo = "demo_game --headless --no-lens --frames 1 --seed 1 --size 1600x900 --screenshot"
    subprocess.run([sys.executable, "-m", *demo.split(), folder / "shot.png"], check=True)
    Image.open(folder / "shot.png").crop((400, 60, 1200, 510)).save(folder / "shot.png")  # clear of the HUD
    width, height = TILE[0] + GAP, 2 * (TILE[1] + CAPTION) + 2 * GAP
    result = Image.new("RGB", (COLUMNS * width + GAP, len(LOW_AND_HIGH) // COLUMNS * height), "#202226")
    for index, (name, values) in enumerate(LOW_AND_HIGH.items()):
        for row, value in enumerate(values):
            profile = dataclasses.replace(Profile.load("third_person"), **CLOSE_UP | {name: value})
            (folder / "mine.toml").write_text(profile.to_toml())
            run("lensrain preview shot.png --profile mine.toml --speed 0 --seed 2 -o wet.png")
            x, y = GAP + index % COLUMNS * width, GAP + index // COLUMNS * height + row * (TILE[1] + CAPTION)
            caption = f"{name} = {list(value) if isinstance(value, tuple) else value}"
            ImageDraw.Draw(result).text((x, y + 3), caption, "white", ImageFont.load_default(15))
            result.paste(Image.open(folder / "wet.png").resize(TILE), (x, y + CAPTION))
    return result


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        picture(Path(scratch)).save(PAGE.parent / "media" / "profile-fields.jpg", quality=85)
    PAGE.write_text(page(), encoding="utf-8")
