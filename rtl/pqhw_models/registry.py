"""Finds the schemes and the models, so that neither is listed anywhere by hand.

Each folder of this package may have a `definition.py`. That names a `SCHEME`, a dictionary of
`MODELS` by the name that a `design.toml` uses, or both. A plug-in is an installed package that
names such a module in an entry point of the group `pqhw.models`.
"""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from importlib import import_module, metadata
from pathlib import Path
from types import ModuleType

import pqhw_models
from pqhw_models.interface import Operation
from pqhw_models.model import DEFINITION_FILE, Model, Scope
from pqhw_models.scheme import Scheme
from pqhw_models.user_code import USER_PACKAGES, explain

__all__ = [
    "MODELS",
    "PLUG_IN_PACKAGES",
    "SCHEMES_BY_NAME",
    "DefinitionError",
    "Model",
    "Scope",
    "check_definitions",
    "read_definitions",
]

_PLUG_IN_GROUP = "pqhw.models"
_NAME = re.compile(r"\w[\w.+-]*", re.ASCII)
_LEVELS = (1, 2, 3, 4, 5, None)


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
    check_definitions(schemes, models)
    return {scheme.name: scheme for scheme in schemes}, dict(models)


def check_definitions(schemes: Sequence[Scheme], models: Sequence[tuple[str, Model]]) -> None:
    """Raises `DefinitionError` unless these schemes and named models are whole and agree."""
    _check_unique("scheme", (name for each in schemes for name in (each.name, *each.aliases)))
    set_names = [each.name for scheme in schemes for each in scheme.sets]
    _check_unique("set", [*set_names, *(name for each in schemes for name in each.set_aliases)])
    _check_unique("model", (name for name, _ in models))
    for scheme in schemes:
        _check_scheme(scheme)
    by_name = {scheme.name: scheme for scheme in schemes}
    for name, model in models:
        _check_model(name, model, by_name)


def _check_unique(what: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise DefinitionError(f"the {what} name {name} is defined twice")


def _check_name(what: str, name: object) -> None:
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise DefinitionError(f"{what} has the name {name!r}; use letters, digits and . _ + -")


def _check_scheme(scheme: Scheme) -> None:
    _check_name("a scheme", scheme.name)
    if not scheme.sets:
        raise DefinitionError(f"the scheme {scheme.name} has no sets")
    for each in scheme.sets:
        _check_name("a set", each.name)
        if each.level not in _LEVELS:
            raise DefinitionError(f"the level of {each.name} must be 1 to 5, or None")
        if not all(isinstance(fact, int) for fact in each.facts.values()):
            raise DefinitionError(f"the facts of {each.name} must be integers")
        if each.scheme != scheme.name:
            raise DefinitionError(
                f"the set {each.name} is listed by {scheme.name}, but its scheme is {each.scheme}"
            )
    for alias, name in scheme.set_aliases.items():
        if name not in (each.name for each in scheme.sets):
            raise DefinitionError(f"the alias {alias} names {name}, not a set of {scheme.name}")


def _check_model(name: str, model: Model, schemes: dict[str, Scheme]) -> None:
    _check_name("a model", name)
    for kind in model.operations:
        if not issubclass(kind, Operation):
            raise DefinitionError(f"{kind.__name__}, of the model {name}, is no Operation")
        _check_name(f"the operation {kind.__name__}", getattr(kind, "name", None))
        if lacking := sorted(kind.__abstractmethods__):
            raise DefinitionError(f"the operation {kind.__name__} lacks the method {lacking[0]}")
    if not model.schemes:
        raise DefinitionError(f"the model {name} must list the schemes that it checks")
    for scheme in model.schemes:
        if scheme not in schemes:
            raise DefinitionError(f"the model {name} lists {scheme}, which no folder defines")
        for each in schemes[scheme].sets:
            if missing := sorted(set(model.needs) - each.facts.keys()):
                raise DefinitionError(
                    f"the model {name} needs the fact {missing[0]}, which {each.name} lacks"
                )


def _import_definitions() -> list[ModuleType]:
    roots = [Path(root) for root in pqhw_models.__path__]
    folders = {path.parent.name for root in roots for path in root.glob(f"*/{DEFINITION_FILE}")}
    return [import_module(f"pqhw_models.{folder}.definition") for folder in sorted(folders)]


def _add_plug_ins(modules: list[ModuleType]) -> None:
    """Adds each installed plug-in. One that is faulty is left out, with a warning."""
    for entry in sorted(metadata.entry_points(group=_PLUG_IN_GROUP), key=lambda each: each.name):
        package = entry.module.partition(".")[0]
        USER_PACKAGES.add(package)
        try:
            module = import_module(entry.module)
            schemes, models = read_definitions([*modules, module])
        except Exception as error:
            reason = explain(error) or error
            logging.getLogger(__name__).warning(
                "the plug-in %s is left out: %s", entry.name, reason
            )
            continue
        modules.append(module)
        PLUG_IN_PACKAGES.update(dict.fromkeys(models.keys() - MODELS.keys(), package))
        SCHEMES_BY_NAME.update(schemes)
        MODELS.update(models)


_bundled = _import_definitions()
SCHEMES_BY_NAME, MODELS = read_definitions(_bundled)
PLUG_IN_PACKAGES: dict[str, str] = {}
"""For each model that a plug-in brings, the plug-in's top-level package."""
_add_plug_ins(_bundled)
