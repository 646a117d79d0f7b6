"""The figures that follow from those that a source prints."""

from pqhw_analysis.literature.row import Row
from pqhw_catalog.area import Area, Resources, weigh_area
from pqhw_catalog.families import FPGA_FAMILIES

ESLICE_FAMILIES = tuple(name for name, each in FPGA_FAMILIES.items() if each.unit == "eSlice")
"""Our families whose area is in the unit of a row's `eslice` column."""
SEC_FAMILIES = tuple(
    name for name, each in FPGA_FAMILIES.items() if each.weights and each.weights.sec
)
"""Our families that have the figure of a row's `sec` column."""

_ROUNDING = 0.05
"""How far a printed latency times a printed clock may be from the printed cycles."""
_DISAGREE = "Its cycles, clock and latency disagree."


def derive_figures(row: Row) -> Row:
    """Fills in the missing figures that the printed ones imply, and lists them in `derived`."""
    found: dict[str, float | None] = {}
    caution = row.caution
    if row.fmax_mhz and row.latency_us:
        cycles = row.latency_us * row.fmax_mhz
        found["cycles"] = max(round(cycles), 1)
        if row.cycles and abs(cycles / row.cycles - 1) > _ROUNDING and not caution:
            caution = _DISAGREE
    if row.fmax_mhz and row.cycles:
        found["latency_us"] = row.cycles / row.fmax_mhz
    if area := area_from_resources(row):
        found |= {"eslice": int(area.total), "sec": area.sec}
    new = {name: value for name, value in found.items() if getattr(row, name) is None and value}
    return row.model_copy(update={**new, "derived": (*row.derived, *new), "caution": caution})


def area_from_resources(row: Row) -> Area | None:
    """The row's eSlice and SEC by our formulas.

    None unless the row gives all four resources, and is of a family that has those figures.
    """
    resources = {name: getattr(row, name) for name in Resources.model_fields}
    has_slices = row.family in ESLICE_FAMILIES or row.sec or row.eslice or row.clb
    family = FPGA_FAMILIES[ESLICE_FAMILIES[0]]
    if not has_slices or family.weights is None or None in resources.values():
        return None
    return weigh_area(Resources(**resources), {}, family.weights, family.unit)
