"""The gate file. What it cannot enforce is an error, never an ignored budget."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from pqhw_analysis.gate.metrics import METRICS, stage_of
from pqhw_catalog.catalog import Catalog
from pqhw_catalog.choices import ConfigError, by_known_keys, choose, normalize, quote_value
from pqhw_catalog.config import FIELDS, Config
from pqhw_catalog.record import Record
from pqhw_catalog.sweep import expand
from pqhw_catalog.targets import STAGES, target_named

FILE_KEYS = ("checks", "tolerance")
DEFAULT_SEEDS = 3

_SWEEP_KEYS = tuple(name for name in FIELDS if name != "revision")
_METRIC_ALIASES = {"clock": "fmax_mhz", "fmax": "fmax_mhz", "mhz": "fmax_mhz", "luts": "lut"}
_TOLERANCES = {name: each.tolerance for name, each in METRICS.items() if each.tolerance is not None}


class Budget(Record):
    metric: str
    operation: str | None
    """None for every operation."""
    limit: float


class Check(Record):
    """One configuration of one entry of `checks`."""

    config: Config
    given: tuple[str, ...]
    """The parameters that the entry sets. The others follow each tree's defaults."""
    budgets: tuple[Budget, ...]
    tolerance: dict[str, float]


@dataclass(frozen=True)
class GateFile:
    checks: list[Check]
    skipped: list[str]


def read_gate(catalog: Catalog, document: object, limit: int) -> GateFile:
    """Raises `ConfigError`, whose field is like `checks.0.budget.lut`."""
    if not isinstance(document, Mapping):
        raise ConfigError("", 'a gate file is an object such as {"checks": [...]}')
    fields = by_known_keys(document, FILE_KEYS)
    entries = fields.get("checks")
    if not isinstance(entries, list) or not entries:
        raise ConfigError("checks", "checks must be a list of one or more configurations")
    tolerance = _TOLERANCES | _tolerance(fields.get("tolerance", {}))
    gate = GateFile([], [])
    for place, entry in enumerate(entries):
        with _within(f"checks.{place}", f"check {place + 1}"):
            _add(gate, catalog, entry, tolerance, limit)
        if len(gate.checks) > limit:
            raise ConfigError("checks", f"the gate has over {limit:,} configurations")
    return gate


def _add(
    gate: GateFile, catalog: Catalog, entry: object, tolerance: dict[str, float], limit: int
) -> None:
    fields = by_known_keys(entry, (*_SWEEP_KEYS, "budget", "tolerance"))
    budgets = tuple(_budgets(fields.pop("budget", {})))
    tolerance = tolerance | _tolerance(fields.pop("tolerance", {}))
    sweep = expand(catalog, {"seeds": DEFAULT_SEEDS} | fields, limit)
    if not sweep.configs:
        raise sweep.first_refusal or ConfigError("", "it has no combination")
    gate.skipped.extend(each.reason for each in sweep.skipped if each.reason not in gate.skipped)
    params = fields.get("params", {})
    named = set(map(normalize, params)) if isinstance(params, Mapping) else None
    for config in sweep.configs:
        design = catalog.designs[config.design]
        main = design.manifest.parallelism if "parallelism" in fields else None
        given = (n for n in config.params if named is None or normalize(n) in named or n == main)
        for budget in budgets:
            _require_measured(config, design.operations, budget)
        gate.checks.append(
            Check(config=config, given=tuple(given), budgets=budgets, tolerance=tolerance)
        )


def _require_measured(config: Config, operations: list[str], budget: Budget) -> None:
    field, stage = f"budget.{budget.metric}", stage_of(budget.metric, config.target)
    if stage is None:
        stages = target_named(config.target).stages
        offered = [name for name in METRICS if stage_of(name, config.target) in stages]
        raise ConfigError(field, f"{config.target} has no {budget.metric}", offered)
    if STAGES.index(stage) > STAGES.index(config.until):
        subject = f"{config.design} on {config.target} stops at {config.until}"
        raise ConfigError(field, f"a budget for {budget.metric} needs {stage}, but {subject}")
    if budget.operation and budget.operation.partition(":")[0] not in operations:
        message = f"{config.design} has no operation {quote_value(budget.operation)}"
        raise ConfigError(f"{field}.{budget.operation}", message, operations)


def _by_metric(document: object, within: str) -> dict[str, object]:
    if not isinstance(document, Mapping):
        raise ConfigError(within, f"{within} must be an object of names and numbers")
    values: dict[str, object] = {}
    for key, value in document.items():
        try:
            name = choose(within, key, METRICS, _METRIC_ALIASES)
        except ConfigError:
            raise ConfigError(
                f"{within}.{key}", f"unknown {within} {quote_value(key)}", METRICS
            ) from None
        if name in values:
            raise ConfigError(f"{within}.{name}", f"{name} is given twice")
        values[name] = value
    return values


def _budgets(document: object) -> Iterator[Budget]:
    for metric, value in _by_metric(document, "budget").items():
        by_operation = METRICS[metric].of_operation and isinstance(value, dict) and value
        for name, limit in by_operation.items() if by_operation else [(None, value)]:
            operation = None if name is None else str(name).strip().lower()
            yield Budget(metric=metric, operation=operation, limit=_number("budget", metric, limit))


def _tolerance(document: object) -> dict[str, float]:
    shares = {}
    for metric, value in _by_metric(document, "tolerance").items():
        field, text = f"tolerance.{metric}", str(value).strip()
        if text.endswith("%"):
            share = _number("tolerance", metric, text[:-1]) / 100
        elif (share := _number("tolerance", metric, value)) >= 1:
            raise ConfigError(field, f"a tolerance is a share: write {share / 100:g} or {share:g}%")
        if metric in _TOLERANCES:
            shares[metric] = share
        elif share:
            raise ConfigError(field, f"{metric} compare exactly", _TOLERANCES)
    return shares


def _number(within: str, metric: str, value: object) -> float:
    try:
        number = float(value) if type(value) in (int, float, str) else math.nan  # type: ignore[arg-type]
    except (ValueError, OverflowError):
        number = math.nan
    if not 0 <= number < math.inf:
        message = (
            f"the {within} for {metric} must be a number of zero or more, not {quote_value(value)}"
        )
        raise ConfigError(f"{within}.{metric}", message)
    return number


@contextmanager
def _within(path: str, name: str) -> Iterator[None]:
    try:
        yield
    except ConfigError as error:
        placed = ConfigError(".".join(filter(None, (path, error.field))), f"{name}: {error}")
        placed.accepts = error.accepts
        raise placed from None
