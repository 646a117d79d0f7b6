"""The simulate step."""

from collections import defaultdict
from collections.abc import Sequence

from pqhw_catalog.reports import Cycles, PortCheck, SecretsChecks, SimulateReport
from pqhw_catalog.requests import SimulateRequest
from pqhw_flow.simulate.build import build_simulator
from pqhw_flow.simulate.calls import Call, CountedCall, make_calls
from pqhw_flow.simulate.link import Count
from pqhw_flow.simulate.malformed import check_refusals
from pqhw_flow.simulate.passes import PASSES, run_passes_on
from pqhw_flow.simulate.resets import check_resets
from pqhw_flow.simulate.rig import Rig
from pqhw_flow.simulate.schedule import activities
from pqhw_flow.simulate.timing import run_more_keys, timing_checks
from pqhw_flow.simulate.wipe import check_wipe
from pqhw_flow.workspace import Workspace
from pqhw_models.interface import Case

_Sample = tuple[Count, Case]


def simulate(workspace: Workspace, request: SimulateRequest, files: list[str]) -> SimulateReport:
    circuit, secrets = request.circuit, request.secrets
    simulator = build_simulator(
        workspace, circuit.top, files, circuit.parameters, request.units, shows_state=secrets
    )
    rig = Rig(workspace, simulator, request.max_cycles, secrets)
    calls = make_calls(request)
    counts = run_passes_on(rig, calls)
    counted = [CountedCall(call, count) for call, count in zip(calls, counts, strict=True)]
    secrets_checks = _check_secrets(rig, counted) if secrets else None
    more_keys = run_more_keys(rig, counted, request.set, request.declined_checks) if secrets else []
    stray_data = next((rig.stray_data[name] for name in PASSES if name in rig.stray_data), None)
    return SimulateReport(
        verilator=workspace.tools.verilator,
        calls=len(calls),
        passes=PASSES,
        benchmarks=summarise(calls, counts),
        activities={
            name: activities(_median(pairs)[0], request.units)
            for name, pairs in _samples(calls, counts).items()
        },
        timing_checks=timing_checks(counted + more_keys),
        port_check=PortCheck(zero_outside_beats=stray_data is None, first_fault=stray_data),
        secrets_checks=secrets_checks,
    )


def _check_secrets(rig: Rig, counted: list[CountedCall]) -> SecretsChecks:
    return SecretsChecks(
        refused_calls=check_refusals(rig, counted),
        resets=check_resets(rig, counted),
        wipe=check_wipe(rig, counted),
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
