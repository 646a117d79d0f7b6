"""Requests: what each run is asked to do.

A request holds everything that its step depends on except the worker's own tools and code, which
are its *recipe*. The two together are the run's fingerprint. Each step belongs to one stage, and
so to one queue.
"""

from functools import lru_cache
from operator import not_
from typing import Annotated, ClassVar, Literal, NamedTuple, get_args

from pydantic import Field, TypeAdapter

from pqhw_catalog.choices import Scalar
from pqhw_catalog.families import Family, RoutingFlag, SynthesisFlag
from pqhw_catalog.fingerprints.released import released_key
from pqhw_catalog.firmware import FirmwareBuild
from pqhw_catalog.literals import MacroText, ParameterValue
from pqhw_catalog.manifest import Identifier, InstancePath
from pqhw_catalog.record import Record, digest
from pqhw_catalog.source_paths import VERILOG, VHDL, FolderPath, SourcePath, has_suffix
from pqhw_catalog.targets import STAGES, Stage
from pqhw_catalog.tree_model import ANY_TREE_MODEL, is_tree_model


class Source(Record):
    path: SourcePath
    digest: str
    listed: bool = Field(default=True, exclude_if=bool)
    """False for a file that is here only because another includes it, or reads it as data."""

    @property
    def is_compiled(self) -> bool:
        return self.listed and has_suffix(self.path, VERILOG + VHDL)


class Circuit(Record):
    """A top module with its parameters elaborated. Sets that elaborate alike share one."""

    top: Identifier
    sources: tuple[Source, ...]
    parameters: dict[Identifier, ParameterValue]
    defines: dict[Identifier, MacroText] = Field(default={}, exclude_if=lambda value: not value)
    include_dirs: tuple[FolderPath, ...] = Field(default=(), exclude_if=lambda value: not value)
    latches: bool = Field(default=False, exclude_if=not_)
    """Builds latches as they are written. Otherwise a latch is a fault."""
    firmware: FirmwareBuild | None = Field(default=None, exclude_if=not_)


class SimulateRequest(Record):
    stage: ClassVar[Stage] = "simulate"
    step: Literal["simulate"] = "simulate"
    circuit: Circuit
    model: str
    model_digest: str
    """A worker needs this exact model, since the RTL and the model share a bus layout."""
    set: str
    facts: dict[str, int]
    params: dict[str, Scalar]
    units: int
    max_cycles: int
    secrets: bool = False
    operations: tuple[str, ...] = Field(default=(), exclude_if=not_)
    """The only operations to call. By default, all that the model offers."""
    declined_checks: tuple[str, ...] = Field(default=(), exclude_if=not_)
    """The model's optional checks whose calls are left out."""


class SynthesizeRequest(Record):
    stage: ClassVar[Stage] = "synthesize"
    step: Literal["synthesize"] = "synthesize"
    circuit: Circuit
    family: Family
    dsp: bool
    flags: tuple[SynthesisFlag, ...]
    core: InstancePath | None = Field(default=None, exclude_if=not_)
    """The instance to measure, in place of the top module."""
    clock: Identifier | None = Field(default=None, exclude_if=not_)
    """The port that the user says is a clock."""
    any_clocking: bool = Field(default=False, exclude_if=not_)
    """Accepts any clocks, or none. Otherwise every register must be clocked by `clk_i`."""
    needs_fault_check: bool = Field(default=False, exclude_if=not_)
    """Keeps a synthesis of release 3f8e382, which made no such check, from being reused."""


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
    target: str
    seed: int
    flags: tuple[RoutingFlag, ...] = Field(default=(), exclude_if=not_)
    netlist: str | None = None
    """The digest of the netlist. None before synthesis, and for one of release 3f8e382."""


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


_STEPS_BY_STAGE = {
    stage: [kind.model_fields["step"].default for kind in get_args(Request) if kind.stage == stage]
    for stage in STAGES
}
_STEPS_WITH_A_MODEL = ("simulate", "netlist", "record")


