"""Counts the resources of a netlist's cells. A cell type with no rule is an error, never zero."""

from collections.abc import Mapping

from pqhw_catalog.area import Resources
from pqhw_flow.errors import StepError

CellRules = dict[str, tuple[str, float]]
"""For each cell type, the resource that it occupies and how much of it."""


def cell_rules(resource: str, amount: float, cells: str) -> CellRules:
    """The same rule for several cell types, whose names have spaces between them."""
    return dict.fromkeys(cells.split(), (resource, amount))


def resource_of(rules: CellRules, cell: str) -> tuple[str, float]:
    if cell not in rules:
        raise StepError("compile", f"the netlist has a {cell} cell, for which area has no rule")
    return rules[cell]


def count_resources(rules: CellRules, cells: Mapping[str, int]) -> Resources:
    """The resources of so many cells of each type."""
    used = dict.fromkeys(Resources.model_fields, 0.0)
    for cell, number in cells.items():
        resource, amount = resource_of(rules, cell)
        used[resource] += number * amount
    return Resources.model_validate(used)
