"""Runs the test calls on the synthesised netlist, since a netlist can differ from its RTL."""

import json

from pqhw_catalog.cell_libraries import is_asic
from pqhw_catalog.families import Family
from pqhw_catalog.reports import NetlistReport
from pqhw_catalog.requests import NetlistRequest
from pqhw_flow.errors import StepError
from pqhw_flow.liberty_files import LIBERTY, copy_liberty
from pqhw_flow.simulate.build import build_simulator
from pqhw_flow.simulate.passes import make_calls, run_passes_on
from pqhw_flow.simulate.rig import Rig
from pqhw_flow.simulate.step import summarise
from pqhw_flow.synthesize.cells import resource_of
from pqhw_flow.synthesize.step import NETLIST
from pqhw_flow.synthesize.yosys import read_command, run_yosys
from pqhw_flow.workspace import Workspace

_GATES = "gates.v"
_TABLES = "tables.v"
_MODELS = {"ecp5": "+/lattice/cells_sim_ecp5.v", "xc7": "+/xilinx/cells_sim.v"}
_MODELS["xcup"] = _MODELS["xc7"]
_UNMODELLED_RAM = ("RAM32X16DR8", "RAM64X8SW")
_MOST_CELLS_TO_OPTIMISE = 5000


def verify_netlist(
    workspace: Workspace, request: NetlistRequest, files: list[str]
) -> NetlistReport:
    family, top, simulation = request.synthesis.family, request.circuit.top, request.simulation
    netlist = json.loads((workspace.path / NETLIST).read_bytes())
    cells = [cell["type"] for cell in netlist.pop("modules")[top]["cells"].values()]
    if is_asic(family):
        copy_liberty(family, workspace.path)
        kind, script = "asic", _library_script(top)
    elif all(_has_model(family, cell) for cell in set(cells)):
        (workspace.path / _TABLES).write_text(_lut_rules(family))
        kind, script = family, _mapped_script(request)
    else:
        kind, script = "generic", _generic_script(request, files)
    script += ["opt_clean -purge", f"write_verilog -noattr {_GATES}"]
    try:
        run_yosys(workspace, "netlist.ys", script)
        options = (
            "-Wno-lint",
            "-Wno-style",
            "-Wno-UNOPTFLAT",
            "-fno-dfg",
            "--output-split-cfuncs",
            "500",
        )
        # A small core runs for many cycles, and a large one for few; compiling it is the cost.
        level = "-O1" if len(cells) < _MOST_CELLS_TO_OPTIMISE else "-O0"
        simulator = build_simulator(
            workspace, top, [_GATES], {}, simulation.units, options=options, optimisation=level
        )
    except StepError as error:
        if error.failure.kind != "compile":
            raise
        raise StepError("tool", f"the netlist could not be simulated: {error}") from None
    calls = make_calls(simulation)
    try:
        rig = Rig(workspace, simulator, simulation.max_cycles, simulation.secrets)
        counts = run_passes_on(rig, calls)
    except StepError as error:
        if not error.failure.rtl_is_wrong:
            raise
        raise StepError(
            error.failure.kind, f"the RTL passes, but not its netlist: {error}"
        ) from None
    return NetlistReport.model_validate({"cells": kind, "benchmarks": summarise(calls, counts)})


def _has_model(family: Family, cell: str) -> bool:
    """Yosys has no behaviour for block RAMs and most DSP blocks."""
    return cell not in _UNMODELLED_RAM and resource_of(family, cell)[0] not in ("bram", "dsp")


def _mapped_script(request: NetlistRequest) -> list[str]:
    """The very netlist that was counted, each cell replaced by Yosys's model of it."""
    top = request.circuit.top
    return [
        f"read_json {NETLIST}",
        "delete =A:blackbox",
        # Verilator sees a loop in a vector whose bits feed each other, so each bit is its own wire.
        "splitnets",
        f"techmap -map {_TABLES}",
        f"read_verilog -defer -D NO_INCLUDES {_MODELS[request.synthesis.family]}",
        f"hierarchy -check -top {top}",
        "setattr -mod -unset whitebox -unset keep -unset keep_hierarchy =*",
        "proc",
        "opt",
        "flatten -noscopeinfo",
        "opt_expr -keepdc",
        "splitnets s:2:4",  # A carry cell's bits too, but not a RAM's.
    ]


def _library_script(top: str) -> list[str]:
    """The very netlist that was counted, each cell replaced by its function in the library."""
    return [
        f"read_json {NETLIST}",
        "splitnets",
        f"read_liberty -ignore_miss_func {LIBERTY}",
        f"hierarchy -check -top {top}",
        "flatten -noscopeinfo",
        "opt_expr -keepdc",
    ]


def _lut_rules(family: Family) -> str:
    """Each LUT as one look-up. Yosys's models are trees of multiplexers, on which Verilator needs
    over 15 GB for a large core."""

    def rule(inputs: list[str], output: str) -> str:
        size, highest_first = len(inputs), ", ".join(reversed(inputs))
        return rf"""
module LUT{size} #(parameter [{2**size - 1}:0] INIT = 0) (input {highest_first}, output {output});
  \$lut #(.WIDTH({size}), .LUT(INIT)) _TECHMAP_REPLACE_ (.A({{{highest_first}}}), .Y({output}));
endmodule"""

    if family == "ecp5":
        return rule(list("ABCD"), "Z")
    return "".join(rule([f"I{i}" for i in range(size)], "O") for size in range(1, 7))


def _generic_script(request: NetlistRequest, files: list[str]) -> list[str]:
    """Gates, flip-flops and inferred memories, from the same front end and optimisations."""
    return [
        read_command(request.circuit, files),
        "delete t:$print",
        f"synth -flatten -top {request.circuit.top} -run :fine",
        "opt -fast -full",
        "techmap",
        "opt -fast",
        "splitnets",
    ]
