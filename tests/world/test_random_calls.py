"""Seeded random public calls with extreme values: no NaN, no cap passed, and a refusal changes nothing."""

import math
import random

import numpy as np
import pytest
from pyglm import glm

from lensrain import WorldRain

from .. import glhost
from ..glhost import GL
from .stage import clear, compass, plain, state_of

NUMBERS = [0, 5e-324, 1e-9, 1e-4, 0.002, 1 / 60, 0.3, 1, 1.7, 25, 199, 1e6, 1e9, 1e308, -1, -150, -1e9]
RUBBISH = [math.nan, math.inf, None, "3", [], 10**400]
SIZE = (64, 36)


class Caller:
    def __init__(self, seed):
        self.pick = random.Random(seed).choice
        self.rain = WorldRain(seed=seed, density=0.01)
        self.start = self.rain.snapshot()
        self.eye = (0, 1.7, 0)

    def number(self):
        return self.pick(self.pick([NUMBERS] * 12 + [RUBBISH]))

    def triple(self):
        return [self.pick([0, 1, self.number()]) for _ in range(3)]

    def update(self):
        eye = self.pick([self.eye, self.triple()])
        dt = self.pick([0.03, 0.1, self.number()])
        self.rain.update(dt, eye=eye, focus=self.pick([None, None, self.triple()]))
        self.eye = eye

    def set_number(self):
        name = self.pick(["rate", "rate", "ground", "density", "exposure", "magnify", "wetness", "puddles"])
        setattr(self.rain, name, self.number())

    def set_other(self):
        size, height = self.number(), self.number()
        options = [
            ("quality", self.pick(["low", "medium", "high", "best"])),
            ("up", self.triple()),
            ("metre", self.pick([1, 1, self.number()])),
            ("wind", self.triple()),
            ("lamps", [self.triple() + self.triple()]),
            ("cabins", [(glm.mat4(), self.pick([(-1, -1, -1), self.triple()]), self.triple())]),
            ("shape", self.pick(["teardrop", "flattened", "round"])),
            ("roofs", [[(0, height, 0), (size, 2, 0), (size, height, size), (0, 3, size)]]),
            (
                "ground",
                self.pick([lambda x, z: x * 1e6, lambda x, z: np.where(x > z, math.inf, 0), np.hypot]),
            ),
            ("cubemap", self.pick([None, plain(0), plain(60_000), plain(-1), compass(3)])),
        ]
        setattr(self.rain, *self.pick(options))

    def add_drop(self):
        self.rain.add_drop(
            self.pick([self.eye, self.triple()]), self.pick([0.002, self.number()]), self.triple()
        )

    def shift(self):
        self.rain.shift(self.triple())

    def rewind(self):
        self.pick([self.rain.clear, lambda: self.rain.restore(self.start), self.rain.soak])()

    def ask(self):
        assert 0 <= self.rain.water_depth(self.number(), self.number()) <= 0.02 * self.rain.metre

    def draw(self):
        turn = glm.rotate(self.pick([0, 1.5708, -1.5708, 3.0]), glm.dvec3(self.pick([(1, 0, 0), (1, 1, 1)])))
        lenses = [glm.perspective(angle, 1.8, 1e-3, 1e4) for angle in (0.001, 1, 3.1)]
        projection = self.pick([*lenses, glm.ortho(-9, 9, -5, 5, -50, 50), np.eye(4) * self.pick(NUMBERS)])
        clear()
        self.rain.draw(turn * glm.translate(-glm.dvec3(self.eye)), projection)
        assert np.isfinite(glhost.pixels()).all()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", [0, 16, 48])
def test_random_calls(gl_core, seed):
    glhost.framebuffer(SIZE, GL.GL_RGBA32F)
    caller, refused = Caller(seed), 0
    rain = caller.rain
    calls = [caller.update, caller.set_number, caller.set_other, caller.add_drop, caller.ask, caller.draw]
    calls += [caller.rewind, caller.shift]
    for _ in range(200):
        rain.density = min(rain.density, 0.01)  # for the test's own speed
        call, before = caller.pick(calls), state_of(rain)
        try:
            call()
        except (ValueError, TypeError) as error:
            assert " must " in str(error) or " is missing" in str(error)
            assert state_of(rain) == before
            refused += 1
        for particles, cap in ((rain.drops, 41_000), (rain.splashes, 30_000)):
            assert len(particles) <= cap and (particles["radius"] > 0).all()
            assert all(np.isfinite(particles[field]).all() for field in particles.dtype.names)
        assert 0 <= rain.wetness <= 1
    assert 10 < refused < 120
