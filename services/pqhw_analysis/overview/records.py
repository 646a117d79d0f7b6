"""The overview, as the API gives it."""

from typing import Literal, get_args
from uuid import UUID

from pydantic import Field

from pqhw_catalog.config import Config
from pqhw_catalog.figure import FigureValues, Number
from pqhw_catalog.kinds import WHOLE_SCHEME
from pqhw_catalog.record import Record
from pqhw_catalog.targets import Target
from pqhw_catalog.title import Title
from pqhw_db.estimates import Estimate

Kind = Literal["kem", "signature"]
OPERATIONS: dict[Kind, tuple[str, ...]] = {kind: WHOLE_SCHEME[kind] for kind in get_args(Kind)}


class Core(Record):
    """A result of a complete core."""

    result_id: str
    config: Config
    title: Title
    figures: FigureValues = Field(description="With only the section's operations.")
    totals: dict[str, Number] = Field(
        description="Cycles, latency and their products with area, summed over those operations."
    )
    memory: dict[str, Number] = Field(
        description="The resources of its processor's memory, if `figures` leave that out."
    )
    clock_origin: str | None = Field(description="How its clock was found, or why it has none.")
    caution: str | None
    too_large: str | None = Field(description="Why it does not fit the chosen target by itself.")
    older: bool
    bundled: bool

    def needs(self, resource: str) -> Number:
        """How much of a part it takes, with its memory."""
        return self.figures.circuit[resource] + self.memory.get(resource, 0)


class MeasureOffer(Record):
    """A job that would fill in what an entry lacks."""

    config: Config = Field(description="To send to `POST /jobs`.")
    estimate: Estimate
    job_id: UUID | None = Field(description="Set if that job is already queued or running.")


class OverviewEntry(Record):
    """One design and parameter set."""

    name: str = Field(description="The design's title.")
    design: str
    scheme: str
    set: str
    level: int | None = Field(description="The design's lowest that is at least the one asked for.")
    sizes: dict[str, Number] = Field(description="By the names of `/figures`.")
    core: Core | None = Field(description="Its best result. Null if it has none in this family.")
    among: int = Field(description="How many like configurations that is the best of.")
    ranked_by: str | None = Field(description="`best`, or what stood in where none had it.")
    is_best_set: bool = Field(description="Whether it is the entry that stands for its design.")
    other_sets: int = Field(description="How many more sets the design has at this level.")
    measure: MeasureOffer | None


class OperationName(Record):
    name: str
    title: str


class OverviewSection(Record):
    kind: Kind
    operations: list[OperationName]
    entries: list[OverviewEntry] = Field(
        description="In the order of the schemes, and not by rank."
    )


class Member(Record):
    name: str = Field(description="The design's title.")
    core: Core


class CorePair(Record):
    """A KEM and a signature core side by side. They were not built or routed together."""

    kem: Member
    signature: Member
    uses: dict[str, Number] = Field(description="The sum of each of `resources`, with `memory`.")
    fits: bool | None = Field(description="Null if there is no cap.")
    over: list[str] = Field(description="The resources of which it needs more than the cap.")
    nearly_full: bool = Field(description="It takes over 90% of one of the part's resources.")


class PairBudget(Record):
    resources: list[str] = Field(description="The figures that can have a cap on this target.")
    caps: dict[str, Number] = Field(description="The lower of each `max` and the part's capacity.")
    cap_errors: dict[str, str] = Field(description="By figure, why its `typed_max` is not applied.")
    pairs: list[CorePair] = Field(
        description="For each two designs, the best configurations that fit together, or else those"
        " that come closest. Those that fit are first."
    )


class Overview(Record):
    level: int
    levels: list[int] = Field(description="The levels worth offering.")
    target: Target
    best: str = Field(description="The figure by which configurations are chosen.")
    goals: list[str] = Field(description="The figures worth offering for that.")
    sections: list[OverviewSection]
    budget: PairBudget
    notes: list[str] = Field(description="What the overview had to leave out.")
