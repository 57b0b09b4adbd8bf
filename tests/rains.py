"""Short ways to set up rain for a test."""

import dataclasses

import numpy as np

from lensrain import LensRain, Profile

STOCK = ("third_person", "cockpit", "tv_replay", "bike_mounted", "top_down")
ASPECT = 16 / 9


def profile(name="third_person", **changes):
    return dataclasses.replace(Profile.load(name), **changes)


def still(*drops, name="third_person", seed=1, **changes):
    """No rain, and these drops, each (x, y, radius)."""
    rain = LensRain(profile(name, **changes), intensity=0, seed=seed)
    for drop in drops:
        rain.add_drop(*drop)
    return rain


def wet(name="third_person", seed=1, **conditions):
    rain = LensRain(name, seed=seed)
    rain.update(0, **conditions)
    rain.soak()
    return rain


def run(rain, seconds, fps=30, **conditions):
    for _ in range(round(seconds * fps)):
        rain.update(1 / fps, **conditions)
    return rain.drops


def path(rain, seconds, fps=30, drop=0, **conditions):
    """Where one drop is after each frame, as x + iy in frame heights, for as long as it lasts."""
    places = []
    for _ in range(round(seconds * fps)):
        rain.update(1 / fps, **conditions)
        drops = rain.drops
        places += [complex(d["x"] * ASPECT, d["y"]) for d in drops[drops["id"] == drop]]
    return np.array(places)


def moves(before, after):
    """The drops in both tables: where they were, and how far they went, as x + iy in frame heights."""
    _, i, j = np.intersect1d(before["id"], after["id"], return_indices=True)
    start, end = (table["x"] * ASPECT + 1j * table["y"] for table in (before[i], after[j]))
    return start, end - start


def usual_cover(name):
    """What a stock camera's drops cover at half its top speed, as the commands run it."""
    return np.mean([cover(wet(name, seed=seed, speed=40).drops) for seed in range(4)])


def cover(drops):
    """The share of the frame that lies in some drop that is at least half opaque."""
    x, y = np.meshgrid((np.arange(96) + 0.5) / 96, (np.arange(54) + 0.5) / 54)
    seen = drops[drops["opacity"] > 0.5][:, None, None]
    return (np.hypot((x - seen["x"]) * ASPECT, y - seen["y"]) < seen["radius"]).any(axis=0).mean()
