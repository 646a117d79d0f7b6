"""Area by module, from a second synthesis that keeps the hierarchy."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from pqhw_catalog.families import Family
from pqhw_catalog.reports import ModuleArea, ModulesReport
from pqhw_catalog.requests import ModulesRequest
from pqhw_flow.synthesize.cells import count_resources
from pqhw_flow.synthesize.yosys import run_yosys, synthesis_script
from pqhw_flow.workspace import Workspace


def measure_modules(
    workspace: Workspace, request: ModulesRequest, files: list[str]
) -> ModulesReport:
    script = [*synthesis_script(request.synthesis, files, flat=False), "write_json modules.json"]
    top = request.circuit.top
    run_yosys(workspace, "modules.ys", script)
    netlist = json.loads((workspace.path / "modules.json").read_bytes())["modules"]
    modules = tuple(_instances(netlist, request.synthesis.family, top, top))
    for each in modules:
        workspace.note(f"{each.lut:10,} LUT {each.ff:10,} FF  {each.instance}")
    return ModulesReport(modules=modules)


def _instances(
    netlist: Mapping[str, Any], family: Family, module: str, path: str
) -> Iterator[ModuleArea]:
    own: Counter[str] = Counter()
    children = {}
    for name, cell in netlist[module]["cells"].items():
        inner = netlist.get(cell["type"])
        if inner is None or "blackbox" in inner["attributes"]:
            own[cell["type"]] += 1
        else:
            children[name] = cell["type"]
    # The front end names each instance's module <source name>$<path>.
    source_name = module.split("$")[0]
    yield ModuleArea(instance=path, module=source_name, **count_resources(family, own).model_dump())
    for name, inner_module in sorted(children.items()):
        yield from _instances(netlist, family, inner_module, f"{path}.{name}")
