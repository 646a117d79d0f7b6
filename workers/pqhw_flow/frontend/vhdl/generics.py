"""Finds the values that Verilog gives to VHDL's generics, and writes them for GHDL."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pqhw_flow.errors import StepError
from pqhw_flow.frontend.data_files import with_data_files
from pqhw_flow.frontend.files import CircuitFiles
from pqhw_flow.frontend.primitives import write_primitives
from pqhw_flow.frontend.units import Instance, Unit
from pqhw_flow.frontend.vhdl.entities import Entity
from pqhw_flow.frontend.words import Word, items, joined, render
from pqhw_flow.workspace import Workspace
from pqhw_flow.yosys.scripts import run_reading, slang_command, write_reading_options

_PROBE, _TEXT, _VALUES = "pqhw_probe_", "generics.sv", "generics.json"
_INTEGER_BITS = 32
_BASES = {"b": 2, "o": 8, "d": 10, "h": 16}

Values = tuple[str, ...]
"""The bits of each generic that an instance sets, the highest first."""


@dataclass(frozen=True, eq=False)
class Use:
    """A Verilog statement that instantiates an entity."""

    unit: Unit
    instance: Instance
    entity: Entity

    @property
    def word(self) -> Word:
        return self.unit.words[self.instance.start]

    @property
    def generics(self) -> dict[str, str]:
        """The Verilog expression for each generic that it sets."""
        declared, given = list(self.entity.generics), {}
        inside = self.unit.words[self.instance.start + 3 : self.instance.label - 1]
        for place, item in enumerate(items(inside)):
            is_named = len(item) > 1 and item[0].text == "."
            name = item[1].name.lower() if is_named else "".join(declared[place : place + 1])
            if name not in declared:
                raise self.word.error(f"{self.entity.name} has no generic {name or place + 1}")
            if expression := joined(item[3:-1] if is_named else item):
                given[name] = expression
        return given


def replaced(units: Sequence[Unit], texts: Mapping[Use, list[Word]]) -> list[Unit]:
    """The units, with other words in the place of these statements."""
    result = []
    for unit in units:
        uses = sorted((u for u in texts if u.unit is unit), key=lambda use: -use.instance.start)
        words = list(unit.words)
        for use in uses:
            words[use.instance.start : use.instance.end] = texts[use]
        result.append(Unit(unit.name, words) if uses else unit)
    return result


def elaborated_values(
    workspace: Workspace, files: CircuitFiles, units: Sequence[Unit], uses: Sequence[Use]
) -> dict[Use, list[Values]]:
    """For each statement, the values that its generics take anywhere in the circuit.

    Yosys elaborates the Verilog with an empty module in each statement's place, which keeps the
    parameters that it is given.
    """
    texts, probes = {}, []
    for number, use in enumerate(uses):
        names = [f"P{place}" for place in range(len(use.generics))]
        given = (f".{n}({text})" for n, text in zip(names, use.generics.values(), strict=True))
        declared = "".join(f"parameter {name} = 0; " for name in names)
        texts[use] = use.word.written(f"{_PROBE}{number} #({', '.join(given)}) probe{number} ();")
        probes += use.word.written(f"(* blackbox *) module {_PROBE}{number}; {declared}endmodule")
    probed = replaced(units, texts)
    words = with_data_files(workspace, files, [word for unit in probed for word in unit.words])
    (workspace.path / _TEXT).write_text(render(words + probes), encoding="utf-8")
    models, black_boxes = write_primitives(workspace, probed)
    write_reading_options(workspace, files.circuit, (), black_boxes)
    read = slang_command(files.circuit, [_TEXT, *models])
    run_reading(workspace, "generics.ys", read, [f"json -o {_VALUES} t:{_PROBE}*"])
    found: dict[Use, set[Values]] = {use: set() for use in uses}
    for module in json.loads((workspace.path / _VALUES).read_bytes())["modules"].values():
        for cell in module["cells"].values():
            use = uses[int(cell["type"].removeprefix(_PROBE))]
            given = (cell["parameters"].get(f"P{place}") for place in range(len(use.generics)))
            found[use].add(tuple(_bits(use, value) for value in given))
    return {use: sorted(values) for use, values in found.items()}


def from_bits(kind: str, bits: str) -> str:
    """A Verilog value as GHDL takes it for a generic of this type."""
    number = int(bits, 2)
    if kind == "boolean":
        return str(bool(number)).lower()
    if kind == "string":
        return number.to_bytes((len(bits) + 7) // 8).lstrip(b"\0").decode("latin-1")
    if kind in ("std_logic", "std_ulogic", "bit"):
        return f"'{bits[-1]}'"
    if kind.endswith(("vector", "signed")):
        return bits
    is_negative = len(bits) == _INTEGER_BITS and bits[0] == "1"
    return str(number - 2**_INTEGER_BITS if is_negative else number)


def from_parameter(kind: str, value: int | str) -> str:
    """A top module's parameter as GHDL takes it for a generic of this type."""
    if isinstance(value, int):
        return from_bits(kind, f"{value:b}") if value >= 0 else str(value)
    if sized := re.fullmatch(r"(\d*)'s?(.)(.*)", value.lower().replace("_", "")):
        return from_bits(kind, f"{int(sized[3], _BASES[sized[2]]):b}".zfill(int(sized[1] or 0)))
    return value.strip('"')


def _bits(use: Use, value: str | None) -> str:
    """Reads a parameter of Yosys's JSON, where a string that looks like bits ends in a space."""
    if value is None or (value and re.fullmatch("[01xz]+", value) and re.search("[xz]", value)):
        raise StepError(
            "compile", f"{use.word.place}: a generic must be a known number or a string"
        )
    if re.fullmatch("[01]+", value):
        return value
    text = value[:-1] if re.fullmatch("[01xz]* +", value) else value
    return "".join(f"{byte:08b}" for byte in text.encode("latin-1", "replace")) or "0"
