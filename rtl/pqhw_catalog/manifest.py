"""The schema of `design.toml`.

Names and flags from here reach tools' command lines and Yosys scripts, so each is held to a
pattern or a fixed list.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    Field,
    PrivateAttr,
    StrictBool,
    StrictInt,
    StrictStr,
    StringConstraints,
    ValidationInfo,
    model_validator,
)

from pqhw_catalog.choices import Scalar, listing, quote_value
from pqhw_catalog.families import FpgaFamily, RoutingFlag, SynthesisFlag, family_named
from pqhw_catalog.firmware import Firmware
from pqhw_catalog.literals import MacroText
from pqhw_catalog.packages import PinnedPackage
from pqhw_catalog.processor import Processor
from pqhw_catalog.record import Record
from pqhw_catalog.sets import NO_SET, SETS, ParameterSet
from pqhw_catalog.source_paths import FolderPath, SourcePattern
from pqhw_catalog.source_paths import SourcePath as SourcePath
from pqhw_catalog.tree_model import TreeModel
from pqhw_models.registry import MODELS, Model

BUS_CLOCK = "clk_i"
"""The clock port of every design that has a model."""


def _like(pattern: str, rule: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"{quote_value(text)} must be {rule}")
        return text

    return AfterValidator(check)


Identifier = Annotated[str, _like(r"[A-Za-z_][A-Za-z0-9_]*", "a SystemVerilog name")]
InstancePath = Annotated[
    str,
    _like(
        r"[A-Za-z_][A-Za-z0-9_]*((\[[0-9]+\])|(\.[A-Za-z_][A-Za-z0-9_]*))*",
        "the name of an instance in the top module, like u_core or u_wrapper.u_core",
    ),
]
_Word = Annotated[StrictStr, StringConstraints(pattern=r"^[a-z0-9][a-z0-9.+-]*$")]
_Value = StrictBool | Annotated[StrictInt, Field(ge=0, lt=2**31)] | _Word


def _require_known(what: str, names: Sequence[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            advice = f"choose {listing(known)}" if known else "the model has none"
            raise ValueError(f"unknown {what} {name!r}; {advice}")


def _sets_with(context: object) -> dict[str, ParameterSet]:
    """The installed sets by name, and those of the tree's own model if the context is one."""
    schemes = context.schemes if isinstance(context, TreeModel) else ()
    return SETS | {each.name: each for scheme in schemes for each in scheme.sets}


class Parameter(Record):
    summary: str = ""
    rtl: Identifier | None = None
    """The module parameter. Only the model reads a parameter that has none."""
    values: tuple[_Value, ...] = Field(min_length=1, max_length=64)
    default: _Value
    follows: str | None = None
    """An earlier parameter whose value, where this one offers it, replaces the default."""
    only_for: str | None = None
    """A fact that must be true of the set for the parameter to exist."""
    only_when: dict[str, _Value] = {}
    """Values that earlier parameters must have for this one to exist."""
    not_when: dict[str, _Value] = {}
    """Values of earlier parameters, with any of which this one does not exist."""
    needed_by: dict[str, _Value | tuple[_Value, ...]] = {}
    """Schemes that work with only one of the values, or only some."""
    any_set: _Value | None = None
    """The value with which the set is chosen at run time, so that `set_params` are not passed."""

    @model_validator(mode="after")
    def _default_is_offered(self, info: ValidationInfo) -> Self:
        if self.default not in self.values:
            raise ValueError(
                f"the default must be {listing(self.values)}, not {quote_value(self.default)}"
            )
        if self.any_set not in (None, *self.values):
            raise ValueError(
                f"any_set must be {listing(self.values)}, not {quote_value(self.any_set)}"
            )
        schemes = {each.scheme for each in _sets_with(info.context).values()}
        for scheme in self.needed_by:
            allowed = self._allowed(scheme)
            if scheme not in schemes or not allowed or not set(allowed) <= set(self.values):
                raise ValueError(f"needed_by must map schemes to {listing(self.values)}")
        return self

    def applies_to(self, parameter_set: ParameterSet) -> bool:
        """Whether the parameter exists for this set."""
        return self.only_for is None or bool(parameter_set.facts.get(self.only_for))

    def exists_with(self, chosen: Mapping[str, object]) -> bool:
        """Whether the parameter exists, given the values of the earlier ones."""
        is_excluded = any(chosen.get(name) == value for name, value in self.not_when.items())
        return not is_excluded and all(chosen.get(n) == v for n, v in self.only_when.items())

    def values_for(self, parameter_set: ParameterSet) -> tuple[Scalar, ...]:
        """The values that it offers for this set."""
        return self._allowed(parameter_set.scheme)

    def default_for(self, parameter_set: ParameterSet, chosen: Mapping[str, Scalar]) -> Scalar:
        """Its value if the user gives none. `chosen` has the earlier parameters' values."""
        values = self.values_for(parameter_set)
        preferred = (chosen.get(self.follows or ""), self.default, values[0])
        return next(value for value in preferred if value is not None and value in values)

    def rtl_value(self, value: Scalar) -> int:
        """The number that the RTL gets for a value. For a word, that is its place in `values`."""
        return self.values.index(value) if isinstance(value, str) else int(value)

    def _allowed(self, scheme: str) -> tuple[Scalar, ...]:
        needed = self.needed_by.get(scheme, self.values)
        return needed if isinstance(needed, tuple) else (needed,)


