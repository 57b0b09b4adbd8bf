"""The rain, the scene and the table that the benchmarks share."""

from collections.abc import Callable
from typing import Any

from .vignette import SIZE  # isort: skip - it sets the environment for pygame.

from OpenGL import GL

from lensrain import LensRain

Conditions = dict[str, Any]

FRAME = 1 / 60
RACING = {"speed": 60.0}
# Each case: its profile, and its intensity with what `update` is told.
CASES: dict[str, tuple[str, Conditions]] = {
    "third_person": ("third_person", RACING),
    "cockpit": ("cockpit", RACING),
    "tv_replay": ("tv_replay", {"fov_deg": 30.0}),
    "bike_mounted": ("bike_mounted", RACING),
    "third_person in full spray": ("third_person", {**RACING, "spray": 1.0}),
    "cockpit in full spray": ("cockpit", {**RACING, "spray": 1.0}),
    "bike_mounted flat out in full spray": ("bike_mounted", {"speed": 80.0, "spray": 1.0}),
    "tv_replay at 8 degrees": ("tv_replay", {"fov_deg": 8.0}),
    "cockpit in a downpour": ("cockpit", {**RACING, "intensity": 4.0}),
    "bike_mounted in a downpour": ("bike_mounted", {**RACING, "intensity": 4.0}),
}
CAMERAS = [case for case, (name, _) in CASES.items() if case == name]


def advance(rain: LensRain, conditions: Conditions, dt: float = FRAME) -> None:
    rain.update(dt, **{name: value for name, value in conditions.items() if name != "intensity"})


def frame(rain: LensRain, conditions: Conditions) -> None:
    advance(rain, conditions)
    rain.draw()


def wet(name: Any, conditions: Conditions, kind: type[LensRain] = LensRain) -> LensRain:
    rain = kind(name, seed=1, intensity=conditions.get("intensity", 1))
    for _ in range(8):
        advance(rain, conditions, 2)
    return rain


def scene(size: tuple[int, int] = SIZE, *, night: bool = False) -> Callable[[], None]:
    """What draws the game's frame: a plain day in the window, or at another size in a framebuffer."""
    framebuffer = 0
    if size != SIZE:
        framebuffer, colour = GL.glGenFramebuffers(1), GL.glGenRenderbuffers(1)
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, framebuffer)
        GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, colour)
        GL.glRenderbufferStorage(GL.GL_RENDERBUFFER, GL.GL_RGBA8, *size)
        GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, GL.GL_COLOR_ATTACHMENT0, GL.GL_RENDERBUFFER, colour)

    def draw() -> None:
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, framebuffer)
        GL.glViewport(0, 0, *size)
        GL.glClearColor(*[0.05 if night else 0.5] * 3, 1)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT)
        GL.glEnable(GL.GL_SCISSOR_TEST)
        GL.glClearColor(1, 1, 1, 1)
        for x in (200, 550, 900):
            GL.glScissor(x, 450, 16, 16)
            GL.glClear(GL.GL_COLOR_BUFFER_BIT)
        GL.glDisable(GL.GL_SCISSOR_TEST)

    return draw


def table(*rows: tuple[object, ...]) -> None:
    lines = [
        " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row) for row in rows
    ]
    lines.insert(1, " | ".join(["---"] * len(rows[0])))
    print("\n".join(f"| {line} |" for line in lines), end="\n\n", flush=True)
