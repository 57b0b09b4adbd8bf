"""The trees, as sprites that turn to the eye."""

import numpy as np

from ..art import circuit
from ..art.mesh import cross, unit
from ..race.cameras import Shot
from ..race.track import FloatArray, Track
from .quads import UP, quads

# By Sprite: how common each kind is, its width as a share of its height, and its green.
SHARES = (0.4, 0.3, 0.12, 0.18)
WIDTHS = np.array([1.0, 0.85, 0.5, 0.6])
GREENS = np.array([(0.075, 0.125, 0.04), (0.11, 0.135, 0.04), (0.08, 0.12, 0.05), (0.04, 0.08, 0.05)])
# How one tree differs from its kind: in width, and by being lighter and by being more yellow.
STOUTNESS, TINTS = (0.75, 1.2), np.array([(0.25, 0.25, 0.2), (0.2, 0.04, -0.1)])
RANGE, SHRINKING = 620.0, 120.0  # metres: over the last of its range a tree shrinks away in the haze
DARKEST = 0.04


class Trees:
    def __init__(self, track: Track, floods: FloatArray) -> None:
        self._feet, self._heights = np.split(circuit.trees(track), [3], axis=1)
        count = len(self._feet)
        rng = np.random.default_rng(0)
        self._kinds = rng.choice(len(SHARES), count, p=SHARES)
        stoutness = rng.uniform(*STOUTNESS, count) * np.resize([-1, 1], count)  # half are mirrored
        self._widths = (WIDTHS[self._kinds] * stoutness)[:, None]
        self._greens = GREENS[self._kinds] * np.exp(rng.normal(size=(count, len(TINTS))) @ TINTS)
        self._light = np.column_stack([np.ones(count), circuit.floodlit(self._feet, floods)])

    def seen(self, shot: Shot, aspect: float) -> FloatArray:
        """Those in view, nearest first, so that they hide the rest cheaply."""
        offsets = self._feet - np.array(shot.eye)
        ahead, distances = offsets @ np.array(shot.forward), np.linalg.norm(offsets, axis=1)
        off_axis = np.sqrt((distances**2 - ahead**2).clip(0))
        in_view = off_axis < np.hypot(aspect, 1) * shot.frame_height / 2 * ahead + 1.5 * self._heights[:, 0]
        shown = np.flatnonzero(in_view & (distances < RANGE))
        shown = shown[np.argsort(distances[shown])]
        half = self._heights[shown] / 2 * ((RANGE - distances[shown, None]) / SHRINKING).clip(0, 1)
        return quads(
            self._feet[shown] + UP * half,
            unit(cross(offsets[shown], UP)) * half * self._widths[shown],
            UP * half,
            self._kinds[shown],
            self._greens[shown],
            opacity=1.0,
            light=self._light[shown],
            darkest=DARKEST,
        )
