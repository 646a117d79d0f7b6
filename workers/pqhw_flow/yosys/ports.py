"""The ports of a circuit's top module."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pqhw_catalog.requests import Circuit
from pqhw_flow.frontend.units import split_units
from pqhw_flow.frontend.words import PREPARED, parse
from pqhw_flow.workspace import Workspace
from pqhw_flow.yosys.scripts import run_reading, slang_command

_PORTS = "ports.json"


@dataclass(frozen=True)
class Port:
    name: str
    direction: Literal["input", "output", "inout"]
    width: int


def read_ports(workspace: Workspace, circuit: Circuit, files: Sequence[str]) -> list[Port]:
    """The ports with the circuit's parameters applied, in the order of the module's header."""
    script = [f"blackbox {circuit.top}", f"write_json {_PORTS}"]
    run_reading(workspace, "ports.ys", slang_command(circuit, files), script)
    ports = json.loads((workspace.path / _PORTS).read_bytes())["modules"][circuit.top]["ports"]
    units = split_units(parse((workspace.path / PREPARED).read_text("utf-8")))
    names = [word.name for unit in units if unit.name == circuit.top for word in unit.words]
    order = sorted(ports, key=lambda name: names.index(name) if name in names else len(names))
    return [Port(name, ports[name]["direction"], len(ports[name]["bits"])) for name in order]
