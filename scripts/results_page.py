"""Fills the marked tables of the README and the docs, from the baseline and the list of figures."""

import argparse
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from pqhw_analysis.literature.library import bundled_rows
from pqhw_analysis.literature.row import Published
from pqhw_analysis.scoreboard.board import make_scoreboard
from pqhw_analysis.scoreboard.entry import Entry
from pqhw_analysis.scoreboard.summary import Line
from pqhw_analysis.scoreboard.summary_text import HEADINGS, cells_of
from pqhw_analysis.speedups import Speedup, make_speedups
from pqhw_catalog.catalog import Catalog, load_catalog
from pqhw_catalog.cell_libraries import DEFAULT_ASIC
from pqhw_catalog.choices import Scalar, assignments
from pqhw_catalog.config import Config
from pqhw_catalog.families import FPGA_FAMILIES, family_named
from pqhw_catalog.figure import AREA_UNIT
from pqhw_catalog.figures import FIGURES
from pqhw_catalog.kinds import WHOLE_SCHEME
from pqhw_catalog.result import Result
from pqhw_catalog.text import figure
from pqhw_cli.scoreboard import bundled_results
from pqhw_db.results import StoredResult

CHECKOUT = Path(__file__).parents[1]
PAGES = (CHECKOUT / "README.md", CHECKOUT / "docs/results.md", CHECKOUT / "docs/measuring.md")

