"""All of the plugin on a real GPU's driver that has no GPU. `.ci/platforms drivers` runs it under emulation.

The driver checks formats, compiles each shader for its GPU and says when it would stall, but draws no pixel.
This is a plain script, and leaves PyOpenGL's wrappers out, since importing is slow under emulation.
"""

import contextlib
import ctypes
import re
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pygame
from PIL import Image
from pyglm import glm

from lensrain import GlassRain, LensRain, Pane, Profile, RenderTarget, WorldRain
from lensrain.gl import formats, sdl
from lensrain.gl.context import Context
from lensrain.tools import cli

SIZE = (320, 180)
VIEW, PROJECTION = glm.translate(glm.vec3(0, -1, 0)), glm.perspective(1, 1.8, 0.1, 100)
RENDERERS = {"v3d": "V3D 4", "vc4": "VC4", "amdgpu": "radeonsi", "nouveau": "NV", "panfrost": "Mali"}

RENDERER, DEBUG_OUTPUT, DEBUG_OUTPUT_SYNCHRONOUS, DEBUG_TYPE_ERROR, DONT_CARE = (
    0x1F01,
    0x92E0,
    0x8242,
    0x824C,
    0x1100,
)
SPILLS = re.compile(r"[1-9]\d*:\d+ spills")
STALLS = re.compile(r"stall|flush|wait|sync|shadow", re.IGNORECASE)
HARMLESS = (
    "sfu-stalls",  # Part of a shader's statistics.
    "Blocking binner",  # V3D orders two of its own jobs when a vertex shader reads a texture.
    "AFBC write staging blit",  # Mali compresses a texture's first eight uploads in a job of their own.
)
Callback = ctypes.CFUNCTYPE(None, *[ctypes.c_uint] * 5, ctypes.c_char_p, ctypes.c_void_p)

errors, messages = [], []


@Callback
def note(_source, kind, _number, _severity, _length, text, _own):
    (errors if kind == DEBUG_TYPE_ERROR else messages).append(text.decode().strip())


@contextlib.contextmanager
def window(*, es=False):
    pygame.display.init()
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_FLAGS, pygame.GL_CONTEXT_DEBUG_FLAG)
    if es:
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_ES)
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
        pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 0)
    pygame.display.set_mode(SIZE, pygame.OPENGL | pygame.DOUBLEBUF)
    context = Context("the check")
    context.gl.GetError()  # On OpenGL 2, SDL leaves one of its own.
    ctypes.CFUNCTYPE(None, Callback, ctypes.c_void_p)(sdl.address_of("glDebugMessageCallback"))(note, None)
    control = ctypes.CFUNCTYPE(None, *[ctypes.c_uint] * 4, ctypes.c_void_p, ctypes.c_bool)
    control(sdl.address_of("glDebugMessageControl"))(DONT_CARE, DONT_CARE, DONT_CARE, 0, None, True)
    context.gl.Enable(DEBUG_OUTPUT)
    context.gl.Enable(DEBUG_OUTPUT_SYNCHRONOUS)
    yield context
    assert not context.gl.GetError(), errors
    pygame.display.quit()


@contextlib.contextmanager
def step(name):
    start = time.monotonic()
    messages.clear()
    yield
    print(f"{name}: {time.monotonic() - start:.0f} s", flush=True)
    errors.extend(f"{name}: {text}" for text in messages if SPILLS.search(text))


def play(rain, draw):
    """Each frame has new water to upload. The first makes the textures, and so may wait."""
    draw()
    first = len(messages)
    for _ in range(6):
        rain.update(1 / 30)
        draw()
    errors.extend(
        text
        for text in messages[first:]
        if STALLS.search(text) and not any(words in text for words in HARMLESS)
    )


def lens(*, prepare):
    with LensRain("cockpit", seed=1) as rain, contextlib.closing(RenderTarget()) as target:
        if prepare:
            rain.prepare(Profile(tint=(0.5, 0.4, 0.2), murk=0.5))
        rain.splash()
        play(rain, rain.draw)
        with target:
            pass
        target.present()
        rain.draw(source=target)
        assert rain.stages().scene.shape == (64, 128, 3)


def glass():
    with GlassRain([Pane([(-1, 0, -2), (1, 0, -2), (0, 2, -2)])], seed=1) as rain:
        rain.prepare()
        rain.splash()
        play(rain, lambda: rain.draw(VIEW, PROJECTION))


def world():
    with WorldRain(seed=1, density=0.1) as rain:
        rain.prepare()
        rain.wetness = 1
        play(rain, lambda: rain.draw(VIEW, PROJECTION))


def commands(folder):
    game = "import pygame; pygame.display.set_mode((320, 180), pygame.OPENGL); pygame.display.flip()"
    (folder / "game.py").write_text(game)
    Image.fromarray(np.zeros((*SIZE[::-1], 3), np.uint8)).save(folder / "dry.png")
    with contextlib.redirect_stderr(sys.stdout):
        assert not cli.main(["preview", f"{folder}/dry.png", "-o", f"{folder}/wet.png"])
    assert not cli.main(["run", "--dry=0,0,9,9", f"--screenshot={folder}/shot.png", f"{folder}/game.py"])


def main(driver):
    with window() as context:
        renderer, needs_es = context.gl.GetString(RENDERER).decode(), context.version < (3, 3)
        print(f"{renderer}, OpenGL {context.version[0]}.{context.version[1]}")
        assert RENDERERS[driver] in renderer
        for above_white in (False, True):
            light = formats.for_light(context, above_white=above_white)
            assert formats.FORMATS[light].bits == 16 or light in formats.SRGB_FORMATS, (
                "dark scenes would band"
            )
        with step("lens"):
            lens(prepare=True)
    if driver != "vc4":
        with window(es=needs_es):
            if needs_es:
                with step("lens on OpenGL ES"):
                    lens(prepare=False)
            for rain in (glass, world):
                with step(rain.__name__):
                    rain()
    with step("commands"), tempfile.TemporaryDirectory() as folder:
        commands(Path(folder))
    return "\n".join(dict.fromkeys(errors)) or None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
