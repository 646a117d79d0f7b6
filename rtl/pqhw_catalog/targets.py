"""The devices that a design is built for, and how their resources add up to one area."""

import math
from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from pydantic import Field, StringConstraints

from pqhw_catalog.cell_libraries import ASIC_PATTERN, DEFAULT_ASIC, is_asic, named_libraries
from pqhw_catalog.record import Record

Stage = Literal["simulate", "synthesize", "route"]
STAGES: tuple[Stage, ...] = get_args(Stage)
FpgaFamily = Literal["ecp5", "xc7", "xcup"]
Family = FpgaFamily | Annotated[str, StringConstraints(pattern=ASIC_PATTERN)]
"""Each cell library is a family of its own, named as its target is."""
GATE_EQUIVALENTS = "GE"


class Resources(Record):
    lut: int
    ff: int
    bram: float = Field(description="Xilinx: 36 kbit tiles. Lattice: blocks.")
    dsp: int


class AreaFigures(Record):
    """What a family does not have is null."""

    lut: int | None
    ff: int
    bram: float | None = Field(description="Xilinx: 36 kbit tiles. Lattice: blocks.")
    dsp: int | None
    total: float = Field(description="All resources but `memory_bits` as one number, in `unit`.")
    unit: str
    sec: float | None = Field(description="Slice equivalent cost; Xilinx only.")
    um2: float | None = Field(None, description="The area of the cells; ASIC only.")
    memory_bits: int | None = Field(None, description="ASIC only. In neither `total` nor `um2`.")
    library: str | None = Field(None, description="ASIC only: the Liberty file's name and digest.")


class Area(AreaFigures):
    carry_bits: int | None = Field(
        description="Xilinx only. Each takes a LUT's place in a slice, but `total` ignores them."
    )

    @property
    def is_understated(self) -> bool:
        """Whether carry chains take more of the part than the LUTs that it counts."""
        return (self.carry_bits or 0) > (self.lut or 0)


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


def _asic(name: str) -> Target:
    title = f"Standard cells of {name.removeprefix('asic-')}, before layout"
    return Target(name=name, title=title, family=name, unit=GATE_EQUIVALENTS, stages=STAGES[:2])


FPGA_TARGETS = {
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
TARGET_ALIASES = {"ecp5": "ecp5-85", "artix7": "xc7", "ultrascale+": "xcup", "asic": DEFAULT_ASIC}
STAGE_ALIASES = {
    "sim": "simulate",
    "simulation": "simulate",
    "synth": "synthesize",
    "synthesis": "synthesize",
    "synthesise": "synthesize",
}


def offered_targets() -> dict[str, Target]:
    return FPGA_TARGETS | {name: _asic(name) for name in (DEFAULT_ASIC, *named_libraries())}


def target_named(name: str) -> Target:
    """Also an ASIC target that is no longer offered, whose results stay."""
    return _asic(name) if is_asic(name) else FPGA_TARGETS[name]
