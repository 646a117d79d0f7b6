"""The search for the clock to request on Artix-7, on made-up logs of the router."""

import itertools
import math
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pqhw_flow.backends.xilinx.clock_search import (
    ATTEMPT_WORK,
    MOST_ATTEMPTS,
    MOST_ITERATIONS,
    SEARCH_WORK,
    Convergence,
    search_clock,
)
from pqhw_flow.backends.xilinx.place import count_slices, failure_in
from pqhw_flow.backends.xilinx.route import not_converged
from pqhw_flow.settings import FlowSettings
from pqhw_flow.tools import find_tools
from pqhw_flow.workspace import open_workspace


def follow(convergence, counts, wires=160_000):
    """Whether the router finishes, given its shared wires and late connections by iteration."""
    for number, (shared, late) in enumerate(counts, 1):
        line = f"Info:  iter={number} wires={wires} overused={shared} overuse=9 tmgfail={late} a=NA"
        if convergence.should_stop(line):
            return False
    return True


def router_that_reaches(limit, wires=160_000, late=800):
    def route(mhz, convergence, direct):
        counts = [(600, 0), (0, 0)] if mhz <= limit else itertools.repeat((50, late))
        return float(mhz) if follow(convergence, counts, wires) else None

    return route


@pytest.mark.parametrize(
    ("counts", "ending", "iterations"),
    [
        ([(2, 0)] * 400 + [(0, 0)], None, 401),
        ([(20_000 // n, 0) for n in range(1, 300)] + [(0, 0)], None, 300),
        (itertools.repeat((2200, 0)), "stalled", 30),
        (itertools.repeat((60, 750)), "stalled", 30),
        (itertools.repeat((0, 12)), "stalled", 200),
        (itertools.repeat((2, 0)), "stalled", 600),
        (((100_000 // n, 0) for n in itertools.count(1)), "out of work", 31),
        (((0, 20_000 // n) for n in itertools.count(1)), "far too late", 10),
        ([(0, 9_000 // n) for n in range(1, 50)] + [(0, 0)], None, 50),
    ],
)
def test_an_attempt_goes_on_only_while_it_converges(counts, ending, iterations):
    convergence = Convergence(ATTEMPT_WORK)
    follow(convergence, counts)
    assert (convergence.ending, convergence.iterations) == (ending, iterations)


def test_an_attempt_ends_even_if_it_may_take_any_work():
    convergence = Convergence(math.inf)
    assert not follow(convergence, ((10**7 // n, 0) for n in itertools.count(1)))
    assert convergence.iterations == MOST_ITERATIONS


@given(st.integers(50, 500), st.floats(1.0, 2.3))
def test_the_search_comes_near_the_highest_clock(estimate, ratio):
    search = search_clock(estimate, router_that_reaches(estimate * ratio))
    requests = [each.requested_mhz for each in search.attempts]
    assert len(set(requests)) == len(requests) <= MOST_ATTEMPTS
    assert 0.96 * estimate * ratio <= search.best.fmax_mhz <= estimate * ratio


@given(st.floats(0.6, 2), st.integers(10_000, 900_000), st.integers(1, 30_000))
def test_the_search_is_bounded_and_gives_a_clock(ratio, wires, late):
    search = search_clock(150, router_that_reaches(150 * ratio, wires, late))
    assert search.best
    assert sum(each.convergence.work for each in search.attempts) < 1.15 * SEARCH_WORK


def test_a_shared_wire_is_more_work_in_a_large_design():
    small, large = Convergence(math.inf), Convergence(math.inf)
    follow(small, [(1000, 7)], wires=90_000)
    follow(large, [(1000, 7)], wires=900_000)
    assert (small.work, large.work) == (10_000 + 1000 + 7, 100_000 + 6000 + 7)


@pytest.mark.parametrize(("iterations", "is_direct"), [(30, True), (31, False)])
def test_later_attempts_take_direct_routes_if_the_first_was_routed_soon(iterations, is_direct):
    asked = []

    def route(mhz, convergence, direct):
        asked.append(direct)
        follow(convergence, [(2, 0)] * (iterations - 1) + [(0, 0)])
        return float(mhz)

    search_clock(100, route)
    assert asked == [False] + [is_direct] * (MOST_ATTEMPTS - 1)


def test_a_costly_design_gets_one_small_step_up_and_the_work_to_finish_it():
    def route(mhz, convergence, direct):
        counts = [(21_000 // n, 0) for n in range(1, 50)] + [(0, 0)]
        return float(mhz) if follow(convergence, counts, wires=750_000) else None

    search = search_clock(100, route)
    assert search.attempts[0].convergence.work > ATTEMPT_WORK
    assert [each.fmax_mhz for each in search.attempts] == [120, 129]


def test_a_congested_design_ends_after_one_attempt_with_no_verdict():
    search = search_clock(100, router_that_reaches(0, late=0))
    failure = not_converged(search, "artix7-100").failure
    assert (search.best, len(search.attempts), failure.is_verdict) == (None, 1, False)
    assert "asked for 120 MHz: after 600 iterations, 50 wires were still shared" in failure.message


def test_a_design_that_meets_no_request_ends_after_three():
    search = search_clock(100, router_that_reaches(0))
    assert [each.record().requested_mhz for each in search.attempts] == [120, 96, 58]
    assert search.best is None


def test_the_placer_is_ended_if_the_part_is_too_small_or_it_never_converges():
    full = failure_in("Info: \t   CARRY4:   15851/  15850   100%", "artix7-100").failure
    assert full.kind == "does-not-fit"
    assert "15,851 CARRY4 of 15,850 (1 too many)" in full.message
    assert failure_in("Info: \t   PSEUDO_GND:   1/  1   100%", "artix7-100") is None
    assert failure_in("Info: iter=2999 steplen=1.0 a=2", "artix7-100") is None
    assert not failure_in("Info: iter=3000 steplen=1.0 a=2", "artix7-100").failure.is_verdict


def test_slices_are_those_with_a_cell_of_the_core():
    places = {
        "lut": "X1Y1/SLICE_X0Y0.A6LUT",
        "ff": "X1Y1/SLICE_X0Y0.AFF",
        "other": "X1Y1/SLICE_X1Y0.AFF",
        "ram": "X2Y1/RAMB36_X0Y0.RAMB36E1",
        "$wrapper$7": "X3Y1/SLICE_X0Y0.AFF",
    }
    cells = {name: {"attributes": {"NEXTPNR_BEL": bel}} for name, bel in places.items()}
    assert count_slices({"cells": cells}) == 2


@pytest.mark.parametrize("rest", ["exit 1", "sleep 60 & wait"])
def test_a_tool_is_ended_at_a_line_however_far_it_has_run_on(rest):
    settings, seen, started = FlowSettings(), [], time.monotonic()
    with open_workspace("route", find_tools(settings), settings) as workspace:
        script = ["-c", f"echo 1; echo 2; echo 3; {rest}"]
        status, _ = workspace.run("/bin/sh", script, stop_at=lambda n: seen.append(n) or n == "2")
        assert (status, seen) == (0, ["1", "2"])
        assert workspace.run("/bin/sh", ["-c", "echo 4; exit 5"], stop_at=lambda n: False)[0] == 5
    assert time.monotonic() - started < 30
