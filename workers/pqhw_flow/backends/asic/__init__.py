"""Standard cells: area and a clock before layout, from Yosys and ABC on a Liberty file."""

from pqhw_flow.backends.asic.gates import write_gates
from pqhw_flow.backends.asic.liberty_files import liberty_digests
from pqhw_flow.backends.asic.step import synthesize_asic
from pqhw_flow.backends.protocol import Backend, ToolBuilds
from pqhw_flow.tools import Tools
from pqhw_flow.yosys.scripts import NETLIST


def _tool_builds(tools: Tools, family: str) -> ToolBuilds:
    library = liberty_digests().get(family)
    return {"synthesize": {"yosys": tools.yosys, family: library}} if library else {}


BACKEND = Backend(
    tool_builds=_tool_builds,
    synthesize=synthesize_asic,
    netlist_file=NETLIST,
    write_gates=write_gates,
)
