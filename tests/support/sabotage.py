"""Runs a step on the real tools, while `sabotage.c` kills or starves one of them.

As a program, it fills the disk of `PQHW_SCRATCH` under each victim named, and prints the failures.
"""

import json
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.config import resolve
from pqhw_catalog.plan import make_plan
from pqhw_catalog.requests import ModulesRequest, RecordRequest, RouteRequest, netlist_source
from pqhw_flow.runner import execute
from pqhw_flow.settings import FlowSettings
from pqhw_flow.tools import Tools, find_tools
from pqhw_flow.workspace import open_workspace
from tests.support.flow import CHECKOUT, TINY_TREE

_COMPILERS = ("*-c++", "cc1plus", "as")


class Victim(NamedTuple):
    step: str
    program: str
    """A pattern for its name."""
    start: int = 1
    """Its first start to be harmed, among those of the step."""

    def __str__(self):
        return f"{self.step}:{self.program}:{self.start}"


@dataclass(frozen=True)
class _HarmedTools(Tools):
    variables: tuple[tuple[str, str], ...] = ()

    def environment(self):
        return super().environment() | dict(self.variables)


def build_saboteur(folder, name="sabotage"):
    """Compiles a C file of this folder into a library to preload."""
    tools, library = find_tools(FlowSettings()), folder / f"{name}.so"
    command = [*tools.command("gcc"), "-shared", "-fPIC", "-w", "-o", library]
    subprocess.run(
        [*command, Path(__file__).with_name(f"{name}.c")], env=tools.environment(), check=True
    )
    return library


def harmed_outcome(library, victim, harm):
    """The outcome of the victim's step. It fails the test if the victim never started."""
    count = library.with_name("starts")
    count.write_bytes(b"")
    variables = {
        "LD_PRELOAD": str(library),
        "SABOTAGE_PROGRAM": victim.program,
        "SABOTAGE_FROM": str(victim.start),
        "SABOTAGE_HARM": harm,
        "SABOTAGE_COUNT": str(count),
    }
    if victim.program in _COMPILERS:
        variables["CCACHE_DISABLE"] = "1"
    tools = _HarmedTools(**vars(find_tools(FlowSettings())), variables=tuple(variables.items()))
    # Yosys never ends on a file of ABC's that is cut short, nor Python when it has no memory.
    execution = _execute(*_request(victim.step), tools, synthesize_seconds=60, route_seconds=60)
    assert count.stat().st_size >= victim.start, f"{victim} did not start:\n{execution.log}"
    return execution.outcome


def unharmed_outcome(step):
    return _unharmed(step).outcome


@cache
def _unharmed(step):
    return _execute(*_request(step), find_tools(FlowSettings()))


def _execute(request, contents, netlist, tools, **limits):
    with open_workspace(request.stage, tools, FlowSettings(build_jobs=1, **limits)) as workspace:
        return execute(workspace, request, contents, netlist)


@cache
def _request(step):
    """The request, sources and netlist of `NAME` or `NAME@TARGET`."""
    name, _, target = step.partition("@")
    catalog = load_catalog(CHECKOUT / "tests/cases/rtl/vhdl" if name == "vhdl" else TINY_TREE)
    document = {"set": "saber", "target": target or "ecp5-25"}
    plan = make_plan(catalog, resolve(catalog, document))
    request = {
        "vhdl": plan.simulate,
        "simulate": plan.simulate,
        "record": RecordRequest(simulation=plan.simulate),
        "synthesize": plan.synthesize,
        "core": plan.synthesize.model_copy(update={"core": "u_b"}),
        "modules": ModulesRequest(synthesis=plan.synthesize),
        "netlist": plan.netlist,
        "route": RouteRequest(synthesis=plan.synthesize, target=plan.config.target, seed=1),
    }[name]
    netlist = _unharmed(f"synthesize@{target}").netlist if netlist_source(request) else None
    return request, catalog.contents(), netlist


if __name__ == "__main__":
    for each in json.loads(sys.argv[2]):
        print(harmed_outcome(Path(sys.argv[1]), Victim(*each), "full-disk").model_dump_json())
