"""A mapped netlist in Yosys JSON, as library cells and memories."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from pqhw_flow.backends.asic.library import EDGES, Cell, Library
from pqhw_flow.backends.asic.timing import Instance, Net
from pqhw_flow.errors import StepError

MEMORY = "$mem_v2"

Module = Mapping[str, Any]
_CLOCK = "clk_i"
_MEMORY_CLOCKS = ("RD_CLK", "WR_CLK")


def library_cells(module: Module, library: Library) -> list[Instance]:
    """The netlist's cells apart from its memories. One that the library lacks is an error."""
    (clock,) = module["ports"][_CLOCK]["bits"]
    instances = []
    for name, cell in module["cells"].items():
        nets = {pin: _nets(bits) for pin, bits in cell["connections"].items()}
        if cell["type"] == MEMORY:
            clocks = [net for pin in _MEMORY_CLOCKS for net in nets[pin]]
        else:
            kind = _library_cell(library, cell["type"])
            instances.append(Instance(name, kind, {pin: n[0] for pin, n in nets.items() if n}))
            clocks = nets.get(kind.clock or "", [])
        if set(clocks) - {clock}:
            raise StepError("compile", f"use only the rising edge of {_CLOCK}, with an enable")
    return instances


def memory_bits(module: Module) -> int:
    """The bits of all memories. One with several read ports counts once for each."""
    total = 0
    for cell in module["cells"].values():
        if cell["type"] == MEMORY:
            words, width = (int(cell["parameters"][name], 2) for name in ("SIZE", "WIDTH"))
            total += words * width * cell["parameters"]["RD_WIDE_CONTINUATION"].count("0")
    return total


def stand_ins(module: Module, library: Library) -> Iterator[Instance]:
    """Cells that represent the ports and memories in timing. They add no area.

    Each port bit and memory pin is a flip-flop. A read without a clock is a buffer from the address
    to the data.
    """
    flip_flop = library.flip_flop
    (data,) = flip_flop.loads.keys() - {flip_flop.clock}
    output = next(iter(flip_flop.arcs))
    for name, port in module["ports"].items():
        pin = output if port["direction"] == "input" else data
        for net in _nets(port["bits"]) if name != _CLOCK else ():
            yield Instance(f"{name} (port register)", flip_flop, {pin: net})
    for cell in module["cells"].values():
        if cell["type"] == MEMORY:
            name = cell["parameters"]["MEMID"].removeprefix("\\") + " (memory)"
            for port, bits in cell["connections"].items():
                # Yosys repeats a write enable for each bit of the word, but it is one pin.
                nets = dict.fromkeys(_nets(bits)) if port == "WR_EN" else _nets(bits)
                if port not in (*_MEMORY_CLOCKS, "RD_DATA"):
                    yield from (Instance(name, flip_flop, {data: net}) for net in nets)
            for is_clocked, address, word in _read_ports(cell):
                if is_clocked or not address:
                    yield from (Instance(name, flip_flop, {output: net}) for net in word)
                else:
                    reader = _unclocked_read(library.buffer, len(address))
                    pins = dict(zip(reader.loads, address, strict=True))
                    yield from (Instance(name, reader, pins | {"word": net}) for net in word)


def source_names(module: Module) -> dict[Net, str]:
    """The source name of each net: a register's own if it has one, and else the outermost."""
    names: dict[Net, str] = {}
    named = (item for item in module["netnames"].items() if "$" not in item[0])
    for name, net in sorted(named, key=lambda item: ("_q" not in item[0], item[0].count("."))):
        for index, bit in enumerate(net["bits"], net.get("offset", 0)):
            names.setdefault(bit, f"{name}[{index}]" if len(net["bits"]) > 1 else name)
    return names


def _read_ports(memory: Mapping[str, Any]) -> Iterator[tuple[bool, list[Net], list[Net]]]:
    """For each read port of a memory: whether it has a clock, its address and its data."""
    parameters, connections = memory["parameters"], memory["connections"]
    for port, clocked in enumerate(reversed(parameters["RD_CLK_ENABLE"])):
        address, word = (
            _nets(connections[pin][port * int(size, 2) : (port + 1) * int(size, 2)])
            for pin, size in (("RD_ADDR", parameters["ABITS"]), ("RD_DATA", parameters["WIDTH"]))
        )
        yield clocked == "1", address, word


def _unclocked_read(buffer: Cell, address_bits: int) -> Cell:
    pins = [f"address{index}" for index in range(address_bits)]
    (arcs,) = buffer.arcs.values()
    return replace(
        buffer,
        loads=dict.fromkeys(pins, (0.0, 0.0)),
        arcs={"word": [replace(arc, source=pin, causes=EDGES) for pin in pins for arc in arcs]},
        setups={pin: [] for pin in pins},
    )


def _nets(bits: list[int | str]) -> list[Net]:
    return [bit for bit in bits if isinstance(bit, int)]


def _library_cell(library: Library, name: str) -> Cell:
    cell = library.cells.get(name)
    if cell is None or (not any(cell.arcs.values()) and cell.loads):
        reason = "for which the library has no area or no delay from a rising clock edge"
        raise StepError("compile", f"the netlist has a {name} cell, {reason}")
    return cell
