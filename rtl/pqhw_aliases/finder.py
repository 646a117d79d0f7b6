"""An import hook that answers an old name with what has taken its place.

The launcher loads this before anything is installed, so it uses only the standard library.
"""

import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

from pqhw_aliases.table import MOVED_MODULES, MOVED_NAMES

_FORMER_PACKAGES = {old.rpartition(".")[0] for old in MOVED_MODULES}


def install() -> None:
    """Adds the hook, once. Every package with an old name calls this when it is imported."""
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())


def new_module_name(name: str) -> str | None:
    """Where a module has moved, alone or with its package. None if it has not."""
    for old in sorted(MOVED_MODULES, key=len, reverse=True):
        if name == old or name.startswith(f"{old}."):
            return MOVED_MODULES[old] + name.removeprefix(old)
    return None


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith("pqhw_"):
            return None
        if new_name := new_module_name(name):
            return ModuleSpec(name, _MovedModule(new_name))
        if name not in MOVED_NAMES and name not in _FORMER_PACKAGES:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:
            return ModuleSpec(name, _RemovedModule())
        spec.loader = _ModuleWithOldNames(name, spec.origin)
        return spec


class _MovedModule(Loader):
    """The old name and the new one give the very same module, so classes compare equal."""

    def __init__(self, new_name: str) -> None:
        self._new_name = new_name

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(self._new_name)


class _RemovedModule(Loader):
    """A module whose contents have gone to several others."""

    def exec_module(self, module: ModuleType) -> None:
        _offer_old_names(module)


class _ModuleWithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _offer_old_names(module)


def _offer_old_names(module: ModuleType) -> None:
    moved = MOVED_NAMES.get(module.__name__, {})

    def look_up(name: str) -> object:
        if name not in moved:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        return pkgutil.resolve_name(moved[name])

    vars(module)["__getattr__"] = look_up
    if module.__name__ in _FORMER_PACKAGES:
        vars(module).setdefault("__path__", [])  # Python imports submodules only of a package.
