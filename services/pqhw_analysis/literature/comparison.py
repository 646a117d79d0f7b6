"""The rules for comparing a published row with our results.

The scoreboard and the dashboard's chart both show what `comparison_of` decides. Where a source
leaves something open, the rules take the reading that favours the published design.
"""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from pqhw_analysis.literature import row_notes
from pqhw_analysis.literature.derive import ESLICE_FAMILIES, SEC_FAMILIES, area_from_resources
from pqhw_analysis.literature.row import Published, Row
from pqhw_catalog.families import FPGA_FAMILIES
from pqhw_catalog.record import Record
from pqhw_models.registry import Scope

AreaUnit = Literal["eSlice", "SEC", "LUT"]
CycleCount = Literal["cycles", "compute_cycles", "one_attempt_cycles"]

AREA_FIGURES: dict[AreaUnit, str] = {"eSlice": "area", "SEC": "sec", "LUT": "lut"}
"""The figure of ours that each unit is compared with. A ratio uses the first that a row has."""


class ComparedFigure(Record):
    """A figure of a published row that means the same as one of ours."""

    value: float
    families: tuple[str, ...] | None = Field(
        None, description="The families of ours that it compares with; null for all of them."
    )
    notes: tuple[str, ...] = Field((), description="What to say wherever this figure is compared.")


class Comparison(Record):
    """How a published row is compared with our results for the same operation."""

    scope: Scope | None = Field(
        description="Our kind of circuit that does its job, if we have one."
    )
    schemes: tuple[str, ...] = Field(description="The schemes that its circuit serves.")
    only_set: str | None = Field(description="If not null, only results of this set compare.")
    figures: dict[str, ComparedFigure] = Field(
        description="By our figure's name. A figure that is not here must not be compared."
    )
    count: CycleCount = Field(description="Which of our cycle counts a ratio uses.")
    area_unit: AreaUnit | None = Field(description="The unit of a ratio of area, if there is one.")
    notes: tuple[str, ...] = Field(description="What to say wherever the row is compared.")

    @property
    def area(self) -> ComparedFigure | None:
        """The figure that a ratio of area uses."""
        return self.figures[AREA_FIGURES[self.area_unit]] if self.area_unit else None


class ComparedRow(Published):
    """A published row, with the rules' decisions about it."""

    comparison: Comparison

    def cycles_beside(self, *, has_processor: bool) -> ComparedFigure | None:
        """What a ratio of cycles uses. A co-design's compare only with a processor's of ours."""
        if self.scope == "codesign" and self.cycles and has_processor:
            return ComparedFigure(value=self.cycles)
        return self.comparison.figures.get(self.comparison.count)


def with_comparison(row: Published) -> ComparedRow:
    return ComparedRow(**dict(row), comparison=comparison_of(row))


def comparison_of(row: Row) -> Comparison:
    scope = _our_scope(row)
    # A co-design's figures include its processor, and those of our scope `codesign` do not.
    # Open RTL that pqhw measured is no published design, so it is not set beside ours as one.
    is_unlike = scope == "codesign" or row.kind in ("software", "open-rtl")
    figures = {} if is_unlike else _figures(row)
    area_unit = next((unit for unit, name in AREA_FIGURES.items() if name in figures), None)
    return Comparison(
        scope=scope,
        schemes=tuple(dict.fromkeys((row.scheme, *row.serves_schemes))),
        # A multiplier's work depends on its ring, while whole schemes compete at a level.
        only_set=row.set if scope == "multiplier" else None,
        figures=figures,
        count=_count(row),
        area_unit=area_unit,
        notes=tuple(row_notes.about_row(row, has_area=area_unit is not None)),
    )


def _count(row: Row) -> CycleCount:
    if row.one_attempt:
        return "one_attempt_cycles"
    return "compute_cycles" if row.includes_transfers is False else "cycles"


def _our_scope(row: Row) -> Scope | None:
    if row.scope == "module" or row.kind == "open-rtl":
        return None
    return "multiplier" if row.scope == "ntt" else row.scope


def _figures(row: Row) -> dict[str, ComparedFigure]:
    figures = dict(_time_figures(row)) | dict(_area_figures(row))
    if row.cycles and not row.one_attempt and (area := figures.get("area")):
        figures["area_cycles"] = area.model_copy(update={"value": area.value * row.cycles})
    return {name: figure for name, figure in figures.items() if figure.families != ()}


def _time_figures(row: Row) -> Iterator[tuple[str, ComparedFigure]]:
    """Our cycles and latency are a mean over the attempts, so those of one attempt differ."""
    if row.cycles and row.one_attempt:
        yield "one_attempt_cycles", ComparedFigure(value=row.cycles)
    elif row.cycles:
        yield "cycles", ComparedFigure(value=row.cycles)
        # Our compute cycles leave transfers out, so they would flatter us beside any other count.
        if row.includes_transfers is False:
            yield "compute_cycles", ComparedFigure(value=row.cycles)
    note = f"Its clock is from {row.tool or 'its own tool'}, and ours from the tool that is named."
    latency_us = None if row.one_attempt else row.latency_us
    for name, value in (("fmax_mhz", row.fmax_mhz), ("latency_us", latency_us)):
        if value and row.family:
            yield name, ComparedFigure(value=value, families=(row.family,), notes=(note,))


def _area_figures(row: Row) -> Iterator[tuple[str, ComparedFigure]]:
    """The areas that the source prints, and the eSlice that a whole scheme's resources give.

    A multiplier's block RAM holds operands that ours takes from its bus, so there LUTs count alone.
    """
    notes = tuple(row_notes.about_area(row))
    alike = _families_like(row)

    def figure(value: float, families: tuple[str, ...], *more: str) -> ComparedFigure:
        common = tuple(name for name in alike if name in families)
        return ComparedFigure(value=value, families=common, notes=(*more, *notes))

    hash_notes = tuple(row_notes.about_hash_core(row))
    computed = area_from_resources(row)
    if row.eslice and ("eslice" not in row.derived or row.scope in row_notes.WHOLE_SCHEME_SCOPES):
        if row.includes_hash is False and row.hash_eslice:
            added = (
                f"Its area is the printed one plus {row.hash_eslice:,} eSlice for its hash core."
            )
            yield "area", figure(row.eslice + row.hash_eslice, ESLICE_FAMILIES, added)
        elif computed and computed.total < row.eslice:
            smaller = "Its area is the smaller eSlice that its resources give."
            yield "area", figure(computed.total, ESLICE_FAMILIES, smaller, *hash_notes)
        else:
            yield "area", figure(row.eslice, ESLICE_FAMILIES, *hash_notes)
    if row.sec and "sec" not in row.derived:
        # A difference below 1 is only the source's rounding.
        if computed and computed.sec and computed.sec < row.sec - 1:
            smaller = "Its area is the smaller SEC that its resources give."
            yield "sec", figure(computed.sec, SEC_FAMILIES, smaller, *hash_notes)
        else:
            yield "sec", figure(row.sec, SEC_FAMILIES, *hash_notes)
    if row.lut:
        yield "lut", figure(row.lut, alike, "Area is LUTs alone on both sides.", *hash_notes)
    if row.ff:
        yield "ff", figure(row.ff, alike, *hash_notes)


def _families_like(row: Row) -> tuple[str, ...]:
    """Our families whose LUTs and flip-flops are like the row's: those with its unit of area."""
    if row.family:
        unit = FPGA_FAMILIES[row.family].unit
        return tuple(name for name, family in FPGA_FAMILIES.items() if family.unit == unit)
    return ESLICE_FAMILIES if row.eslice or row.sec else ()
