"""Finds the clocks of a mapped netlist.

A design with a model has one, since its cycles are that clock's. One without may have any.
"""

import re
from collections.abc import Collection, Mapping
from typing import Any

from pqhw_catalog.manifest import BUS_CLOCK
from pqhw_catalog.reports import Clocking
from pqhw_flow.errors import StepError

Module = Mapping[str, Any]


def clock_bits(module: Module, clock_pins: re.Pattern[str]) -> list[int]:
    """The signals that clock a cell, each once. `clock_pins` matches `CELL_TYPE.PIN`."""
    found = (
        bits[0]
        for cell in module["cells"].values()
        for pin, bits in cell["connections"].items()
        if bits and isinstance(bits[0], int) and clock_pins.fullmatch(f"{cell['type']}.{pin}")
    )
    return list(dict.fromkeys(found))


def bus_clock_bits(module: Module) -> list[int]:
    """The signal of the port `clk_i`, as a list of one."""
    bits: list[int] = module["ports"][BUS_CLOCK]["bits"]
    return bits


def require_one_clock(module: Module, clocks: Collection[int], allowed: Collection[int]) -> None:
    """Refuses a second clock, since the paths between two would be missing from the figure."""
    for bit in clocks:
        if bit not in allowed:
            name = _signal_name(module, bit)
            message = f"{name} is used as a clock; use only {BUS_CLOCK}, with an enable"
            raise StepError("compile", message)


def describe_clocks(module: Module, clocks: Collection[int], named: str | None) -> Clocking:
    """Says which ports are clocks, and whether the netlist can be timed with them joined as one.

    `named` is the port that the user says is a clock. Raises `StepError` if it is none.
    """
    inputs = {
        n: port["bits"] for n, port in module["ports"].items() if port["direction"] == "input"
    }
    ports = [name for name, bits in inputs.items() if set(bits) & set(clocks)]
    from_ports = {bit for name in ports for bit in inputs[name]}
    made_inside = [_signal_name(module, bit) for bit in clocks if bit not in from_ports]
    if named and named not in inputs:
        raise StepError("compile", f"the clock {named} is none of the inputs: {', '.join(inputs)}")
    if named and ports and named not in ports and not made_inside:
        raise StepError("compile", f"{named} clocks nothing; the clock is {' and '.join(ports)}")
    untimed = None
    if made_inside:
        name = "one of its clocks" if "$" in made_inside[0] else f"the clock {made_inside[0]}"
        untimed = f"{name} is gated, divided or inverted by logic"
    elif not module["cells"]:
        untimed = "synthesis left no logic"
    return Clocking(ports=tuple(ports), untimed=untimed)


def _signal_name(module: Module, bit: int) -> str:
    names: list[str] = [name for name, net in module["netnames"].items() if bit in net["bits"]]
    return min(names, key=lambda name: ("$" in name, len(name)), default="logic")
