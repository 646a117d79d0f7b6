"""What each cell type occupies. A type with no rule is an error, never zero."""

from collections.abc import Mapping

from pqhw_catalog.area import Resources
from pqhw_catalog.families import Family
from pqhw_flow.errors import StepError

_Rules = dict[str, tuple[str, float]]


def _rules(resource: str, amount: float, cells: str) -> _Rules:
    return dict.fromkeys(cells.split(), (resource, amount))


_ECP5 = {
    **_rules("lut", 1, "LUT4"),
    **_rules("lut", 2, "CCU2C"),
    **_rules("lut", 6, "TRELLIS_DPR16X4"),
    **_rules("lut", 0, "PFUMX L6MUX21"),  # Multiplexers that come with a slice's LUTs.
    **_rules("ff", 1, "TRELLIS_FF"),
    **_rules("bram", 1, "DP16KD PDPW16KD"),
    **_rules("dsp", 1, "MULT18X18D"),
}

# Distributed RAM counts the LUTs that it occupies (Xilinx UG474 and UG574).
_XILINX = {
    **_rules("lut", 1, "LUT1 LUT2 LUT3 LUT4 LUT5 LUT6 INV SRL16E SRLC16E SRLC32E"),
    **_rules("lut", 1, "RAM32X1S RAM64X1S"),
    **_rules("lut", 2, "RAM128X1S RAM32X1D RAM64X1D"),
    **_rules("lut", 4, "RAM256X1S RAM128X1D RAM32M RAM64M"),
    **_rules("lut", 8, "RAM512X1S RAM256X1D RAM32M16 RAM64M8 RAM32X16DR8 RAM64X8SW"),
    **_rules("lut", 0, "CARRY4 CARRY8 MUXF7 MUXF8 MUXF9"),  # These come with a slice's LUTs.
    **_rules("ff", 1, "FDRE FDSE FDCE FDPE FDRE_1 FDSE_1 FDCE_1 FDPE_1"),
    **_rules("bram", 0.5, "RAMB18E1 RAMB18E2"),
    **_rules("bram", 1, "RAMB36E1 RAMB36E2"),
    **_rules("dsp", 1, "DSP48E1 DSP48E2"),
}


def resource_of(family: Family, cell: str) -> tuple[str, float]:
    rule = (_ECP5 if family == "ecp5" else _XILINX).get(cell)
    if rule is None:
        raise StepError("compile", f"the netlist has a {cell} cell, for which area has no rule")
    return rule


def count_resources(family: Family, cells: Mapping[str, int]) -> Resources:
    used = dict.fromkeys(Resources.model_fields, 0.0)
    for cell, number in cells.items():
        resource, amount = resource_of(family, cell)
        used[resource] += number * amount
    return Resources.model_validate(used)
