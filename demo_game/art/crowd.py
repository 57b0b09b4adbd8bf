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
    (110, 116, 126),
    (176, 180, 186),
]
SKINS = [(214, 168, 140), (196, 146, 116), (150, 108, 82), (96, 66, 50)]
SEAT, STEP, RAIL = (34, 56, 104), (122, 126, 130), (180, 184, 190)
DAMP = (45, 45, 45)  # what the rain dulls the teams' colours toward
POSES = 4
FAN_CLUBS = 3  # the first teams each have a block of fans


def figure(coat: Rgb, pose: int, size: tuple[int, int]) -> Image.Image:
    """From the waist up, lit from above. The poses are hooded, in a cap, bare-headed and waving."""
    image = Image.new("RGBA", (3 * size[0], 3 * size[1]))
    body, skin = Canvas(image), SKINS[(pose + sum(coat)) % len(SKINS)]
    body.oval(coat, 0.08, 0.37, 0.92, 0.8)
    body.box(mixed(coat, SEAM, 0.4), 0.08, 0.62, 0.92, 1)
    body.box(coat, 0.25, 0.5, 0.75, 0.86)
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
    coats = [mixed(team.main, DAMP, 0.4) for team in TEAMS] + COATS
    figures = [[figure(coat, pose, size) for pose in range(POSES)] for coat in coats]
    clubs = np.array([noise((ROWS, SEATS), seed, 2.5) for seed in range(FAN_CLUBS)])
    anyone = rng.choice(
        len(coats), (ROWS, SEATS), p=np.repeat([0.03, 0.82 / len(COATS)], [len(TEAMS), len(COATS)])
    )
    wearing = np.where(
        clubs.max(axis=0) + rng.normal(0, 0.5, (ROWS, SEATS)) > 1.5, clubs.argmax(axis=0), anyone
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
    for index, (x, y, droop) in enumerate(rng.uniform((0.04, 0.1, -0.02), (0.92, 0.8, 0.03), (9, 3))):
        team = TEAMS[index % len(TEAMS)]
        stand.line(RAIL, 0.004, x, y, x - 0.004, y + 0.17)
        stand.shape(
            team.main,
            x,
            y,
            x + 0.02,
            y - 0.01,
            x + 0.042,
            y + droop,
            x + 0.04,
            y + 0.1 + droop,
            x + 0.018,
            y + 0.09,
            x - 0.002,
            y + 0.1,
        )
        stand.words(team.trim, str(team.number), x + 0.02, y + 0.047, 0.075)
