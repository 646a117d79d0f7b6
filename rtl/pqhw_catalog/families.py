"""The families of `targets.toml`. Only results of one family are ranked against each other."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import StringConstraints

from pqhw_catalog.area import AreaWeights
from pqhw_catalog.cell_libraries import ASIC_PATTERN, is_asic
from pqhw_catalog.choices import ConfigError
from pqhw_catalog.record import Record
from pqhw_catalog.vivado.parts import TARGET_PATTERN, is_vivado

TargetKind = Literal["fpga", "asic"]
TARGETS_FILE: dict[str, Any] = tomllib.loads(
    Path(__file__).with_name("targets.toml").read_text(encoding="utf-8")
)


class DeviceFamily(Record):
    """Devices that one tool synthesises for alike, and whose area has one unit."""

    name: str
    kind: TargetKind
    backend: str
    """The folder in `pqhw_flow/backends` that builds for it."""
    unit: str
    options: tuple[Literal["dsp", "by_module", "verify_netlist"], ...] = ()
    """The switches of a configuration that the back end supports."""
    flags: tuple[str, ...] = ()
    """The synthesis flags that a `design.toml` may ask for."""
    routing_flags: tuple[str, ...] = ()
    """The flags for placing and routing that a `design.toml` may ask for."""
    latches: bool = False
    """Whether it has a cell for a latch."""
    max_seeds: int | None = None
    """Set if its tool has no seeds, and only so many strategies to use in their place."""
    device_pattern: str | None = None
    """A regular expression that finds the family in a paper's part name, given in lower case."""
    weights: AreaWeights | None = None
    """None for a cell library, whose synthesis gives the area itself."""

    @property
    def area_definition(self) -> str:
        """How `area.total` follows from the resources, as a sentence."""
        weights = self.weights
        if weights is None:
            return f"{self.unit} = the cells' area over that of the smallest two-input NAND."
        lut, ff = _over("LUT", weights.luts_per_unit), _over("FF", weights.ffs_per_unit)
        formula = f"max({lut}, {ff}) + {weights.bram:g} BRAM + {weights.dsp:g} DSP"
        return f"{self.unit} = {formula}{', rounded up' if weights.round_up else ''}."


def _over(resource: str, divisor: int) -> str:
    return resource if divisor == 1 else f"{resource}/{divisor}"


def _read_family(name: str, entry: Mapping[str, Any] | None = None) -> DeviceFamily:
    """An entry's `like` names another family, which gives every key that the entry lacks."""
    entry = dict(entry or TARGETS_FILE["families"][name])
    inherited = dict(_read_family(entry.pop("like"))) if "like" in entry else {}
    return DeviceFamily.model_validate(inherited | entry | {"name": name})


FPGA_FAMILIES = {name: _read_family(name) for name in TARGETS_FILE["families"]}

if TYPE_CHECKING:
    FpgaFamily = str
    SynthesisFlag = str
    RoutingFlag = str
else:
    FpgaFamily = Literal[*FPGA_FAMILIES]
    SynthesisFlag = Literal[*(flag for each in FPGA_FAMILIES.values() for flag in each.flags)]
    RoutingFlag = Literal[*(flag for each in FPGA_FAMILIES.values() for flag in each.routing_flags)]
Family = (
    FpgaFamily
    | Annotated[str, StringConstraints(pattern=ASIC_PATTERN)]
    | Annotated[str, StringConstraints(pattern=TARGET_PATTERN)]
)
"""The name of a family. Each cell library and each part of Vivado's is one, named as its target."""
_VIVADO = _read_family("vivado", TARGETS_FILE["vivado"])
BACKENDS = sorted(
    {each.backend for each in (*FPGA_FAMILIES.values(), _VIVADO)}
    | {TARGETS_FILE["cell_library"]["backend"]}
)


def family_named(name: str) -> DeviceFamily:
    """The family of that name, also a cell library that is no longer offered.

    Raises `ConfigError` for any other name.
    """
    if is_asic(name):
        return DeviceFamily(name=name, **TARGETS_FILE["cell_library"])
    if is_vivado(name):
        return _VIVADO.model_copy(update={"name": name})
    if name not in FPGA_FAMILIES:
        raise ConfigError("family", f"unknown family {name!r}", FPGA_FAMILIES)
    return FPGA_FAMILIES[name]


def family_of_part(part: str) -> str | None:
    """The family of `targets.toml` that a paper's figures for this part would be given."""
    patterns = ((name, each.device_pattern) for name, each in FPGA_FAMILIES.items())
    return next((name for name, pattern in patterns if pattern and re.search(pattern, part)), None)
