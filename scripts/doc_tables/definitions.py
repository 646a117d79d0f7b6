"""The tables that define the figures and the units of area."""

from doc_tables.markdown import table
from pqhw_catalog.cell_libraries import DEFAULT_ASIC
from pqhw_catalog.families import FPGA_FAMILIES, family_named
from pqhw_catalog.figure import AREA_UNIT
from pqhw_catalog.figures import FIGURES


def figure_definitions() -> str:
    def row(name: str) -> list[str]:
        each = FIGURES[name]
        kinds = f"{each.kinds[0].upper()} only. " if len(each.kinds) == 1 else ""
        return [
            f"`{name}`",
            (each.unit or "").replace(AREA_UNIT, "area"),
            "operation" if each.per_operation else "circuit",
            kinds + each.definition,
        ]

    return table(("figure", "unit", "of the", "definition"), map(row, FIGURES))


def area_definitions() -> str:
    rows = [[f"`{name}`", family.area_definition] for name, family in FPGA_FAMILIES.items()]
    rows.append(["`asic-*`", family_named(DEFAULT_ASIC).area_definition])
    return table(("family", "`area`"), rows)
