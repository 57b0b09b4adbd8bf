"""Record what a release offers and accepts, for `.ci/releases` to hold every later version to.

    PYTHONPATH=RELEASE python tests/releases/record.py tests/samples/releases/NAME.zip

RELEASE is a checkout of the release. Then add NAME to RELEASES in check_releases.py. A record never changes.
"""

import dataclasses
import json
import sys
import tempfile
import zipfile
from pathlib import Path

import interface
from PIL import Image, ImageDraw

import lensrain
from content_pipeline.cli import main as bake
from lensrain import Profile
from lensrain.profiles import SPECS

ROOT = Path(lensrain.__file__).parents[1]
CAMERAS = sorted(path.stem for path in (ROOT / "lensrain" / "content").glob("*.toml"))
OTHER_VALUES = {"glass": ([], [[0, 0], [1, 0], [0, 1]]), "tint": ([0, 0, 0], [1, 1, 1]), "textures": ()}


def accepted_changes(camera):
    """Each field alone at the ends of its range. The two radii also end where they meet."""
    stock = Profile.load(camera)
    changes = [{name: end} for name, spec in SPECS.items() for end in spec.limits or OTHER_VALUES[name]]
    changes += [{"radius_min": stock.radius_max}, {"radius_max": stock.radius_min}]
    for change in changes:
        try:
            dataclasses.replace(stock, **change)
        except ValueError:
            continue
        yield change


def write_atlases(folder):
    """As baked, and as image editors and optimisers save them again."""
    mask = Image.new("L", (120, 120))
    ImageDraw.Draw(mask).ellipse((20, 10, 100, 110), 255)
    mask.save(folder / "mask.png")
    bakes = {
        "stock": ["--size", "16"],
        "steep": [str(folder / "mask.png"), "--contact-angle", "90"],
        "flat": [str(folder / "mask.png"), "--contact-angle", "5", "--size", "33"],
    }
    for name, options in bakes.items():
        assert bake([*options, "-o", str(folder / f"{name}.png")]) == 0
    (folder / "mask.png").unlink()
    with Image.open(folder / "steep.png") as steep:
        steep.save(folder / "no-text-chunk.png")
        steep.quantize(256).save(folder / "palette.png")
        steep.reduce(2).save(folder / "halved.tga")
    return sorted(folder.iterdir())


def record(archive, scratch):
    atlases = write_atlases(scratch)
    facts = {
        "names": interface.names(),
        "flags": interface.flags(),
        "changes": {camera: list(accepted_changes(camera)) for camera in CAMERAS},
        "atlases": {path.name: interface.atlas_digest(path) for path in atlases},
    }
    archive.writestr("facts.json", json.dumps(facts))
    for path in atlases:
        archive.write(path, f"atlases/{path.name}")
    for camera in CAMERAS:
        archive.writestr(f"profiles/{camera}-printed.toml", Profile.load(camera).to_toml())
        archive.write(ROOT / "lensrain" / "content" / f"{camera}.toml", f"profiles/{camera}-copied.toml")
    for path in sorted((ROOT / "examples").rglob("*.*")):
        if path.suffix != ".pyc":
            archive.write(path, path.relative_to(ROOT))


if __name__ == "__main__":
    with (
        zipfile.ZipFile(sys.argv[1], "x", zipfile.ZIP_DEFLATED) as new,
        tempfile.TemporaryDirectory() as folder,
    ):
        record(new, Path(folder))
