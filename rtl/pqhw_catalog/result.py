"""A result, and the arithmetic from the stages' reports to its figures."""

from collections.abc import Sequence
from statistics import median

from pydantic import Field

from pqhw_catalog.config import Config
from pqhw_catalog.record import Record
from pqhw_catalog.stages import Cycles, RouteReport, Verification
from pqhw_catalog.targets import Area


class OperationFigures(Cycles):
    latency_us: float | None = Field(description="cycles / fmax_mhz")
    area_cycles: float | None = Field(description="area.total x cycles")
    at: float | None = Field(description="area.total x latency in ms")


class Timing(Record):
    fmax_mhz: float = Field(description="After routing; the median over the seeds.")
    fmax_min_mhz: float
    fmax_max_mhz: float
    seeds: int


class Tools(Record):
    verilator: str
    yosys: str | None
    nextpnr: str | None


class Fingerprints(Record):
    rtl: str = Field(description="The design's sources and `design.toml`.")
    tools: str = Field(description="The tool builds, scripts and model of the stages asked for.")
    runs: tuple[str, ...] = Field(description="The runs that gave the figures.")


class Result(Record):
    """What was not measured is null."""

    config: Config
    verified: bool
    verification: Verification
    operations: dict[str, OperationFigures]
    area: Area | None
    timing: Timing | None
    does_not_fit: str | None = Field(description="Why the design could not be routed on the part.")
    tools: Tools
    fingerprints: Fingerprints


def timing_over_seeds(routes: Sequence[RouteReport]) -> Timing:
    clocks = [route.fmax_mhz for route in routes]
    return Timing(
        fmax_mhz=round(median(clocks), 3),
        fmax_min_mhz=min(clocks),
        fmax_max_mhz=max(clocks),
        seeds=len(clocks),
    )


def operation_figures(counts: Cycles, area: Area | None, timing: Timing | None) -> OperationFigures:
    latency_us = counts.cycles / timing.fmax_mhz if timing else None
    return OperationFigures(
        **counts.model_dump(),
        latency_us=latency_us,
        area_cycles=area.total * counts.cycles if area else None,
        at=area.total * latency_us / 1000 if area and latency_us is not None else None,
    )
