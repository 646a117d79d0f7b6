"""Ports that are `inout` or tri-state. Their drivers are part of a chip's pads, not of a core."""

from collections.abc import Collection, Mapping
from typing import Any

TRISTATE_DRIVER = "$_TBUF_"


def split_tristate_ports(
    module: dict[str, Any], output_pins: Mapping[str, Collection[str]] | None = None
) -> int:
    """Leaves a Yosys JSON module with plain inputs and outputs, in place.

    Each tri-state driver of a port is removed, and its data and enable become outputs. What the
    module reads from such a port becomes an input. Returns the number of drivers removed.
    `output_pins` gives the outputs of the cell types that Yosys has no description of.
    """
    ports, cells = module["ports"], module["cells"]
    port_of = {bit: name for name, port in ports.items() for bit in port["bits"]}
    drivers = [
        name
        for name, cell in cells.items()
        if cell["type"] == TRISTATE_DRIVER and cell["connections"]["Y"][0] in port_of
    ]
    two_way = {name for name, port in ports.items() if port["direction"] == "inout"}
    for name in drivers:
        pins = cells.pop(name)["connections"]
        port = port_of[pins["Y"][0]]
        two_way.add(port)
        _add_bits(ports, f"{port} (driven)", "output", [*pins["A"], *pins["E"]])
    driven = _driven_bits(cells, output_pins or {}) if two_way else set()
    for name in sorted(two_way):
        bits = ports[name]["bits"]
        ports[name] = {"direction": "input", "bits": [bit for bit in bits if bit not in driven]}
        _add_bits(ports, f"{name} (driven)", "output", [bit for bit in bits if bit in driven])
    return len(drivers)


def _add_bits(ports: dict[str, Any], name: str, direction: str, bits: list[int | str]) -> None:
    ports.setdefault(name, {"direction": direction, "bits": []})["bits"] += bits


def _driven_bits(
    cells: dict[str, Any], output_pins: Mapping[str, Collection[str]]
) -> set[int | str]:
    return {
        bit
        for cell in cells.values()
        for pin, bits in cell["connections"].items()
        if pin in output_pins.get(cell["type"], ())
        or cell.get("port_directions", {}).get(pin) == "output"
        for bit in bits
    }
