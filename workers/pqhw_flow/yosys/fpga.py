"""Synthesis for an FPGA family with Yosys."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pqhw_catalog.record import digest_bytes
from pqhw_catalog.reports import SynthesizeReport
from pqhw_catalog.requests import SynthesizeRequest
from pqhw_flow.workspace import Workspace
from pqhw_flow.yosys.cells import CellRules, count_resources
from pqhw_flow.yosys.clocks import require_one_clock
from pqhw_flow.yosys.scripts import NETLIST, read_command, run_synthesis


@dataclass(frozen=True)
class YosysFpga:
    """What differs between the families that Yosys synthesises for."""

    command: Callable[[str, bool], list[str]]
    """The words of the synthesis command, given the family and whether to flatten. It must add no
    I/O pads or clock buffers, since a core is measured as a part of something larger."""
    cells: CellRules
    clock_pins: re.Pattern[str]
    """Matches `CELL_TYPE.PIN` for every pin that takes a clock."""


def synthesize_fpga(
    fpga: YosysFpga, workspace: Workspace, request: SynthesizeRequest, files: list[str]
) -> SynthesizeReport:
    """Counts the design's cells, and leaves its netlist in the workspace as Yosys JSON."""
    script = synthesis_script(fpga, request, files)
    script += ["tee -q -o cells.json stat -json", f"write_json {NETLIST}"]
    run_synthesis(workspace, request.circuit, files, script)
    statistics = json.loads((workspace.path / "cells.json").read_text())
    cells: dict[str, int] = statistics["design"].get("num_cells_by_type", {})
    workspace.note("\n".join(f"{number:10,} {cell}" for cell, number in sorted(cells.items())))
    resources = count_resources(fpga.cells, cells)
    netlist = json.loads((workspace.path / NETLIST).read_bytes(), object_hook=_without_source_line)
    require_one_clock(netlist["modules"][request.circuit.top], fpga.clock_pins)
    # Some cells are named after a file of Yosys's own, which each machine keeps in another place.
    content = json.dumps(netlist).replace(str(workspace.tools.prefix), "")
    return SynthesizeReport(
        yosys=workspace.tools.yosys,
        resources=resources,
        cells=cells,
        netlist=digest_bytes(content.encode()),
    )


def synthesis_script(
    fpga: YosysFpga, request: SynthesizeRequest, files: Sequence[str], *, flat: bool = True
) -> list[str]:
    """The commands that turn the sources into the family's cells."""
    words = fpga.command(request.family, flat)
    if not request.dsp:
        words.append("-nodsp")
    words += [*request.flags, "-top", request.circuit.top]
    return [
        read_command(request.circuit, files, flat=flat),
        "delete t:$print",
        # The scripts' last part renames every net, which would hide the source names.
        " ".join([*words, "-run :check"]),
        "blackbox =A:whitebox",
        "hierarchy -check -purge_lib",
        "delete t:$scopeinfo",
        "check",
    ]


def _without_source_line(entries: dict[str, Any]) -> dict[str, Any]:
    """Drops the attribute `src`, which an edit to a comment changes. A net named `src` stays."""
    if isinstance(entries.get("src"), str):
        del entries["src"]
    return entries
