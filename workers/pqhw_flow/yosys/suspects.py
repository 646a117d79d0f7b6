"""Finds the signals of an elaborated circuit that are faults, if an output depends on them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any, Literal

Module = dict[str, Any]
Cell = dict[str, Any]
Kind = Literal["drivers", "undriven", "latch", "unknown", "memory"]

MARKER = "pqhw_suspect_"
LATCH_ENABLE = "pqhw_latch_enable"

_COMPARISONS = ("$eq", "$ne", "$eqx", "$nex")


@dataclass(frozen=True)
class Suspect:
    kind: Kind
    bit: int
    cells: tuple[Cell, ...] = ()
    """The cells that drive the bit."""


def find_suspects(module: Module) -> list[Suspect]:
    """Looks at each bit of a module in Yosys JSON, whose assignments are still `$buf` cells."""
    drivers: dict[int, list[tuple[Cell, int]]] = defaultdict(list)
    ports = module["ports"].values()
    read = {bit for port in ports if port["direction"] == "output" for bit in port["bits"]}
    kept = (net for net in module["netnames"].values() if "keep" in net["attributes"])
    read.update(bit for net in kept for bit in net["bits"])
    inputs = {bit for port in ports if port["direction"] == "input" for bit in port["bits"]}
    shared = {bit for port in ports if port["direction"] == "inout" for bit in port["bits"]}
    for cell in module["cells"].values():
        for pin, bits in cell["connections"].items():
            if cell["port_directions"][pin] == "output":
                for index, bit in enumerate(bits):
                    drivers[bit].append((cell, index))
            else:
                read.update(bits)
    undriven = (bit for bit in read - drivers.keys() - inputs - shared if isinstance(bit, int))
    suspects = [Suspect("undriven", bit) for bit in sorted(undriven)]
    filled = _filled_memories(module)
    for bit, found in drivers.items():
        kind = _fault_of_driver(*found[0], filled)
        if bit in inputs or (len(found) > 1 and not _may_share(found, drivers)):
            kind = "drivers"
        if kind:
            suspects.append(Suspect(kind, bit, tuple(cell for cell, _ in found)))
    return suspects


def mark(module: Module, suspects: list[Suspect]) -> None:
    """Drives each suspect by a cell named `MARKER` and its number, whose value nothing knows.

    Optimisation then removes just the markers on which no output depends. A latch's marker stands
    only for the value that it holds, so a latch that is always open loses it.
    """
    bits = (bit for net in module["netnames"].values() for bit in net["bits"])
    fresh = count(max((bit for bit in bits if isinstance(bit, int)), default=1) + 1)
    marked = {suspect.bit for suspect in suspects}
    cells, enables = module["cells"], []
    for number, suspect in enumerate(suspects):
        unknown = suspect.bit
        if suspect.kind == "latch":
            latch, unknown = suspect.cells[0], next(fresh)
            pins = latch["connections"]
            values = [[unknown], [pins["D"][pins["Q"].index(suspect.bit)]]]
            low, high = values if int(latch["parameters"]["EN_POLARITY"], 2) else values[::-1]
            cells[f"pqhw_latch_{number}"] = _cell(
                "$mux", A=low, B=high, S=pins["EN"], Y=[suspect.bit]
            )
            enables += pins["EN"]
        cells[f"{MARKER}{number}"] = _cell("$anyseq", Y=[unknown])
    for cell in {id(cell): cell for suspect in suspects for cell in suspect.cells}.values():
        for pin, bits in cell["connections"].items():
            if cell["port_directions"][pin] == "output":
                bits[:] = [next(fresh) if bit in marked else bit for bit in bits]
    if enables:
        module["netnames"][LATCH_ENABLE] = {"bits": enables, "attributes": {"keep": "1"}}


def _cell(kind: str, **connections: list[int]) -> Cell:
    return {"type": kind, "parameters": {"WIDTH": 1}, "connections": connections}


def _filled_memories(module: Module) -> set[str]:
    """The memories that are written, or have initial values."""
    cells = (c for c in module["cells"].values() if c["type"].startswith(("$memwr", "$meminit")))
    return {
        cell["parameters"]["MEMID"] for cell in cells if set(cell["connections"]["DATA"]) != {"x"}
    }


def _fault_of_driver(cell: Cell, index: int, filled: set[str]) -> Kind | None:
    kind, pins = cell["type"], cell["connections"]
    if kind == "$buf":
        return "undriven" if pins["A"][index] == "x" else None
    if kind == "$dlatch":
        return "latch"
    if kind in _COMPARISONS and {"x", "z"} & {*pins["A"], *pins["B"]}:
        return "unknown"
    if kind.startswith("$memrd") and cell["parameters"]["MEMID"] not in filled:
        return "memory"
    return None


def _may_share(found: list[tuple[Cell, int]], drivers: dict[int, list[tuple[Cell, int]]]) -> bool:
    """Whether several drivers are all tri-state, or all pass on the same signal."""
    origins = set(_origins(found, drivers))
    return origins <= {"z"} or len(origins) == 1


def _origins(
    found: list[tuple[Cell, int]], drivers: dict[int, list[tuple[Cell, int]]]
) -> Iterator[object]:
    """Follows drivers back through plain assignments. A tri-state driver gives `z`."""
    waiting, seen = list(found), set()
    for cell, index in waiting:
        if cell["type"] != "$buf":
            yield "z" if cell["type"] == "$tribuf" else (id(cell), index)
        elif (source := cell["connections"]["A"][index]) not in drivers:
            yield source
        elif source not in seen:
            seen.add(source)
            waiting += drivers[source]
