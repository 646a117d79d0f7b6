"""The simulate step."""

from collections import defaultdict
from collections.abc import Sequence

from pqhw_catalog.reports import Cycles, SimulateReport
from pqhw_catalog.requests import SimulateRequest
from pqhw_flow.simulate.build import build_simulator
from pqhw_flow.simulate.link import Count
from pqhw_flow.simulate.passes import PASSES, Call, make_calls, run_passes
from pqhw_flow.workspace import Workspace
from pqhw_models.interface import Case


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
    )


def summarise(calls: Sequence[Call], counts: Sequence[Count]) -> dict[str, Cycles]:
    """Each benchmark's median call, or the slower of the middle two, with the spread."""
    samples: dict[str, list[tuple[Count, Case]]] = defaultdict(list)
    for call, count in zip(calls, counts, strict=True):
        if call.case.benchmark:
            samples[call.case.benchmark].append((count, call.case))
    benchmarks = {}
    for name, pairs in samples.items():
        pairs.sort(key=lambda pair: pair[0].cycles)
        count, case = pairs[len(pairs) // 2]
        benchmarks[name] = Cycles(
            cycles=count.cycles,
            cycles_min=pairs[0][0].cycles,
            cycles_max=pairs[-1][0].cycles,
            compute_cycles=count.compute_cycles,
            bits=case.bits,
            blocks=case.blocks,
        )
    return benchmarks
