"""Finds where a signal of a flattened circuit is declared."""

import re
from collections.abc import Sequence
from itertools import chain

from pqhw_flow.frontend.units import Unit, instances
from pqhw_flow.frontend.words import Word


def place_of_signal(units: Sequence[Unit], top: str, path: str) -> str:
    """The file and line of a signal such as `u_core.lane[3].sum`, or else of its module.

    Where branches of a `generate` give one name to instances of several modules, it names each.
    """
    instance, _, signal = path.rpartition(".")
    modules, name = _modules_at(units, top, instance), signal.partition("[")[0]
    found = (next((word for word in words if word.name == name), None) for words in modules)
    places = [word.place for word in found if word] or [words[0].place for words in modules]
    return " or ".join(places)


def output_names(units: Sequence[Unit], top: str, instance: str) -> set[str]:
    """The names in the declarations of an instance's outputs, each with the instance's path."""
    names, is_output = set(), False
    for word in chain.from_iterable(_modules_at(units, top, instance)):
        if word.text in ("input", "output", "inout", ";"):
            is_output = word.text == "output"
        elif is_output and word.kind == "name":
            names.add(f"{instance}.{word.name}")
    return names


def _modules_at(units: Sequence[Unit], top: str, path: str) -> list[list[Word]]:
    """The words of each module that a path may lead to. Names of blocks in it are passed over."""
    modules = {unit.name: unit.words for unit in units if unit.name}
    reached = [modules[top]]
    for scope in re.sub(r"\[[^]]*\]", "", path).split("."):
        inner = dict.fromkeys(
            words[each.start].name
            for words in reached
            for each in instances(words, modules)
            if words[each.label].name == scope
        )
        reached = [modules[name] for name in inner] or reached
    return reached
