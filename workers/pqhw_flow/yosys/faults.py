"""Refuses RTL with a fault that synthesis would turn into another circuit, in silence.

The check has Yosys runs of its own, so it cannot change a netlist. A signal is a fault only if an
output depends on it: a loop variable that two blocks share is none.
"""

import json
import re
from collections.abc import Iterator, Sequence

from pqhw_catalog.requests import Circuit
from pqhw_catalog.source_paths import VHDL, has_suffix
from pqhw_flow.errors import StepError
from pqhw_flow.frontend.declarations import output_names, place_of_signal
from pqhw_flow.frontend.doubts import doubts_about
from pqhw_flow.frontend.rewrites import with_latches_built
from pqhw_flow.frontend.units import Unit, split_units
from pqhw_flow.frontend.words import PREPARED, Word, parse, render, text_at
from pqhw_flow.workspace import Workspace
from pqhw_flow.yosys.scripts import (
    read_report,
    report_commands,
    run_reading,
    run_yosys,
    slang_command,
)
from pqhw_flow.yosys.suspects import LATCH_ENABLE, MARKER, Module, Suspect, find_suspects, mark

_TEXT, _NETLIST, _REPORT = "checked.sv", "checked.json", "checked.txt"
_REPORTING = report_commands(_REPORT, "check", f"select -list c:{MARKER}*")
_MOST_FAULTS, _MOST_NAMES = 10, 5

# Each level of optimisation clears more suspects and takes longer, so it runs only if need be.
_BY_WORDS = (
    *("opt_expr -keepdc", "opt_clean"),
    # Only the logic that opens latches becomes gates, which spares a large circuit the next level.
    f"techmap w:{LATCH_ENABLE} %cie*",
    f"abc -exe yosys-abc -g AND w:{LATCH_ENABLE} %cie*",
    f"setattr -unset keep w:{LATCH_ENABLE}",
    *("opt_expr -keepdc", "opt_clean"),
)
_BY_BITS = (
    *("opt -fast -keepdc", "wreduce -keepdc", "opt_clean", "opt_mem"),
    # Multipliers and dividers stay whole: a few hundred of them are millions of gates.
    "techmap t:* t:$mul t:$div* t:$mod* t:$pow %u %u %u %d",
    "opt -fast -keepdc -mux_bool",
    f"abc -exe yosys-abc -g AND w:{LATCH_ENABLE} %cie*",
    f"setattr -unset keep w:{LATCH_ENABLE}",
    "opt -fast -keepdc",
)
# Where latches are allowed they hold values, so a loop through one that can close is no fault.
_WITHOUT_LATCHES = ("opt_dff -keepdc t:$dlatch t:$_DLATCH_*", "delete t:$dlatch t:$_DLATCH_*")
_FAULTS = {
    "drivers": "has more than one driver",
    "undriven": "is used, but nothing drives it",
    "latch": "is a latch; assign it on every path through its block",
    "unknown": "comes from a comparison with x or z, which no circuit can make",
    "memory": "is read, but never written and has no initial values",
}
_LATCH_ADVICE = "For the area of the circuit with its latches, use pqhw synth --latches on xc7."
_LOOP = re.compile(r"found logic loop in module .*\n((?: +.*\n)+)")
_MADE_BY_GHDL = re.compile(r"\bn\d+(?:_o)?$")
_SOURCE = re.compile(r"(.+?:\d+)\.\d+")
_UNKNOWN_DIGITS = re.compile(r"'(?:[sS]?[bohdBOHD][\s\w]*)?[xX]\w*")


class FaultError(StepError):
    """The circuit elaborates, and has a fault."""

    def __init__(self, faults: Sequence[str], advice: str | None = None) -> None:
        more = [f"and {len(faults) - _MOST_FAULTS} more"] if len(faults) > _MOST_FAULTS else []
        more += [advice] if advice else []
        super().__init__("compile", "\n".join([*faults[:_MOST_FAULTS], *more]))


