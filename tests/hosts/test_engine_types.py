"""Matrices and textures as other engines shape them. `.ci/platforms engines` tries the real ones."""

import array
import ctypes
import itertools
from types import SimpleNamespace

import numpy as np
import pytest
from pyglm import glm

from lensrain import LensRain, WorldRain

from .. import glhost, scenes
from ..glass import panes
from ..glhost import GL
from ..rains import still

PROJECTION = glm.perspective(1, 16 / 9, 0.1, 100)


def in_gl_order(matrix):
    return [matrix[column][row] for column in range(4) for row in range(4)]


FORMS = {
    "tuple": lambda matrix: tuple(in_gl_order(matrix)),
    "row by row": lambda matrix: in_gl_order(glm.transpose(matrix)),
    "iterator": lambda matrix: iter(in_gl_order(matrix)),
    "flat numpy": lambda matrix: np.array(in_gl_order(matrix), np.float32),
    "array": lambda matrix: array.array("f", in_gl_order(matrix)),
    "ctypes": lambda matrix: (ctypes.c_float * 16)(*in_gl_order(matrix)),
    "bytes": lambda matrix: matrix.to_bytes(),
    "nested lists": lambda matrix: np.array(matrix).tolist(),
    "transposed numpy": lambda matrix: np.array(matrix).T,
    "raylib": lambda matrix: SimpleNamespace(**{f"m{i}": x for i, x in enumerate(in_gl_order(matrix))}),
}


def drops_after_a_lean(form):
    """The camera rolls as it passes through the origin, where a matrix does not show its layout."""
    rain = LensRain("bike_mounted", seed=1)
    for step in range(-10, 11):
        rain.update(1 / 30, view=form(glm.rotate(0.6, (0, 0, 1)) * glm.translate((0, 0, step))))
    return rain.drops


@pytest.mark.parametrize("form", FORMS)
def test_a_view_moves_the_water_the_same_in_any_form(form):
    expected = drops_after_a_lean(glm.mat4)
    assert len(expected) and np.array_equal(drops_after_a_lean(FORMS[form]), expected)


def test_a_camera_draws_the_same_in_any_form(gl_core):
    def picture(form):
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        rain.draw(form(glm.lookAt((1, 2, 3), (0, 1, 0), (0, 1, 0))), form(PROJECTION))
        return glhost.pixels()

    with WorldRain(seed=1) as rain:
        rain.update(0.5)
        expected = picture(glm.mat4)
        assert expected.any()
        assert [name for name, form in FORMS.items() if not np.array_equal(picture(form), expected)] == []


@pytest.mark.parametrize(
    "view", [range(15), itertools.count(), "sixteen letters!", bytes(16), [float("nan")] * 16, bytes(64), 7]
)
def test_anything_else_is_no_view(view):
    with pytest.raises((TypeError, ValueError), match="view must"):
        LensRain().update(0.1, view=view)


TEXTURES = {
    "GLuint": ctypes.c_uint,
    "numpy": np.uint32,
    "pyglet's region that is all of its texture": lambda name: region(16, 8, name),
    "arcade": lambda name: SimpleNamespace(glo=ctypes.c_uint(name), swizzle="RGBA"),
    "pyglet": lambda name: SimpleNamespace(id=name, target=GL.GL_TEXTURE_2D),
    "raylib": lambda name: SimpleNamespace(id=99, depth=0, texture=SimpleNamespace(id=name, mipmaps=1)),
}


def test_an_engines_texture_is_refracted_and_its_other_objects_are_refused(gl):
    name, rain = glhost.texture(scenes.plain((1, 0.5, 0), (16, 16))), still((0.5, 0.5, 0.2), opacity=1)
    for wrap in TEXTURES.values():
        GL.glClear(GL.GL_COLOR_BUFFER_BIT)
        rain.draw(source=wrap(name))
        assert glhost.pixels()[180, 320] == pytest.approx((1, 0.5, 0), abs=0.1)
    with pytest.raises(TypeError, match="source must be"):
        rain.draw(source=SimpleNamespace(id=name, width=16, height=16))  # pyglet's Framebuffer
    rain.close()


def region(width, height, name=1):
    whole = SimpleNamespace(width=16, height=8)
    return SimpleNamespace(id=name, target=GL.GL_TEXTURE_2D, owner=whole, width=width, height=height)


def padded(x, y):
    return SimpleNamespace(prepare_now=None, get_pad_x_size=lambda: x, get_pad_y_size=lambda: y)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (region(8, 8), "not a region"),
        (region(16, 4), "not a region"),
        (padded(3, 0), "padded"),
        (SimpleNamespace(_texture=padded(0, 3)), "padded"),
        (SimpleNamespace(renderbuffer=True, face=None), "renderbuffer"),
        (SimpleNamespace(id=1, target=GL.GL_TEXTURE_3D), "must be a RenderTarget"),
        (True, "must be a RenderTarget"),
        (1.0, "must be a RenderTarget"),
        (0, "no texture"),
        (2**32, "no texture"),
    ],
)
def test_a_source_that_is_not_a_whole_texture_is_refused_with_the_cause(source, cause):
    with pytest.raises((TypeError, ValueError), match=f"^source .*{cause}"):
        LensRain().draw(source=source)


def test_zengls_camera_is_the_view_within_it():
    def drops(form):
        rain = LensRain("bike_mounted", seed=1)
        for step in range(20):
            view = glm.rotate(0.6, (0.3, 0.5, 1)) * glm.translate((1, 2, 3 + step))
            rain.update(1 / 30, view=form(view))
        return rain.drops

    expected, got = drops(glm.mat4), drops(lambda view: (PROJECTION * view).to_bytes())
    assert np.allclose([got["x"], got["y"]], [expected["x"], expected["y"]], atol=1e-4)


def test_a_matrix_is_refused_if_and_only_if_it_is_no_pose():
    rain, rng = LensRain(intensity=0), np.random.default_rng(1)
    for _ in range(20):
        view = np.eye(4)
        view[:3] = rng.integers(-9, 10, (3, 4)) + 30 * np.eye(3, 4)
        rain.update(0, view=view)
        flat, scaled, both = view.copy(), view.copy(), view.copy()
        flat[2, :3] = 2 * view[0, :3] - 3 * view[1, :3]
        scaled[3, 3], both[3, rng.integers(3)], both[rng.integers(3), 3] = 2, 1, 1
        for bad, cause in ((flat, "inverted"), (scaled, "alone"), (both, "alone")):
            with pytest.raises(ValueError, match=cause):
                rain.update(0, view=bad)


def test_a_car_at_the_origin_is_taken_to_have_the_layout_of_the_others(gl):
    glass, models = panes.dry(panes.UPRIGHT, ((0.3, 0, -1), 0.05)), [glm.rotate(0.5, (0, 0, 1))]
    models.append(glm.translate((0, 0, -1)))
    layouts = models, [np.array(model).T for model in models]
    pictures = [panes.rained_on(scenes.road(), glass, models=given) for given in layouts]
    glass.close()
    assert np.array_equal(*pictures) and abs(pictures[0] - scenes.road()).max() > 0.1
