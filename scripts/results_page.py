"""Fills the marked tables of the README and the docs, from the baseline and the list of figures."""

import argparse
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from pqhw_analysis.literature.library import bundled_rows
from pqhw_analysis.literature.row import Published
from pqhw_analysis.scoreboard.board import Entry, Ours, make_scoreboard
from pqhw_catalog.catalog import Catalog, load_catalog
from pqhw_catalog.cell_libraries import DEFAULT_ASIC
from pqhw_catalog.choices import Scalar, assignments
from pqhw_catalog.families import FPGA_FAMILIES, family_named
from pqhw_catalog.figure import AREA_UNIT
from pqhw_catalog.figures import FIGURES
from pqhw_catalog.result import Result
from pqhw_catalog.text import figure
from pqhw_cli.scoreboard import bundled_results
from pqhw_db.results import StoredResult

CHECKOUT = Path(__file__).parents[1]
PAGES = (CHECKOUT / "README.md", CHECKOUT / "docs/results.md", CHECKOUT / "docs/measuring.md")

_MARKED = re.compile(r"(<!-- table: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
_SHOWN = ("decaps", "sign", "mul", "sha3-256")
_WIDE_KECCAK = "keccak -p port=block"


def _is_complete(row: Published) -> bool:
    return row.scope in ("kem", "signature")


def _is_sha3(row: Published) -> bool:
    return row.operation == "sha3-256"


_RIVALS: dict[str, tuple[str, Callable[[Published], bool]]] = {
    "hqc": ("round 4 cores, most without their hash", _is_complete),
    # Antognazza's decapsulation is so large that it would flatter a set with no other rival.
    "ntru": (
        "cores with one operation each; ours is built likewise",
        lambda row: _is_complete(row) and not (row.own_work and row.operation == "decaps"),
    ),
    "cross": (
        "Antognazza's talk; the authors' later paper is about 1.5 times faster",
        _is_complete,
    ),
    "ml-kem": ("Kyber-512 cores", _is_complete),
    "phoenix": ("PHOENIX's NTT", lambda row: row.design == "PHOENIX" and row.scope == "ntt"),
    "xnet": ("four rings, in LUTs and without transfers", lambda row: row.table == "Table 4"),
    "keccak": ("one SHA3-256 block, on our 64-bit port", _is_sha3),
    _WIDE_KECCAK: ("the same, with a block in one beat and no buffer", _is_sha3),
}


@dataclass(frozen=True)
class Job:
    """One set and operation, with the published row against which our best does worst."""

    entry: Entry
    ours: Ours
    ratio: float

    @property
    def mark(self) -> str:
        return " †" if self.ours.area_understated else ""


def jobs_of(subject: str, catalog: Catalog, results: Iterable[StoredResult]) -> list[Job]:
    """The block-wide Keccak has a row of its own, so that it does not hide the default's loss."""
    design, (_, is_rival) = subject.split()[0], _RIVALS[subject]
    is_wide = subject == _WIDE_KECCAK
    like = [each for each in results if (each.config.params.get("port") == "block") == is_wide]
    rivals = filter(is_rival, bundled_rows())
    worst: dict[tuple[str, str], Job] = {}
    for entry in make_scoreboard(catalog, rivals, lambda sets, targets: like).items:
        ours, row = entry.best, entry.published
        if ours and ours.area_cycles_ratio and ours.design == design:
            job, key = Job(entry, ours, ours.area_cycles_ratio), (ours.set, row.operation)
            worst[key] = max(job, worst.get(key, job), key=lambda each: each.ratio)
    return sorted(worst.values(), key=lambda job: _natural(job.ours.set))


def headline(jobs: dict[str, list[Job]]) -> str:
    def row(design: str, found: list[Job]) -> list[str]:
        ratios, mark = [job.ratio for job in found], max(job.mark for job in found)
        figures = (geometric_mean(ratios), min(ratios), max(ratios))
        against, _ = _RIVALS[design]
        return [f"`{design}`{mark}", against, str(len(found)), *(f"{each:.2f}" for each in figures)]

    headings = (
        "design",
        "against",
        ">sets &times; operations",
        ">geometric mean",
        ">best",
        ">worst",
    )
    return _table(headings, (row(design, found) for design, found in jobs.items()))


def by_job(catalog: Catalog, jobs: dict[str, list[Job]]) -> str:
    def row(job: Job) -> list[str]:
        ours, entry, theirs = job.ours, job.entry, job.entry.published
        return [
            _subject(catalog, ours.design, ours.set, ours.params) + f" `--target {ours.target}`",
            theirs.operation + (" (compute)" if entry.count == "compute_cycles" else ""),
            f"{ours.cycles:,} &times; {ours.area:,.0f}{job.mark}",
            f"{theirs.cycles:,} &times; {entry.area:,.0f} {entry.area_unit}",
            theirs.design,
            f"{job.ratio:.2f}",
        ]

    headings = ("`pqhw run`", "operation", ">our cycles &times; area", ">published", "by", ">ratio")
    return _table(headings, (row(job) for found in jobs.values() for job in found))


def clocked(catalog: Catalog, results: Iterable[Result], *, asic: bool) -> str:
    rows = []
    for result in results:
        config, area, timing = result.config, result.area, result.timing
        if not (area and timing) or timing.pre_layout != asic:
            continue
        subject = _subject(catalog, config.design, config.set, config.params)
        clock = f"{timing.fmax_mhz:.1f}"
        if timing.seeds > 1:
            subject += f" `--seeds {timing.seeds}`"
            clock += f" ({timing.fmax_min_mhz:.1f} to {timing.fmax_max_mhz:.1f})"
        amounts = (area.um2, area.memory_bits) if asic else (area.lut, area.bram)
        name = next((n for n in _SHOWN if n in result.operations), next(iter(result.operations)))
        cost = result.operations[name]
        areas = (f"{amount:,.0f}" for amount in (*amounts, area.total))
        rows.append([subject, *areas, clock, name, figure(cost.latency_us), figure(cost.at)])
    sizes = (">µm²", ">memory bits", ">GE") if asic else (">LUT", ">BRAM", ">LUT-eq")
    rows.sort(key=lambda row: _natural(row[0].replace("`", " ").split(" --seeds")[0]))
    return _table(("`pqhw run`", *sizes, ">MHz", "operation", ">µs", ">AT"), rows)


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
        f"**Measured on earlier RTL:** {names}. These cores have changed since, and their area\n"
        "and clock may be worse today. `pqhw baseline --check` lists the entries.\n"
    )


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


def _natural(text: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(9), text)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A heading that starts with > is set to the right."""
    rules = ["--:" if heading.startswith(">") else "---" for heading in headings]
    lines = ([heading.removeprefix(">") for heading in headings], rules, *rows)
    return "".join(f"| {' | '.join(cells).replace('` `', ' ')} |\n" for cells in lines)


def current_pages() -> dict[Path, str]:
    catalog = load_catalog()
    # The tables follow the baseline's file alone. `earlier_rtl` says which rows are out of date.
    results = [each.model_copy(update={"older": False}) for each in bundled_results()]
    jobs = {subject: jobs_of(subject, catalog, results) for subject in _RIVALS}
    tables = {
        "figures": figure_definitions(),
        "areas": area_definitions(),
        "earlier": earlier_rtl(catalog, results),
        "headline": headline(jobs),
        "jobs": by_job(catalog, jobs),
        "routed": clocked(catalog, results, asic=False),
        "asic": clocked(catalog, results, asic=True),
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
