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
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def samples(language):
    return [
        pytest.param(code, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, code in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
        )
    ]


@pytest.fixture
def run_sample(request, tmp_path, monkeypatch):
    """Runs one frame of a sample. Returns its rains, each with the screen before and after its last draw."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(pygame.display, "flip", lambda: pygame.event.post(pygame.event.Event(pygame.QUIT)))
    screens = {}

    def measuring(draw, is_whole_program):
        def measured(rain, *arguments, **options):
            if not is_whole_program:  # It leaves the world to the reader, and ends before much has landed.
                if rain not in screens:
                    rain.soak()
                GL.glClear(GL.GL_DEPTH_BUFFER_BIT)
                glhost.show(scenes.road())
            dry = on_screen()
            draw(rain, *arguments, **options)
            screens[rain] = dry, on_screen()

        return measured

    def run(code):
        is_whole_program = "set_mode" in code
        if is_whole_program:
            request.addfinalizer(pygame.display.quit)
        else:
            request.getfixturevalue("gl")
        for kind in RAINS:
            monkeypatch.setattr(kind, "draw", measuring(kind.draw, is_whole_program))
            monkeypatch.setitem(kind.__init__.__kwdefaults__, "seed", 1)
        names = {}
        exec(code, names)
        rains = {value: screens.get(value) for value in names.values() if isinstance(value, RAINS)}
        screens.clear()
        return rains

    return run


@pytest.mark.parametrize("code", samples("python"))
def test_a_python_sample_runs_and_makes_rain(run_sample, code):
    rains = run_sample(code)
    assert rains
    for rain, screens in rains.items():
        if screens:
            assert 0.001 < wet(*screens).mean() < 0.9
        else:
            rain.soak()
            assert len(rain.drops) > 0


def test_the_quick_starts_drops_show_the_ground_against_the_sky(run_sample):
    ((dry, rainy),) = run_sample(samples("python")[0].values[0]).values()
    is_sky = (dry == dry[0, 0]).all(axis=2)
    is_green = rainy[..., 1].astype(int) > rainy[..., 2] + 20
    assert is_green[is_sky].mean() > 0.01


@pytest.mark.parametrize("code", samples("toml"))
def test_a_toml_sample_is_a_profile_of_its_own(code, tmp_path):
    (tmp_path / "sample.toml").write_text(code)
    assert lensrain.Profile.load(tmp_path / "sample.toml") != lensrain.Profile()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_the_table_of_fields_is_the_codes():
    assert profile_fields.PAGE.read_text("utf-8") == profile_fields.page()


@pytest.mark.parametrize("name", ["LensRain", "RenderTarget", "WorldRain", "GlassRain", "Pane", "Wiper"])
def test_every_public_name_is_documented(name):
    page = {"LensRain": "api", "RenderTarget": "api", "WorldRain": "world-rain"}.get(name, "glass")
    manual = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    public = [member for member in dir(getattr(lensrain, name)) if not member.startswith("_")]
    assert [member for member in public if not re.search(rf"`\.?{member}\b", manual)] == []


def test_the_readmes_pictures_are_under_5_mb():
    pictures = re.findall(r"!\[.*?\]\((.*?)\)", (ROOT / "README.md").read_text("utf-8"))
    assert 0 < sum((ROOT / picture).stat().st_size for picture in pictures) <= 5e6
