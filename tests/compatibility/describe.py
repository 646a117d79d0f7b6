"""Describes, as JSON values, the interface of whichever pqhw is on the import path.

The recorder runs this file on a release, and the tests call it on today's code. So it imports
nothing from the tests, and from pqhw only the API's application and the command line's.
"""

import ast
import dis
import enum
import inspect
import json
import pkgutil
import re
from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Literal, get_args, get_origin

import typer
from pydantic_settings import BaseSettings

OFFERED = ("pqhw", "pqhw_models", "pqhw_catalog", "pqhw_flow.local", "pqhw_cli.client")
"""The modules and packages whose public names users may import."""

_SCALARS = (bool, int, float, str, type(None))


def openapi():
    return import_module("pqhw_api.app").routes_only().openapi()


def modules():
    """The name of every module of pqhw's packages."""
    checkout = Path(find_spec("pqhw_cli").origin).parents[2]
    names = []
    for marker in checkout.glob("*/pqhw*/__init__.py"):
        package = marker.parent
        inside = pkgutil.walk_packages([str(package)], f"{package.name}.")
        names += [package.name, *(module.name for module in inside)]
    return sorted(names)


def commands():
    """The arguments and options of each command, by the words that call it."""
    return _commands("pqhw", typer.main.get_command(import_module("pqhw_cli.main").app))


def _commands(words, command):
    found = {words: {"arguments": [], "options": {}}}
    for parameter in command.params:
        if parameter.param_type_name == "argument":
            found[words]["arguments"].append({"name": parameter.name} | _parameter(parameter))
        else:
            spellings = (*parameter.opts, *parameter.secondary_opts)
            found[words]["options"] |= dict.fromkeys(spellings, _parameter(parameter))
    for name, subcommand in getattr(command, "commands", {}).items():
        found |= _commands(f"{words} {name}", subcommand)
    return found


def _parameter(parameter):
    default = getattr(parameter.default, "value", parameter.default)
    described = {
        "required": parameter.required,
        "flag": getattr(parameter, "is_flag", False),
        "repeatable": parameter.multiple or parameter.nargs == -1,
        "default": default if isinstance(default, _SCALARS) else None,
    }
    if choices := _choices(parameter.type_descriptor.annotation):
        described["choices"] = choices
    return described


def _choices(kind):
    """The values of an enumeration or a `Literal`; none for any other type."""
    if isinstance(kind, enum.EnumType):
        return [member.value for member in kind]
    return list(get_args(kind)) if get_origin(kind) is Literal else []


def settings():
    """Every PQHW_* variable that the code reads, and whether it must be set."""
    found = {}
    for module in map(import_module, _importable(modules())):
        for name in re.findall(r'"(PQHW_[A-Z_]+)"', Path(module.__file__).read_text()):
            found.setdefault(name, {"required": False})
        for value in vars(module).values():
            if inspect.isclass(value) and BaseSettings in value.__mro__:
                for name, field in value.model_fields.items():
                    variable = (value.model_config["env_prefix"] + name).upper()
                    found[variable] = {"required": field.is_required()}
    return dict(sorted(found.items()))


def _importable(names):
    """Leaves out the modules that run a program when they are imported."""
    return [name for name in names if not name.endswith(".__main__")]


def python_names():
    """Each public name that an offered module defines, as `module:name`."""
    found = {}
    for name in _importable(modules()):
        if any(name == offered or name.startswith(f"{offered}.") for offered in OFFERED):
            module = import_module(name)
            for defined in _defined_names(module):
                found[f"{name}:{defined}"] = python_object(getattr(module, defined))
    return found


def _defined_names(module):
    names = list(getattr(module, "__all__", ()))
    for node in ast.parse(Path(module.__file__).read_text()).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            parts = (part for target in targets for part in ast.walk(target))
            names += [part.id for part in parts if isinstance(part, ast.Name)]
    return [name for name in names if not name.startswith("_")]


def python_object(value):
    """What a caller may rely on in a class, a function or a constant."""
    if choices := _choices(value):
        return {"choices": choices}
    if inspect.isclass(value) and _is_ours(value):
        return _class(value)
    if callable(value) and inspect.isroutine(inspect.unwrap(value)):
        return {"arguments": _arguments(value)}
    if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
        return {"keys": list(value)}
    return {}


def _is_ours(kind):
    return kind.__module__.startswith(("pqhw", "tests."))


def _class(kind):
    members = {}
    for base in filter(_is_ours, reversed(kind.__mro__)):
        for name in (*inspect.get_annotations(base), *_set_by_constructor(base), *vars(base)):
            if not name.startswith("_") and name != "model_config":
                member = getattr(kind, name, None) if name in vars(base) else None
                is_method = inspect.isroutine(member) and callable(member)
                members[name] = python_object(member) if is_method else {}
    described = {"members": members}
    if abstract := sorted(getattr(kind, "__abstractmethods__", ())):
        described["abstract"] = abstract
    if issubclass(kind, BaseException):
        described["caught_as"] = [base.__name__ for base in kind.__mro__[1:-1]]
    if not issubclass(kind, BaseException) or inspect.isfunction(kind.__init__):
        described["arguments"] = _arguments(kind)
    return described


def _set_by_constructor(kind):
    constructor = vars(kind).get("__init__")
    instructions = dis.get_instructions(constructor) if inspect.isfunction(constructor) else ()
    return [each.argval for each in instructions if each.opname == "STORE_ATTR"]


def _arguments(function):
    """In the notation of a signature: `a`, `b=1`, `/`, `*`, `*rest` and `**options`.

    A default that is no number, text, boolean or None is written `...`.
    """
    signature = inspect.signature(function)
    parameters = []
    for each in signature.parameters.values():
        is_plain = each.default is each.empty or type(each.default) in _SCALARS
        parameters.append(
            each.replace(annotation=each.empty, default=each.default if is_plain else ...)
        )
    text = str(signature.replace(parameters=parameters, return_annotation=signature.empty))
    return text.replace("=Ellipsis", "=...")


if __name__ == "__main__":
    parts = (openapi, modules, commands, settings, python_names)
    print(json.dumps({part.__name__: part() for part in parts}))
