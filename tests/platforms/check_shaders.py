"""Every variant of every shader passes glslang, the reference compiler, which is stricter than Mesa.

The files and the values of their macros are those that the passes build. The switches are read from the
source, and tried in every combination.
"""

import itertools
import re
import subprocess

import pytest
from pyglm import glm

from demo_game import cli as demo
from demo_game.gl import program as demo_program
from demo_game.settings import QUALITIES
from lensrain import GlassRain, LensRain, Pane, RenderTarget, WorldRain
from lensrain.gl import program

from .. import glhost, scenes
from ..glhost import GL
from ..rains import STOCK, run, still, wet

STAGES = {"VERTEX", "FRAGMENT"}
ES = (3, 0)
EVERY_GLSL = [(1, 2), (1, 3), (1, 4), (1, 5), (3, 3), ES]
WORLD_GLSL = [(3, 3), ES]
# GLSL 1.20 gives vertex shaders texture2DLod (section 8.7), but glslang 12 wants this there too.
VERTEX_LOD = "#extension GL_ARB_shader_texture_lod : enable"


def draw_the_lens():
    with glhost.window():
        for storage in (GL.GL_RGBA8, GL.GL_RGBA16F):
            glhost.framebuffer(internal=storage)
            for rain in [*map(wet, STOCK), still((0.5, 0.5, 0.03), defocus=0.04)]:
                run(rain, 0.5, spray=1)
                glhost.rained_on(scenes.night([(0.3, 0.3, 1.0)]), rain)
                rain.close()
        with LensRain("cockpit") as rain:
            rain.prepare()
        with GlassRain([Pane([(-1, -1, -2), (1, -1, -2), (0, 1, -2)])]) as glass:
            glass.prepare()
        target = RenderTarget()
        with target:
            glhost.show(scenes.road())
        target.present()
        target.close()
        dark = WorldRain()
        dark.update(0.5)
        dark.draw(glm.translate(glm.vec3(0, -1, 0)), glm.perspective(1, 1.8, 0.1, 100))
        dark.close()


def draw_the_demo():
    runs = [f"--camera bike_mounted --quality {quality}" for quality in QUALITIES]
    runs += ["--camera cockpit --light night", "--scene lab", "--scene lab --light night"]
    for options in runs:
        assert demo.main(f"--headless --size 128x72 --frames 1 {options}".split()) == 0


@pytest.fixture(scope="module")
def built():
    """The plugin's calls of `source`, and the demo's files and whole texts."""
    plugin, demo_files, demo_texts = {}, set(), set()
    source, read, upload = program.source, demo_program.read_source, GL.glShaderSource

    def plugin_source(glsl, file, defines, generated, es):
        plugin[file, frozenset(name for name in defines if " " in name or name in STAGES)] = generated
        return source(glsl, file, defines, generated, es=es)

    def demo_read(path):
        demo_files.add(path.resolve())
        return read(path)

    def demo_upload(shader, text):
        is_vertex = GL.glGetShaderiv(shader, GL.GL_SHADER_TYPE) == GL.GL_VERTEX_SHADER
        for head in (demo_program.DESKTOP_HEAD, demo_program.ES_HEAD):
            name = "demo.vert" if is_vertex else "demo.frag"
            demo_texts.add((name, text.replace(demo_program.DESKTOP_HEAD, head)))
        upload(shader, text)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(program, "source", plugin_source)
        patch.setattr(demo_program, "read_source", demo_read)
        patch.setattr(GL, "glShaderSource", demo_upload)
        draw_the_lens()
        draw_the_demo()
    return plugin, demo_files, demo_texts


def variants(file, values, generated):
    whole = program.source((3, 3), file, (), generated)
    tested = re.findall(r"(?:#\s*ifn?def\s+|\bdefined\s*\(?\s*)(\w+)", whole)
    switches = sorted({name for name in tested if not name.startswith("GL_")} - STAGES)
    for count in range(len(switches) + 1):
        for chosen in itertools.combinations(switches, count):
            for glsl in WORLD_GLSL if file.startswith("world/") else EVERY_GLSL:
                text = program.source(glsl, file, [*sorted(values), *chosen], generated, es=glsl == ES)
                if glsl == (1, 2) and "VERTEX" in values:
                    text = text.replace("\n", f"\n{VERTEX_LOD}\n", 1)
                yield "-".join([*chosen, file.replace("/", "-")]), text


def complaints(shaders, folder):
    """What glslang says against these pairs of a name and a text, which are left in `folder`."""
    names = []
    for number, (name, text) in enumerate(shaders):
        names.append(f"{number}-{name}")
        (folder / names[-1]).write_text(text, encoding="utf-8")
    assert names
    result = subprocess.run(["glslangValidator", *names], cwd=folder, capture_output=True, text=True)
    print(f"\nglslang read {len(names)} shaders in {folder}")
    if not result.returncode:
        return []
    return re.findall(r"^.*\n(?:WARNING.*\n)*ERROR.*", result.stdout, re.MULTILINE) or [result]


def stage_files(folder):
    return {path.resolve() for path in folder.rglob("*") if path.suffix in (".vert", ".frag")}


def test_no_shader_is_left_out(built):
    plugin, demo_files, _ = built
    reached = {(program.SHADERS / file).resolve() for file, _ in plugin} | demo_files
    assert (stage_files(program.SHADERS) | stage_files(demo_program.SHADERS.parent)) - reached == set()


def test_the_plugins_shaders_compile(built, tmp_path):
    shaders = [each for key, generated in built[0].items() for each in variants(*key, generated)]
    assert complaints(shaders, tmp_path) == []


def test_the_demos_shaders_compile(built, tmp_path):
    assert complaints(sorted(built[2]), tmp_path) == []


def test_what_glsl_120_lacks_is_refused(tmp_path):
    body = {"a": "void main() { frag_colour = vec4(round(0.5)); }"}
    for glsl, refused in (((1, 2), True), ((3, 3), False)):
        shader = "a.frag", program.source(glsl, "a", ["FRAGMENT"], body)
        assert bool(complaints([shader], tmp_path)) == refused