def check_circuit(
    workspace: Workspace, circuit: Circuit, files: Sequence[str], core: str | None = None
) -> tuple[str, ...]:
    """Raises `FaultError`, or returns the doubts that only a simulation of the netlist settles.

    The instance `core` is measured with every port free, so all of its outputs count as used.
    """
    words = parse((workspace.path / PREPARED).read_text("utf-8"))
    with_faults_showing = with_latches_built(list(_without_dont_cares(words)))
    (workspace.path / _TEXT).write_text(render(with_faults_showing), encoding="utf-8")
    read = slang_command(circuit, [_TEXT if path == PREPARED else path for path in files])
    units = split_units(words)
    outputs = sorted(output_names(units, circuit.top, core)) if core else []
    script = [
        "delete t:$print",
        "setattr -unset keep",
        *(f"setattr -set keep 1 w:{re.sub(r'[^A-Za-z0-9_.]', '?', name)}" for name in outputs),
        f"write_json -noscopeinfo {_NETLIST}",
    ]
    run_reading(workspace, "check.ys", read, [*script, "opt_clean", *_REPORTING])
    netlist = json.loads((workspace.path / _NETLIST).read_bytes())
    module = netlist["modules"][circuit.top]
    suspects = [s for s in find_suspects(module) if not (circuit.latches and s.kind == "latch")]
    if suspects or _LOOP.search(read_report(workspace, _REPORT)):
        mark(module, suspects)
        (workspace.path / _NETLIST).write_text(json.dumps(netlist, ensure_ascii=False), "utf-8")
        reporting = [*(_WITHOUT_LATCHES if circuit.latches else ()), *_REPORTING]
        for level in (_BY_WORDS, _BY_BITS):
            run_yosys(workspace, "check.ys", [f"read_json {_NETLIST}", *level, *reporting])
            report = read_report(workspace, _REPORT)
            left = [suspects[int(n)] for n in re.findall(rf"/{MARKER}(\d+)\n", report)]
            loops = _LOOP.findall(report)
            if not left and not loops:
                break
        else:
            faults = [*_faults(left, module, units, circuit.top)]
            faults += [_loop(each, units, circuit.top) for each in loops]
            has_latch = any(each.kind == "latch" for each in left)
            raise FaultError(list(dict.fromkeys(faults)), _LATCH_ADVICE if has_latch else None)
    return doubts_about(units)


def _without_dont_cares(words: Sequence[Word]) -> Iterator[Word]:
    """Turns each x that the author wrote into 0, since Yosys gives x to what nothing drives."""
    has_patterns = any(word.text in ("casex", "inside") for word in words)
    for place, word in enumerate(words):
        if word.kind == "number" and _UNKNOWN_DIGITS.fullmatch(word.text):
            before = place - 1 - (words[place - 1].kind == "number")
            is_compared = text_at(words, before - 1) + words[before].text in ("==", "!=", "=?")
            is_pattern = has_patterns and text_at(words, place + 1) in (":", ",", "}")
            is_kept = is_compared or (is_pattern and re.search(r"[01]", word.text))
            yield word if is_kept else word._replace(text=re.sub("[xX]", "0", word.text))
        else:
            yield word


def _faults(
    suspects: Sequence[Suspect], module: Module, units: Sequence[Unit], top: str
) -> Iterator[str]:
    """A line for each faulty signal, with its file and line."""
    names = _names(module, {suspect.bit for suspect in suspects})
    faulty: dict[tuple[str, str], list[Suspect]] = {}
    for suspect in suspects:
        name = names.get(suspect.bit, "a value")
        if suspect.kind == "memory":
            name = suspect.cells[0]["parameters"]["MEMID"].removeprefix("\\")
        faulty.setdefault((name, suspect.kind), []).append(suspect)
    for (name, kind), found in sorted(faulty.items()):
        sources = (_SOURCE.match(c["attributes"].get("src", "")) for c in found[0].cells)
        places = sorted({each[1] for each in sources if each})
        place = places[0] if places else place_of_signal(units, top, name)
        others = f": also at {', '.join(places[1:])}" if places[1:] else ""
        part = _part(module["netnames"].get(name), {each.bit for each in found})
        yield f"{place}: {name}{part} {_FAULTS[kind]}{others}"


def _names(module: Module, bits: set[int]) -> dict[int, str]:
    """For each of these bits, its name in the RTL or that of the signal that it is assigned to."""
    assigned = {
        target: source
        for cell in module["cells"].values()
        if cell["type"] == "$buf"
        for source, target in zip(cell["connections"]["A"], cell["connections"]["Y"], strict=True)
        if source in bits
    }
    named = [(name, net) for name, net in module["netnames"].items() if net.get("hide_name") == 0]
    own = {bit: name for name, net in named for bit in net["bits"] if bit in bits}
    return {assigned[b]: name for name, net in named for b in net["bits"] if b in assigned} | own


def _part(net: Module | None, bits: set[int]) -> str:
    """The range of a signal that is at fault, unless all of it is."""
    places = [place for place, bit in enumerate(net["bits"]) if bit in bits] if net else []
    if not net or not places or len(places) == len(net["bits"]):
        return ""
    ends = (len(net["bits"]) - 1 - p if net.get("upto") else p for p in (places[-1], places[0]))
    return f"[{':'.join(str(end + net.get('offset', 0)) for end in dict.fromkeys(ends))}]"


def _loop(report: str, units: Sequence[Unit], top: str) -> str:
    """Describes a loop from the cells and wires that Yosys lists for it."""
    names = list(dict.fromkeys(re.findall(r"wire \\(\S+)", report)))
    names = [name for name in names if not _MADE_BY_GHDL.search(name)] or names
    source = re.search(rf"source: {_SOURCE.pattern}", report)
    place = source[1] if source and not names else place_of_signal(units, top, "".join(names[:1]))
    through = ", ".join(names[:_MOST_NAMES]) or "this logic"
    is_vhdl = has_suffix(place.rpartition(":")[0], VHDL)
    cause = (
        "; a process that does not assign it on every path makes such a latch" if is_vhdl else ""
    )
    return f"{place}: a combinational loop runs through {through}{cause}"
