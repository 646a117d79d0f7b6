"""The synthesize step."""

import json

from pqhw_catalog.reports import SynthesizeReport
from pqhw_catalog.requests import SynthesizeRequest
from pqhw_flow.synthesize.cells import count_resources
from pqhw_flow.synthesize.clocks import require_one_clock
from pqhw_flow.synthesize.yosys import run_yosys, synthesis_script
from pqhw_flow.workspace import Workspace

NETLIST = "netlist.json"


def synthesize(
    workspace: Workspace, request: SynthesizeRequest, files: list[str]
) -> SynthesizeReport:
    """Leaves the netlist in the workspace."""
    script = synthesis_script(request, files)
    script += ["tee -q -o cells.json stat -json", f"write_json {NETLIST}"]
    run_yosys(workspace, "synthesize.ys", script)
    statistics = json.loads((workspace.path / "cells.json").read_text())
    cells: dict[str, int] = statistics["design"].get("num_cells_by_type", {})
    workspace.note("\n".join(f"{number:10,} {cell}" for cell, number in sorted(cells.items())))
    resources = count_resources(request.family, cells)
    netlist = json.loads((workspace.path / NETLIST).read_bytes())
    require_one_clock(netlist["modules"][request.circuit.top])
    return SynthesizeReport(yosys=workspace.tools.yosys, resources=resources, cells=cells)
