"""Recovers the reports of synthesis and routing from a baseline entry.

A baseline comes with no cache of runs. With these, an entry whose model or harness has changed is
only simulated again, and one whose netlist is the same is not routed again.
"""

from collections.abc import Iterator

from pqhw_catalog.area import Area, Resources
from pqhw_catalog.families import family_named
from pqhw_catalog.reports import AsicReport, ModulesReport, Report, RouteReport, SynthesizeReport
from pqhw_catalog.result import Result, Timing
from pqhw_catalog.targets import target_named
from pqhw_db.results import Measurement


def earlier_reports(entry: Measurement) -> dict[str, Report]:
    """The reports by the fingerprints of their runs, so that only unchanged runs can use them.

    They hold what goes into a result, which is less than a real report: there is no list of cells,
    and every seed has the critical path, the slices and the request of the median one.
    """
    if not _is_recoverable(entry.result):
        return {}
    runs = zip(entry.result.fingerprints.runs, _in_order_of_runs(entry), strict=True)
    return {fingerprint: report for fingerprint, report in runs if report}


def _is_recoverable(result: Result) -> bool:
    """False if synthesis reported more than these hold: clocks, doubts, or what is outside the
    core, which is an adapter or a processor's memory."""
    has_outside = result.adapter or (result.processor and result.processor.memory)
    had_doubts = result.verification.netlist and not result.config.verify_netlist
    return result.verified and not (has_outside or result.clock_note or had_doubts)


def _in_order_of_runs(entry: Measurement) -> Iterator[Report | None]:
    """None for the simulations, whose reports are not recovered."""
    result = entry.result
    yield None
    if result.area:
        yield _synthesis(result, result.area, entry.netlist)
    if result.verification.netlist:
        yield None
    if result.modules is not None:
        yield ModulesReport(modules=result.modules)
    if result.timing and not result.timing.pre_layout:
        yield from _routes(result, result.timing)


def _routes(result: Result, timing: Timing) -> Iterator[RouteReport]:
    searches = timing.attempts_by_seed or [()] * timing.seeds
    for clock, attempts in zip(timing.fmax_by_seed_mhz, searches, strict=True):
        yield RouteReport(
            nextpnr=result.tools.nextpnr,
            other_tools=result.tools.others,
            tool=timing.tool,
            fmax_mhz=clock,
            critical_path=timing.critical_path,
            slices=result.area.slices if result.area else None,
            requested_mhz=timing.requested_mhz,
            attempts=attempts,
        )


def _synthesis(result: Result, area: Area, netlist: str | None) -> Report:
    if result.timing and result.timing.pre_layout:
        return AsicReport(
            **area.model_dump(include={"library", "um2", "ff", "memory_bits"}),
            **result.timing.model_dump(include={"fmax_mhz", "critical_path"}),
            **result.tools.model_dump(include={"yosys"}),
            gate_equivalents=int(area.total),
            cells={},
        )
    carry_cells = {}
    weights = family_named(target_named(result.config.target).family).weights
    if weights and weights.carry_cells and area.carry_bits:
        cell, bits = min(weights.carry_cells.items(), key=lambda item: item[1])
        carry_cells[cell] = area.carry_bits // bits
    return SynthesizeReport(
        yosys=result.tools.yosys,
        other_tools=result.tools.others,
        resources=Resources(**area.model_dump(include=set(Resources.model_fields))),
        cells=carry_cells,
        lut_sites=area.lut_sites,
        netlist=netlist,
    )
