"""Which of our configurations stand beside a published row."""

from collections.abc import Sequence

from pqhw_analysis.literature.row import Row
from pqhw_analysis.scoreboard.yardstick import Yardstick
from pqhw_catalog.catalog import Catalog
from pqhw_catalog.choices import ConfigError, match
from pqhw_catalog.config import Config, resolve
from pqhw_catalog.sets import SETS
from pqhw_catalog.targets import DEFAULT_TARGET
from pqhw_db.results import StoredResult
from pqhw_models.registry import MODELS


class NoCounterpartError(Exception):
    """Its message is the row's footnote."""


def closest_config(catalog: Catalog, row: Row) -> Config:
    """The one that the row names, or else the first design that does its job, at its defaults."""
    if row.scope == "module":
        raise NoCounterpartError("It is one module of a larger design, and is not compared alone.")
    name, _, rest = (row.closest or "").partition(" ")
    params = _assigned(rest)
    target = {None: "xc7", "ecp5": DEFAULT_TARGET}.get(row.family, row.family)
    document: dict[str, object] = {"set": row.set, "target": target, "until": "synthesize"}
    document |= {} if row.set or "set" in params else {"scheme": row.scheme, "level": row.level}
    document |= {field: params.pop(field) for field in ("set", "target", "dsp") if field in params}
    if named := match(name, catalog.designs):
        try:
            return resolve(catalog, document | {"design": named, "params": params})
        except ConfigError as error:
            raise NoCounterpartError(f"Its closest configuration is refused: {error}.") from None
    designs = catalog.serving(SETS[row.set]) if row.set in SETS else catalog.designs.values()
    for design in () if name else designs:
        if _is_its_kind(catalog, design.name, row) and _operation(row) in design.operations:
            try:
                return resolve(catalog, document | {"design": design.name})
            except ConfigError:
                continue
    raise NoCounterpartError("pqhw has no design for this job.")


def closest_result(config: Config, results: Sequence[StoredResult]) -> StoredResult | None:
    """A current one before an older one, then one with an area, then the newest."""
    same = (r for r in results if _circuit(r.config) == _circuit(config))
    return min(same, key=lambda result: (result.older, result.area is None), default=None)


def best_result(
    catalog: Catalog, stick: Yardstick, results: Sequence[StoredResult]
) -> StoredResult | None:
    """The least area x cycles of the circuits that do at least all that the row's does."""

    def cost(result: StoredResult) -> tuple[bool, float]:
        area = stick.area_of(result) or getattr(result.area, "total", 0)
        return result.older, area * ((stick.cycles_of(result) or 0) if stick.row.cycles else 1)

    rivals = (
        result
        for result in results
        if result.area
        and stick.cycles_of(result)
        and not stick.hides_blocks(result)
        and serves_as_much(catalog, result, stick.row)
        and all(
            match(value, [result.config.params[name]]) is not None
            for name, value in _assigned(stick.row.best_with or "").items()
            if name in result.config.params
        )
    )
    return min(rivals, key=cost, default=None)


def serves_as_much(catalog: Catalog, result: StoredResult, row: Row) -> bool:
    config = result.config
    if not _is_its_kind(catalog, config.design, row):
        return False
    design = catalog.designs[config.design]
    if SETS.get(config.set) not in design.sets:
        return False
    sets = design.sets_sharing(SETS[config.set], config.params)
    model = MODELS[design.manifest.model]
    offered = model.offered(design.facts_of(SETS[config.set]), config.params)
    return (
        {each.scheme for each in sets}.issuperset(row.serves_schemes)
        and {each.level for each in sets}.issuperset(row.serves_levels)
        and {each.name for each in offered}.issuperset(row.serves_operations)
    )


def _is_its_kind(catalog: Catalog, design: str, row: Row) -> bool:
    found = catalog.designs.get(design)
    return found is not None and MODELS[found.manifest.model].scope == (
        "multiplier" if row.scope == "ntt" else row.scope
    )


def _operation(row: Row) -> str:
    return "mul" if row.operation.endswith("-polymuls") else row.operation


def _assigned(text: str) -> dict[str, str]:
    return {name: value for name, _, value in (word.partition("=") for word in text.split())}


def _circuit(config: Config) -> tuple[object, ...]:
    return config.design, config.params, config.dsp
