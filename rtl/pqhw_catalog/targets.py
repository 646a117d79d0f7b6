"""The devices that a design is built for, and how their resources add up to one area."""

import math
from collections.abc import Mapping
from typing import Literal, get_args

from pydantic import Field

from pqhw_catalog.record import Record

Stage = Literal["simulate", "synthesize", "route"]
STAGES: tuple[Stage, ...] = get_args(Stage)
Family = Literal["ecp5", "xc7", "xcup"]


class Resources(Record):
    lut: int
    ff: int
    bram: float = Field(description="Xilinx: 36 kbit tiles. Lattice: blocks.")
    dsp: int


class Area(Resources):
    total: float = Field(description="All resources as one number, in `unit`.")
    unit: str
    sec: float | None = Field(description="Slice equivalent cost; Xilinx only.")
    carry_bits: int | None = Field(
        description="Xilinx only. Each takes a LUT's place in a slice, but `total` ignores them."
    )


class Target(Record):
    name: str
    title: str
    family: Family
    unit: str
    stages: tuple[Stage, ...]
    capacity: Resources | None = None

    def area(self, used: Resources, cells: Mapping[str, int]) -> Area:
        lut, ff, bram, dsp = used.lut, used.ff, used.bram, used.dsp
        if self.family == "ecp5":
            # Each block weighs its share of the largest part's LUTs.
            total, sec, carry_bits = max(lut, ff) + 402 * bram + 536 * dsp, None, None
        else:
            total = math.ceil(max(lut / 4, ff / 8) + 212 * bram + 134.5 * dsp)
            sec = lut / 4 + ff / 8 + 200 * bram + 100 * dsp
            carry_bits = 4 * cells.get("CARRY4", 0) + 8 * cells.get("CARRY8", 0)
        return Area(
            **used.model_dump(), total=total, unit=self.unit, sec=sec, carry_bits=carry_bits
        )

    def shortfall(self, used: Resources) -> str | None:
        """Which resources run out and by how much, or None if the design fits."""
        if self.capacity is None:
            return None
        over = [
            f"{needed:,.0f} {name.upper()} of {available:,.0f} ({needed - available:,.0f} too many)"
            for (name, needed), (_, available) in zip(used, self.capacity, strict=True)
            if needed > available
        ]
        return f"too large for {self.name}: it needs {' and '.join(over)}" if over else None


def _ecp5(size: int, luts: int, bram: int, dsp: int) -> Target:
    return Target(
        name=f"ecp5-{size}",
        title=f"Lattice ECP5 LFE5U-{size}F, speed grade 8",
        family="ecp5",
        unit="LUT-eq",
        stages=STAGES,
        capacity=Resources(lut=luts, ff=luts, bram=bram, dsp=dsp),
    )


def _xilinx(family: Family, title: str) -> Target:
    return Target(name=family, title=title, family=family, unit="eSlice", stages=STAGES[:2])


TARGETS = {
    target.name: target
    for target in (
        _ecp5(85, luts=83_640, bram=208, dsp=156),
        _ecp5(45, luts=43_848, bram=108, dsp=72),
        _ecp5(25, luts=24_288, bram=56, dsp=28),
        _xilinx("xc7", "Xilinx 7 series (area only)"),
        _xilinx("xcup", "Xilinx UltraScale+ (area only)"),
    )
}
DEFAULT_TARGET = "ecp5-85"
TARGET_ALIASES = {"ecp5": "ecp5-85", "artix7": "xc7", "ultrascale+": "xcup"}
STAGE_ALIASES = {
    "sim": "simulate",
    "simulation": "simulate",
    "synth": "synthesize",
    "synthesis": "synthesize",
    "synthesise": "synthesize",
}
