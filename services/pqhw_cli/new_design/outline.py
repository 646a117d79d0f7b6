"""The outline of a top module that joins a core to an adapter. It guesses from the ports' names."""

import re
from collections.abc import Sequence
from importlib.resources import files
from string import Template

from pqhw_catalog.literals import literal
from pqhw_catalog.requests import Circuit
from pqhw_flow.yosys.ports import Port

_CLOCK = r"clk|clock|(^|_)ck($|_)"
_RESET = r"(^|_)[an]?(rst|reset)"
_ACTIVE_LOW = r"(^|_)n_?(rst|reset)|(rst|reset)_?[nbl]i?($|_)"
_VALID = r"valid|vld"
_READY = r"ready|rdy"

_DRIVERS_OF_INPUTS = {
    "memory": {r"start": "start"},
    "stream": {_VALID: "in_valid", _READY: "out_ready"},
}
"""For each adapter: a pattern for an input of the core, and the signal that drives it."""
_WANTED_OUTPUTS = {
    "memory": {"done": r"done|finish"},
    "stream": {"in_ready": _READY, "out_valid": _VALID},
}
"""For each adapter: a signal that it needs, and a pattern for the core's output that gives it."""


def template(name: str) -> Template:
    return Template((files(__package__) / "templates" / name).read_text(encoding="utf-8"))


def guess_adapter(ports: Sequence[Port]) -> str:
    """`stream` if the core has handshakes, and else `memory`.

    A core has them if it both takes and gives a valid and a ready signal, or if it has such signals
    and no start, as one that reads and writes FIFOs does.
    """
    has_streams = all(
        _single_bits(ports, direction, pattern)
        for direction in ("input", "output")
        for pattern in (_VALID, _READY)
    )
    has_handshake = _single_bits(ports, "input", f"{_VALID}|{_READY}|empty|full")
    has_start = _single_bits(ports, "input", "start")
    return "stream" if has_streams or (has_handshake and not has_start) else "memory"


def outline(name: str, core: Circuit, ports: Sequence[Port], adapter: str, beat_bytes: int) -> str:
    """The text of the module `name`. Each line that a person must decide is marked TODO."""
    inputs = [port for port in ports if port.direction == "input"]
    assignments = [f"core_{port.name} = {_driver(port, ports, adapter)}" for port in inputs]
    answers = [
        f"{signal} = {_source(_single_bits(ports, 'output', pattern))}"
        for signal, pattern in _WANTED_OUTPUTS[adapter].items()
    ]
    parameters = ", ".join(f".{key}({literal(value)})" for key, value in core.parameters.items())
    return template("top.sv.in").substitute(
        name=name,
        core=core.top,
        adapter=adapter,
        beat_bytes=beat_bytes,
        adapter_instance=template(f"{adapter}.sv.in").substitute().rstrip(),
        core_wires="\n".join(f"  wire {_bit_range(port)}core_{port.name};" for port in ports),
        parameters=f" #({parameters})" if parameters else "",
        connections=",\n".join(f"      .{port.name}(core_{port.name})" for port in ports),
        core_inputs="\n".join(f"  assign {each}" for each in assignments),
        answers="\n".join(f"  assign {each}" for each in answers),
    )


def _driver(port: Port, ports: Sequence[Port], adapter: str) -> str:
    """The rest of the statement that drives one input of the core."""
    if port in _single_bits(ports, "input", _CLOCK) and not _is_named(port, r"(en|enable)(_i)?$"):
        return "clk_i;"
    if port in _single_bits(ports, "input", _RESET):
        return "!rst_i;" if _is_named(port, _ACTIVE_LOW) else "rst_i;"
    for pattern, signal in _DRIVERS_OF_INPUTS[adapter].items():
        if _single_bits(ports, "input", pattern) == [port]:
            return f"{signal};"
    return "'0;  // TODO"


def _source(candidates: Sequence[Port]) -> str:
    return f"core_{candidates[0].name};" if len(candidates) == 1 else "'0;  // TODO"


def _single_bits(ports: Sequence[Port], direction: str, pattern: str) -> list[Port]:
    """The ports of one bit that have this direction, and the pattern in their name."""
    return [p for p in ports if (p.direction, p.width) == (direction, 1) and _is_named(p, pattern)]


def _is_named(port: Port, pattern: str) -> bool:
    return bool(re.search(pattern, port.name, re.IGNORECASE))


def _bit_range(port: Port) -> str:
    return f"[{port.width - 1}:0] " if port.width > 1 else ""
