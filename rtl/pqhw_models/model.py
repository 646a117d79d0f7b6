"""A model: the operations that a kind of core has, and the schemes for which it can check them."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Literal

from pqhw_models.interface import Operation

Scope = Literal["multiplier", "hash", "kem", "signature", "codesign"]

DEFINITION_FILE = "definition.py"
_PACKAGE = Path(__file__).parent


@dataclass(frozen=True)
class Model:
    """What a `design.toml` names as its `model`. A folder's `definition.py` has it in `MODELS`."""

    operations: tuple[type[Operation], ...]
    needs: frozenset[str]
    """The facts that the operations read from a parameter set."""
    folders: tuple[str, ...] = ()
    """The subpackages whose code the operations run. By default they are found from the imports."""
    scope: Scope = "multiplier"
    """The kind of circuit. Results of different kinds are never ranked against each other."""
    multiplies_for_kem: bool = False
    """Whether a result adds up the `mul` calls of one encapsulation and one decapsulation."""
    schemes: tuple[str, ...] | None = None
    """The schemes that it checks. Every model in a `definition.py` must list them. With None, as
    a program may leave it, any scheme whose sets have the facts in `needs` is accepted."""
    summary: str = field(default="", compare=False)
    """What it checks, and how it uses the bus. `pqhw designs` shows this and the next two."""
    packets: Mapping[str, str] = field(default_factory=dict, compare=False)
    """By operation, what is sent and expected. The default is the operation's docstring."""
    params: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The design parameters that the operations read, each with its effect."""

    def __post_init__(self) -> None:
        if not self.folders:
            object.__setattr__(self, "folders", _folders_used_by(self.operations))

    @property
    def operation_names(self) -> list[str]:
        return list(dict.fromkeys(kind.name for kind in self.operations))

    @property
    def optional_checks(self) -> dict[str, str]:
        """The checks that a design may decline, by name, each with what it asks of the core."""
        return dict(item for kind in self.operations for item in kind.optional_checks.items())

    def offered(
        self, facts: Mapping[str, int], params: Mapping[str, object], only: Collection[str] = ()
    ) -> list[Operation]:
        """The operations that a core has for this set and with these design parameters.

        `only` names the operations of a design that does not serve them all.
        """
        kinds = (kind for kind in self.operations if not only or kind.name in only)
        operations = (kind(facts, params) for kind in kinds)
        return [operation for operation in operations if operation.is_offered()]

    def source_files(self) -> list[Path]:
        """The Python files that all models share, and those in `folders`."""
        own = (path for folder in self.folders for path in _code_files(folder))
        return [*sorted(_PACKAGE.glob("*.py")), *own]


def _folders_used_by(operations: Iterable[type[Operation]]) -> tuple[str, ...]:
    """The subpackages that define the operations, and all that those import in turn."""
    modules = (base.__module__.split(".") for each in operations for base in each.__mro__)
    waiting = {parts[1] for parts in modules if parts[0] == __package__}
    found: set[str] = set()
    while waiting:
        folder = waiting.pop()
        found.add(folder)
        waiting |= _imported_by(folder) - found
    return tuple(sorted(folder for folder in found if _code_files(folder)))


@cache
def _imported_by(folder: str) -> frozenset[str]:
    code = "\n".join(path.read_text(encoding="utf-8") for path in _code_files(folder))
    return frozenset(re.findall(r"^(?:from|import) pqhw_models\.(\w+)", code, re.MULTILINE))


def _code_files(folder: str) -> list[Path]:
    return sorted(path for path in _PACKAGE.glob(f"{folder}/*.py") if path.name != DEFINITION_FILE)
