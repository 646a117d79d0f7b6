"""The route step: one seed."""

import json
import re

from pqhw_catalog.reports import RouteReport
from pqhw_catalog.requests import RouteRequest
from pqhw_flow.errors import StepError
from pqhw_flow.route.report import parse_critical_path, parse_fmax
from pqhw_flow.route.wrapper import wrap
from pqhw_flow.synthesize.step import NETLIST
from pqhw_flow.workspace import Workspace

_USAGE = re.compile(r"^Info:\s+(\w+):\s+(\d+)/\s*(\d+)\s+\d+%", re.MULTILINE)
_NO_ROOM = re.compile(r"no BELs remaining|Unable to find legal placement|Failed to expand region")


def route(workspace: Workspace, request: RouteRequest) -> RouteReport:
    netlist = json.loads((workspace.path / NETLIST).read_bytes())
    module = netlist["modules"][request.circuit.top]
    wrap(module)
    (workspace.path / "wrapped.json").write_text(json.dumps(netlist))

    workspace.tools.warm_nextpnr()
    # YoWASP hides the real file system, so paths are relative.
    arguments = [
        f"--{request.target.removeprefix('ecp5-')}k",
        *("--package", "CABGA381", "--speed", "8", "--freq", "200", "--timing-allow-fail"),
        *("--seed", str(request.seed), "--json", "wrapped.json", "--report", "report.json"),
    ]
    status, output = workspace.run("nextpnr-ecp5", arguments)
    if status:
        raise routing_error(output, request.target)
    report = json.loads((workspace.path / "report.json").read_bytes())
    return RouteReport(
        nextpnr=workspace.tools.nextpnr,
        fmax_mhz=parse_fmax(report),
        critical_path=parse_critical_path(report, module, request.seed),
    )


def routing_error(output: str, target: str) -> StepError:
    error = next((line for line in output.splitlines() if line.startswith("ERROR")), "see the log")
    if not _NO_ROOM.search(output):
        return StepError("tool", f"nextpnr failed: {error}")
    over = [
        f"{int(used):,} {cell} of {int(available):,} ({int(used) - int(available):,} too many)"
        for cell, used, available in _USAGE.findall(output)
        if int(used) > int(available)
    ]
    reason = f"it needs {' and '.join(over)}" if over else "nextpnr found no legal placement"
    message = f"too large for {target}: packed, and with a register on each port, {reason}"
    return StepError("does-not-fit", message)
