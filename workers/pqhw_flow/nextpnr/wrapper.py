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

Module = dict[str, Any]
Bit = int | str

CLOCK = "clk_i"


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


def wrap(module: Module, cells: WrapperCells) -> None:
    """Adds the registers to a Yosys JSON module, in place."""
    builder = _Builder(module, cells)
    ports = module["ports"]
    serial_in = previous = builder.new_bit()
    for bit in _port_bits(ports, "input"):
        previous = builder.register(previous, bit)

    captured = [builder.register(bit) for bit in _port_bits(ports, "output")]
    folded: Bit = previous
    for start in range(0, len(captured), 3):
        folded = builder.register(builder.xor([folded, *captured[start : start + 3]]))

    module["ports"] = {
        CLOCK: ports[CLOCK],
        "$serial_in": {"direction": "input", "bits": [serial_in]},
        "$serial_out": {"direction": "output", "bits": [folded]},
    }


def _port_bits(ports: dict[str, Any], direction: str) -> list[int]:
    """Each bit once, without the clock and without constants."""
    chosen = (p for name, p in ports.items() if p["direction"] == direction and name != CLOCK)
    return list(dict.fromkeys(b for port in chosen for b in port["bits"] if isinstance(b, int)))


class _Builder:
    def __init__(self, module: Module, kinds: WrapperCells) -> None:
        self._kinds = kinds
        self._cells = module["cells"]
        self._clock = module["ports"][CLOCK]["bits"][0]
        nets = module["netnames"].values()
        highest = max(bit for net in nets for bit in net["bits"] if isinstance(bit, int))
        self._bits: Iterator[int] = count(highest + 1)

    def new_bit(self) -> int:
        return next(self._bits)

    def register(self, data: Bit, output: int | None = None) -> int:
        return self._add(self._kinds.flip_flop, [self._clock, data], output or self.new_bit())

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
