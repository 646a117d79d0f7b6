"""From two measurements to a verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pqhw_analysis.gate.file import Check
from pqhw_analysis.gate.metrics import CLOCK, Key, figures, is_worse
from pqhw_analysis.gate.report import Change, CheckReport, Finding, Status
from pqhw_analysis.gate.security import lost_checks
from pqhw_catalog.reports import Failure
from pqhw_catalog.result import Result, Timing
from pqhw_catalog.text import figure

_SPREAD_OF_ONE_SEED = 0.1  # It shows none of its own.
_OTHER_TOOLS = (
    "the base was measured with other tools, steps or seeds, and could not be measured again;"
    " name a revision or a git ref as the base, or run the gate again"
)


@dataclass(frozen=True)
class Side:
    result: Result | None = None
    failure: Failure | None = None
    ended: bool = True


def judge(check: Check, head: Side, base: Side | None) -> CheckReport:
    """`base` is None if the base lacks the configuration. A fault found stands, whatever else."""
    failures: list[str] = []
    doubts: list[str] = []
    notes: list[str] = []
    if head.failure:
        reason = f"{head.failure.kind}: {head.failure.message}"
        (failures if head.failure.is_verdict else doubts).append(reason)
    former = base.result if base else None
    if base is None:
        notes.append("there is no base to compare with, so only the budgets count")
    elif base.failure and base.failure.is_verdict:
        notes.append(f"the base fails ({base.failure.kind})")
    elif base.failure:
        doubts.append(f"the base could not be measured: {base.failure.message}")

    findings = []
    if result := head.result:
        if former and not measured_alike(former, result.fingerprints.tools, check):
            doubts.append(_OTHER_TOOLS)
            former = None
        if former and former.config.params != result.config.params:
            notes.append("its default parameters differ from the base's")
        if result.timing and result.timing.pre_layout:
            notes.append("its clock is before layout, and its area is in GE, without memories")
        findings = list(_findings(check, result, former))
        failures += (text for each in findings for text in _faults(each, check))
        failures += (f"{name} is no longer measured" for name in _gone(result, former))
        if former:
            failures += lost_checks(result.verification, former.verification)
        doubts += _idle_budgets(check, result)
    running = not head.ended or (base is not None and not base.ended)
    status: Status = "failed" if failures else "no-verdict" if doubts else "passed"
    return CheckReport(
        config=check.config,
        status="running" if running else status,
        reasons=[*failures, *doubts],
        notes=notes,
        findings=findings,
        result=head.result,
    )


def measured_alike(base: Result, tools: str | None, check: Check) -> bool:
    return base.fingerprints.tools == tools and base.config.seeds >= check.config.seeds


def overall(checks: Sequence[CheckReport]) -> Status:
    order: tuple[Status, ...] = ("running", "failed", "no-verdict", "passed")
    return min((each.status for each in checks), key=order.index)


def _findings(check: Check, result: Result, former: Result | None) -> Iterator[Finding]:
    now, before = figures(result), figures(former) if former else {}
    for (metric, operation), value in now.items():
        limits = [
            each.limit
            for each in check.budgets
            if each.metric == metric and each.operation in (None, operation)
        ]
        if not limits and _adds_nothing((metric, operation), now, before):
            continue
        base = before.get((metric, operation))
        change = None if base is None else _change(metric, value, base, check.tolerance)
        if metric == CLOCK and change != "same" and result.timing and former and former.timing:
            change = "noise" if _within_spread(result.timing, former.timing) else change
        limit = (max if metric == CLOCK else min)(limits, default=None)
        yield Finding(
            metric=metric,
            operation=operation,
            value=value,
            base=base,
            change=change,
            budget=limit,
            over_budget=limit is not None and is_worse(metric, value, limit),
        )


def _adds_nothing(key: Key, now: dict[Key, float], before: dict[Key, float]) -> bool:
    """A core reports `compute_cycles` itself, and the slowest call is often the median one."""
    metric, operation = key
    is_median = all(each.get(key) == each.get(("cycles", operation)) for each in (now, before))
    return metric == "compute_cycles" or (metric == "cycles_max" and is_median)


def _change(metric: str, value: float, base: float, tolerance: dict[str, float]) -> Change:
    if value == base:
        return "same"
    if not is_worse(metric, value, base):
        return "better"
    return (
        "tolerated"
        if round(abs(value - base) - tolerance.get(metric, 0) * base, 6) <= 0
        else "worse"
    )


def _within_spread(one: Timing, other: Timing) -> bool:
    if one.pre_layout:  # No seed moves it.
        return False
    if min(one.seeds, other.seeds) == 1:
        return abs(one.fmax_mhz / other.fmax_mhz - 1) <= _SPREAD_OF_ONE_SEED
    return one.fmax_min_mhz <= other.fmax_max_mhz and other.fmax_min_mhz <= one.fmax_max_mhz


def _faults(finding: Finding, check: Check) -> Iterator[str]:
    name = " ".join(filter(None, (finding.operation, finding.metric)))
    if finding.change == "worse":
        share = check.tolerance.get(finding.metric)
        beyond = f", beyond the tolerance of {100 * share:g}%" if share else ""
        yield f"{name} went from {figure(finding.base)} to {figure(finding.value)}{beyond}"
    if finding.over_budget:
        yield f"{name} is {figure(finding.value)}, but its budget is {figure(finding.budget)}"


def _gone(result: Result, former: Result | None) -> list[str]:
    return [name for name in (former.operations if former else ()) if name not in result.operations]


def _idle_budgets(check: Check, result: Result) -> Iterator[str]:
    for budget in check.budgets:
        if budget.operation and budget.operation not in result.operations:
            known = ", ".join(result.operations)
            yield f"a budget names {budget.operation}, but this configuration has only {known}"
