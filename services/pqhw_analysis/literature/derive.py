"""The figures that follow from those that a source prints."""

from pqhw_analysis.literature.row import Row
from pqhw_catalog.area import Area, Resources
from pqhw_catalog.targets import FPGA_TARGETS

_ROUNDING = 0.05
_DISAGREE = "Its cycles, clock and latency disagree."


def derive_figures(row: Row) -> Row:
    found: dict[str, float | None] = {}
    caution = row.caution
    if row.fmax_mhz and row.latency_us:
        cycles = row.latency_us * row.fmax_mhz
        found["cycles"] = max(round(cycles), 1)
        if row.cycles and abs(cycles / row.cycles - 1) > _ROUNDING and not caution:
            caution = _DISAGREE
    if row.fmax_mhz and row.cycles:
        found["latency_us"] = row.cycles / row.fmax_mhz
    if area := xilinx_area(row):
        found |= {"eslice": int(area.total), "sec": area.sec}
    new = {name: value for name, value in found.items() if getattr(row, name) is None and value}
    return row.model_copy(update={**new, "derived": (*row.derived, *new), "caution": caution})


def xilinx_area(row: Row) -> Area | None:
    """By our formulas, from all four resources of a Xilinx part."""
    resources = {name: getattr(row, name) for name in Resources.model_fields}
    is_xilinx = row.family in ("xc7", "xcup") or row.sec or row.eslice or row.clb
    if not is_xilinx or None in resources.values():
        return None
    return FPGA_TARGETS["xc7"].area(Resources(**resources), {})
