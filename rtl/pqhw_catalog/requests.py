"""What a run is asked.

A request holds everything that its step depends on except the worker's own tools and code, which
are its *recipe*. The two together are the run's fingerprint. Each step belongs to one stage, and
so to one queue.
"""

from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field, TypeAdapter

from pqhw_catalog.cell_libraries import is_asic
from pqhw_catalog.choices import Scalar
from pqhw_catalog.families import Family, SynthesisFlag
from pqhw_catalog.manifest import Identifier, SourcePath
from pqhw_catalog.record import Record, digest, digest_files
from pqhw_catalog.targets import Stage
from pqhw_models.registry import MODELS


class Source(Record):
    path: SourcePath
    digest: str


class Circuit(Record):
    """A top module with its parameters elaborated. Sets that elaborate alike share one."""

    top: Identifier
    sources: tuple[Source, ...]
    parameters: dict[Identifier, int]


class SimulateRequest(Record):
    stage: ClassVar[Stage] = "simulate"
    step: Literal["simulate"] = "simulate"
    circuit: Circuit
    model: str
    model_digest: str
    """RTL and model must agree on the bus layout, so a worker needs this very model."""
    set: str
    facts: dict[str, int]
    params: dict[str, Scalar]
    units: int
    max_cycles: int
    secrets: bool = False


class SynthesizeRequest(Record):
    stage: ClassVar[Stage] = "synthesize"
    step: Literal["synthesize"] = "synthesize"
    circuit: Circuit
    family: Family
    dsp: bool
    flags: tuple[SynthesisFlag, ...]


class _AfterSynthesis(Record):
    synthesis: SynthesizeRequest

    @property
    def circuit(self) -> Circuit:
        return self.synthesis.circuit


class ModulesRequest(_AfterSynthesis):
    """The same synthesis with the hierarchy kept."""

    stage: ClassVar[Stage] = "synthesize"
    step: Literal["modules"] = "modules"


class NetlistRequest(_AfterSynthesis):
    """The simulation again, on the synthesised netlist."""

    stage: ClassVar[Stage] = "synthesize"
    step: Literal["netlist"] = "netlist"
    simulation: SimulateRequest


class RouteRequest(_AfterSynthesis):
    stage: ClassVar[Stage] = "route"
    step: Literal["route"] = "route"
    target: Literal["ecp5-85", "ecp5-45", "ecp5-25"]
    seed: int


class RecordRequest(Record):
    """One call of each operation as bus traffic, for a testbench. No job needs it."""

    stage: ClassVar[Stage] = "simulate"
    step: Literal["record"] = "record"
    simulation: SimulateRequest

    @property
    def circuit(self) -> Circuit:
        return self.simulation.circuit


Request = (
    SimulateRequest
    | SynthesizeRequest
    | ModulesRequest
    | NetlistRequest
    | RouteRequest
    | RecordRequest
)
REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="step")])


def recipe_key(request: Request) -> str:
    """The step, and the model or the cell library if the step uses one."""
    if isinstance(request, SynthesizeRequest) and is_asic(request.family):
        return f"{request.step}:{request.family}"
    simulation = (
        request.simulation if isinstance(request, NetlistRequest | RecordRequest) else request
    )
    if isinstance(simulation, SimulateRequest):
        key = f"{request.step}:{simulation.model}:{simulation.model_digest}"
        source = netlist_source(request)
        return f"{key}:{source.family}" if source and is_asic(source.family) else key
    return request.step


def model_digest(name: str) -> str:
    """Of the model's code as it is on disk now."""
    model = MODELS[name]
    operations = [operation.__qualname__ for operation in model.operations]
    return digest(operations, digest_files(model.source_files()))[:16]


def netlist_source(request: Request) -> SynthesizeRequest | None:
    """The synthesis whose netlist the step reads."""
    return request.synthesis if isinstance(request, NetlistRequest | RouteRequest) else None


class Toolchain(Record):
    """A worker's tools and code, as one digest for each `recipe_key`."""

    recipes: dict[str, str]
    versions: dict[str, str]

    @property
    def id(self) -> str:
        return digest(self.recipes)

    def recipe(self, request: Request) -> str:
        """Empty for a model or library that this toolchain lacks, so that no worker takes it."""
        return self.recipes.get(recipe_key(request), "")

    def recipes_of(self, stage: Stage) -> set[str]:
        steps = [
            kind.model_fields["step"].default for kind in get_args(Request) if kind.stage == stage
        ]
        return {recipe for key, recipe in self.recipes.items() if key.split(":")[0] in steps}

    def fingerprint(self, request: Request) -> str:
        return digest(request, self.recipe(request))
