"""Finds where a signal of a flattened circuit is declared."""

import re
from collections.abc import Sequence

from pqhw_flow.frontend.units import Unit, instances


def place_of_signal(units: Sequence[Unit], top: str, path: str) -> str:
    """The file and line of a signal such as `u_core.lane[3].sum`, or else of its module."""
    modules = {unit.name: unit.words for unit in units if unit.name}
    words = modules[top]
    *scopes, signal = re.sub(r"\[[^]]*\]", "", path).split(".")
    for scope in scopes:
        inner = (each for each in instances(words, modules) if words[each.label].name == scope)
        if instance := next(inner, None):
            words = modules[words[instance.start].name]
    return next((word for word in words if word.name == signal), words[0]).place
