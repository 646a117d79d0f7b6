"""Finds the schemes and the models, so that neither is listed anywhere by hand.

Each folder of this package may have a `definition.py`. That names a `SCHEME`, a dictionary of
`MODELS` by the name that a `design.toml` uses, or both.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pqhw_models
from pqhw_models.model import DEFINITION_FILE, Model, Scope
from pqhw_models.scheme import Scheme

__all__ = ["MODELS", "SCHEMES_BY_NAME", "DefinitionError", "Model", "Scope", "read_definitions"]


class DefinitionError(ValueError):
    """A `definition.py` is incomplete, or contradicts another."""


def read_definitions(modules: Sequence[ModuleType]) -> tuple[dict[str, Scheme], dict[str, Model]]:
    """Collects and checks the schemes and models of these `definition.py` modules."""
    for module in modules:
        if not hasattr(module, "SCHEME") and not hasattr(module, "MODELS"):
            raise DefinitionError(f"{module.__name__} defines neither SCHEME nor MODELS")
    schemes: list[Scheme] = [module.SCHEME for module in modules if hasattr(module, "SCHEME")]
    schemes.sort(key=lambda scheme: (scheme.order, scheme.name))
    models = [item for module in modules for item in getattr(module, "MODELS", {}).items()]

    _check_unique("scheme", (name for each in schemes for name in (each.name, *each.aliases)))
    set_names = [each.name for scheme in schemes for each in scheme.sets]
    _check_unique("set", [*set_names, *(name for each in schemes for name in each.set_aliases)])
    _check_unique("model", (name for name, _ in models))
    for scheme in schemes:
        _check_scheme(scheme)
    by_name = {scheme.name: scheme for scheme in schemes}
    for name, model in models:
        _check_model(name, model, by_name)
    return by_name, dict(models)


def _check_unique(what: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise DefinitionError(f"the {what} name {name} is defined twice")


def _check_scheme(scheme: Scheme) -> None:
    if not scheme.sets:
        raise DefinitionError(f"the scheme {scheme.name} has no sets")
    for each in scheme.sets:
        if each.scheme != scheme.name:
            raise DefinitionError(
                f"the set {each.name} is listed by {scheme.name}, but its scheme is {each.scheme}"
            )
    for alias, name in scheme.set_aliases.items():
        if name not in (each.name for each in scheme.sets):
            raise DefinitionError(f"the alias {alias} names {name}, not a set of {scheme.name}")


def _check_model(name: str, model: Model, schemes: dict[str, Scheme]) -> None:
    if not model.schemes:
        raise DefinitionError(f"the model {name} must list the schemes that it checks")
    for scheme in model.schemes:
        if scheme not in schemes:
            raise DefinitionError(f"the model {name} lists {scheme}, which no folder defines")
        for each in schemes[scheme].sets:
            if missing := sorted(model.needs - each.facts.keys()):
                raise DefinitionError(
                    f"the model {name} needs the fact {missing[0]}, which {each.name} lacks"
                )


def _import_definitions() -> list[ModuleType]:
    roots = [Path(root) for root in pqhw_models.__path__]
    folders = {path.parent.name for root in roots for path in root.glob(f"*/{DEFINITION_FILE}")}
    return [import_module(f"pqhw_models.{folder}.definition") for folder in sorted(folders)]


SCHEMES_BY_NAME, MODELS = read_definitions(_import_definitions())
