"""The digests of the code and tools behind each step. An edit invalidates only what it touches."""

from pathlib import Path

from pqhw_catalog.record import digest, digest_files
from pqhw_catalog.requests import Toolchain, model_digest
from pqhw_flow.liberty_files import liberty_digests
from pqhw_flow.tools import Tools
from pqhw_models.registry import MODELS

_FLOW = Path(__file__).parent


def compute_toolchain(tools: Tools) -> Toolchain:
    """Reads the files as they are on disk now."""
    simulate = digest(_code("sources.py", "simulate/*"), tools.verilator)
    synthesize = digest(_code("sources.py", "synthesize/*"), tools.yosys)
    recipes = {
        "synthesize": synthesize,
        "modules": digest(synthesize, _code("modules.py")),
        "route": digest(synthesize, _code("route/*"), tools.nextpnr),
    }
    asic = digest(synthesize, _code("asic/*"))
    libraries = {target: digest(asic, file) for target, file in liberty_digests().items()}
    recipes |= {f"synthesize:{target}": recipe for target, recipe in libraries.items()}
    netlist = digest(synthesize, _code("netlist.py"))
    record = _code("record.py")
    for name in MODELS:
        model = f"{name}:{model_digest(name)}"
        recipes[f"simulate:{model}"] = digest(simulate, model)
        recipes[f"record:{model}"] = digest(simulate, model, record)
        recipes[f"netlist:{model}"] = digest(simulate, model, netlist)
        for target, recipe in libraries.items():
            recipes[f"netlist:{model}:{target}"] = digest(simulate, model, netlist, recipe)
    versions = {"verilator": tools.verilator, "yosys": tools.yosys, "nextpnr": tools.nextpnr}
    return Toolchain(recipes=recipes, versions=versions)


def _code(*patterns: str) -> str:
    paths = (path for pattern in patterns for path in sorted(_FLOW.glob(pattern)))
    return digest_files(path for path in paths if path.suffix in (".py", ".cpp", ".h"))
