"""Reads nextpnr's JSON report. The log also prints a placement estimate, so it is not trusted."""

import re
from collections.abc import Mapping
from typing import Any

from pqhw_catalog.reports import CriticalPath
from pqhw_flow.errors import StepError
from pqhw_flow.nextpnr.wrapper import Module, Primitive

_WRAPPER = "(port register)"


def parse_fmax(report: Mapping[str, Any]) -> float:
    """The routed clock in MHz."""
    clocks = report.get("fmax", {})
    if len(clocks) != 1:
        raise StepError("compile", f"a core has one clock, but nextpnr timed {len(clocks)}")
    (clock,) = clocks.values()
    return round(float(clock["achieved"]), 3)


def parse_critical_path(
    report: Mapping[str, Any], module: Module, flip_flop: Primitive, seed: int
) -> CriticalPath:
    """The slowest path between registers. `module` is the netlist that was routed."""
    clocked = (p for p in report["critical_paths"] if "<async>" not in (p["from"], p["to"]))
    path = max((each["path"] for each in clocked), key=lambda hops: sum(h["delay"] for h in hops))
    names = _SourceNames(module, flip_flop)
    wires = [hop for hop in path if hop["type"] == "routing"]
    start = names.of_cell(wires[0]["from"]["cell"])
    end = names.of_cell(wires[-1]["to"]["cell"])
    if end == _WRAPPER:
        end = f"{names.of_net(wires[-1]['net']) or 'output'} {_WRAPPER}"
    through = dict.fromkeys(names.of_net(hop["net"]) for hop in wires[1:])
    routing_ns = sum(hop["delay"] for hop in wires)
    return CriticalPath(
        start=start,
        end=end,
        through=tuple(name for name in through if name),
        logic_ns=round(sum(hop["delay"] for hop in path) - routing_ns, 3),
        routing_ns=round(routing_ns, 3),
        seed=seed,
    )


class _SourceNames:
    def __init__(self, module: Module, flip_flop: Primitive) -> None:
        self._flip_flop = flip_flop
        self._cells = module["cells"]
        self._bit_of: dict[str, object] = {}
        self._name_of: dict[object, str] = {}
        for name, net in sorted(module["netnames"].items(), key=lambda net: _rank(net[0])):
            for index, bit in enumerate(net["bits"], net.get("offset", 0)):
                full = f"{name}[{index}]" if len(net["bits"]) > 1 else name
                self._bit_of[full] = bit
                if "$" not in name:
                    self._name_of.setdefault(bit, full)

    def of_net(self, net: str) -> str | None:
        return self._name_of.get(self._bit_of.get(net))

    def of_cell(self, name: str) -> str:
        """A cell's source name: a flip-flop's output, or a memory's array."""
        cell = self._cells.get(name)
        if cell and cell["type"] == self._flip_flop.cell_type:
            if found := self._name_of.get(cell["connections"][self._flip_flop.output][0]):
                return found
        elif stem := re.sub(r"(\.\d+)*(\$.*)?$", "", name):
            return stem
        if name.startswith("$wrapper"):
            return _WRAPPER
        return name  # Not its source line: this run is reused after lines have moved.


def _rank(name: str) -> tuple[bool, bool, int, str]:
    """Orders a signal's names: a register's own first, and an inner module's port last."""
    stem = name.split("[")[0] if name.endswith("]") else name
    is_inner_port = "." in name and stem.endswith(("_i", "_o"))
    return not stem.endswith("_q"), is_inner_port, name.count("."), name
