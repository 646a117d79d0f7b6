"""The simulate step."""

from collections import defaultdict
from collections.abc import Sequence

from pqhw_catalog.reports import Cycles, SimulateReport, TimingCheck
from pqhw_catalog.requests import SimulateRequest
from pqhw_flow.simulate.build import build_simulator
from pqhw_flow.simulate.link import Count
from pqhw_flow.simulate.passes import PASSES, Call, make_calls, run_passes
from pqhw_flow.simulate.schedule import activities
from pqhw_flow.workspace import Workspace
from pqhw_models.interface import Case

_Sample = tuple[Count, Case]


def simulate(workspace: Workspace, request: SimulateRequest, files: list[str]) -> SimulateReport:
    circuit = request.circuit
    simulator = build_simulator(workspace, circuit.top, files, circuit.parameters, request.units)
    calls = make_calls(request)
    counts = run_passes(workspace, simulator, calls, request.max_cycles)
    return SimulateReport(
        verilator=workspace.tools.verilator,
        calls=len(calls),
        passes=PASSES,
        benchmarks=summarise(calls, counts),
        activities={
            name: activities(_median(pairs)[0], request.units)
            for name, pairs in _samples(calls, counts).items()
        },
        timing_checks=_timing_checks(calls, counts),
    )


def summarise(calls: Sequence[Call], counts: Sequence[Count]) -> dict[str, Cycles]:
    """Each benchmark's median call, with the spread."""
    benchmarks = {}
    for name, pairs in _samples(calls, counts).items():
        count, case = _median(pairs)
        benchmarks[name] = Cycles(
            cycles=count.cycles,
            cycles_min=pairs[0][0].cycles,
            cycles_max=pairs[-1][0].cycles,
            compute_cycles=count.compute_cycles,
            bits=case.bits,
            blocks=case.blocks,
        )
    return benchmarks


def _samples(calls: Sequence[Call], counts: Sequence[Count]) -> dict[str, list[_Sample]]:
    """Each benchmark's calls, the fastest first."""
    samples: dict[str, list[_Sample]] = defaultdict(list)
    for call, count in zip(calls, counts, strict=True):
        if call.case.benchmark:
            samples[call.case.benchmark].append((count, call.case))
    return {name: sorted(each, key=lambda pair: pair[0].cycles) for name, each in samples.items()}


def _median(samples: Sequence[_Sample]) -> _Sample:
    """Of the middle two, the slower."""
    return samples[len(samples) // 2]


def _timing_checks(calls: Sequence[Call], counts: Sequence[Count]) -> tuple[TimingCheck, ...]:
    """A call with no other to compare with proves nothing, and is not counted."""
    cycles: dict[tuple[str, str], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for call, count in zip(calls, counts, strict=True):
        if call.case.varies:
            cycles[call.operation.name, call.case.varies][call.case.holds].append(count.cycles)
    return tuple(
        TimingCheck(
            operation=operation,
            varied=varied,
            calls=sum(map(len, groups)),
            independent=all(len(set(group)) == 1 for group in groups),
        )
        for (operation, varied), by_held in cycles.items()
        if (groups := [group for group in by_held.values() if len(group) > 1])
    )
