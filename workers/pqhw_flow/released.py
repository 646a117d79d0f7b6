"""The recipes as release 3f8e382 computed them, for the steps that still measure as it did."""

from collections.abc import Mapping

from pqhw_catalog.cell_libraries import is_asic
from pqhw_catalog.fingerprints.released import RELEASED
from pqhw_catalog.record import digest
from pqhw_catalog.requests import RecipeKey

# That release's route recipe also held the build of Yosys. Today a route depends on the netlist.
_YOSYS = "0.69 (conda-forge py313h96e71be_0)"


def released_recipe(key: RecipeKey, builds: Mapping[str, str]) -> str:
    """The release's digest for a step with these tools."""
    code: dict[str, str] = RELEASED["steps"]
    simulate = digest(code["simulate"], builds.get("verilator"))
    synthesize = digest(code["synthesize"], builds.get("yosys", _YOSYS))
    library = []
    if key.device and is_asic(key.device):
        library = [digest(digest(synthesize, code["asic"]), builds[key.device])]
    match key.step:
        case "simulate":
            return digest(simulate, key.model)
        case "record":
            return digest(simulate, key.model, code["record"])
        case "synthesize":
            return library[0] if library else synthesize
        case "modules":
            return digest(synthesize, code["modules"])
        case "netlist":
            return digest(simulate, key.model, digest(synthesize, code["netlist"]), *library)
        case "route":
            return digest(synthesize, code["route"], builds["nextpnr"])
    raise ValueError(f"release 3f8e382 had no {key.step} step")
