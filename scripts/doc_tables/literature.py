"""The tables that set our cores beside the published designs."""

from collections.abc import Iterable, Sequence

from doc_tables.markdown import command, table
from pqhw_analysis.scoreboard.entry import Entry
from pqhw_analysis.scoreboard.summary import Line
from pqhw_analysis.scoreboard.summary_text import HEADINGS, cells_of
from pqhw_catalog.catalog import Catalog


def headline(lines: Iterable[Line]) -> str:
    """For each kind of circuit and each of its rivals, the operation in which we do worst."""
    worst: dict[tuple[str, str], Line] = {}
    for line in lines:
        key = (line.subject, line.strongest_in)
        worst[key] = max(worst.get(key, line), line, key=_hardness)
    return summary(list(worst.values()))


def _hardness(line: Line) -> float:
    in_time = line.strongest_in == "area × time"
    return (line.break_even_mhz or 0) if in_time else line.area_cycles_ratio


def summary(lines: Sequence[Line]) -> str:
    """Leaves out the ratio of area × time while no line has one."""
    has_at = any(line.at_ratio for line in lines)
    kept = [place for place, name in enumerate(HEADINGS) if has_at or "× time" not in name]
    headings = [(">" if "÷" in HEADINGS[place] else "") + HEADINGS[place] for place in kept]
    return table(headings, ([cells[place] for place in kept] for cells in map(cells_of, lines)))


def summary_figures(catalog: Catalog, lines: Iterable[Line]) -> str:
    """The figures behind each line of the summary, with the command that measures ours."""
    rows = []
    for entry in (line.entry for line in lines):
        if ours := entry.closest:
            theirs = entry.published
            subject = command(catalog, ours.design, ours.set, ours.params)
            rows.append(
                [
                    f"{subject} `--target {ours.target}`",
                    theirs.operation + (" (compute)" if entry.count == "compute_cycles" else ""),
                    f"{ours.cycles:,} &times; {ours.area:,.0f}",
                    f"{theirs.cycles:,} &times; {entry.area:,.0f} {entry.area_unit}",
                    " ".join(filter(None, (theirs.design, theirs.config))),
                ]
            )
    return table(("`pqhw run`", "operation", ">our cycles &times; area", ">published", "by"), rows)


def cross_sets(entries: Iterable[Entry]) -> str:
    """Every set and operation of CROSS, beside the talk whose architecture our core follows."""
    rows = [
        [
            f"`{ours.set}`",
            entry.published.operation,
            f"{ours.cycles:,} &times; {ours.area:,.0f}",
            f"{entry.published.cycles:,} &times; {entry.area:,.0f}",
            f"{ours.area_cycles_ratio:.2f}",
        ]
        for entry in entries
        if (entry.published.source, entry.published.scheme) == ("antognazza-thesis", "cross")
        and (ours := entry.closest)
        and ours.area_cycles_ratio
    ]
    headings = ("set", "operation", ">our cycles &times; eSlice", ">published", ">ours ÷ theirs")
    return table(headings, rows)
