"""The arithmetic and the decisions between the stages, on reports with round numbers."""

import pytest

from pqhw_catalog.area import Resources
from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.config import resolve
from pqhw_catalog.kem_products import product_counts
from pqhw_catalog.plan import make_plan
from pqhw_catalog.progress import Steps
from pqhw_catalog.reports import (
    Failure,
    NetlistReport,
)
from pqhw_catalog.requests import Toolchain
from pqhw_catalog.sets import SETS
from pqhw_catalog.targets import FPGA_TARGETS
from tests.support.flow import TINY_TREE
from tests.support.reports import SIMULATED, counts, routed, synthesized

CATALOG = load_catalog(TINY_TREE)


def steps_of(**fields):
    config = resolve(CATALOG, {"set": "saber", "by_module": False, **fields})
    return Steps(make_plan(CATALOG, config), Toolchain(recipes={}, versions={}))


def after(*outcomes, **fields):
    steps = steps_of(**fields)
    return steps.progress(dict(zip(steps.requests, outcomes, strict=False)))


def test_the_figures_follow_their_definitions():
    progress = after(SIMULATED, synthesized(500), routed(250), routed(100), routed(200), seeds=3)
    timing, mul = progress.result.timing, progress.result.operations["mul"]
    assert (timing.fmax_mhz, timing.fmax_min_mhz, timing.fmax_max_mhz) == (200, 100, 250)
    assert timing.critical_path.start == "200"
    assert (mul.latency_us, mul.area_cycles, mul.at) == (5, 500_000, 2.5)
    assert (mul.gbps, mul.cycles_per_block) == (1.6, 250)
    encaps = progress.result.derived["encaps-polymuls"]
    assert (encaps.products, encaps.cycles, encaps.at) == (12, 12_000, 30)
    assert encaps.note.startswith("Derived")


def test_what_is_not_measured_yet_is_null():
    progress = after(SIMULATED)
    result = progress.result
    assert (progress.stage, result.area, result.timing, result.tools.yosys) == (
        "synthesize",
        None,
        None,
        None,
    )
    assert (result.operations["mul"].at, result.operations["mul"].area_cycles) == (None, None)


def test_no_clock_is_given_from_some_of_the_seeds():
    late = Failure(kind="limit", message="slow")
    progress = after(SIMULATED, synthesized(500), routed(250), late, seeds=2)
    assert (progress.failure, progress.result.timing, progress.is_listed) == (late, None, False)
    assert progress.result.area.lut == 500


def test_a_design_too_large_is_never_routed_and_keeps_its_figures():
    progress = after(SIMULATED, synthesized(25_000), target="ecp5-25")
    assert (progress.pending, progress.failure.kind, progress.is_listed) == (
        {},
        "does-not-fit",
        True,
    )
    assert "25,000 LUT of 24,288 (712 too many)" in progress.result.does_not_fit
    assert (
        after(SIMULATED, synthesized(25_000), target="ecp5-25", until="synthesize").failure is None
    )


def test_a_design_too_large_still_has_its_netlist_verified():
    progress = after(SIMULATED, synthesized(90_000), verify_netlist=True)
    assert [request.step for request in progress.pending.values()] == ["netlist"]


def test_a_failure_of_area_by_module_does_not_end_the_job():
    late = Failure(kind="limit", message="slow")
    assert after(SIMULATED, synthesized(500), late, by_module=True).stage == "route"
    progress = after(SIMULATED, synthesized(500), late, routed(200), by_module=True)
    assert (progress.failure, progress.result.modules, progress.is_listed) == (None, None, True)


def test_a_netlist_with_other_cycle_counts_fails_every_job_with_that_netlist():
    netlist = NetlistReport(cells="ecp5", benchmarks=counts(1001))
    asking, other = steps_of(verify_netlist=True), steps_of(target="ecp5-25")
    outcomes = dict(zip(asking.requests, (SIMULATED, synthesized(500), netlist), strict=False))
    for steps in (asking, other):
        progress = steps.progress(outcomes)
        assert (progress.failure.kind, progress.result, progress.pending) == ("mismatch", None, {})
        assert "--verify-netlist" in progress.failure.message
    outcomes[asking.netlist_check] = NetlistReport(cells="ecp5", benchmarks=counts(1000))
    assert other.progress(outcomes).stage == "route"


def test_routes_are_shared_by_netlist_and_not_by_sources():
    def routes(netlist, **fields):
        steps = steps_of(**fields)
        synthesis = synthesized(500).model_copy(update={"netlist": netlist})
        outcomes = dict(zip(steps.requests, (SIMULATED, synthesis), strict=False))
        return set(steps.progress(outcomes).pending)

    assert routes("a") == routes("a", dsp=True)
    assert routes("a").isdisjoint(routes("b") | routes("a", target="ecp5-25"))
    # A synthesis that release 3f8e382 stored has no digest, and keeps its own routes.
    assert routes(None).isdisjoint(routes(None, dsp=True))


@pytest.mark.parametrize(
    ("target", "used", "total", "sec"),
    [
        ("ecp5-85", (100, 300, 2, 1), 300 + 2 * 402 + 536, None),
        ("xc7", (1001, 16, 0.5, 1), 491, 452.25),
        ("xcup", (8, 801, 0, 0), 101, 102.125),
    ],
)
def test_no_resource_is_free(target, used, total, sec):
    resources = Resources(**dict(zip(Resources.model_fields, used, strict=True)))
    area = FPGA_TARGETS[target].area(resources, {"CARRY4": 3})
    assert (area.total, area.sec, area.carry_bits) == (total, sec, sec and 12)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("ml-kem-512", [6, 8]),
        ("saber", [12, 15]),
        ("ml-kem-1024", [20, 24]),
        ("ntruhrss701", [1, 3]),
        ("sntrup761", [1, 3]),
        ("ntrulpr761", [2, 3]),
    ],
)
def test_products_in_an_encapsulation_and_a_decapsulation(name, expected):
    assert list(product_counts(SETS[name]).values()) == expected
