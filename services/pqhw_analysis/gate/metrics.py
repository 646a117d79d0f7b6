"""The figures that a gate judges."""

from dataclasses import dataclass

from pqhw_catalog.cell_libraries import is_asic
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
    "memory_bits": Metric("synthesize", 0),
    "area": Metric("synthesize", 0.05),
    CLOCK: Metric("route", 0.03),
}

_RESOURCES = ("lut", "ff", "bram", "dsp", "memory_bits")

Key = tuple[str, str | None]
"""A metric, and its operation if it has one."""


def stage_of(metric: str, target: str) -> Stage | None:
    """The stage that measures it, or None if the target has no such figure."""
    if not is_asic(target):
        return None if metric == "memory_bits" else METRICS[metric].stage
    if metric in ("lut", "bram", "dsp"):
        return None
    return "synthesize" if metric == CLOCK else METRICS[metric].stage


def figures(result: Result) -> dict[Key, float]:
    found: dict[Key, float] = {
        (name, operation): getattr(each, name)
        for operation, each in result.operations.items()
        for name, metric in METRICS.items()
        if metric.of_operation
    }
    if result.area:
        amounts = ((name, getattr(result.area, name)) for name in _RESOURCES)
        found |= {(name, None): amount for name, amount in amounts if amount is not None}
        found["area", None] = result.area.total
    if result.timing:
        found[CLOCK, None] = result.timing.fmax_mhz
    return found


def is_worse(metric: str, value: float, than: float) -> bool:
    return value < than if metric == CLOCK else value > than
