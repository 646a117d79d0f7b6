"""Writes a netlist of library cells as Verilog that Verilator can simulate."""

from pqhw_catalog.requests import NetlistRequest
from pqhw_flow.backends.asic.liberty_files import LIBERTY, copy_liberty
from pqhw_flow.backends.protocol import Gates
from pqhw_flow.workspace import Workspace
from pqhw_flow.yosys.gates import cell_types, write_verilog
from pqhw_flow.yosys.scripts import NETLIST


def write_gates(workspace: Workspace, request: NetlistRequest, files: list[str]) -> Gates:
    """Reads the netlist that was counted, and replaces each cell by its function in the library."""
    copy_liberty(request.synthesis.family, workspace.path)
    script = [
        f"read_json {NETLIST}",
        "splitnets",
        f"read_liberty -ignore_miss_func {LIBERTY}",
        f"hierarchy -check -top {request.circuit.top}",
        "flatten -noscopeinfo",
        "opt_expr -keepdc",
    ]
    write_verilog(workspace, script)
    return Gates("asic", len(cell_types(workspace, request)))
