"""Finds what a script would miss in later commands, settings and Python names.

Each function takes descriptions from `describe`, and yields a sentence for each break.
"""

import inspect
from importlib import import_module
from importlib.util import find_spec
from inspect import Parameter

from tests.compatibility.describe import python_object


def command_breaks(old, new):
    for words, before in old.items():
        if words not in new:
            yield f"{words} is gone"
            continue
        # A caller gives arguments by their place, so their names may change.
        arguments = [
            {f"argument {place}": each for place, each in enumerate(command["arguments"], 1)}
            for command in (before, new[words])
        ]
        yield from _input_breaks(f"{words} ", *arguments)
        yield from _input_breaks(f"{words} ", before["options"], new[words]["options"])


def setting_breaks(old, new):
    return _input_breaks("", old, new)


def _input_breaks(prefix, old, new):
    """Compares arguments, options or settings by name."""
    for name, after in new.items():
        if after["required"] and not old.get(name, {}).get("required"):
            yield f"{prefix}{name} is newly required"
    for name, before in old.items():
        place, after = prefix + name, new.get(name)
        if after is None:
            yield f"{place} is gone"
            continue
        if before.get("flag") != after.get("flag"):
            yield f"{place} {'needs a' if before['flag'] else 'takes no'} value"
        if before.get("repeatable") and not after["repeatable"]:
            yield f"{place} can no longer be repeated"
        if before.get("default") not in (None, after.get("default")):
            yield f"{place} no longer defaults to {before['default']!r}"
        yield from _lost_choices(place, before, after)


def _lost_choices(place, before, after):
    """Something that no longer lists its choices takes any."""
    for value in before.get("choices", ()):
        if value not in after.get("choices", [value]):
            yield f"{place} has lost the value {value!r}"


def module_breaks(names):
    for name in names:
        try:
            # Importing a `__main__` would run it.
            found = find_spec(name) if name.endswith(".__main__") else import_module(name)
        except ImportError as error:
            yield f"{name} no longer imports: {error}"
        else:
            if found is None:
                yield f"{name} is gone"


def python_breaks(old):
    """Looks each name up as a user's import would, so that an alias counts."""
    for place, before in old.items():
        module, name = place.split(":")
        try:
            value = getattr(import_module(module), name)
        except (ImportError, AttributeError):
            yield f"{place} is gone"
        else:
            yield from object_breaks(place, before, python_object(value))


def object_breaks(place, before, after):
    yield from _lost_choices(place, before, after)
    for key in before.get("keys", ()):
        if key not in after.get("keys", ()):
            yield f"{place} has lost the key {key!r}"
    for base in before.get("caught_as", ()):
        if base not in after.get("caught_as", ()):
            yield f"{place} is no longer a {base}"
    for name in after.get("abstract", ()):
        if name not in before.get("abstract", ()):
            yield f"{place}.{name} is newly required of subclasses"
    for name, member in before.get("members", {}).items():
        if name in after.get("members", ()):
            yield from object_breaks(f"{place}.{name}", member, after["members"][name])
        else:
            yield f"{place}.{name} is gone"
    if "arguments" in before:
        if "arguments" in after:
            yield from _argument_breaks(place, *map(_parameters, (before, after)))
        else:
            yield f"{place} can no longer be called"


def _parameters(described):
    """Reads a recorded signature, which is Python source with only literals for defaults."""
    return inspect.signature(eval(f"lambda {described['arguments'][1:-1]}: None")).parameters


def _argument_breaks(place, old, new):
    kinds = {each.kind for each in new.values()}
    for index, (name, before) in enumerate(old.items()):
        after = new.get(name)
        if before.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD):
            if before.kind not in kinds:
                yield f"{place} no longer takes {before}"
        elif after is None:
            yield f"{place} has lost the argument {name}"
        elif before.kind != Parameter.KEYWORD_ONLY and (
            after.kind == Parameter.KEYWORD_ONLY or list(new).index(name) != index
        ):
            yield f"{place} no longer takes {name} in place {index + 1}"
        elif after.kind == Parameter.POSITIONAL_ONLY != before.kind:
            yield f"{place} no longer takes {name} by name"
        elif before.default not in (Parameter.empty, ..., None, after.default) and (
            after.default not in (Parameter.empty, ...)
        ):
            yield f"{place} no longer defaults {name} to {before.default!r}"
    for name, after in new.items():
        if _is_required(after) and not (name in old and _is_required(old[name])):
            yield f"{place} newly requires the argument {name}"


def _is_required(parameter):
    is_variadic = parameter.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
    return parameter.default is Parameter.empty and not is_variadic
