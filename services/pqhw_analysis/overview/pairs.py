"""Which KEM and signature cores fit a budget together. Their resources are simply added."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from operator import add, le
from typing import NamedTuple

from pqhw_analysis.overview.goal import Cost, Goal
from pqhw_analysis.overview.lines import Line
from pqhw_analysis.overview.records import Core, CorePair, Member, PairBudget
from pqhw_catalog.caps import Cap, choose_figure, read_cap
from pqhw_catalog.choices import ConfigError
from pqhw_catalog.figure import Number
from pqhw_catalog.figures import FIGURES
from pqhw_catalog.targets import Target

_NEARLY_FULL = 0.9


class _Option(NamedTuple):
    core: Core
    cost: Cost
    needs: tuple[Number, ...]
    """Of each resource that has a cap."""


def make_budget(
    lines: Sequence[Line], target: Target, caps: Sequence[Cap], typed: Iterable[str], goal: Goal
) -> PairBudget:
    """Raises `ConfigError` for a cap on anything but one of the target's resources."""
    resources = [
        name
        for name, each in FIGURES.items()
        if all(field.startswith("area.") for field in each.fields)
        and target.kind in each.kinds
        and not (each.is_rare or each.prominence == "detail")
    ]
    readable, cap_errors = _read_typed(target, resources, typed)
    for cap in caps:
        _require_resource(target, resources, cap.figure)
        _require_unit(target, cap)
    limits = _limits(target, resources, [*caps, *readable])
    options = [(line, _options(line, limits, goal)) for line in lines]
    kems = [(line, own) for line, own in options if own and line.kind == "kem"]
    signatures = [(line, own) for line, own in options if own and line.kind == "signature"]

    pairs = []
    for (kem, kem_options), (signature, signature_options) in product(kems, signatures):
        if kem.best_first[0].group.library != signature.best_first[0].group.library:
            continue
        one, other = _choose(kem_options, signature_options, list(limits.values()))
        uses = {n: one.needs(n) + other.needs(n) for n in resources}
        over = [name for name, most in limits.items() if uses[name] > most]
        fits = not (over or one.too_large or other.too_large)
        pairs.append(
            CorePair(
                kem=Member(name=kem.name, core=one),
                signature=Member(name=signature.name, core=other),
                uses=uses,
                fits=fits if limits else None,
                over=over,
                nearly_full=any(uses[n] > _NEARLY_FULL * most for n, most in target.capacity or ()),
            )
        )
    return PairBudget(
        resources=resources,
        caps=limits,
        cap_errors=cap_errors,
        pairs=sorted(pairs, key=lambda p: not p.fits),
    )


def _read_typed(
    target: Target, resources: Sequence[str], texts: Iterable[str]
) -> tuple[list[Cap], dict[str, str]]:
    """The caps whose amounts can be used, and by figure what is wrong with the others."""
    caps, errors = [], {}
    for text in texts:
        name = choose_figure("max", text.partition("=")[0]).name
        _require_resource(target, resources, name)
        try:
            cap = read_cap(text)
            _require_unit(target, cap)
            caps.append(cap)
        except ConfigError as error:
            errors[name] = str(error)
    return caps, errors


def _limits(target: Target, resources: Sequence[str], caps: Iterable[Cap]) -> dict[str, Number]:
    limits: dict[str, Number] = dict(target.capacity or {})
    for name, most, _ in caps:
        limits[name] = min(most, limits.get(name, most))
    return {name: limits[name] for name in resources if name in limits}


def _require_resource(target: Target, resources: Sequence[str], name: str) -> None:
    if name not in resources:
        raise ConfigError("max", f"two cores on {target.name} have no {name} to cap", resources)


def _require_unit(target: Target, cap: Cap) -> None:
    if cap.area_unit not in (None, target.unit):
        message = f"{target.name} counts area in {target.unit}, not in {cap.area_unit}"
        raise ConfigError("max", message)


def _options(line: Line, limits: Mapping[str, Number], goal: Goal) -> list[_Option]:
    """The line's cores that have an area, without those that a better one makes needless."""
    kept: list[_Option] = []
    for each in line.best_first:
        if "area" in each.core.figures.circuit:
            needs = tuple(map(each.core.needs, limits))
            if not any(all(map(le, better.needs, needs)) for better in kept):
                kept.append(_Option(each.core, goal.cost(each), needs))
    return kept


def _choose(
    kems: Sequence[_Option], signatures: Sequence[_Option], limits: Sequence[Number]
) -> tuple[Core, Core]:
    """The best two that fit. If none do, those whose scarcest resource is least over its cap."""

    def order(two: tuple[_Option, _Option]) -> tuple[float, Cost]:
        kem, signature = two
        needs = map(add, kem.needs, signature.needs)
        excesses = ((n - most) / max(most, 1) for n, most in zip(needs, limits, strict=True))
        return max([0, *excesses]), tuple(map(add, kem.cost, signature.cost))

    kem, signature = min(product(kems, signatures), key=order)
    return kem.core, signature.core