class RecipeKey(NamedTuple):
    """Names one recipe of a toolchain. As text, it is these parts with colons between them."""

    step: str
    model: str | None = None
    """The model's name and digest, as `NAME:DIGEST`, if the step runs one."""
    device: str | None = None
    """The family that the step builds for, or the target that it routes for."""

    def __str__(self) -> str:
        return ":".join(filter(None, self))

    @staticmethod
    @lru_cache(maxsize=4096)
    def parse(text: str) -> "RecipeKey":
        step, *rest = text.split(":")
        if step in _STEPS_WITH_A_MODEL:
            return RecipeKey(step, ":".join(rest[:2]), ":".join(rest[2:]) or None)
        return RecipeKey(step, None, ":".join(rest) or None)


def recipe_key(request: Request) -> str:
    """The name of the recipe that carries out a request."""
    match request:
        case SimulateRequest():
            key = RecipeKey(request.step, _model_of(request))
        case RecordRequest():
            key = RecipeKey(request.step, _model_of(request.simulation))
        case SynthesizeRequest():
            key = RecipeKey(request.step, device=request.family)
        case ModulesRequest():
            key = RecipeKey(request.step, device=request.synthesis.family)
        case NetlistRequest():
            key = RecipeKey(request.step, _model_of(request.simulation), request.synthesis.family)
        case RouteRequest():
            key = RecipeKey(request.step, device=request.target)
    return str(key)


def _model_of(simulation: SimulateRequest) -> str:
    if is_tree_model(simulation.model):
        return ANY_TREE_MODEL
    return f"{simulation.model}:{simulation.model_digest}"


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
        """The recipe for a request. It is empty if this toolchain lacks it, so no worker has it."""
        return self.recipe_named(recipe_key(request)) or ""

    def recipe_named(self, key: str) -> str | None:
        """The recipe of that key, also in a toolchain that release 3f8e382 stored."""
        return self.recipes.get(key) or self.recipes.get(released_key(key))

    def recipes_of(self, stage: Stage) -> set[str]:
        """The recipes of every step of a stage."""
        return {self.recipes[key] for key in self._keys_of(stage)}

    def task(self, request: Request) -> str:
        """What a worker must be able to do to take a request: its recipe, for its device."""
        return _task(self.recipe(request), recipe_key(request))

    def tasks_of(self, stage: Stage) -> set[str]:
        """What a worker with this toolchain can do in a stage's queue."""
        return {_task(self.recipes[key], key) for key in self._keys_of(stage)}

    def _keys_of(self, stage: Stage) -> list[str]:
        steps = _STEPS_BY_STAGE[stage]
        return [key for key in self.recipes if RecipeKey.parse(key).step in steps]

    def fingerprint(self, request: Request) -> str:
        """What identifies a run. Routing depends on the netlist, and not on how that was made."""
        if isinstance(request, RouteRequest):
            irrelevant = "synthesis" if request.netlist else "netlist"
            return digest(request.model_dump(exclude={irrelevant}), self.recipe(request))
        return digest(request, self.recipe(request))

    def with_back_ends_of(self, other: "Toolchain") -> "Toolchain":
        """This toolchain, plus the other's recipes for the steps and devices that it lacks."""
        own = {(key.step, key.device) for key in map(RecipeKey.parse, self.recipes)}
        added = {
            text: recipe
            for text, recipe in other.recipes.items()
            if (key := RecipeKey.parse(text)).device and (key.step, key.device) not in own
        }
        if not added:
            return self
        return Toolchain(recipes=self.recipes | added, versions=other.versions | self.versions)


def _task(recipe: str, key: str) -> str:
    """Two back ends can have one recipe, as they had in release 3f8e382, so the device is added."""
    device = RecipeKey.parse(key).device
    return f"{recipe}:{device}" if device else recipe
