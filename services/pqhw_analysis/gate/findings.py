"""Compares each figure of a result with the base's, and with its budget."""

from collections.abc import Iterator
from math import isclose

from pqhw_analysis.gate.file import Check
from pqhw_analysis.gate.report import Change, Finding
from pqhw_catalog.figure import Figure
from pqhw_catalog.figures import FIGURES, figure_values
from pqhw_catalog.result import Result, Timing

_NOISE_WITH_ONE_SEED = 0.1
"""One seed gives no range, so a change of the clock within 10% counts as noise."""

Values = dict[tuple[str, str | None], float]
"""By a figure's name and its operation, which is None for a figure of the whole circuit."""


def compare_figures(check: Check, head: Result, base: Result | None) -> Iterator[Finding]:
    """A finding for each figure that is always compared, or that the check names."""
    head_values = values_by_key(head)
    base_values = values_by_key(base) if base else {}
    clock_noise = _clock_noise(head.timing, base.timing if base else None)
    for (name, operation), value in head_values.items():
        figure = FIGURES[name]
        limits = [
            each.limit
            for each in check.budgets
            if each.metric == name and each.operation in (None, operation)
        ]
        if not limits and not _is_compared(check, figure, operation, head_values, base_values):
            continue
        base_value, change = base_values.get((name, operation)), None
        if base_value is not None:
            tolerance = check.tolerance.get(name, figure.tolerance or 0)
            change = _change_despite_noise(figure, value, base_value, tolerance, clock_noise)
        strictest = max if figure.better == "higher" else min
        limit = strictest(limits, default=None)
        yield Finding(
            metric=name,
            operation=operation,
            value=value,
            base=base_value,
            change=change,
            budget=limit,
            over_budget=limit is not None and figure.is_worse(value, limit),
        )


def values_by_key(result: Result) -> Values:
    """Every figure that a result has: each operation's, and then the whole circuit's."""
    measured = figure_values(result)
    by_operation = [*measured.operations.items(), (None, measured.circuit)]
    return {
        (name, operation): value
        for operation, values in by_operation
        for name, value in values.items()
    }


def _is_compared(
    check: Check, figure: Figure, operation: str | None, head: Values, base: Values
) -> bool:
    """Whether to compare a figure that has no budget.

    `cycles_max` is left out where it equals `cycles`, since it would only repeat that finding.
    """
    if figure.name == "cycles_max":
        slowest, median = ("cycles_max", operation), ("cycles", operation)
        return any(values.get(slowest) != values.get(median) for values in (head, base))
    return figure.always_compared or figure.name in check.tolerance


def _clock_noise(head: Timing | None, base: Timing | None) -> float:
    """The head's clock over the base's, if the routing seeds explain the difference; else 1."""
    if head is None or base is None or head.pre_layout:
        return 1
    ratio = head.fmax_mhz / base.fmax_mhz
    if min(head.seeds, base.seeds) == 1:
        is_noise = abs(ratio - 1) <= _NOISE_WITH_ONE_SEED
    else:
        is_noise = head.fmax_min_mhz <= base.fmax_max_mhz and base.fmax_min_mhz <= head.fmax_max_mhz
    return ratio if is_noise else 1


def _change_despite_noise(
    figure: Figure, value: float, base: float, tolerance: float, clock_noise: float
) -> Change:
    """How a figure has changed, or `noise` if the answer would differ at the base's clock."""
    change = _change(figure, value, base, tolerance)
    at_base_clock = value / clock_noise**figure.clock_power
    if change in ("same", _change(figure, at_base_clock, base, tolerance)):
        return change
    return "noise"


def _change(figure: Figure, value: float, base: float, tolerance: float) -> Change:
    if isclose(value, base, rel_tol=1e-12):
        return "same"
    if not figure.is_worse(value, base):
        return "better"
    excess = abs(value - base) - tolerance * base
    return "tolerated" if round(excess, 6) <= 0 else "worse"
