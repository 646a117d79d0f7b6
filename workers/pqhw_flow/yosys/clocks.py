"""A core has one clock. Paths between two would be missing from the routed figure."""

import re
from collections.abc import Mapping
from typing import Any

from pqhw_flow.errors import StepError


def require_one_clock(module: Mapping[str, Any], clock_pins: re.Pattern[str]) -> None:
    """Refuses a mapped netlist with a second clock. `clock_pins` matches `CELL_TYPE.PIN`."""
    (clock,) = module["ports"]["clk_i"]["bits"]
    for cell in module["cells"].values():
        for pin, bits in cell["connections"].items():
            is_clock = clock_pins.fullmatch(f"{cell['type']}.{pin}")
            if is_clock and bits and isinstance(bits[0], int) and bits[0] != clock:
                names = (name for name, net in module["netnames"].items() if bits[0] in net["bits"])
                name = min(names, key=lambda name: ("$" in name, len(name)), default="logic")
                message = f"{name} is used as a clock; use only clk_i, with an enable"
                raise StepError("compile", message)
