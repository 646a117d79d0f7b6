"""Chooses the clock to request of nextpnr's Xilinx router.

The router reroutes late paths until the request is met, and then stops improving. If the request is
too high, it goes on for hours. So the same placement is routed for several requests, and an attempt
that no longer converges is ended. Every decision follows from the counts in the router's log and
none from the time, so a slower machine gives the same result.
"""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from pqhw_catalog.reports import ClockAttempt

MOST_ATTEMPTS = 8
_FIRST_REQUEST = 1.2
"""Times the placer's estimate, which is mostly too low."""
_STEP_UP, _LAST_STEP_UP = 1.15, 1.07
"""The smaller step is taken if the work that is left would not pay for correcting a larger one."""
_STEPS_DOWN = (0.8, 0.6)
"""Of the first attempt and of the second, while none has given a result. The third is the last."""
_RESOLUTION = 1.03
"""The search ends once a request that failed is within this factor of the best clock."""

# A unit of work is about that of rerouting one late connection: one to three milliseconds.
SEARCH_WORK, ATTEMPT_WORK = 1_300_000, 450_000
_WIRES_PER_WORK_AT_FIRST, _WIRES_PER_WORK_LATER = 9, 1200
_WIRES_OF_A_SMALL_DESIGN = 150_000
"""In a design with n times as many, freeing a shared wire takes about n units of work."""

_ITERATIONS_IF_UNCROWDED = 30

MOST_ITERATIONS = 2000
_PROGRESS = 0.9
"""An attempt converges while twice the iterations leave at most this share of the problems."""
_FEW_PROBLEMS = 100
_PATIENCE_WITH_MANY, _PATIENCE_WITH_FEW, _PATIENCE_IF_ON_TIME = 30, 200, 600
"""The iterations before convergence is judged. The last few shared wires can take hundreds."""
_HOPELESSLY_LATE, _PATIENCE_IF_HOPELESS = 1000, 10
"""A request that can be met leaves far fewer late connections after this many iterations."""

_ITERATION = re.compile(r" iter=\d+ wires=(\d+) overused=(\d+) .*tmgfail=(\d+)")


class Convergence:
    """Follows the log of one attempt, and decides when to end it."""

    def __init__(self, allowed_work: float) -> None:
        self._allowed_work = allowed_work
        self._fewest_problems: list[int] = []
        """After each iteration, the fewest shared wires and late connections so far."""
        self.work = 0
        self.shared_wires = 0
        self.late_connections = 0
        self.ending: str | None = None
        """Why the attempt was ended, if it was."""

    @property
    def iterations(self) -> int:
        return len(self._fewest_problems)

    @property
    def is_congested(self) -> bool:
        """Whether it was ended though no path was late, so that a lower request would not help."""
        return self.ending == "stalled" and not self.late_connections

    def should_stop(self, line: str) -> bool:
        """Takes the next line of the router's log."""
        if found := _ITERATION.search(line):
            wires, self.shared_wires, self.late_connections = map(int, found.groups())
            problems = self.shared_wires + self.late_connections
            self.work += self._work_of_iteration(wires)
            self._fewest_problems.append(min([problems, *self._fewest_problems[-1:]]))
            if problems or self.iterations > MOST_ITERATIONS:
                self.ending = self._reason_to_end()
        return self.ending is not None

    def _work_of_iteration(self, wires: int) -> int:
        per_work = _WIRES_PER_WORK_LATER if self.iterations else _WIRES_PER_WORK_AT_FIRST
        per_shared_wire = max(1, wires / _WIRES_OF_A_SMALL_DESIGN)
        return round(wires / per_work + self.shared_wires * per_shared_wire + self.late_connections)

    def _reason_to_end(self) -> str | None:
        fewest = self._fewest_problems[-1]
        patience = _PATIENCE_WITH_MANY
        if fewest <= _FEW_PROBLEMS:
            patience = _PATIENCE_WITH_FEW if self.late_connections else _PATIENCE_IF_ON_TIME
        at_half = self._fewest_problems[(self.iterations - 1) // 2]
        if self.iterations >= patience and fewest >= _PROGRESS * at_half:
            return "stalled"
        if self.iterations >= _PATIENCE_IF_HOPELESS and self.late_connections > _HOPELESSLY_LATE:
            return "far too late"
        if self.work > self._allowed_work or self.iterations >= MOST_ITERATIONS:
            return "out of work"
        return None


class Attempt(NamedTuple):
    requested_mhz: int
    fmax_mhz: float | None
    """None if it was ended."""
    convergence: Convergence

    def record(self) -> ClockAttempt:
        return ClockAttempt(
            requested_mhz=self.requested_mhz,
            fmax_mhz=self.fmax_mhz,
            iterations=self.convergence.iterations,
        )


@dataclass
class Search:
    attempts: list[Attempt]

    @property
    def best(self) -> Attempt | None:
        """The first attempt with the highest clock, or None if all were ended."""
        routed = (each for each in self.attempts if each.fmax_mhz)
        return max(routed, key=lambda each: each.fmax_mhz or 0, default=None)

    @property
    def has_wires_to_spare(self) -> bool:
        """Whether the first attempt was routed so soon that later ones can afford direct routes."""
        return any(
            first.fmax_mhz and first.convergence.iterations <= _ITERATIONS_IF_UNCROWDED
            for first in self.attempts[:1]
        )

    def next_attempt(self) -> tuple[int, float] | None:
        """The next request and the work that it is allowed, or None if the search is over."""
        if (best := self.best) is None:
            return self._lower_attempt()
        work_left = SEARCH_WORK - sum(each.convergence.work for each in self.attempts)
        if len(self.attempts) == MOST_ATTEMPTS or work_left < best.convergence.work:
            return None
        allowed_work = min(work_left, max(ATTEMPT_WORK, 1.5 * best.convergence.work))
        reached = best.fmax_mhz or 0
        missed = (each.requested_mhz for each in self.attempts if each.requested_mhz > reached)
        if (too_high := min(missed, default=None)) is None:
            step = _STEP_UP if work_left >= 3 * best.convergence.work else _LAST_STEP_UP
            return math.ceil(reached * step), allowed_work
        between = round(math.sqrt(reached * too_high))
        if too_high <= reached * _RESOLUTION or not reached < between < too_high:
            return None
        return between, allowed_work

    def _lower_attempt(self) -> tuple[int, float] | None:
        """The last of these may take any work, so that a very large design still gets a clock."""
        last, number = self.attempts[-1], len(self.attempts)
        if last.convergence.is_congested or number > len(_STEPS_DOWN):
            return None
        request = math.ceil(last.requested_mhz * _STEPS_DOWN[number - 1])
        return request, math.inf if number == len(_STEPS_DOWN) else ATTEMPT_WORK


class Router(Protocol):
    def __call__(self, mhz: int, convergence: Convergence, *, direct: bool) -> float | None:
        """Returns the clock for a request, or None if the attempt was ended.

        With `direct`, connections take shorter routes, which use more wires.
        """


def search_clock(estimate_mhz: float, route: Router) -> Search:
    """Makes the attempts. The first may take more work, since there is no clock without it."""
    search = Search([])
    first_request = math.ceil(estimate_mhz * _FIRST_REQUEST)
    planned: tuple[int, float] | None = (first_request, 1.5 * ATTEMPT_WORK)
    while planned:
        request, allowed_work = planned
        convergence = Convergence(allowed_work)
        fmax_mhz = route(request, convergence, direct=search.has_wires_to_spare)
        search.attempts.append(Attempt(request, fmax_mhz, convergence))
        planned = search.next_attempt()
    return search
