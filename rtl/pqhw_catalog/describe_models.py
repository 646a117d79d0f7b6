"""Describes the models, with all that the author of a core needs to know of each."""

import inspect
from collections.abc import Iterable, Mapping
from contextlib import suppress

from pydantic import Field

from pqhw_catalog.catalog import Catalog
from pqhw_catalog.record import Record
from pqhw_catalog.sets import SETS, ParameterSet
from pqhw_models.byte_operation import ByteOperation
from pqhw_models.interface import Operation
from pqhw_models.registry import MODELS, Model, Scope


class PacketsInfo(Record):
    """The packets of one operation for one set. A design's parameters can change them."""

    set: str
    user: int = Field(description="`s_axis_tuser` on every input beat.")
    inputs: dict[str, int | None] = Field(description="Bytes, in order. Null for any length.")
    outputs: dict[str, int] = Field(description="Bytes, in order.")

    def __str__(self) -> str:
        inputs, outputs = (
            ", ".join(f"{name} ({'any' if size is None else size})" for name, size in side.items())
            for side in (self.inputs, self.outputs)
        )
        return f"{self.set}: tuser {self.user}; in {inputs}; out {outputs}"


class OperationInfo(Record):
    name: str
    packets: str = Field(description="What is sent and expected, in words.")
    packets_by_set: list[PacketsInfo] = Field(description="If each field is a string of bytes.")


class ModelInfo(Record):
    name: str
    summary: str
    scope: Scope
    schemes: tuple[str, ...]
    operations: list[OperationInfo]
    params: dict[str, str] = Field(description="The parameters of a design that it reads.")
    optional_checks: dict[str, str] = Field(description="What `declined_checks` may name.")


def describe_models(catalog: Catalog) -> list[ModelInfo]:
    """Describes every installed model, and then the tree's own."""
    described = {name: describe_model(name, model, SETS.values()) for name, model in MODELS.items()}
    for design in catalog.designs.values():
        name, model = design.manifest.model, design.model
        if name and model and name not in described:
            described[name] = describe_model(name, model, design.manifest.known_sets.values())
    return list(described.values())


def describe_model(
    name: str,
    model: Model,
    sets: Iterable[ParameterSet],
    params: Mapping[str, object] | None = None,
) -> ModelInfo:
    """Describes a model, with the packets of those of the `sets` that it checks.

    `params` are a design's, which some packets depend on.
    """
    checked = [each for each in sets if each.scheme in (model.schemes or ())]
    operations = []
    for operation in model.operation_names:
        kinds = [kind for kind in model.operations if kind.name == operation]
        operations.append(
            OperationInfo(
                name=operation,
                packets=model.packets.get(operation) or inspect.cleandoc(kinds[0].__doc__ or ""),
                packets_by_set=[
                    each for kind in kinds for each in _packets_by_set(kind, checked, params or {})
                ],
            )
        )
    return ModelInfo(
        name=name,
        summary=model.summary,
        scope=model.scope,
        schemes=model.schemes or (),
        operations=operations,
        params=dict(model.params),
        optional_checks=model.optional_checks,
    )


def _packets_by_set(
    kind: type[Operation], sets: Iterable[ParameterSet], params: Mapping[str, object]
) -> list[PacketsInfo]:
    if not issubclass(kind, ByteOperation):
        return []
    packets = []
    for each in sets:
        # An operation may need a design's parameters. A run reports any other fault in it.
        with suppress(Exception):
            operation = kind(each.facts, params)
            inputs, outputs = dict(operation.input_sizes()), dict(operation.output_sizes())
            user = operation.user()
            packets.append(PacketsInfo(set=each.name, user=user, inputs=inputs, outputs=outputs))
    return packets
