"""An engine's own matrices and textures against glm's and a known colour. check_engines.py runs it."""

import sys

import numpy as np
from OpenGL import GL
from pyglm import glm

from lensrain import LensRain, Profile
from lensrain.arguments.matrices import read_camera, read_model, read_view

ORANGE = (255, 128, 0, 255)
TEXELS = bytes(ORANGE) * 16 * 16
EYES, TARGET, PLACE = [(3, 2, 5), (0, 0, 0)], (1, -1, -4), (7, 8, 9)  # At the origin no layout shows.
Y_UP, Z_UP = (0, 1, 0), (0, 0, 1)
FOV, ASPECT, NEAR, FAR = 50, 1.5, 0.5, 100
PROJECTION = glm.perspective(glm.radians(FOV), ASPECT, NEAR, FAR)
MODEL = glm.translate(PLACE) * glm.rotate(0.5, Y_UP)


def same(read, expected):
    np.testing.assert_allclose(read, np.array(expected.to_list()).T, atol=1e-4)


def check_camera(view, projection, expected):
    same(read_view(view)[0], expected)
    pose, lens = read_camera(view, projection)
    same(pose, expected)
    same(lens, PROJECTION)


def check_source(texture):
    """A drop over a black frame shows the texture's colour."""
    GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, 0)
    GL.glViewport(0, 0, 64, 64)
    GL.glClearColor(0, 0, 0, 1)
    GL.glClear(GL.GL_COLOR_BUFFER_BIT)
    with LensRain(Profile(opacity=1)) as rain:
        rain.add_drop(0.5, 0.5, 0.3)
        rain.draw(source=texture)
    red, green, blue, _ = bytes(GL.glReadPixels(32, 32, 1, 1, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE))
    assert red > 200 and 100 < green < 160 and blue < 60, (red, green, blue)


def check_refused(source):
    try:
        LensRain().draw(source=source)
    except (TypeError, ValueError) as error:
        assert "source" in str(error)
    else:
        raise AssertionError(f"{source} was taken for a whole texture")


def pyglet():
    import pyglet
    from pyglet.math import Mat4, Vec3

    projection = Mat4.perspective_projection(ASPECT, NEAR, FAR, FOV)
    for eye in EYES:
        view = Mat4.look_at(Vec3(*eye), Vec3(*TARGET), Vec3(*Y_UP))
        check_camera(view, projection, glm.lookAt(eye, TARGET, Y_UP))
    same(
        read_model(Mat4.from_translation(Vec3(*PLACE)) @ Mat4.from_rotation(0.5, Vec3(*Y_UP)), False)[0],
        MODEL,
    )
    window = pyglet.window.Window(64, 64)
    texture = pyglet.image.ImageData(16, 16, "RGBA", TEXELS).get_texture()
    check_source(texture)
    check_refused(texture.get_region(0, 0, 8, 8))
    check_refused(pyglet.image.Framebuffer())
    window.close()


def arcade():
    import arcade

    window = arcade.Window(64, 64, antialiasing=False)
    camera = arcade.camera.CameraData(EYES[0], Y_UP, (0, 0, -1))
    same(read_view(arcade.camera.generate_view_matrix(camera))[0], glm.translate(-glm.vec3(EYES[0])))
    texture = window.ctx.texture((16, 16), data=TEXELS)
    check_source(texture)
    check_refused(window.ctx.framebuffer(color_attachments=[texture]))


def raylib():
    import pyray as rl

    rl.init_window(96, 64, "")
    rl.rl_set_clip_planes(NEAR, FAR)
    for eye in EYES:
        camera, expected = rl.Camera3D(eye, TARGET, Y_UP, FOV, 0), glm.lookAt(eye, TARGET, Y_UP)
        same(read_view(rl.get_camera_matrix(camera))[0], expected)
        rl.begin_mode_3d(camera)
        check_camera(rl.rl_get_matrix_modelview(), rl.rl_get_matrix_projection(), expected)
        rl.end_mode_3d()
    same(
        read_model(rl.matrix_multiply(rl.matrix_rotate_y(0.5), rl.matrix_translate(*PLACE)), False)[0], MODEL
    )
    target = rl.load_render_texture(16, 16)
    assert target.id != target.texture.id
    rl.begin_texture_mode(target)
    rl.clear_background(ORANGE)
    rl.end_texture_mode()
    check_source(target)
    check_source(target.texture)
    check_refused(rl.load_material_default().shader)


def zengl():
    import glfw
    import zengl

    for eye in EYES:
        same(read_view(zengl.camera(eye, TARGET, fov=FOV, aspect=ASPECT))[0], glm.lookAt(eye, TARGET, Z_UP))
    glfw.init()
    glfw.make_context_current(glfw.create_window(64, 64, "", None, None))
    context = zengl.context()
    image = context.image((16, 16), "rgba8unorm", TEXELS)
    context.end_frame()
    check_source(image)
    check_refused(context.image((16, 16), "rgba8unorm", samples=4))


def check_panda(base, camera, up, mirror, wrap=lambda texture: texture):
    """`mirror` is -1 in a left-handed world, where the same picture has x the other way."""
    from panda3d.core import Point3, PythonCallbackObject, Vec3

    lens, car = base.camLens, base.render.attach_new_node("team").attach_new_node("car")
    lens.set_fov(np.degrees(2 * np.arctan(ASPECT * np.tan(np.radians(FOV / 2)))), FOV)
    lens.set_near_far(NEAR, FAR)
    for eye in EYES:
        camera.set_pos(*eye)
        type(base.render).look_at(camera, Point3(*TARGET), Vec3(*up))
        expected = glm.scale((mirror, 1, 1)) * glm.lookAt(eye, TARGET, up)
        same(read_view(camera)[0], expected)
        for view in (camera, base.render.get_mat(base.cam)):
            for projection in (lens, lens.get_projection_mat()):
                pose, read = read_camera(view, projection)
                same(read @ pose, PROJECTION * expected)
                assert abs(read[1, 1] - PROJECTION[1, 1]) < 1e-4 and abs(read[3, 2]) == 1
    car.get_parent().set_pos(*PLACE)
    car.set_h(np.degrees(0.5) * mirror)
    same(read_model(car, False)[0], glm.translate(PLACE) * glm.rotate(0.5, up))
    same(read_model(car.get_mat(), False)[0], glm.rotate(0.5, up))

    scene = base.win.make_texture_buffer("scene", 16, 16)
    scene.set_clear_color(tuple(np.divide(ORANGE, 255)))
    base.make_camera(scene)
    texture, checked = scene.get_texture(), []
    base.graphicsEngine.render_frame()
    draw = PythonCallbackObject(lambda _: checked.append(check_source(wrap(texture))))
    base.camNode.get_display_region(0).set_draw_callback(draw)
    base.graphicsEngine.render_frame()
    assert checked  # Panda3D only prints a callback's exception.
    texture.set_pad_size(4, 4)
    check_refused(wrap(texture))


def panda3d():
    from direct.showbase.ShowBase import ShowBase

    base = ShowBase()
    check_panda(base, base.cam, Z_UP, 1)


def ursina():
    import ursina

    check_panda(ursina.Ursina(), ursina.camera, Y_UP, -1, ursina.Texture)


if __name__ == "__main__":
    globals()[sys.argv[1]]()
