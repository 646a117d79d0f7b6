"""Command-line flags for the fields of a configuration, made from the one list of fields."""

from collections.abc import Callable, Iterable
from inspect import Parameter, signature
from typing import Annotated, Any, TypeVar

from typer import Option

from pqhw_catalog.config_fields import CONFIG_FIELDS, ConfigField

_Command = TypeVar("_Command", bound=Callable[..., None])

FIELDS_WITH_FLAGS = tuple(field for field in CONFIG_FIELDS.values() if field.type != "object")
"""All but `params`, whose entries are given one by one with `-p`."""


def with_config_flags(
    fields: Iterable[ConfigField],
    *,
    repeatable: Iterable[str] = (),
    help_of: Callable[[ConfigField], str] = lambda field: field.help,
) -> Callable[[_Command], _Command]:
    """Gives a command a flag for each field. It receives their values in its `**` argument.

    A flag that is not given is None. A switch gives a bool, a flag named in `repeatable` a list of
    texts, and any other flag one text.
    """
    lists = set(repeatable)
    flags = [
        Parameter(
            field.name,
            Parameter.KEYWORD_ONLY,
            default=None,
            annotation=_annotation(field, help_of(field), is_list=field.name in lists),
        )
        for field in fields
    ]

    def add_flags(command: _Command) -> _Command:
        declared = signature(command)
        own = declared.parameters.values()
        before = [each for each in own if each.kind is Parameter.POSITIONAL_OR_KEYWORD]
        after = [each for each in own if each.kind is Parameter.KEYWORD_ONLY]
        # Typer reads a command's options from these two attributes.
        vars(command)["__signature__"] = declared.replace(parameters=[*before, *flags, *after])
        command.__annotations__ |= {flag.name: flag.annotation for flag in flags}
        return command

    return add_flags


def _annotation(field: ConfigField, help_text: str, *, is_list: bool) -> Any:
    name = f"--{field.flag}"
    if field.type == "boolean":
        return Annotated[bool | None, Option(f"{name}/--no-{field.flag}", help=help_text)]
    if is_list:
        return Annotated[list[str] | None, Option(name, metavar="VALUES", help=help_text)]
    metavar = "N" if field.type == "integer" else "TEXT"
    return Annotated[str | None, Option(name, metavar=metavar, help=help_text)]
