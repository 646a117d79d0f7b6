"""The scoreboard's entries. A ratio is ours over theirs, so below 1 is a win."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from pydantic import Field

from pqhw_analysis.literature.row import Published
from pqhw_analysis.scoreboard import footnotes
from pqhw_analysis.scoreboard.matching import (
    NoCounterpartError,
    best_result,
    closest_config,
    closest_result,
    serves_as_much,
)
from pqhw_analysis.scoreboard.yardstick import AreaUnit, CycleCount, Yardstick, yardstick
from pqhw_catalog.catalog import Catalog
from pqhw_catalog.choices import Scalar
from pqhw_catalog.config import Config
from pqhw_catalog.record import Record
from pqhw_db.results import StoredResult

FindResults = Callable[[set[str], set[str]], Iterable[StoredResult]]
"""The results for any of some sets and any of some targets, newest first."""


class Ours(Record):
    design: str
    set: str
    params: dict[str, Scalar]
    target: str
    command: str = Field(description="Measures it again.")
    result_id: str | None = Field(description="Null if it has not been measured.")
    cycles: int | None
    area: float | None
    area_understated: bool = Field(description="It has more carry bits than LUTs; see the notes.")
    cycles_ratio: float | None
    area_ratio: float | None
    area_cycles_ratio: float | None


class Entry(Record):
    published: Published
    count: CycleCount = Field(description="Which of our cycle counts is compared.")
    area: float | None = Field(description="The published area as compared.")
    area_unit: AreaUnit | None
    closest: Ours | None = Field(description="The configuration most like the published design.")
    best: Ours | None = Field(description="The least area x cycles of those that do as much.")
    notes: list[str] = Field(description="What differs.")


class Scoreboard(Record):
    note: str = footnotes.TOOLS_DIFFER
    items: list[Entry]
    next: None = None


def make_scoreboard(catalog: Catalog, rows: Iterable[Published], find: FindResults) -> Scoreboard:
    pairs = [(row, _counterpart(catalog, row)) for row in rows if row.kind == "fpga"]
    configs = [config for _, config in pairs if isinstance(config, Config)]
    results = defaultdict(list)
    for result in find({each.set for each in configs}, {each.target for each in configs}):
        results[result.config.set, result.config.target].append(result)
    return Scoreboard(
        items=[
            _entry(catalog, row, config, results[config.set, config.target])
            if isinstance(config, Config)
            else _made(row, None, None, [config])
            for row, config in pairs
        ]
    )


def _counterpart(catalog: Catalog, row: Published) -> Config | str:
    try:
        return closest_config(catalog, row)
    except NoCounterpartError as reason:
        return str(reason)


def _entry(
    catalog: Catalog, row: Published, config: Config, results: Sequence[StoredResult]
) -> Entry:
    stick = yardstick(row)
    closest, best = closest_result(config, results), best_result(catalog, stick, results)
    notes = list(footnotes.row_notes(stick, config))
    if closest is None:
        notes.append(footnotes.NOT_MEASURED)
    elif not serves_as_much(catalog, closest, row):
        notes.append(footnotes.SERVES_LESS)
    for name, result in (("best", best), ("closest", None if closest is best else closest)):
        notes += footnotes.result_notes(stick, name, result) if result else ()
    ours_best = _ours(stick, best.config, best) if best else None
    return _made(row, _ours(stick, config, closest), ours_best, notes)


def _made(row: Published, closest: Ours | None, best: Ours | None, notes: list[str]) -> Entry:
    stick = yardstick(row)
    return Entry(
        published=row,
        count=stick.count,
        area=stick.area,
        area_unit=stick.unit,
        closest=closest,
        best=best,
        notes=list(dict.fromkeys([*footnotes.source_notes(row), *notes])),
    )


def _ours(stick: Yardstick, config: Config, result: StoredResult | None) -> Ours:
    cycles = stick.cycles_of(result) if result else None
    area = stick.area_of(result) if result else None
    row = stick.row
    is_like = row.scope != "codesign"  # Only the row counts the processor.
    cycles_ratio = cycles / row.cycles if is_like and cycles and row.cycles else None
    area_ratio = area / stick.area if is_like and area and stick.area else None
    return Ours(
        design=config.design,
        set=config.set,
        params=config.params,
        target=config.target,
        command=config.command("synthesize"),
        result_id=result.id if result else None,
        cycles=cycles,
        area=area,
        area_understated=result is not None and stick.understates(result),
        cycles_ratio=cycles_ratio,
        area_ratio=area_ratio,
        area_cycles_ratio=cycles_ratio * area_ratio if cycles_ratio and area_ratio else None,
    )
