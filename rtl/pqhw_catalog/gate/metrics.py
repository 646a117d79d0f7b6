"""The figures that a gate judges."""

from dataclasses import dataclass

from pqhw_catalog.result import Result
from pqhw_catalog.targets import Stage

CLOCK = "fmax_mhz"


@dataclass(frozen=True)
class Metric:
    stage: Stage
    tolerance: float | None = None
    """The default share by which it may worsen. None for one that compares exactly."""

    @property
    def of_operation(self) -> bool:
        return self.stage == "simulate"


# Renaming a signal moves Yosys's logic by a few percent, but not its blocks.
METRICS = {
    "cycles": Metric("simulate"),
    "cycles_max": Metric("simulate"),
    "compute_cycles": Metric("simulate"),
    "lut": Metric("synthesize", 0.05),
    "ff": Metric("synthesize", 0.05),
    "bram": Metric("synthesize", 0),
    "dsp": Metric("synthesize", 0),
    "area": Metric("synthesize", 0.05),
    CLOCK: Metric("route", 0.03),
}

Key = tuple[str, str | None]
"""A metric, and its operation if it has one."""


def figures(result: Result) -> dict[Key, float]:
    found: dict[Key, float] = {
        (name, operation): getattr(each, name)
        for operation, each in result.operations.items()
        for name, metric in METRICS.items()
        if metric.of_operation
    }
    if result.area:
        found |= {(name, None): getattr(result.area, name) for name in ("lut", "ff", "bram", "dsp")}
        found["area", None] = result.area.total
    if result.timing:
        found[CLOCK, None] = result.timing.fmax_mhz
    return found


def is_worse(metric: str, value: float, than: float) -> bool:
    return value < than if metric == CLOCK else value > than
