"""Pane.from_mesh takes a model's glass as it was exported."""

import re
from pathlib import Path

import numpy as np
import pytest
from pyglm import glm

from lensrain import GlassRain, Pane, Wiper

from . import cars
from .cars import WINDOWS, area, in_pieces, inner, quad, sheet, solid, soup
from .panes import visor

PLAIN = [sheet(window) for window in WINDOWS]
PARTITION = quad((-0.5, 1, 0.4), (0.5, 1, 0.4), (0.5, 1.35, 0.4), (-0.5, 1.35, 0.4))
MIRROR = quad((-0.12, 1.25, -0.5), (0.12, 1.25, -0.5), (0.12, 1.33, -0.5), (-0.12, 1.33, -0.5))
SLIVER = quad((-0.7, 0.7, -1.5), (0.7, 0.7, -1.5), (0.7, 0.71, -1.5), (-0.7, 0.71, -1.5))
EXPORTS = {
    "plain": soup(*PLAIN),
    "loose vertices": soup(*PLAIN, noise=3e-4),
    "fine strips": soup(sheet(cars.windscreen, 5000, 1), *PLAIN[1:]),
    "double glass": soup(*PLAIN, *(sheet(inner(window, 0.003), 7, 5) for window in WINDOWS)),
    "two-sided": soup(*PLAIN, *PLAIN, *(sheet(window, span=(1, -1)) for window in WINDOWS)),
    "thin solids": soup(*(solid(window, 0.005) for window in WINDOWS)),
    "thick solids": soup(*(solid(window, 0.04) for window in WINDOWS)),
    "rounded rims": soup(*(solid(window, 0.006, bulge=0.006) for window in WINDOWS)),
    "pieces": soup(*map(in_pieces, WINDOWS)),
    "double pieces": soup(*map(in_pieces, WINDOWS), *(in_pieces(inner(one, 0.004)) for one in WINDOWS)),
    "glass in the cabin": soup(*PLAIN, PARTITION, MIRROR),
    "a sticker and slivers": soup(*PLAIN, sheet(inner(cars.rear, -0.002), span=(0, 0.4)), SLIVER, 0 * SLIVER),
}


def wet_normal(pane):
    """The mean over its area."""
    normals = np.cross(*(pane._corners[:, 1:] - pane._corners[:, :1]).swapaxes(0, 1))
    turns = ((pane._flat[:, 1] - pane._flat[:, 0]).conj() * (pane._flat[:, 2] - pane._flat[:, 0])).imag
    return pane._wet_side * (normals * np.sign(turns)[:, None]).sum(axis=0) / (2 * area(pane._corners))


def stretch(pane):
    """Each edge's length laid flat, over its length on the glass."""
    edges = np.linalg.norm(pane._corners - np.roll(pane._corners, 1, axis=1), axis=2)
    return np.abs(pane._flat - np.roll(pane._flat, 1, axis=1)) / edges


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("export", EXPORTS)
def test_each_window_becomes_one_pane_on_its_outer_layer(export):
    panes = Pane.from_mesh(*EXPORTS[export])
    assert len(panes) == 4
    panes[2:] = sorted(panes[2:], key=lambda pane: -pane._corners[0, 0, 0])
    for pane, window, plain in zip(panes, WINDOWS, PLAIN, strict=True):
        layers = 2 if export == "two-sided" else 1
        assert 0.98 < area(pane._corners) / area(plain) < 1.04 * layers
        height, _ = cars.distance(pane._corners[::7, 0], window)
        assert np.median(height) < 0.0015
        assert wet_normal(pane) @ (plain.mean(axis=(0, 1)) - cars.CABIN) > 0.3
        assert np.median(np.abs(stretch(pane) - 1)) < 0.02


def test_any_origin_axes_and_units_give_the_same_rain():
    """Centimetres, with z up and x ahead, 30 m from the origin."""
    turn = np.array([(0, 0, -1), (-1, 0, 0), (0, 1, 0)])
    vertices, triangles = EXPORTS["thin solids"]
    axes = {"forward": (1, 0, 0), "up": (0, 0, 1), "metre": 100}
    panes = Pane.from_mesh(100 * vertices @ turn.T + (-3000, 500, -900), triangles, **axes)
    counts = []
    for glass in (GlassRain(panes, seed=1, **axes), GlassRain(Pane.from_mesh(vertices, triangles), seed=1)):
        glass.update(0.5, speed=40 * glass.metre)
        counts.append(np.bincount(glass.drops["pane"], minlength=4))
    assert counts[0] == pytest.approx(counts[1], rel=0.25)
    assert counts[0][0] > 2 * counts[0][1] > 0  # The rear window lies in the wake.


