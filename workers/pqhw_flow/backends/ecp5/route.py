"""Places and routes a netlist on an ECP5 part with nextpnr."""

import json

from pqhw_catalog.reports import RouteReport
from pqhw_catalog.requests import RouteRequest
from pqhw_catalog.targets import target_named
from pqhw_flow.backends.ecp5.spread import SPREAD, keep_rows_free, nextpnr_flags
from pqhw_flow.backends.ecp5.synthesis import CLOCK_PINS
from pqhw_flow.nextpnr.errors import routing_error
from pqhw_flow.nextpnr.report import parse_critical_path, parse_fmax
from pqhw_flow.nextpnr.static_placer import place_and_route_ecp5
from pqhw_flow.nextpnr.wrapper import Primitive, WrapperCells, wrap
from pqhw_flow.workspace import Workspace
from pqhw_flow.yosys.clocks import clock_bits
from pqhw_flow.yosys.scripts import NETLIST

_FLIP_FLOP = Primitive(
    "TRELLIS_FF",
    parameters={
        "CEMUX": "1 ",  # Yosys JSON marks a string of digits with a space.
        "CLKMUX": "CLK",
        "GSR": "DISABLED",
        "LSRMUX": "LSR",
        "REGSET": "RESET",
        "SRMODE": "LSR_OVER_CE",
    },
    inputs=("CLK", "DI"),
    output="Q",
    tied={"LSR": "0"},
)
_XOR = Primitive("LUT4", parameters={"INIT": "0110100110010110"}, inputs="ABCD", output="Z")
WRAPPER_CELLS = WrapperCells(_FLIP_FLOP, _XOR)


def route_one_seed(workspace: Workspace, request: RouteRequest) -> RouteReport:
    """The clock that one seed reaches, with a register on each of the core's ports."""
    part = target_named(request.target).part or {}
    netlist = json.loads((workspace.path / NETLIST).read_bytes())
    module = netlist["modules"][request.circuit.top]
    wrap(module, WRAPPER_CELLS, clock_bits(module, CLOCK_PINS))
    is_spread = SPREAD in request.flags and keep_rows_free(module, part["size"])
    (workspace.path / "wrapped.json").write_text(json.dumps(netlist))

    workspace.tools.warm_nextpnr()
    # YoWASP hides the real file system, so paths are relative.
    arguments = [
        *(f"--{part['size']}", "--package", part["package"], "--speed", part["speed"]),
        *("--freq", "200", "--timing-allow-fail", *nextpnr_flags(request.flags)),
        *("--seed", str(request.seed), "--json", "wrapped.json", "--report", "report.json"),
    ]
    status, output = place_and_route_ecp5(workspace, arguments, is_spread=is_spread)
    if status:
        raise routing_error(output, request.target)
    report = json.loads((workspace.path / "report.json").read_bytes())
    return RouteReport(
        nextpnr=workspace.tools.nextpnr,
        fmax_mhz=parse_fmax(report),
        critical_path=parse_critical_path(report, module, _FLIP_FLOP, request.seed),
    )
