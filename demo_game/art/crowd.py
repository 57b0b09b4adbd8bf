"""The spectators: a few dozen figures, stamped into the rows of a stand."""

import numpy as np
from PIL import Image

from ..race.race import TEAMS, Rgb
from .canvas import Canvas, noise
from .palette import BLACK, SEAM, mixed

ROWS, SEATS = 16, 64  # over two bays
AISLE_EVERY = 32
COATS = [
    (30, 34, 44),
    (48, 54, 64),
    (26, 40, 72),
    (74, 80, 90),
    (58, 66, 50),
    (84, 72, 62),
    (140, 144, 150),
]
SKINS = [(190, 152, 130), (170, 130, 108), (136, 100, 80), (92, 66, 52)]
SEAT, STEP, RAIL = (32, 44, 70), (84, 88, 94), (150, 154, 160)
DAMP = (62, 62, 66)  # what the rain dulls the teams' colours toward
POSES, FLAGS = 4, 7
FAN_CLUBS = 3  # the first teams each have a block of fans


def figure(coat: Rgb, pose: int, size: tuple[int, int]) -> Image.Image:
    """From the waist up, lit from above. The poses are hooded, in a cap, bare-headed and waving."""
    image = Image.new("RGBA", (3 * size[0], 3 * size[1]))
    body, skin = Canvas(image), SKINS[(pose + sum(coat)) % len(SKINS)]
    for top, light in ((0.37, mixed(coat, RAIL, 0.25)), (0.43, coat), (0.66, mixed(coat, SEAM, 0.45))):
        body.oval(light, 0.06, top, 0.94, top + 0.55)
    body.oval(coat if pose < 2 else BLACK, 0.29, 0.11, 0.71, 0.34 if pose else 0.44)
    body.oval(skin, 0.35, 0.2, 0.65, 0.41)
    if pose == POSES - 1:
        body.line(coat, 0.1, 0.84, 0.5, 0.9, 0.14)
        body.oval(skin, 0.8, 0.03, 1, 0.15)
    return image.reduce(3)


def paint_crowd(stand: Canvas) -> None:
    rng = np.random.default_rng(5)
    wide, tall = 1 / SEATS, 1 / ROWS
    size = round(1.15 * wide * stand.size[0]), round(1.55 * tall * stand.size[1])
    coats = [mixed(team.main, DAMP, 0.52) for team in TEAMS] + COATS
    figures = [[figure(coat, pose, size) for pose in range(POSES)] for coat in coats]
    clubs = np.array([noise((ROWS, SEATS), seed, 3.5) for seed in range(FAN_CLUBS)])
    anyone = rng.choice(
        len(coats), (ROWS, SEATS), p=np.repeat([0.01, 0.94 / len(COATS)], [len(TEAMS), len(COATS)])
    )
    wearing = np.where(
        clubs.max(axis=0) + rng.normal(0, 0.4, (ROWS, SEATS)) > 1.45, clubs.argmax(axis=0), anyone
    )
    taken = noise((ROWS, SEATS), 9, 0.8) > -1.2
    taken[:, ::AISLE_EVERY] = taken[:, 1::AISLE_EVERY] = False
    poses, shifts = rng.integers(POSES, size=taken.shape), rng.uniform(-0.2, 0.2, (*taken.shape, 2))
    for row in range(ROWS):
        stand.box(SEAT, 0, (row + 0.3) * tall, 1, (row + 0.8) * tall)
        for seat in range(0, SEATS, AISLE_EVERY):
            stand.box(STEP, seat * wide, row * tall, (seat + 2) * wide, (row + 0.7) * tall)
        for seat in np.flatnonzero(taken[row]).tolist():
            x, y = shifts[row, seat].tolist()
            stand.stamp(
                figures[wearing[row, seat]][poses[row, seat]], (seat + x) * wide, (row + y - 0.45) * tall
            )
    _flags(stand, rng)
    stand.line(RAIL, 0.005, 0, 0.965, 1, 0.965)


def _flags(stand: Canvas, rng: np.random.Generator) -> None:
    """Striped in a team's colours, and rippling. Every other fold lies in shade."""
    for index, x in enumerate(np.linspace(0.06, 0.9, FLAGS)):
        team, (y, droop) = TEAMS[index % len(TEAMS)], rng.uniform((0.1, 0), (0.8, 0.012))
        stand.line(RAIL, 0.004, x, y, x - 0.004, y + 0.17)
        for fold in range(6):
            left, right, rise = x + 0.006 * fold, x + 0.006 * (fold + 1), 0.012 * (-1) ** fold
            for colour, top, tall in ((team.main, y, 0.085), (team.trim, y + 0.03, 0.025)):
                near, far = top + fold * droop + rise / 2, top + (fold + 1) * droop - rise / 2
                cloth = mixed(colour, DAMP, 0.25 + 0.25 * (fold % 2))
                stand.shape(cloth, left, near, right, far, right, far + tall, left, near + tall)
