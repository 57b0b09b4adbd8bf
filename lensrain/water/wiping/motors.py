"""What moves a wiper's arm: its motor, or the game. Every glass that has the arm follows its moves."""

import math
from collections import deque
from typing import NamedTuple

STROKE_SECONDS, QUICKEST_STROKE = 0.6, 0.3
REMEMBERED_MOVES = 32
ROUNDING = 1e-9  # Of a time or a phase.


class Move(NamedTuple):
    """One stroke of the motor, or with no `seconds` a jump that the game made."""

    number: int
    start: float  # When a whole stroke would have begun, on the motor's clock.
    seconds: float
    origin: float
    target: float
    lifted: bool = False  # The blade is off the glass.

    def is_over(self, time: float) -> bool:
        return time >= self.start + self.seconds - ROUNDING

    def phase_at(self, time: float) -> float:
        if self.is_over(time):
            return self.target
        # A crank drives the arm, so it eases in and out.
        eased = math.sin(math.pi / 2 * max(time - self.start, 0) / self.seconds) ** 2
        return max(eased, self.origin) if self.target else 1 - eased


class Motor:
    """The latest moves of one arm, and those that are due. With `one_way` it wipes only on its way out."""

    def __init__(self, *, one_way: bool = False) -> None:
        self.clock = 0.0  # The latest time to which any glass has been updated.
        self.moves = deque([Move(0, -math.inf, 0.0, 0.0, 0.0)], maxlen=REMEMBERED_MOVES)
        self.last_jump = 0  # The number of the game's last move.
        self.started = -math.inf
        self._one_way = one_way

    def phase_at(self, time: float) -> float:
        for move in reversed(self.moves):
            if move.start <= time:
                return move.phase_at(time)
        return self.moves[0].phase_at(time)

    def is_running(self, time: float) -> bool:
        return not self.moves[-1].is_over(time)

    def start(self, time: float, interval: float) -> None:
        """Go out and back from wherever the arm is, unless that is under way. A short interval is quicker."""
        if self.is_running(time):
            return
        seconds = STROKE_SECONDS
        if interval and not self._one_way:
            seconds = min(max(interval / 2, QUICKEST_STROKE), STROKE_SECONDS)
        last = self.moves[-1]
        # If the arm is part of the way out, it joins a whole stroke at that phase.
        share_done = math.asin(math.sqrt(last.target)) * 2 / math.pi
        start = time - seconds * share_done
        back_seconds = 0.0 if self._one_way else seconds
        out = Move(last.number + 1, start, seconds, origin=last.target, target=1.0)
        back = Move(
            out.number + 1, start + seconds, back_seconds, origin=1.0, target=0.0, lifted=self._one_way
        )
        self.moves.extend((out, back))
        self.started = time

    def jump(self, phase: float) -> None:
        """The game puts the arm there, which stops the motor."""
        moves, last = self.moves, self.moves[-1]
        number = last.number + 1
        last_was_jump = last.number == self.last_jump
        goes_on_same_way = (phase - last.target) * (last.target - last.origin) > 0
        if last_was_jump and goes_on_same_way:
            moves[-1] = last._replace(number=number, target=phase)
        elif not last_was_jump or phase != last.target:
            origin = self.phase_at(self.clock)
            while not moves[-1].is_over(self.clock):
                moves.pop()
            moves.append(Move(number, -math.inf, 0.0, origin, phase))
        self.last_jump = moves[-1].number

    def rewind_to(self, other: "Motor") -> None:
        """In place, since the game's Wiper and other glasses hold this one."""
        self.clock, self.moves = other.clock, other.moves.copy()
        self.last_jump, self.started = other.last_jump, other.started
