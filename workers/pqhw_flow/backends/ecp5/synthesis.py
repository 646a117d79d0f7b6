"""ECP5's cells, and its synthesis with Yosys."""

import re

from pqhw_catalog.reports import ModulesReport, SynthesizeReport
from pqhw_catalog.requests import ModulesRequest, NetlistRequest, SynthesizeRequest
from pqhw_flow.backends.protocol import Gates
from pqhw_flow.workspace import Workspace
from pqhw_flow.yosys.cells import cell_rules
from pqhw_flow.yosys.fpga import YosysFpga, synthesize_fpga
from pqhw_flow.yosys.gates import CellModels, write_fpga_gates
from pqhw_flow.yosys.modules import measure_fpga_modules

CELLS = {
    **cell_rules("lut", 1, "LUT4"),
    **cell_rules("lut", 2, "CCU2C"),
    **cell_rules("lut", 6, "TRELLIS_DPR16X4"),
    **cell_rules("lut", 0, "PFUMX L6MUX21"),  # Multiplexers that come with a slice's LUTs.
    **cell_rules("ff", 1, "TRELLIS_FF"),
    **cell_rules("bram", 1, "DP16KD PDPW16KD"),
    **cell_rules("dsp", 1, "MULT18X18D"),
}


def _command(family: str, flat: bool) -> list[str]:
    return ["synth_ecp5"] if flat else ["synth_ecp5", "-noflatten"]


_FPGA = YosysFpga(_command, CELLS, clock_pins=re.compile(r".*\.(W?CLK\w*|WCK)"))
_MODELS = CellModels("+/lattice/cells_sim_ecp5.v", luts=[("ABCD", "Z")])


def synthesize(
    workspace: Workspace, request: SynthesizeRequest, files: list[str]
) -> SynthesizeReport:
    return synthesize_fpga(_FPGA, workspace, request, files)


def measure_modules(
    workspace: Workspace, request: ModulesRequest, files: list[str]
) -> ModulesReport:
    return measure_fpga_modules(_FPGA, workspace, request, files)


def write_gates(workspace: Workspace, request: NetlistRequest, files: list[str]) -> Gates:
    return write_fpga_gates(_MODELS, CELLS, workspace, request, files)
