"""The figures by which one published row is compared. In doubt, those that favour the row."""

from dataclasses import dataclass
from typing import Literal

from pqhw_analysis.literature.derive import xilinx_area
from pqhw_analysis.literature.row import Row
from pqhw_catalog.result import Result

AreaUnit = Literal["eSlice", "SEC", "LUT"]
CycleCount = Literal["cycles", "compute_cycles"]


@dataclass(frozen=True)
class Yardstick:
    row: Row
    count: CycleCount
    unit: AreaUnit | None
    area: float | None
    """The row's, in `unit`."""

    def cycles_of(self, result: Result) -> int | None:
        operation = self.row.operation
        if operation in result.derived:
            return result.derived[operation].cycles
        figures = result.operations.get(operation)
        return getattr(figures, self.count) if figures else None

    def area_of(self, result: Result) -> float | None:
        if result.area is None or self.unit is None:
            return None
        return {"eSlice": result.area.total, "SEC": result.area.sec, "LUT": result.area.lut}[
            self.unit
        ]

    def understates(self, result: Result) -> bool:
        return bool(self.unit and result.area and result.area.is_understated)

    def hides_blocks(self, result: Result) -> bool:
        """Whether a count of LUTs would leave out block RAM or DSPs that the row does without."""
        area, row = result.area, self.row
        more = area and ((area.bram or 0) > (row.bram or 0) or (area.dsp or 0) > (row.dsp or 0))
        return self.unit == "LUT" and bool(more)


def yardstick(row: Row) -> Yardstick:
    count: CycleCount = "compute_cycles" if row.includes_transfers is False else "cycles"
    if row.family == "ecp5":
        return Yardstick(row, count, None, None)
    if row.eslice and "eslice" not in row.derived:
        return Yardstick(row, count, "eSlice", row.eslice + added_hash(row))
    if row.sec and "sec" not in row.derived:
        formula = getattr(xilinx_area(row), "sec", row.sec)
        return Yardstick(row, count, "SEC", formula if formula < row.sec - 1 else row.sec)
    if row.lut and row.family:
        return Yardstick(row, count, "LUT", row.lut)
    return Yardstick(row, count, None, None)


def added_hash(row: Row) -> int:
    return row.hash_eslice or 0 if row.includes_hash is False else 0