_MARKED = re.compile(r"(<!-- table: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
_SHOWN = ("decaps", "sign", "mul", "sha3-256")
_KEM = WHOLE_SCHEME["kem"]
_ROUTED = "ecp5-85"
_ARTIX = "artix7-100"
_SIZES = {
    _ROUTED: {"LUT": "lut", "BRAM": "bram", "LUT-eq": "total"},
    _ARTIX: {"LUT": "lut", "FF": "ff", "BRAM": "bram", "slices": "slices", "eSlice": "total"},
    DEFAULT_ASIC: {"µm²": "um2", "memory bits": "memory_bits", "GE": "total"},
}
"""For each target with a clock, its table's headings of area and the fields that fill them."""
_PRINTED_SPEEDUPS = {
    "ml-kem-512": (1.14, 1.30, 1.38),
    "ml-kem-768": (1.15, 1.25, 1.33),
    "ml-kem-1024": (1.14, 1.22, 1.28),
}
"""From Ras et al., "PHOENIX" (2025), who print no cycles of their ML-KEM software."""


def complete_cores(catalog: Catalog, results: Sequence[Result]) -> str:
    """Each complete core at its defaults and its first set, with a dagger on older figures."""
    digests = catalog.digests()

    def cell(result: Result, text: str) -> str:
        is_current = result.fingerprints.rtl == digests[result.config.design]
        return text if is_current else f"{text} †"

    rows = []
    for design in catalog.designs.values():
        subject = _subject(catalog, design.name, design.sets[0].name, {})
        own = [each for each in results if _subject_of(catalog, each.config) == subject]
        built = next((r for r in own if r.area and r.config.target in ("xc7", "xcup")), None)
        if not built or not built.area or built.processor or built.scope not in WHOLE_SCHEME:
            continue
        cycles = (built.operations[name].cycles for name in WHOLE_SCHEME[built.scope or ""])
        clocks = (
            cell(each, f"{each.timing.fmax_mhz:.0f}")
            for each in own
            if each.timing and each.config.target == _ROUTED
        )
        counts = (cell(built, f"{count:,.0f}") for count in (*cycles, built.area.total))
        row = [f"{subject} `--target {built.config.target}`", *counts, next(clocks, "not routed")]
        rows.append((built.scope, row))
    headings = ("keygen", "encaps or sign", "decaps or verify", "eSlice", f"MHz on `{_ROUTED}`")
    in_order = (row for _, row in sorted(rows))
    return _table(("`pqhw run`", *(f">{each}" for each in headings)), in_order)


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
    return _table(headings, rows)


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
    return _table(headings, ([cells[place] for place in kept] for cells in map(cells_of, lines)))


def summary_figures(catalog: Catalog, lines: Iterable[Line]) -> str:
    """The figures behind each line of the summary, with the command that measures ours."""
    rows = []
    for entry in (line.entry for line in lines):
        if ours := entry.closest:
            theirs = entry.published
            subject = _subject(catalog, ours.design, ours.set, ours.params)
            rows.append(
                [
                    f"{subject} `--target {ours.target}`",
                    theirs.operation + (" (compute)" if entry.count == "compute_cycles" else ""),
                    f"{ours.cycles:,} &times; {ours.area:,.0f}",
                    f"{theirs.cycles:,} &times; {entry.area:,.0f} {entry.area_unit}",
                    " ".join(filter(None, (theirs.design, theirs.config))),
                ]
            )
    return _table(("`pqhw run`", "operation", ">our cycles &times; area", ">published", "by"), rows)


def clocked(catalog: Catalog, results: Iterable[StoredResult], target: str) -> str:
    """Each result with a clock on that target, with a dagger on older ones."""
    sizes = _SIZES[target]
    rows = []
    for result in results:
        config, area, timing = result.config, result.area, result.timing
        if not (area and timing) or config.target != target:
            continue
        subject = _subject_of(catalog, config)
        clock = f"{timing.fmax_mhz:.1f}"
        if timing.seeds > 1:
            subject += f" `--seeds {timing.seeds}`"
            clock += f" ({timing.fmax_min_mhz:.1f} to {timing.fmax_max_mhz:.1f})"
        name = next((n for n in _SHOWN if n in result.operations), next(iter(result.operations)))
        cost = result.operations[name]
        areas = (figure(getattr(area, field)) for field in sizes.values())
        cells = [*areas, clock, name, figure(cost.latency_us), figure(cost.at)]
        rows.append([f"{subject} †" if result.older else subject, *cells])
    rows.sort(key=lambda row: _natural(row[0].replace("`", " ").split(" --seeds")[0].strip(" †")))
    headings = (*(f">{each}" for each in sizes), ">MHz", "operation", ">µs", ">AT")
    return _table(("`pqhw run`", *headings), rows)


def speedup_table(catalog: Catalog, speedups: Iterable[Speedup], *, of_cores: bool) -> str:
    """Those of the processor's accelerators or, at their defaults, of the complete cores."""
    published = bundled_rows()
    lines: dict[str, tuple[Config, dict[str, float]]] = {}
    for each in speedups:
        config = each.circuit.config
        subject = _subject_of(catalog, config)
        is_core = catalog.designs[config.design].manifest.processor is None
        if is_core == of_cores and not (is_core and " -p " in subject):
            lines.setdefault(subject, (config, {}))[1][each.operation] = each.speedup
    rows = []
    for subject, (config, ours) in lines.items():
        cells = [f"{ours[name]:,.{0 if of_cores else 2}f}" for name in _KEM]
        rows.append([subject, *cells, *([] if of_cores else [_phoenix_talk(config, published)])])
    headings = ("`pqhw run`", *(f">{name}" for name in _KEM), *([] if of_cores else ["published"]))
    return _table(headings, rows)


def _phoenix_talk(config: Config, published: Sequence[Published]) -> str:
    """The speed-ups of Ras et al., for a configuration that is like their system."""
    params = config.params
    if params.get("accelerator") != "phoenix":
        return ""
    if config.set in _PRINTED_SPEEDUPS:
        return ", ".join(f"{each:.2f}" for each in _PRINTED_SPEEDUPS[config.set])
    if params["conversion"] != "host":
        return ""
    variant = "optimized" if params["key"] == "transformed" else "standard"
    cycles = {
        (row.kind, row.operation): row.cycles
        for row in published
        if (row.source, row.set) == ("ras2025", config.set)
        and row.config == f"multiplier=fafft variant={variant}"
    }
    pairs = ((cycles.get(("software", name)), cycles.get(("fpga", name))) for name in _KEM)
    return ", ".join(
        f"{alone / helped:.2f}" if alone and helped else "none" for alone, helped in pairs
    )


def processor_cycles(catalog: Catalog, results: Iterable[Result]) -> str:
    """The cycles of each configuration with a processor, and where those of `encaps` go."""
    rows = {}
    units: tuple[str, ...] = ()
    for result in (each for each in results if each.processor):
        config = result.config
        active = result.schedules["encaps"].units
        units = catalog.designs[config.design].manifest.units
        counts = [result.operations[name].cycles for name in _KEM]
        counts += [active[unit].active_cycles for unit in units]
        subject = _subject_of(catalog, config)
        rows[subject] = [subject, *(f"{count:,}" for count in counts)]
    headings = (*_KEM, *(f"encaps: {unit}" for unit in units))
    in_order = (rows[subject] for subject in sorted(rows, key=lambda s: _natural(s.strip("`"))))
    return _table(("`pqhw run`", *(f">{each}" for each in headings)), in_order)


def processor_areas(catalog: Catalog, results: Iterable[Result]) -> str:
    rows = []
    for result in results:
        config, area = result.config, result.area
        memory = result.processor.memory if result.processor else None
        if area and memory and config.target == "xc7":
            amounts = (area.lut, area.ff, area.bram, area.total, memory.bram, memory.total)
            subject = _subject_of(catalog, config)
            rows.append([subject, *map(figure, amounts)])
    headings = ("LUT", "FF", "BRAM", "eSlice", "memory: BRAM", "memory: eSlice")
    return _table(("`pqhw run`", *(f">{each}" for each in headings)), rows)


def earlier_rtl(catalog: Catalog, results: Sequence[Result]) -> str:
    """A warning that names the designs whose figures are not those of today's RTL."""
    digests = catalog.digests()
    designs = {
        each.config.design
        for each in results
        if each.fingerprints.rtl != digests.get(each.config.design)
    }
    if not designs:
        return ""
    names = ", ".join(f"`{name}`" for name in sorted(designs))
    return (
        f"**Some figures are of earlier RTL:** {names}. These cores have changed, and their area\n"
        "and clock may be worse today. `pqhw baseline --check` lists the entries.\n"
    )


def unmeasured(catalog: Catalog, results: Sequence[Result]) -> str:
    """Names the designs to which the baseline gives no clock on one of its targets."""
    sentences = []
    for target in _SIZES:
        have = {r.config.design for r in results if r.timing and r.config.target == target}
        if names := ", ".join(f"`{name}`" for name in sorted(catalog.designs.keys() - have)):
            sentences.append(f"**No clock on `{target}` in the baseline:** {names}.\n")
    return "".join(sentences)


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

    return _table(("figure", "unit", "of the", "definition"), map(row, FIGURES))


def area_definitions() -> str:
    rows = [[f"`{name}`", family.area_definition] for name, family in FPGA_FAMILIES.items()]
    rows.append(["`asic-*`", family_named(DEFAULT_ASIC).area_definition])
    return _table(("family", "`area`"), rows)


def _subject(catalog: Catalog, design: str, set_name: str, params: dict[str, Scalar]) -> str:
    offered = catalog.designs[design].manifest.params
    chosen = {name: value for name, value in params.items() if value != offered[name].default}
    return f"`{' -p '.join([f'{design} --set {set_name}', *assignments(chosen)])}`"


def _subject_of(catalog: Catalog, config: Config) -> str:
    """Also tells a build with DSP blocks from one without."""
    subject = _subject(catalog, config.design, config.set, config.params)
    return f"{subject} `--dsp`" if config.dsp else subject


def _natural(text: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(9), text)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A heading that starts with > is set to the right."""
    rules = ["--:" if heading.startswith(">") else "---" for heading in headings]
    lines = ([heading.removeprefix(">") for heading in headings], rules, *rows)
    return "".join(f"| {' | '.join(cells).replace('` `', ' ')} |\n" for cells in lines)


def current_pages() -> dict[Path, str]:
    catalog = load_catalog()
    # Only the RTL decides what is older here, so the pages do not depend on this machine's tools.
    digests = catalog.digests()
    results = [
        each.model_copy(update={"older": each.fingerprints.rtl != digests[each.config.design]})
        for each in bundled_results()
    ]
    board = make_scoreboard(catalog, bundled_rows(), lambda sets, targets: results)
    lines = board.summary
    speedups = make_speedups(catalog, results).items
    tables = {
        "accelerators": speedup_table(catalog, speedups, of_cores=False),
        "cores": speedup_table(catalog, speedups, of_cores=True),
        "processor": processor_cycles(catalog, results),
        "memory": processor_areas(catalog, results),
        "figures": figure_definitions(),
        "areas": area_definitions(),
        "earlier": earlier_rtl(catalog, results),
        "unmeasured": unmeasured(catalog, results),
        "complete": complete_cores(catalog, results),
        "cross": cross_sets(board.items),
        "headline": headline(lines),
        "summary": summary(lines),
        "jobs": summary_figures(catalog, lines),
        "routed": clocked(catalog, results, _ROUTED),
        "artix": clocked(catalog, results, _ARTIX),
        "asic": clocked(catalog, results, DEFAULT_ASIC),
    }
    return {
        page: _MARKED.sub(lambda m: m[1] + tables[m[2]] + m[3], page.read_text(encoding="utf-8"))
        for page in PAGES
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only say whether they are current")
    check = parser.parse_args().check
    pages = current_pages()
    stale = [page for page, text in pages.items() if text != page.read_text(encoding="utf-8")]
    for page in stale:
        if check:
            print(f"{page.relative_to(CHECKOUT)} is out of date: run scripts/results_page.py")
        else:
            page.write_text(pages[page], encoding="utf-8")
    return int(check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
