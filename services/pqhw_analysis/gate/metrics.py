"""The figures in the form that the first release offered to programs. pqhw itself uses none of it.

Everything here follows from `pqhw_catalog.figures`, which new code should use.
"""

from dataclasses import dataclass

from pqhw_analysis.gate.findings import values_by_key
from pqhw_catalog.figures import FIGURES
from pqhw_catalog.result import Result
from pqhw_catalog.targets import Stage, target_named

CLOCK = "fmax_mhz"

Key = tuple[str, str | None]
"""A metric, and its operation if it has one."""


@dataclass(frozen=True)
class Metric:
    stage: Stage
    tolerance: float | None = None

    @property
    def of_operation(self) -> bool:
        return self.stage == "simulate"


METRICS = {
    name: Metric(each.stage, each.tolerance)
    for name, each in FIGURES.items()
    if each.always_compared or name == "compute_cycles"
}


def stage_of(metric: str, target: str) -> Stage | None:
    return FIGURES[metric].stage_on(target_named(target))


def figures(result: Result) -> dict[Key, float]:
    return {key: value for key, value in values_by_key(result).items() if key[0] in METRICS}


def is_worse(metric: str, value: float, than: float) -> bool:
    return FIGURES[metric].is_worse(value, than)
