"""What each stage is asked, and what it answers.

A request holds everything that its stage depends on except the worker's own tools and code, which
are its *recipe*. The two together are the run's fingerprint.
"""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from pqhw_catalog.choices import Scalar
from pqhw_catalog.manifest import Identifier, SourcePath, SynthesisFlag
from pqhw_catalog.record import Record, digest
from pqhw_catalog.targets import Family, Resources


class Source(Record):
    path: SourcePath
    digest: str


class Circuit(Record):
    """A top module with its parameters elaborated. Sets that elaborate alike share one."""

    top: Identifier
    sources: tuple[Source, ...]
    parameters: dict[Identifier, int]


class SimulateRequest(Record):
    stage: Literal["simulate"] = "simulate"
    circuit: Circuit
    model: str
    set: str
    facts: dict[str, int]
    params: dict[str, Scalar]
    units: int
    max_cycles: int


class SynthesizeRequest(Record):
    stage: Literal["synthesize"] = "synthesize"
    circuit: Circuit
    family: Family
    dsp: bool
    flags: tuple[SynthesisFlag, ...]


class RouteRequest(Record):
    stage: Literal["route"] = "route"
    synthesis: SynthesizeRequest
    target: Literal["ecp5-85", "ecp5-45", "ecp5-25"]
    seed: int

    @property
    def circuit(self) -> Circuit:
        return self.synthesis.circuit


Request = SimulateRequest | SynthesizeRequest | RouteRequest
REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="stage")])


class Toolchain(Record):
    """A worker's tools and code, as one digest for each stage (for simulation, each model)."""

    recipes: dict[str, str]
    versions: dict[str, str]

    @property
    def id(self) -> str:
        return digest(self.recipes)

    def recipe(self, request: Request) -> str:
        """Empty for a model that this toolchain lacks, so that no worker takes the run."""
        key = f"simulate:{request.model}" if request.stage == "simulate" else request.stage
        return self.recipes.get(key, "")

    def fingerprint(self, request: Request) -> str:
        return digest(request, self.recipe(request))


class Cycles(Record):
    cycles: int = Field(description="The median over the benchmark inputs, transfers included.")
    cycles_min: int
    cycles_max: int
    compute_cycles: int = Field(description="Those of `cycles` in which a unit is busy.")


class Verification(Record):
    calls: int = Field(description="Test calls, each compared with the model in every pass.")
    passes: tuple[str, ...]


class SimulateReport(Record):
    stage: Literal["simulate"] = "simulate"
    verilator: str
    verification: Verification
    benchmarks: dict[str, Cycles]


class SynthesizeReport(Record):
    stage: Literal["synthesize"] = "synthesize"
    yosys: str
    resources: Resources
    cells: dict[str, int]


class RouteReport(Record):
    stage: Literal["route"] = "route"
    nextpnr: str
    fmax_mhz: float


FailureKind = Literal["mismatch", "hang", "compile", "does-not-fit", "limit", "lost", "tool"]


class Failure(Record):
    kind: FailureKind
    message: str

    @property
    def rtl_is_wrong(self) -> bool:
        return self.kind in ("mismatch", "hang", "compile")

    @property
    def is_verdict(self) -> bool:
        """Whether it is a fact about the design, and so may be cached."""
        return self.rtl_is_wrong or self.kind == "does-not-fit"


Report = SimulateReport | SynthesizeReport | RouteReport
Outcome = Report | Failure
OUTCOME: TypeAdapter[Outcome] = TypeAdapter(Outcome)
