"""Places and routes a netlist on an Artix-7 part with nextpnr."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from pqhw_catalog.reports import CriticalPath, RouteReport
from pqhw_catalog.requests import RouteRequest
from pqhw_catalog.targets import target_named
from pqhw_flow.backends.xilinx.chip_database import with_memories_timed
from pqhw_flow.backends.xilinx.clock_search import Convergence, Search, search_clock
from pqhw_flow.backends.xilinx.pins import FLIP_FLOP, pin_constraints, wrap_with_pins
from pqhw_flow.backends.xilinx.place import PLACED, PLACED_FOR_DIRECT_ROUTES, place
from pqhw_flow.errors import StepError
from pqhw_flow.nextpnr.errors import routing_error
from pqhw_flow.nextpnr.report import parse_critical_path, parse_fmax
from pqhw_flow.nextpnr.wrapper import Module
from pqhw_flow.workspace import Workspace
from pqhw_flow.yosys.scripts import NETLIST

_DATABASE, _WRAPPED, _PINS = "chipdb.bin", "wrapped.json", "pins.xdc"


def route_one_seed(workspace: Workspace, request: RouteRequest) -> RouteReport:
    """The best clock that one seed's placement reaches, with a register on each port."""
    router, part = workspace.tools.xilinx_router, target_named(request.target).part
    if router is None or part is None:
        raise StepError("tool", f"this machine cannot route for {request.target}")
    netlist = json.loads((workspace.path / NETLIST).read_bytes())
    module = netlist["modules"][request.circuit.top]
    design = write_design(workspace, netlist, module, part, router.chip_databases)
    arguments = device_arguments(part, request.seed)
    placement = place(workspace, [*arguments, *design], request.target)
    search = search_clock(
        placement.estimate_mhz, partial(_route, workspace, arguments, request.target)
    )
    if search.best is None or search.best.fmax_mhz is None:
        raise not_converged(search, request.target)
    return RouteReport(
        nextpnr=router.build,
        fmax_mhz=search.best.fmax_mhz,
        critical_path=_critical_path(workspace, module, search.best.requested_mhz, request.seed),
        slices=placement.slices,
        requested_mhz=search.best.requested_mhz,
        attempts=tuple(each.record() for each in search.attempts),
    )


def write_design(
    workspace: Workspace,
    netlist: Mapping[str, object],
    module: Module,
    part: Mapping[str, str],
    chip_databases: Path,
) -> list[str]:
    """Wraps the netlist's `module`, writes the files for nextpnr, and returns their arguments."""
    wrap_with_pins(module)
    (workspace.path / _WRAPPED).write_text(json.dumps(netlist))
    (workspace.path / _PINS).write_text(pin_constraints(part))
    database = (chip_databases / f"chipdb-{part['die']}.bin").read_bytes()
    cell_types = {cell["type"] for cell in module["cells"].values()}
    (workspace.path / _DATABASE).write_bytes(with_memories_timed(database, cell_types))
    return ["--json", _WRAPPED, "-o", f"xdc={_PINS}"]


def not_converged(search: Search, target: str) -> StepError:
    """The failure to report if no attempt gave a result. Another seed or tool may still route."""
    requests = ", ".join(str(each.requested_mhz) for each in search.attempts)
    last = search.attempts[-1].convergence
    return StepError(
        "limit",
        f"nextpnr's router did not converge on {target}, asked for {requests} MHz: after"
        f" {last.iterations:,} iterations, {last.shared_wires:,} wires were still shared and"
        f" {last.late_connections:,} connections late. This says nothing of other routers",
    )


def device_arguments(part: Mapping[str, str], seed: int) -> list[str]:
    device = f"{part['die']}{part['package']}-1"  # nextpnr has one speed grade, whatever is named.
    return ["--device", device, "--chipdb", _DATABASE, "--timing-allow-fail", "--seed", str(seed)]


def _route(
    workspace: Workspace,
    arguments: Sequence[str],
    target: str,
    mhz: int,
    convergence: Convergence,
    *,
    direct: bool,
) -> float | None:
    """Routes the placement for one request. Returns the clock, or None if the attempt was ended."""
    placed = PLACED_FOR_DIRECT_ROUTES if direct else PLACED
    options = [
        *("--json", placed, "--no-pack", "--no-place", "--router2-alt-weights", "--tmg-ripup"),
        *("--freq", str(mhz), "--report", _report_file(mhz)),
    ]
    status, output = workspace.run(
        "nextpnr-xilinx", [*arguments, *options], stop_at=convergence.should_stop
    )
    if convergence.ending:
        workspace.note(f"\n# Ended at iteration {convergence.iterations}: {convergence.ending}")
        return None
    if status:
        raise routing_error(output, target)
    if "Routing complete." not in output:  # nextpnr succeeds even if its last check does not.
        raise StepError("tool", "nextpnr did not confirm that its routing is legal; see the log")
    return parse_fmax(json.loads((workspace.path / _report_file(mhz)).read_bytes()))


def _report_file(mhz: int) -> str:
    return f"report-{mhz}.json"


def _critical_path(workspace: Workspace, module: Module, mhz: int, seed: int) -> CriticalPath:
    report = json.loads((workspace.path / _report_file(mhz)).read_bytes())
    # Every kind of flip-flop is named after its output, as the wrapper's kind is.
    cells = {
        name: cell | {"type": FLIP_FLOP.cell_type} if cell["type"].startswith("FD") else cell
        for name, cell in module["cells"].items()
    }
    return parse_critical_path(report, module | {"cells": cells}, FLIP_FLOP, seed)
