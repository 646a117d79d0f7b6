"""What each check is compared with, and how the checks themselves have changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pqhw_analysis.gate.file import Budget, Check, read_gate
from pqhw_analysis.gate.judge import measured_alike
from pqhw_analysis.gate.metrics import is_worse
from pqhw_analysis.gate.report import title
from pqhw_catalog.catalog import Catalog
from pqhw_catalog.choices import ConfigError
from pqhw_catalog.config import Config, resolve
from pqhw_catalog.plan import make_plan, tools_fingerprint
from pqhw_catalog.record import Record
from pqhw_catalog.requests import Toolchain
from pqhw_catalog.result import Result
from pqhw_catalog.targets import STAGES
from pqhw_catalog.text import figure


@dataclass(frozen=True)
class Base:
    catalog: Catalog | None = None
    """Its RTL, if that is known."""
    results: Sequence[Result] = ()
    """Saved ones, which spare measuring it."""
    file: object | None = None
    """Its own gate file, if that is known."""


class Pair(Record):
    check: Check
    saved: Result | None = None
    measure: Config | None = None
    """Of the base's tree, where no saved result will do."""


def make_pairs(
    head: Catalog, checks: Sequence[Check], base: Base, toolchain: Toolchain | None
) -> list[Pair]:
    pairs = []
    for check in checks:
        keys = make_plan(head, check.config).recipe_keys()
        tools = tools_fingerprint(toolchain, keys) if toolchain else None
        config = _in_base(base.catalog, check) if base.catalog else None
        saved = _saved_for(check, config, base)
        if usable := next((each for each in saved if measured_alike(each, tools, check)), None):
            pairs.append(Pair(check=check, saved=usable))
        elif base.catalog:
            pairs.append(Pair(check=check, measure=config))
        else:
            # One that cannot be used is kept, so that the verdict can say why there is none.
            pairs.append(Pair(check=check, saved=next(iter(saved), None)))
    if base.results and not any(pair.saved or pair.measure for pair in pairs):
        raise ConfigError("base", "no saved result has the configuration of any check")
    return pairs


def _in_base(catalog: Catalog, check: Check) -> Config | None:
    """With the base's defaults, so that a changed default is compared with the one before."""
    document = check.config.model_dump(exclude={"parallelism", "revision"})
    document["params"] = {name: check.config.params[name] for name in check.given}
    try:
        return resolve(catalog, document)
    except ConfigError:
        return None


def _subject(config: Config) -> tuple[object, ...]:
    return config.design, config.set, config.target, config.dsp


def _saved_for(check: Check, config: Config | None, base: Base) -> list[Result]:
    """`config` is the check's in the base's tree, if that is known."""
    wanted = config or check.config
    like = [each for each in base.results if _subject(each.config) == _subject(wanted)]
    if len({each.fingerprints.rtl for each in like}) > 1:
        message = f"the saved results are of several versions of {wanted.design}"
        raise ConfigError("base", f"{message}; save those of one, with --revision and --current")
    same = [each for each in like if each.config.params == wanted.params]
    if same or base.catalog or base.file is None:
        return same
    # An earlier gate's only result for this check has the defaults of its day.
    given = {name: wanted.params[name] for name in check.given}
    former = [each for each in like if given.items() <= each.config.params.items()]
    return former if len(former) == 1 else []


def weakened_checks(pairs: Sequence[Pair], base: Base, head: Catalog, limit: int) -> list[str]:
    """Where the change drops or loosens a check. A base without a gate file has none."""
    if base.file is None:
        return []
    try:
        former = read_gate(base.catalog or head, base.file, limit).checks
    except ConfigError as error:
        return [f"The base's checks cannot be read, so some may be dropped: {error}"]
    changes = []
    for old in former:
        name = title(old.config)
        if successors := [pair.check for pair in pairs if _continues(pair, old.config)]:
            changes += [f"{name}: {change}" for change in _loosened(old, successors)]
        else:
            changes.append(f"{name}: the check is dropped")
    return list(dict.fromkeys(changes))


def _continues(pair: Pair, old: Config) -> bool:
    configs = (pair.check.config, pair.measure, pair.saved.config if pair.saved else None)
    return any(c and (_subject(c), c.params) == (_subject(old), old.params) for c in configs)


def _loosened(old: Check, successors: Sequence[Check]) -> Iterator[str]:
    until = max((each.config.until for each in successors), key=STAGES.index)
    seeds = max(each.config.seeds for each in successors)
    if STAGES.index(until) < STAGES.index(old.config.until):
        yield f"it now stops at {until}, not {old.config.until}"
    elif seeds < old.config.seeds:
        yield f"seeds lowered from {old.config.seeds} to {seeds}"
    if old.config.verify_netlist and not any(each.config.verify_netlist for each in successors):
        yield "the netlist is no longer verified"
    for metric, share in old.tolerance.items():
        if (now := min(each.tolerance[metric] for each in successors)) > share:
            yield f"the tolerance for {metric} is loosened from {100 * share:g}% to {100 * now:g}%"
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
    elif all(is_worse(old.metric, limit, old.limit) for limit in limits):
        now = min(limits, key=lambda limit: abs(limit - old.limit))
        yield f"the budget for {name} is loosened from {figure(old.limit)} to {figure(now)}"
