"""Supplies Yosys's models of the Xilinx primitives that a circuit instantiates."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from pqhw_catalog.rtl_text import for_synthesis
from pqhw_flow.frontend.rewrites import in_common_form
from pqhw_flow.frontend.units import Unit, instances
from pqhw_flow.frontend.words import parse, render
from pqhw_flow.workspace import Workspace

_FOLDER = "primitives"
_MODELS = "share/yosys/xilinx/cells_sim.v"
_MODULE = re.compile(r"^module (\w+)\b.*?^endmodule", re.MULTILINE | re.DOTALL)
# Yosys has only the ports of these, so they can be counted but not simulated.
_WITHOUT_BEHAVIOUR = ("RAMB18E1", "RAMB36E1")


def write_primitives(workspace: Workspace, units: Sequence[Unit]) -> tuple[list[str], list[str]]:
    """Writes a file for each primitive in use. Returns those with a behaviour, and the others."""
    library = workspace.tools.prefix / _MODELS
    names = re.findall(r"^module (\w+)", library.read_text("utf-8"), re.MULTILINE)
    lacking = set(names) - {unit.name for unit in units}
    used = [
        unit.words[each.start].name
        for unit in units
        if unit.mentions & lacking
        for each in instances(unit.words, lacking)
    ]
    written: dict[str, str] = {}
    for name in used:
        if name not in written:
            written[name] = f"{_FOLDER}/{name}.v"
            words = in_common_form(parse(_models(library)[name], written[name]))
            used += [words[each.start].name for each in instances(words, lacking - {name})]
            (workspace.path / _FOLDER).mkdir(exist_ok=True)
            (workspace.path / written[name]).write_text(f"`default_nettype wire{render(words)}")
    black_boxes = [written.pop(name) for name in _WITHOUT_BEHAVIOUR if name in written]
    return sorted(written.values()), black_boxes


def primitives_among(files: Iterable[str]) -> list[str]:
    """The names of the primitives whose models are among a circuit's prepared files."""
    return [Path(path).stem for path in files if path.startswith(f"{_FOLDER}/")]


@cache
def _models(library: Path) -> dict[str, str]:
    """The text of each model, as it is with no macro defined."""
    kept, is_read = [], [True]
    tokens = for_synthesis(library.name, library.read_text("utf-8"))
    for token in tokens:
        if token.text in ("`ifdef", "`ifndef"):
            is_read.append(token.text == "`ifndef")
            next(tokens)
        elif token.text == "`else":
            is_read[-1] = not is_read[-1]
        elif token.text == "`endif":
            is_read.pop()
        elif all(is_read):
            kept.append(token.space + token.text)
    return {found[1]: found[0] for found in _MODULE.finditer("".join(kept))}
