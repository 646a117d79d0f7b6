"""Carries out one request."""

import gzip
from dataclasses import dataclass

from pqhw_catalog.cell_libraries import is_asic
from pqhw_catalog.reports import Failure, Outcome, RecordReport, Report
from pqhw_catalog.requests import (
    ModulesRequest,
    NetlistRequest,
    RecordRequest,
    Request,
    RouteRequest,
    SimulateRequest,
    SynthesizeRequest,
    netlist_source,
)
from pqhw_flow.asic.step import synthesize_asic
from pqhw_flow.diagnose import explained
from pqhw_flow.errors import StepError
from pqhw_flow.modules import measure_modules
from pqhw_flow.netlist import verify_netlist
from pqhw_flow.record import record
from pqhw_flow.route.step import route
from pqhw_flow.simulate.step import simulate
from pqhw_flow.sources import Contents, write_sources
from pqhw_flow.synthesize.step import NETLIST, synthesize
from pqhw_flow.workspace import Workspace


@dataclass(frozen=True)
class Execution:
    outcome: Outcome
    log: str
    netlist: bytes | None = None
    """Yosys JSON, gzipped."""


def execute(
    workspace: Workspace, request: Request, contents: Contents, netlist: bytes | None = None
) -> Execution:
    """`netlist` is that of `netlist_source(request)`; without it, synthesis runs again first.

    Raises only `CancelledError`, or what a bug would.
    """
    try:
        report = _step(workspace, request, contents, netlist)
        if not isinstance(request, SynthesizeRequest):
            return Execution(report, workspace.log_text())
        made = gzip.compress((workspace.path / NETLIST).read_bytes(), compresslevel=2)
        return Execution(report, workspace.log_text(), made)
    except StepError as error:
        failure = error.failure
        if failure.kind == "compile" and f"{workspace.tools.prefix}/" in failure.message:
            # An error in one of the tool's own files is no verdict on the design.
            failure = Failure(kind="tool", message=failure.message)
    except OSError as error:
        failure = Failure(kind="tool", message=f"the {request.stage} stage could not run: {error}")
    return Execution(failure, f"{workspace.log_text()}{failure.kind}: {failure.message}\n")


def _step(
    workspace: Workspace, request: Request, contents: Contents, netlist: bytes | None
) -> Report | RecordReport:
    files = write_sources(workspace.path, request.circuit, contents)
    if synthesis := netlist_source(request):
        if netlist:
            (workspace.path / NETLIST).write_bytes(gzip.decompress(netlist))
        else:
            _synthesize(workspace, synthesis, files)
    match request:
        case SimulateRequest():
            return simulate(workspace, request, files)
        case SynthesizeRequest():
            return _synthesize(workspace, request, files)
        case ModulesRequest():
            return measure_modules(workspace, request, files)
        case NetlistRequest():
            return verify_netlist(workspace, request, files)
        case RecordRequest():
            return record(workspace, request, files)
        case RouteRequest():
            return route(workspace, request)


def _synthesize(workspace: Workspace, request: SynthesizeRequest, files: list[str]) -> Report:
    step = synthesize_asic if is_asic(request.family) else synthesize
    try:
        return step(workspace, request, files)
    except StepError as error:
        raise explained(error, workspace, request.circuit, files) from None