class Manifest(Record):
    """A `design.toml`. If it names a tree's own model, that `TreeModel` is the context."""

    title: str
    summary: str = ""
    top: Identifier
    core: InstancePath | None = None
    """The instance whose area and clock are the design's. The rest of `top` is its adapter."""
    model: str | None = None
    """Without one, the design has area and clock only, and is not verified."""
    clock: Identifier | None = None
    """The clock port of a design without a model. By default it is found in the netlist."""
    latches: StrictBool = False
    """Whether a design without a model may have latches. It then has an area and no clock."""
    sources: tuple[SourcePattern, ...] = Field(min_length=1)
    packages: tuple[PinnedPackage, ...] = Field((), max_length=8)
    """Python packages. A source whose first folder has a package's name is read from it."""
    firmware: Firmware | None = None
    processor: Processor | None = None
    defines: dict[Identifier, MacroText] = {}
    include_dirs: tuple[FolderPath, ...] = Field((), max_length=64)
    schemes: tuple[str, ...] = Field((), min_length=1)
    only_sets: tuple[str, ...] = Field((), min_length=1, alias="sets")
    """The only sets that it serves. By default it serves every set of its `schemes`."""
    operations: tuple[str, ...] = Field((), min_length=1)
    """The only operations that it serves. By default it serves all of its model's."""
    declined_checks: tuple[str, ...] = ()
    """The optional checks of its model that the core does not make."""
    parallelism: str | None = None
    units: tuple[Identifier, ...] = Field((), min_length=1, max_length=32)
    max_cycles: int = Field(0, gt=0)
    secrets: StrictBool = False
    """Whether the core handles secrets. A failed check of its ports or wipe is then a verdict."""
    set_params: dict[Identifier, str] = {}
    params: dict[Identifier, Parameter] = {}
    synthesis: dict[FpgaFamily, tuple[SynthesisFlag, ...]] = {}
    routing: dict[FpgaFamily, tuple[RoutingFlag, ...]] = {}

    _tree_model: TreeModel | None = PrivateAttr(None)

    def model_post_init(self, context: object) -> None:
        self._tree_model = context if isinstance(context, TreeModel) else None

    @property
    def tree_model(self) -> TreeModel | None:
        return self._tree_model

    @property
    def found_model(self) -> Model | None:
        """The model that `model` names."""
        return self._tree_model.model if self._tree_model else MODELS.get(self.model or "")

    @property
    def known_sets(self) -> dict[str, ParameterSet]:
        """The sets that it could name."""
        return _sets_with(self._tree_model)

    @property
    def sets(self) -> list[ParameterSet]:
        if self.only_sets:
            return [each for each in self.known_sets.values() if each.name in self.only_sets]
        if not self.schemes:
            return [NO_SET]
        return [each for each in self.known_sets.values() if each.scheme in self.schemes]

    @model_validator(mode="after")
    def _has_what_a_model_needs(self) -> Self:
        if self.model is None:
            if self.operations or self.declined_checks:
                raise ValueError("operations and declined_checks need a model")
            return self
        if self.latches:
            raise ValueError("only a design without a model may have latches")
        needed = {
            "schemes": self.schemes or self.only_sets,
            "units": self.units,
            "max_cycles": self.max_cycles,
        }
        if missing := [key for key, value in needed.items() if not value]:
            raise ValueError(f"a design with a model needs {' and '.join(missing)}")
        if self.clock not in (None, BUS_CLOCK) and not self.core:
            raise ValueError(f"the clock of a design with a model is {BUS_CLOCK}; leave out clock")
        return self

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        model, known_sets = self.found_model, self.known_sets.values()
        if self.model is not None and model is None:
            raise ValueError(f"unknown model {self.model!r}; choose {listing(list(MODELS))}")
        known_schemes = list(dict.fromkeys(each.scheme for each in known_sets))
        _require_known("scheme", self.schemes, known_schemes)
        schemes = self.schemes or (model.schemes if model else None) or known_schemes
        sets = [each.name for each in known_sets if each.scheme in schemes]
        _require_known("set", self.only_sets, sets)
        if model:
            _require_known("operation", self.operations, model.operation_names)
            _require_known("optional check", self.declined_checks, list(model.optional_checks))
        checked = model.schemes if model else None
        for scheme in self.schemes:
            if checked is not None and scheme not in checked:
                raise ValueError(
                    f"the model {self.model} does not check the scheme {scheme};"
                    f" with this model, choose {listing(checked)}"
                )
        conditions = {param.only_for for param in self.params.values() if param.only_for}
        needed = {*(model.needs if model else ()), *self.set_params.values(), *conditions}
        for each in self.sets:
            if missing := sorted(needed - each.facts.keys()):
                raise ValueError(f"the set {each.name} has no {listing(missing)}")
        if len(set(self.units)) < len(self.units):
            raise ValueError("two units have the same name")
        driven = [*self.set_params, *(param.rtl for param in self.params.values() if param.rtl)]
        if twice := [name for name in driven if driven.count(name) > 1]:
            raise ValueError(f"the module parameter {twice[0]} is set twice")
        for place, (name, param) in enumerate(self.params.items()):
            for other in filter(None, (param.follows, *param.only_when, *param.not_when)):
                if other not in list(self.params)[:place]:
                    raise ValueError(f"{name} refers to {other}, which must be declared before it")
        if self.parallelism is not None:
            main = self.params.get(self.parallelism)
            if main is None or any(type(value) is not int for value in main.values):
                raise ValueError("parallelism must name a parameter whose values are integers")
        for family, flags in self.synthesis.items():
            offered = family_named(family).flags
            if unknown := [flag for flag in flags if flag not in offered]:
                raise ValueError(f"{unknown[0]} is not a synthesis flag of {family}")
        for family, flags in self.routing.items():
            offered = family_named(family).routing_flags
            if unknown := [flag for flag in flags if flag not in offered]:
                raise ValueError(f"{unknown[0]} is not a routing flag of {family}")
        return self

    @model_validator(mode="after")
    def _processor_fits(self) -> Self:
        if self.firmware:
            served = list(dict.fromkeys(each.scheme for each in self.sets))
            _require_known("scheme", list(self.firmware.scheme_sources), served)
        if self.processor:
            for unit in filter(None, (self.processor.unit, self.processor.bus_unit)):
                if unit not in self.units:
                    raise ValueError(f"the processor's unit {quote_value(unit)} is not in units")
            for name, value in self.processor.software.items():
                if name not in self.params or value not in self.params[name].values:
                    raise ValueError(f"the processor's software has an unknown {name} or value")
        return self
