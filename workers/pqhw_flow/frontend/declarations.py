"""Finds where a signal of a flattened circuit is declared."""

import re
from collections.abc import Sequence

from pqhw_flow.frontend.units import Unit, instances
from pqhw_flow.frontend.words import Word


def place_of_signal(units: Sequence[Unit], top: str, path: str) -> str:
    """The file and line of a signal such as `u_core.lane[3].sum`, or else of its module."""
    instance, _, signal = path.rpartition(".")
    words, name = _module_at(units, top, instance), signal.partition("[")[0]
    return next((word for word in words if word.name == name), words[0]).place


def output_names(units: Sequence[Unit], top: str, instance: str) -> set[str]:
    """The names in the declarations of an instance's outputs, each with the instance's path."""
    names, is_output = set(), False
    for word in _module_at(units, top, instance):
        if word.text in ("input", "output", "inout", ";"):
            is_output = word.text == "output"
        elif is_output and word.kind == "name":
            names.add(f"{instance}.{word.name}")
    return names


def _module_at(units: Sequence[Unit], top: str, path: str) -> list[Word]:
    """The words of an instance's module. Parts of the path that name blocks are passed over."""
    modules = {unit.name: unit.words for unit in units if unit.name}
    words = modules[top]
    for scope in re.sub(r"\[[^]]*\]", "", path).split("."):
        inner = (each for each in instances(words, modules) if words[each.label].name == scope)
        if instance := next(inner, None):
            words = modules[words[instance.start].name]
    return words
