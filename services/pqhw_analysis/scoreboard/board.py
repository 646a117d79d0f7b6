"""Makes the scoreboard: an entry for each published FPGA result, and a summary of them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from pydantic import Field

from pqhw_analysis.literature.comparison import (
    ComparedFigure,
    ComparedRow,
    with_comparison,
)
from pqhw_analysis.literature.row import Published
from pqhw_analysis.scoreboard import footnotes
from pqhw_analysis.scoreboard.entry import Entry, Ours
from pqhw_analysis.scoreboard.matching import (
    FindResults,
    NoCounterpartError,
    best_result,
    closest_config,
    closest_result,
    serves_as_much,
)
from pqhw_analysis.scoreboard.our_figures import is_area_understated, our_area, our_cycles
from pqhw_analysis.scoreboard.summary import Line, summarize
from pqhw_catalog.catalog import Catalog
from pqhw_catalog.config import Config
from pqhw_catalog.invocation import server_command
from pqhw_catalog.record import Record
from pqhw_catalog.title import title_of
from pqhw_db.results import READ_BATCH, StoredResult


class Scoreboard(Record):
    note: str = footnotes.TOOLS_DIFFER
    summary: list[Line] = Field([], description="Each scheme and operation, against its rival.")
    items: list[Entry]
    next: None = None


def make_scoreboard(catalog: Catalog, rows: Iterable[Published], find: FindResults) -> Scoreboard:
    """An entry for each FPGA row among `rows`, and for each estimate that names its `closest`."""
    compared = [with_comparison(row) for row in rows if _has_an_entry(row)]
    pairs = [(row, _closest_or_reason(catalog, row)) for row in compared]
    matched = {
        place: (row, config)
        for place, (row, config) in enumerate(pairs)
        if isinstance(config, Config)
    }
    kept = _shortlists(catalog, matched, find)
    entries = [
        _compare(catalog, row, config, kept[place])
        if isinstance(config, Config)
        else _entry(row, None, None, [config])
        for place, (row, config) in enumerate(pairs)
    ]
    results = {each.id: each for shortlist in kept.values() for each in shortlist}
    return Scoreboard(summary=summarize(entries, results, find), items=entries)


def _has_an_entry(row: Published) -> bool:
    return row.kind == "fpga" or (row.kind == "estimate" and bool(row.closest))


def _shortlists(
    catalog: Catalog, matched: Mapping[int, tuple[ComparedRow, Config]], find: FindResults
) -> dict[int, list[StoredResult]]:
    """For each row, by its place, the results that `_chosen` picks from all, newest first.

    It picks from a batch at a time, together with what it has picked so far.
    """
    configs = [config for _, config in matched.values()]
    results = iter(find({each.set for each in configs}, {each.target for each in configs}))
    kept: dict[int, list[StoredResult]] = {place: [] for place in matched}
    while batch := list(islice(results, READ_BATCH)):
        alike = defaultdict(list)
        for result in batch:
            alike[result.config.set, result.config.target].append(result)
        for place, (row, config) in matched.items():
            if new := alike.get((config.set, config.target)):
                candidates = kept[place] + new
                chosen = _chosen(catalog, row, config, candidates)
                kept[place] = [each for each in candidates if any(each is c for c in chosen)]
    return kept


def _chosen(
    catalog: Catalog, row: ComparedRow, config: Config, results: Sequence[StoredResult]
) -> tuple[StoredResult | None, StoredResult | None]:
    """Every result that a row's entry shows: the closest and the best.

    An estimate is of one algorithm and has no area, so no other circuit is set beside it.
    """
    best = None if row.kind == "estimate" else best_result(catalog, row, results)
    return closest_result(config, results), best


def _closest_or_reason(catalog: Catalog, row: ComparedRow) -> Config | str:
    try:
        return closest_config(catalog, row)
    except NoCounterpartError as reason:
        return str(reason)


def _compare(
    catalog: Catalog, row: ComparedRow, config: Config, results: Sequence[StoredResult]
) -> Entry:
    """The entry of a row whose closest configuration is `config`."""
    closest, best = _chosen(catalog, row, config, results)
    notes = [*footnotes.comparison_notes(row), *footnotes.config_notes(row, config)]
    if closest is None:
        notes.append(footnotes.NOT_MEASURED)
    elif not serves_as_much(catalog, closest, row):
        notes.append(footnotes.SERVES_LESS)
    if best:
        notes += footnotes.config_notes(row, best.config)
        notes += footnotes.result_notes(row, "best", best)
    if closest and closest is not best:
        notes += footnotes.result_notes(row, "closest", closest)
    our_closest = _ours(row, closest.config if closest else config, closest)
    return _entry(row, our_closest, _ours(row, best.config, best) if best else None, notes)


def _entry(row: ComparedRow, closest: Ours | None, best: Ours | None, notes: list[str]) -> Entry:
    comparison = row.comparison
    return Entry(
        published=Published(**{name: getattr(row, name) for name in Published.model_fields}),
        count=comparison.count,
        area=comparison.area.value if comparison.area else None,
        area_unit=comparison.area_unit,
        closest=closest,
        best=best,
        notes=list(dict.fromkeys([*footnotes.source_notes(row), *notes])),
    )


def _ours(row: ComparedRow, config: Config, result: StoredResult | None) -> Ours:
    cycles = our_cycles(row, result) if result else None
    area = our_area(row, result) if result else None
    cycles_ratio = _ratio(
        cycles, row.cycles_beside(has_processor=bool(result and result.processor))
    )
    area_ratio = _ratio(area, row.comparison.area)
    return Ours(
        title=title_of(config),
        design=config.design,
        set=config.set,
        params=config.params,
        target=config.target,
        command=server_command(config, "synthesize", bundled=bool(result and result.bundled)),
        result_id=result.id if result else None,
        cycles=cycles,
        area=area,
        area_understated=result is not None and is_area_understated(row, result),
        cycles_ratio=cycles_ratio,
        area_ratio=area_ratio,
        area_cycles_ratio=cycles_ratio * area_ratio if cycles_ratio and area_ratio else None,
    )


def _ratio(ours: float | None, published: ComparedFigure | None) -> float | None:
    return ours / published.value if ours and published else None
