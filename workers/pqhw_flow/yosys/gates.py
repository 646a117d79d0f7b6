"""Writes a Yosys netlist as Verilog that Verilator can simulate."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from pqhw_catalog.requests import NetlistRequest
from pqhw_flow.backends.protocol import GATES, Gates
from pqhw_flow.workspace import Workspace
from pqhw_flow.yosys.cells import CellRules, resource_of
from pqhw_flow.yosys.scripts import NETLIST, read_command, run_yosys

_TABLES = "tables.v"


@dataclass(frozen=True)
class CellModels:
    """Yosys's simulation models of an FPGA family's cells."""

    file: str
    luts: Sequence[tuple[Sequence[str], str]]
    """The inputs, lowest first, and the output of the cell `LUTn` for each number n of inputs."""
    missing: Sequence[str] = ()
    """The cells that have no model, apart from block RAMs and DSP blocks, which never count."""


def write_fpga_gates(
    models: CellModels,
    rules: CellRules,
    workspace: Workspace,
    request: NetlistRequest,
    files: list[str],
) -> Gates:
    """Writes the mapped netlist if each of its cells has a model, and otherwise a generic one."""
    cells = cell_types(workspace, request)
    resources = {resource_of(rules, cell)[0] for cell in cells}
    if resources & {"bram", "dsp"} or set(cells) & set(models.missing):
        write_verilog(workspace, _generic_script(request, files))
        return Gates("generic", len(cells))
    (workspace.path / _TABLES).write_text("".join(_lut_rule(*lut) for lut in models.luts))
    write_verilog(workspace, _mapped_script(request.circuit.top, models.file))
    return Gates(request.synthesis.family, len(cells))


def cell_types(workspace: Workspace, request: NetlistRequest) -> list[str]:
    """The type of each cell in the workspace's netlist."""
    modules = json.loads((workspace.path / NETLIST).read_bytes())["modules"]
    return [cell["type"] for cell in modules[request.circuit.top]["cells"].values()]


def write_verilog(workspace: Workspace, script: list[str]) -> None:
    """Runs a script that leaves a flat design, and writes that design as `GATES`."""
    ending = ["opt_clean -purge", f"write_verilog -noattr {GATES}"]
    run_yosys(workspace, "netlist.ys", script + ending)


def _mapped_script(top: str, models_file: str) -> list[str]:
    """Reads the netlist that was counted, and replaces each cell by Yosys's model of it."""
    return [
        f"read_json {NETLIST}",
        "delete =A:blackbox",
        # Verilator sees a loop in a vector whose bits feed each other, so each bit is its own wire.
        "splitnets",
        f"techmap -map {_TABLES}",
        f"read_verilog -defer -D NO_INCLUDES {models_file}",
        f"hierarchy -check -top {top}",
        "setattr -mod -unset whitebox -unset keep -unset keep_hierarchy =*",
        "proc",
        "opt",
        "flatten -noscopeinfo",
        "opt_expr -keepdc",
        "splitnets s:2:4",  # A carry cell's bits too, but not a RAM's.
    ]


def _lut_rule(inputs: Sequence[str], output: str) -> str:
    """Maps a LUT to one look-up.

    Yosys's own models are trees of multiplexers, on which Verilator needs over 15 GB for a large
    core.
    """
    size, highest_first = len(inputs), ", ".join(reversed(inputs))
    return rf"""
module LUT{size} #(parameter [{2**size - 1}:0] INIT = 0) (input {highest_first}, output {output});
  \$lut #(.WIDTH({size}), .LUT(INIT)) _TECHMAP_REPLACE_ (.A({{{highest_first}}}), .Y({output}));
endmodule"""


def _generic_script(request: NetlistRequest, files: list[str]) -> list[str]:
    """Makes gates, flip-flops and inferred memories, with the same front end and optimisations."""
    return [
        read_command(request.circuit, files),
        "delete t:$print",
        f"synth -flatten -top {request.circuit.top} -run :fine",
        "opt -fast -full",
        "techmap",
        "opt -fast",
        "splitnets",
    ]
