"""The fields of a configuration, described once.

The sweep reader, the API's request body and filters, the exports, the command line's flags and the
dashboard's form all follow from this list. It imports no library, to keep `pqhw --help` quick.
"""

from dataclasses import dataclass
from typing import Literal

MAX_SEEDS = 32
MAX_LABEL_LENGTH = 200


@dataclass(frozen=True)
class ConfigField:
    """One field of a configuration. `Config` has an attribute of the same name."""

    name: str
    type: Literal["string", "integer", "boolean", "object"]
    group: Literal["subject", "flow", "origin"]
    """`subject` picks the circuit, `flow` how it is measured, and `origin` whose it is."""
    label: str
    """Its heading in a form."""
    description: str
    default: bool | int | None = None
    """None if it has no default, or if that depends on the other fields."""
    stage: Literal["simulate", "synthesize", "route"] = "simulate"
    """A configuration that ends before this stage does not keep the field's value."""
    takes_all: bool = True
    """Whether "all" stands for each of its values in a sweep."""

    @property
    def flag(self) -> str:
        """Its name on the command line, without the two hyphens before it."""
        return self.name.replace("_", "-")

    @property
    def help(self) -> str:
        """The description, followed by the default."""
        if self.default is None:
            return self.description
        if self.type == "boolean":
            return f"{self.description} {'On' if self.default else 'Off'} by default."
        return f"{self.description} By default {self.default}."


_FIELDS = (
    ConfigField(
        name="design",
        type="string",
        group="subject",
        label="Design",
        description="By default the scheme's complete core, or else its usual multiplier.",
    ),
    ConfigField(
        name="scheme",
        type="string",
        group="subject",
        label="Scheme",
        description="With a level, it picks the parameter set.",
    ),
    ConfigField(
        name="set",
        type="string",
        group="subject",
        label="Set",
        description="A parameter set by name.",
    ),
    ConfigField(
        name="level",
        type="integer",
        group="subject",
        label="Level",
        description="The NIST security level.",
    ),
    ConfigField(
        name="parallelism",
        type="integer",
        group="subject",
        label="Parallelism",
        description="Sets the design's main parameter.",
    ),
    ConfigField(
        name="params",
        type="object",
        group="subject",
        label="Parameters",
        description="The design's own parameters, by name.",
    ),
    ConfigField(
        name="target",
        type="string",
        group="flow",
        label="Target",
        description="The device, FPGA family or cell library, such as ecp5-85 (the default), xc7"
        " or asic-osu018.",
    ),
    ConfigField(
        name="until",
        type="string",
        group="flow",
        label="Last stage",
        description="simulate gives cycles, synthesize area, and route a clock."
        " By default the target's last stage.",
    ),
    ConfigField(
        name="seeds",
        type="integer",
        group="flow",
        label="Seeds",
        description=f"The number of routing runs, up to {MAX_SEEDS}. The clock is their median.",
        default=1,
        stage="route",
        takes_all=False,
    ),
    ConfigField(
        name="dsp",
        type="boolean",
        group="flow",
        label="DSP blocks",
        description="Let synthesis use DSP blocks.",
        default=False,
    ),
    ConfigField(
        name="by_module",
        type="boolean",
        group="flow",
        label="Area by module",
        description="Also measure the area of each module, with a second synthesis.",
        default=True,
        stage="synthesize",
    ),
    ConfigField(
        name="verify_netlist",
        type="boolean",
        group="flow",
        label="Verify the netlist",
        description="Also run the test calls on the netlist.",
        default=False,
        stage="synthesize",
    ),
    ConfigField(
        name="revision",
        type="string",
        group="origin",
        label="Revision",
        description="The id of an uploaded tree. By default the bundled tree.",
    ),
    ConfigField(
        name="label",
        type="string",
        group="origin",
        label="Label",
        description=f"Your own text, kept with the results: up to {MAX_LABEL_LENGTH} characters.",
        takes_all=False,
    ),
)

CONFIG_FIELDS = {field.name: field for field in _FIELDS}
FLOW_FIELDS = tuple(field for field in _FIELDS if field.group == "flow")
