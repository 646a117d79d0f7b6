"""Makes a circuit into one file that can be compiled beside any other.

The text is the one that the tools measured, so it has no macros, includes or VHDL. Each name that
other files could see gets a prefix, which is made from a digest of the circuit.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from pqhw_catalog.literals import literal
from pqhw_catalog.record import digest
from pqhw_catalog.reports import Standalone
from pqhw_catalog.requests import Circuit
from pqhw_flow.frontend.keywords import KEYWORDS
from pqhw_flow.frontend.primitives import primitives_among
from pqhw_flow.frontend.units import split_units
from pqhw_flow.frontend.words import PREPARED, Word, parse, render, text_at
from pqhw_flow.simulate.build import BUS_INPUTS, BUS_OUTPUTS
from pqhw_flow.workspace import Workspace

_TAG_LENGTH = 8
_LINE_DIRECTIVE = re.compile(r"^`line .*\n", re.MULTILINE)


def make_standalone(
    workspace: Workspace, circuit: Circuit, files: Sequence[str], widths: Mapping[str, int]
) -> Standalone:
    """Makes the files from a workspace's prepared sources. `widths` is by port."""
    words = parse((workspace.path / PREPARED).read_text("utf-8"))
    tag = digest(circuit, [word.text for word in words])[:_TAG_LENGTH]
    top = f"{circuit.top}_{tag}"
    names = {name: f"pqhw_{tag}_{name}" for name in _global_names(words)}
    # A data file's new name is as long as its old one, since Verilog pads the shorter string.
    data = {
        f"data/{path.name}": f"{tag}_{path.name[-4:]}.mem"
        for path in sorted(workspace.path.glob("data/*"))
    }
    renamed = [_renamed(word, names, data) for word in words]
    body = _LINE_DIRECTIVE.sub("", render(renamed))
    text = f"{body}\n`default_nettype wire\n\n{_fixed_top(top, circuit, names, widths)}"
    models = [
        _once(name, _LINE_DIRECTIVE.sub("", (workspace.path / file).read_text("utf-8")))
        for file in files
        for name in primitives_among([file])
    ]
    return Standalone(
        top=top,
        text=_once(top, text),
        data_files={new: (workspace.path / old).read_text("utf-8") for old, new in data.items()},
        primitives="".join(models),
    )


def write_standalone(folder: Path, standalone: Standalone) -> list[str]:
    """Writes its files, and returns those that a simulator compiles."""
    for name, text in standalone.files().items():
        (folder / name).write_text(text, encoding="utf-8")
    return standalone.compiled()


def _global_names(words: list[Word]) -> Iterator[str]:
    """The modules and packages, and each name in the text between them, such as a shared type."""
    for unit in split_units(words):
        if unit.name:
            yield unit.name
            continue
        for place, word in enumerate(unit.words):
            is_setting = text_at(unit.words, place - 1) in (".", "`default_nettype")
            if word.kind == "name" and word.text not in KEYWORDS and not is_setting:
                yield word.name


def _renamed(word: Word, names: Mapping[str, str], data: Mapping[str, str]) -> Word:
    if word.kind == "string" and word.text[1:-1] in data:
        return word._replace(text=f'"{data[word.text[1:-1]]}"')
    if word.kind == "name" and word.name in names and word.text not in KEYWORDS:
        return word._replace(text=word.text.removesuffix(word.name) + names[word.name])
    return word


def _fixed_top(
    name: str, circuit: Circuit, names: Mapping[str, str], widths: Mapping[str, int]
) -> str:
    """A module without parameters, which holds the circuit's top with its measured ones."""
    ports = (*BUS_INPUTS, *BUS_OUTPUTS)
    declarations = [
        f"{'input ' if port in BUS_INPUTS else 'output'} wire {_range(widths[port])}{port}"
        for port in ports
    ]
    values = [
        f".{names.get(parameter, parameter)}({literal(value)})"
        for parameter, value in sorted(circuit.parameters.items())
    ]
    connections = [f".{names.get(port, port)}({port})" for port in ports]
    overrides = f"#(\n{_listed(values, 6)}\n  ) " if values else ""
    return (
        f"// {circuit.top}, with the parameters that it was measured with.\n"
        f"module {name} (\n{_listed(declarations, 4)}\n);\n"
        f"  {names[circuit.top]} {overrides}u_core (\n{_listed(connections, 6)}\n  );\n"
        "endmodule\n"
    )


def _range(width: int) -> str:
    return f"[{width - 1}:0] " if width > 1 else ""


def _listed(items: Sequence[str], indent: int) -> str:
    return ",\n".join(" " * indent + item for item in items)


def _once(name: str, text: str) -> str:
    """Guards a text, so that two downloads may both hold it."""
    return f"`ifndef PQHW_{name}\n`define PQHW_{name}\n{text}\n`endif\n"
