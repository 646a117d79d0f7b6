"""Gives a core's netlist three pins, and a register on every port.

A core has more ports than a part has pins, and nextpnr leaves paths to and from pins out of the
clock. So the inputs come from a shift register, and the outputs are captured and then folded into
one bit. The cells are added to the finished netlist: nothing is optimised across the boundary, and
what is routed is exactly what was counted.
"""

from collections.abc import Iterator
from itertools import count
from typing import Any

Module = dict[str, Any]
Bit = int | str

CLOCK = "clk_i"
_XOR4 = "0110100110010110"
_FLIP_FLOP = {
    "CEMUX": "1 ",  # Yosys JSON marks a string of digits with a space.
    "CLKMUX": "CLK",
    "GSR": "DISABLED",
    "LSRMUX": "LSR",
    "REGSET": "RESET",
    "SRMODE": "LSR_OVER_CE",
}


def wrap(module: Module) -> None:
    """Edits a Yosys JSON module in place."""
    builder = _Builder(module)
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
    def __init__(self, module: Module) -> None:
        self._cells = module["cells"]
        self._clock = module["ports"][CLOCK]["bits"][0]
        nets = module["netnames"].values()
        highest = max(bit for net in nets for bit in net["bits"] if isinstance(bit, int))
        self._bits: Iterator[int] = count(highest + 1)

    def new_bit(self) -> int:
        return next(self._bits)

    def register(self, data: Bit, output: int | None = None) -> int:
        output = output or self.new_bit()
        inputs = {"CLK": self._clock, "DI": data, "LSR": "0"}
        self._add("TRELLIS_FF", _FLIP_FLOP, inputs, "Q", output)
        return output

    def xor(self, bits: list[Bit]) -> int:
        output = self.new_bit()
        inputs = dict(zip("ABCD", [*bits, "0", "0"], strict=False))
        self._add("LUT4", {"INIT": _XOR4}, inputs, "Z", output)
        return output

    def _add(
        self, kind: str, parameters: dict[str, str], inputs: dict[str, Bit], port: str, output: int
    ) -> None:
        self._cells[f"$wrapper${output}"] = {
            "type": kind,
            "parameters": parameters,
            "attributes": {},
            "port_directions": dict.fromkeys(inputs, "input") | {port: "output"},
            "connections": {name: [bit] for name, bit in (inputs | {port: output}).items()},
        }
