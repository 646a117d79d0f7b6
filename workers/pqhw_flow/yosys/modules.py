"""Area by module, from a second synthesis that keeps the hierarchy."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from pqhw_catalog.reports import ModuleArea, ModulesReport
from pqhw_catalog.requests import ModulesRequest
from pqhw_flow.workspace import Workspace
from pqhw_flow.yosys.cells import CellRules, count_resources
from pqhw_flow.yosys.fpga import YosysFpga, synthesis_script
from pqhw_flow.yosys.scripts import run_yosys


def measure_fpga_modules(
    fpga: YosysFpga, workspace: Workspace, request: ModulesRequest, files: list[str]
) -> ModulesReport:
    """The resources of each instance in the design."""
    script = synthesis_script(fpga, request.synthesis, files, flat=False)
    script.append("write_json modules.json")
    top = request.circuit.top
    run_yosys(workspace, "modules.ys", script)
    netlist = json.loads((workspace.path / "modules.json").read_bytes())["modules"]
    modules = tuple(_instances(netlist, fpga.cells, top, top))
    for each in modules:
        workspace.note(f"{each.lut:10,} LUT {each.ff:10,} FF  {each.instance}")
    return ModulesReport(modules=modules)


def _instances(
    netlist: Mapping[str, Any], rules: CellRules, module: str, path: str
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
    yield ModuleArea(instance=path, module=source_name, **count_resources(rules, own).model_dump())
    for name, inner_module in sorted(children.items()):
        yield from _instances(netlist, rules, inner_module, f"{path}.{name}")