@pytest.mark.parametrize("window", WINDOWS)
@pytest.mark.parametrize("origin", [(0, 0, 0), (3, 5, -4), (-3, 5, 4)])
def test_a_lone_window_is_wet_outside_wherever_the_origin_is(window, origin):
    vertices, triangles = soup(solid(window, 0.005))
    (pane,) = Pane.from_mesh(vertices - origin, triangles)
    assert wet_normal(pane) @ (vertices.mean(axis=0) - cars.CABIN) > 0.3


def test_the_wet_side_faces_away_from_inside():
    (pane,) = Pane.from_mesh(*soup(PLAIN[0]), inside=(0, 2, -2))
    assert wet_normal(pane)[1] < -0.5


def test_inside_is_in_the_meshs_units():
    on_the_glass = 100 * np.array(cars.windscreen(0.1, 0.2))
    with pytest.raises(ValueError, match="inside lies on the glass"):
        Pane.from_mesh(*soup(100 * PLAIN[0]), inside=on_the_glass, metre=100)


def test_a_visor_stays_whole_and_a_ring_of_glass_is_cut():
    (pane,) = Pane.from_mesh(*soup(sheet(visor, 24)))
    assert stretch(pane) == pytest.approx(1, abs=0.05)
    ring = sheet(lambda u, v: (0.7 * np.sin(np.pi * u), 0.2 * v, np.cos(np.pi * u)), 48)
    panes = Pane.from_mesh(*soup(ring))
    assert len(panes) == 4 and wet_normal(panes[0])[2] < -0.8
    assert sum(area(pane._corners) for pane in panes) == pytest.approx(area(ring))


def test_a_motorbikes_screen_that_curls_up_stays_whole():
    screen = sheet(
        lambda u, v: (0.2 * u, 0.2 * v + 0.06 * v * v, 0.15 * v - 0.08 * v * v + 0.1 * u * u), 12, 8
    )
    (pane,) = Pane.from_mesh(*soup(screen))
    assert area(pane._corners) == pytest.approx(area(screen))


def test_a_narrow_facet_of_a_coarse_window_is_not_taken_for_a_rim():
    front = quad((-0.5, 0, -1), (0.5, 0, -1), (0.5, 0.8, -1), (-0.5, 0.8, -1))
    facet = quad((0.5, 0, -1), (0.53, 0, -0.96), (0.53, 0.8, -0.96), (0.5, 0.8, -1))
    (pane,) = Pane.from_mesh(*soup(front, facet), inside=(0, 0.4, 0))
    assert area(pane._corners) == pytest.approx(0.84)


