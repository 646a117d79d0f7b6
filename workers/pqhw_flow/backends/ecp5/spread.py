"""Keeps every third row of an ECP5 part free of the core's LUTs, so that wires have more room.

nextpnr has no option for the density of an ECP5 placement. So those rows are filled with LUTs that
are connected to nothing. Like the wrapper, they are no part of the area.
"""

from collections.abc import Iterable
from itertools import product

from pqhw_flow.nextpnr.wrapper import Module

SPREAD = "--spread"
"""The routing flag that asks for this. It is pqhw's own."""

_LAST_LOGIC_TILE = {"25k": (70, 48), "45k": (88, 69), "85k": (124, 93)}
"""Its column and row. The first is at (2, 2), and no row of RAMs or DSPs is among those filled."""
_FIRST, _ROW_STEP = 2, 3
_LUTS_OF_A_TILE = [f"SLICE{letter}.K{number}" for letter in "ABCD" for number in (0, 1)]
_LUTS_OF_A_CELL = {"LUT4": 1, "CCU2C": 2, "TRELLIS_DPR16X4": 6}
"""Apart from the rules of area, so that a change to those repeats no routing."""
_MOST_LUTS_PER_FILLER = 1.1
"""A larger core, of over about 40% of the part, needs those rows."""


def nextpnr_flags(routing_flags: Iterable[str]) -> list[str]:
    """Those of a design's routing flags that nextpnr itself takes."""
    return [flag for flag in routing_flags if flag != SPREAD]


def keep_rows_free(module: Module, size: str) -> bool:
    """Adds the filling LUTs to a netlist, unless it is too large. Says whether it did."""
    last_column, last_row = _LAST_LOGIC_TILE[size]
    columns, rows = range(_FIRST, last_column + 1), range(_FIRST, last_row + 1, _ROW_STEP)
    sites = [f"X{x}/Y{y}/{lut}" for y, x, lut in product(rows, columns, _LUTS_OF_A_TILE)]
    luts = sum(_LUTS_OF_A_CELL.get(cell["type"], 0) for cell in module["cells"].values())
    if luts > _MOST_LUTS_PER_FILLER * len(sites):
        return False
    for site in sites:
        module["cells"][f"$filler${site}"] = {
            "type": "LUT4",
            "parameters": {"INIT": "0" * 16},
            "attributes": {"BEL": site},
            "port_directions": {},
            "connections": {},
        }
    return True
