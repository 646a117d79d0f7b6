"""Lattice ECP5: area from Yosys, and a routed clock from nextpnr."""

from pqhw_flow.backends.ecp5.route import route_one_seed
from pqhw_flow.backends.ecp5.synthesis import measure_modules, synthesize, write_gates
from pqhw_flow.backends.protocol import Backend, ToolBuilds
from pqhw_flow.tools import Tools
from pqhw_flow.yosys.scripts import NETLIST


def _tool_builds(tools: Tools, family: str) -> ToolBuilds:
    return {"synthesize": {"yosys": tools.yosys}, "route": {"nextpnr": tools.nextpnr}}


BACKEND = Backend(
    tool_builds=_tool_builds,
    synthesize=synthesize,
    netlist_file=NETLIST,
    measure_modules=measure_modules,
    write_gates=write_gates,
    route=route_one_seed,
    prepare=Tools.warm_nextpnr,
)