def test_a_bus_keeps_its_windscreen_and_its_largest_windows():
    heights = 0.4 + 0.02 * np.arange(24)
    sides = [
        quad((x, 0, z), (x, 0, z + 0.8), (x, height, z + 0.8), (x, height, z))
        for height, x, z in zip(heights, (-1.2, 1.2) * 12, np.arange(24) // 2, strict=True)
    ]
    front = quad((-0.3, 0, -1), (0.3, 0, -1), (0.3, 0.4, -1), (-0.3, 0.4, -1))
    with pytest.warns(UserWarning, match="25 windows.*largest 16") as caught:
        panes = Pane.from_mesh(*soup(*sides, front))
    assert caught[0].filename == __file__
    assert [area(pane._corners) for pane in panes] == pytest.approx([0.24, *(0.8 * heights[:-16:-1])])


@pytest.mark.parametrize(("count", "divided"), [(1, False), (2, False), (3, False), (2, True)])
def test_wipers_park_low_stay_on_the_glass_and_clear_much_of_it(count, divided):
    halves = [sheet(cars.windscreen, span=span) for span in ((-1, -0.03), (0.03, 1))]
    panes = Pane.from_mesh(*soup(*(halves if divided else PLAIN[:1]), *PLAIN[1:]), wipers=count)
    assert [len(pane.wipers) for pane in panes] == [count, 0, 0, 0]
    for wiper in panes[0].copy().wipers:
        assert wiper.blade[:, 1].max() < 1.06  # The lowest quarter of the glass.
        for wiper.phase in np.linspace(0, 1, 7):
            assert cars.distance(wiper.blade, cars.windscreen)[1].max() < 0.02

    glass = GlassRain(panes[:1], seed=1)
    glass.soak()
    glass.intensity, before = 0, glass.drops["id"]
    glass.wipe()
    glass.update(1.2)
    assert np.isin(before, glass.drops["id"]).mean() < 0.55


def test_wipers_are_placed_alike_in_any_units():
    vertices, triangles = EXPORTS["thin solids"]
    in_metres = Pane.from_mesh(vertices, triangles, wipers=2)[0].wipers
    in_centimetres = Pane.from_mesh(100 * vertices, triangles, wipers=2, metre=100)[0].wipers
    for one, other in zip(in_metres, in_centimetres, strict=True):
        assert other.blade / 100 == pytest.approx(one.blade, abs=0.001)


def test_a_game_gives_its_own_wipers():
    wiper = Wiper(*(cars.windscreen(*at) for at in ((0, -1), (0.7, -0.9), (-0.3, 0.6))))
    assert Pane.from_mesh(*EXPORTS["thin solids"], wipers=[wiper])[0].wipers == (wiper,)


@pytest.mark.parametrize(
    ("cause", "parts", "options"),
    [
        ("no usable glass", [0 * SLIVER], {}),
        ("no usable glass", [SLIVER], {}),
        ("no usable glass", [SLIVER * (1, 1e-3, 1)], {}),
        ("Set metre", [100 * PLAIN[0]], {}),
        ("Set metre", PLAIN, {"metre": 1000}),
        ("inside lies on the glass", PLAIN, {"inside": cars.rear(0.1, 0.2)}),
        ("inside lies on the glass", PLAIN, {"inside": np.add(cars.rear(1, 0.2), (0.005, 0, 0))}),
        ("inside must", PLAIN, {"inside": (0, 1)}),
        ("wipers must", PLAIN, {"wipers": 1.5}),
        ("wipers must", PLAIN, {"wipers": -1}),
        ("wipers must", PLAIN, {"wipers": "two"}),
        ("no window faces forward", PLAIN[1:], {"wipers": 2}),
        ("forward lies along up", PLAIN, {"up": (0, 0, 1)}),
        ("metre must", PLAIN, {"metre": 0}),
        ("vertices.*NaN", [PLAIN[0] * np.nan], {}),
    ],
)
@pytest.mark.filterwarnings("error")
def test_bad_input_is_refused_by_name(cause, parts, options):
    with pytest.raises((ValueError, TypeError), match=cause):
        Pane.from_mesh(*soup(*parts), **options)


@pytest.mark.parametrize("file", ["car.glb", "car.obj"])
def test_the_manuals_lines_read_a_model(file, tmp_path, monkeypatch):
    """The glass is in centimetres and faces backward, until its nodes scale and turn it."""
    import trimesh  # Here, so that the other tests need only the plugin's own dependencies.

    node = np.array(glm.rotate(np.pi, glm.vec3(0, 1, 0)) * glm.scale(glm.vec3(0.01)))
    scene = trimesh.Scene(trimesh.creation.box((1, 0.5, 2)))  # It has no material.
    for name, part in [
        *(("Glass", solid(window, 0.005)) for window in WINDOWS),
        ("Paint", SLIVER * (1, 30, 1)),
    ]:
        vertices, triangles = soup(100 * part)
        colour = (0, 0, 255, 80) if name == "Glass" else (255, 0, 0, 255)
        material = trimesh.visual.material.PBRMaterial(name, baseColorFactor=colour)
        visual = trimesh.visual.TextureVisuals(vertices[:, :2], material)
        scene.add_geometry(trimesh.Trimesh(vertices, triangles, visual=visual), transform=node)
    monkeypatch.chdir(tmp_path)
    scene.export(file)

    manual = (Path(__file__).parents[2] / "docs/glass.md").read_text(encoding="utf-8")
    names = {}
    monkeypatch.setitem(GlassRain.__init__.__kwdefaults__, "seed", 1)
    exec(re.search(r"```py\n(import trimesh.*?)```", manual, re.S)[1].replace("car.glb", file), names)
    glass = names["glass"]
    glass.update(0.3, speed=30)
    assert [len(pane.wipers) for pane in glass.panes] == [2, 0, 0, 0]
    front = glass.drops[glass.drops["pane"] == 0]["position"] * (-1, 1, -1)
    assert len(front) > 50
    assert cars.distance(front[:50], cars.windscreen)[1].max() < 0.02


def test_the_windscreen_is_the_largest_from_ahead_however_finely_a_headlamp_is_meshed():
    headlamp = sheet(lambda u, v: (0.5 + 0.1 * u, 0.7 + 0.07 * v, -1.9 + 0 * u), 30, 20)
    panes = Pane.from_mesh(*soup(headlamp, *PLAIN))
    assert area(panes[0]._corners) == pytest.approx(area(PLAIN[0]))
