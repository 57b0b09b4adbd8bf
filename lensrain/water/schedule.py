"""The steps that the water takes: how long each is, and which of the slower jobs it does.

Normal time, a camera cut and `soak` all run `stepping.advance`. They differ only in their list of steps.
"""

from typing import NamedTuple

STEP = 1 / 30
CYCLE_STEPS = 12  # After this many normal steps, the same jobs come round again.
MERGING_STEPS = 3  # Between two searches for drops that touch.
# A fast-forward ends with two shorter steps. Runners draw rivulets in both, and drops settle in the last.
RUNNING_SECONDS, SETTLING_SECONDS = 0.35, 0.14
SWEEP_SECONDS = 0.15  # In the long step before those, a runner absorbs the drops on this much of its path.
SOAK_STEPS = 60  # A soak goes on for this many normal steps, which add beads, tracks and longer rivulets.


class Step(NamedTuple):
    """Drops age and move in every step. The other jobs change slowly, and take turns.

    Each job has the seconds that it must make up for, or 0 if it is not done in this step.
    """

    seconds: float
    raining: float  # Drops land, and the film floods and flows.
    steering: float = 0.0  # Working out the forces on each drop.
    merging: float = 0.0
    beading: float = 0.0  # Runners shed beads. Only in a step with `trails`.
    drying: float = 0.0  # Evaporation, slow changes of the mist, and removing whatever has ended.
    trails: bool = False  # Runners extend their rivulets, and cut paths through the mist.


def _step_in_cycle(number: int) -> Step:
    def every(steps: int, first: int) -> float:
        return steps * STEP if number % steps == first else 0.0

    return Step(
        STEP,
        raining=STEP,
        steering=every(2, first=0),
        merging=every(MERGING_STEPS, first=0),
        beading=every(4, first=1),
        drying=every(6, first=5),
        trails=bool(every(2, first=1)),
    )


_CYCLE = [_step_in_cycle(number) for number in range(CYCLE_STEPS)]


def normal_step(number: int) -> Step:
    return _CYCLE[number % CYCLE_STEPS]


def fast_forward(seconds: float) -> list[Step]:
    """Any length of time in three steps, so that a camera cut causes no hitch."""
    settling = min(SETTLING_SECONDS, seconds / 3)
    running = min(RUNNING_SECONDS, seconds / 3)
    long = seconds - running - settling
    return [
        Step(long, raining=long, steering=long, merging=min(SWEEP_SECONDS, long), drying=long),
        Step(
            running,
            raining=running,
            steering=running,
            merging=running,
            drying=running + settling,
            trails=True,
        ),
        # None of this rain can merge, so there is only as much as waits to merge in normal time.
        Step(settling, raining=min((MERGING_STEPS - 1) * STEP, settling), trails=True),
    ]


def soak(seconds: float) -> list[Step]:
    """It takes more steps than `fast_forward`, and leaves more detail."""
    normal = min(SOAK_STEPS, int(seconds / STEP))
    earlier = fast_forward(max(seconds - normal * STEP, STEP))
    return earlier + [normal_step(number) for number in range(normal)]
