"""Gives a core's netlist three pins, and a register on every port.

A core has more ports than a part has pins, and nextpnr leaves paths to and from pins out of the
clock. So the inputs come from a shift register, and the outputs are captured and then folded into
one bit. The cells are added to the finished netlist: nothing is optimised across the boundary, and
what is routed is exactly what was counted.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, zip_longest
from typing import Any

from pqhw_flow.yosys.pads import split_tristate_ports

Module = dict[str, Any]
Bit = int | str

_ADDED_CLOCK = "$clock"


@dataclass(frozen=True)
class Primitive:
    """One of a family's cells, and how to connect it."""

    cell_type: str
    parameters: dict[str, str]
    inputs: Sequence[str]
    """The pins that take the caller's bits, in order. Those left over are tied to 0."""
    output: str
    tied: dict[str, Bit] = field(default_factory=dict)
    """Further pins, each with its constant."""


@dataclass(frozen=True)
class WrapperCells:
    flip_flop: Primitive
    """Its inputs are the clock, then the data."""
    xor: Primitive
    """A LUT that gives the XOR of four inputs."""


def wrap(module: Module, cells: WrapperCells, clocks: Sequence[int]) -> None:
    """Adds the registers to a Yosys JSON module, in place.

    `clocks` are the bits of its ports that clock something. Several are joined into one, so that
    the paths between them are timed too. With none, the registers get a clock of their own.
    """
    split_tristate_ports(module)
    builder = _Builder(module, cells, clocks)
    _join(module, clocks[1:], builder.clock)
    ports = module["ports"]
    serial_in = previous = builder.new_bit()
    for bit in _port_bits(ports, "input", builder.clock):
        previous = builder.register(previous, bit)

    captured = [builder.register(bit) for bit in _port_bits(ports, "output", builder.clock)]
    folded: Bit = previous
    for start in range(0, len(captured), 3):
        folded = builder.register(builder.xor([folded, *captured[start : start + 3]]))

    clock_port = {"direction": "input", "bits": [builder.clock]}
    clock_name = next((name for name, port in ports.items() if port == clock_port), _ADDED_CLOCK)
    module["ports"] = {
        clock_name: clock_port,
        "$serial_in": {"direction": "input", "bits": [serial_in]},
        "$serial_out": {"direction": "output", "bits": [folded]},
    }


def _join(module: Module, others: Sequence[int], clock: int) -> None:
    """Connects to `clock` all that is connected to one of `others`."""
    if not others:
        return
    pins = (bits for cell in module["cells"].values() for bits in cell["connections"].values())
    for bits in (*pins, *(port["bits"] for port in module["ports"].values())):
        bits[:] = [clock if bit in others else bit for bit in bits]


def _port_bits(ports: dict[str, Any], direction: str, clock: int) -> list[int]:
    """Each bit once, without the clock and without constants."""
    bits = (
        bit for port in ports.values() if port["direction"] == direction for bit in port["bits"]
    )
    return list(dict.fromkeys(bit for bit in bits if isinstance(bit, int) and bit != clock))


class _Builder:
    def __init__(self, module: Module, kinds: WrapperCells, clocks: Sequence[int]) -> None:
        self._kinds = kinds
        self._cells = module["cells"]
        nets = module["netnames"].values()
        highest = max(bit for net in nets for bit in net["bits"] if isinstance(bit, int))
        self._bits: Iterator[int] = count(highest + 1)
        self.clock = clocks[0] if clocks else self.new_bit()

    def new_bit(self) -> int:
        return next(self._bits)

    def register(self, data: Bit, output: int | None = None) -> int:
        return self._add(self._kinds.flip_flop, [self.clock, data], output or self.new_bit())

    def xor(self, bits: list[Bit]) -> int:
        return self._add(self._kinds.xor, bits, self.new_bit())

    def _add(self, kind: Primitive, bits: list[Bit], output: int) -> int:
        inputs = dict(zip_longest(kind.inputs, bits, fillvalue="0")) | kind.tied
        self._cells[f"$wrapper${output}"] = {
            "type": kind.cell_type,
            "parameters": kind.parameters,
            "attributes": {},
            "port_directions": dict.fromkeys(inputs, "input") | {kind.output: "output"},
            "connections": {pin: [bit] for pin, bit in (inputs | {kind.output: output}).items()},
        }
        return output
