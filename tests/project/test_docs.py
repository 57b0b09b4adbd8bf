"""The manual stays true: its samples run, its links lead somewhere, and its tables follow the code."""

import re
from pathlib import Path

import pygame
import pytest

import lensrain
from docs import profile_fields

from .. import glhost, scenes
from ..glhost import GL
from ..tools.scene import on_screen, wet

RAINS = (lensrain.LensRain, lensrain.GlassRain, lensrain.WorldRain)
ROOT = Path(__file__).parent.parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def samples(language):
    return [
        pytest.param(code, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, code in enumerate(re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL))
    ]


@pytest.fixture
def wet_shares(monkeypatch):
    """For each rain that is drawn, the share of the frame that its last draw changed."""
    shares = {}

    def measuring(draw):
        def measured(rain, *arguments, **options):
            if rain not in shares:
                rain.soak()  # A sample runs for a frame or two, too few for much to land.
            if not any(isinstance(argument, pygame.Surface) for argument in (*arguments, *options.values())):
                # Most samples leave the world to the reader.
                GL.glClear(GL.GL_DEPTH_BUFFER_BIT)
                glhost.show(scenes.road())
            dry = on_screen()
            draw(rain, *arguments, **options)
            shares[rain] = wet(on_screen(), dry).mean()

        return measured

    for kind in RAINS:
        monkeypatch.setattr(kind, "draw", measuring(kind.draw))
    yield shares
    shares.clear()


@pytest.mark.parametrize("code", samples("python"))
def test_a_python_sample_runs_and_makes_rain(gl, wet_shares, code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(pygame.display, "flip", lambda: pygame.event.post(pygame.event.Event(pygame.QUIT)))
    for kind in RAINS:
        monkeypatch.setitem(kind.__init__.__kwdefaults__, "seed", 1)
    names = {}
    exec(code, names)
    rains = [value for value in names.values() if isinstance(value, RAINS)]
    assert rains
    for rain in rains:
        if rain in wet_shares:
            assert 0.001 < wet_shares[rain] < 0.9
        else:
            rain.soak()
            assert len(rain.drops) > 0


@pytest.mark.parametrize("code", samples("toml"))
def test_a_toml_sample_is_a_profile_of_its_own(code, tmp_path):
    (tmp_path / "sample.toml").write_text(code)
    assert lensrain.Profile.load(tmp_path / "sample.toml") != lensrain.Profile()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_the_table_of_fields_is_the_codes():
    assert profile_fields.PAGE.read_text() == profile_fields.page()


@pytest.mark.parametrize("name", ["LensRain", "RenderTarget", "WorldRain", "GlassRain", "Pane", "Wiper"])
def test_every_public_name_is_documented(name):
    page = {"LensRain": "api", "RenderTarget": "api", "WorldRain": "world-rain"}.get(name, "glass")
    manual = (ROOT / "docs" / f"{page}.md").read_text()
    public = [member for member in dir(getattr(lensrain, name)) if not member.startswith("_")]
    assert [member for member in public if not re.search(rf"`\.?{member}\b", manual)] == []


def test_the_readmes_pictures_are_under_5_mb():
    pictures = re.findall(r"!\[.*?\]\((.*?)\)", (ROOT / "README.md").read_text())
    assert 0 < sum((ROOT / picture).stat().st_size for picture in pictures) <= 5e6
