"""Finds the checks that a change drops or loosens, for the reviewer to see."""

from collections.abc import Iterator, Sequence

from pqhw_analysis.gate.file import Budget, Check, read_gate
from pqhw_analysis.gate.pairs import Base, Pair, subject_of
from pqhw_analysis.gate.report import title
from pqhw_catalog.catalog import Catalog
from pqhw_catalog.choices import ConfigError
from pqhw_catalog.config import Config
from pqhw_catalog.figures import FIGURES
from pqhw_catalog.targets import STAGES
from pqhw_catalog.text import figure


def weakened_checks(pairs: Sequence[Pair], base: Base, head: Catalog, limit: int) -> list[str]:
    """A sentence for each check that is dropped or loosened. It needs the base's gate file."""
    if base.file is None:
        return []
    try:
        former = read_gate(base.catalog or head, base.file, limit).checks
    except ConfigError as error:
        return [f"The base's checks cannot be read, so some may be dropped: {error}"]
    changes = []
    for old in former:
        name = title(old.config)
        if successors := [pair.check for pair in pairs if _is_same_check(pair, old.config)]:
            changes += [f"{name}: {change}" for change in _loosened(old, successors)]
        else:
            changes.append(f"{name}: the check is dropped")
    return list(dict.fromkeys(changes))


def _is_same_check(pair: Pair, old: Config) -> bool:
    configs = (pair.check.config, pair.measure, pair.saved.config if pair.saved else None)
    return any(c and (subject_of(c), c.params) == (subject_of(old), old.params) for c in configs)


def _loosened(old: Check, successors: Sequence[Check]) -> Iterator[str]:
    """Each respect in which the checks that replace `old` all ask for less."""
    until = max((each.config.until for each in successors), key=STAGES.index)
    seeds = max(each.config.seeds for each in successors)
    if STAGES.index(until) < STAGES.index(old.config.until):
        yield f"it now stops at {until}, not {old.config.until}"
    elif seeds < old.config.seeds:
        yield f"seeds lowered from {old.config.seeds} to {seeds}"
    if old.config.verify_netlist and not any(each.config.verify_netlist for each in successors):
        yield "the netlist is no longer verified"
    for metric, share in old.tolerance.items():
        shares = [each.tolerance[metric] for each in successors if metric in each.tolerance]
        if shares and (now := min(shares)) > share:
            yield f"the tolerance for {metric} is loosened from {100 * share:g}% to {100 * now:g}%"
        elif not shares and all(budget.metric != metric for budget in old.budgets):
            yield f"{metric} is no longer compared with the base"
    for budget in old.budgets:
        yield from _loosened_budget(budget, [b for each in successors for b in each.budgets])


def _loosened_budget(old: Budget, budgets: Sequence[Budget]) -> Iterator[str]:
    name = " ".join(filter(None, (old.operation, old.metric)))
    limits = [
        each.limit
        for each in budgets
        if each.metric == old.metric and each.operation in (None, old.operation)
    ]
    if not limits:
        yield f"the budget for {name} is dropped"
    elif all(FIGURES[old.metric].is_worse(limit, old.limit) for limit in limits):
        now = min(limits, key=lambda limit: abs(limit - old.limit))
        yield f"the budget for {name} is loosened from {figure(old.limit)} to {figure(now)}"
