"""Fills the marked tables of the README and the docs, from the baseline and the list of figures."""

import argparse
import re
import sys
from pathlib import Path

from doc_tables.circuits import ARTIX, ROUTED, clocked, complete_cores, earlier_rtl, unmeasured
from doc_tables.definitions import area_definitions, figure_definitions
from doc_tables.literature import cross_sets, headline, summary, summary_figures
from doc_tables.software import processor_areas, processor_cycles, speedup_table

from pqhw_analysis.literature.library import bundled_rows
from pqhw_analysis.scoreboard.board import make_scoreboard
from pqhw_analysis.speedups import make_speedups
from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.cell_libraries import DEFAULT_ASIC
from pqhw_cli.scoreboard import bundled_results

CHECKOUT = Path(__file__).parents[1]
PAGES = (CHECKOUT / "README.md", CHECKOUT / "docs/results.md", CHECKOUT / "docs/measuring.md")

_MARKED = re.compile(r"(<!-- table: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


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
        "earlier": earlier_rtl(results),
        "unmeasured": unmeasured(catalog, results),
        "complete": complete_cores(catalog, results),
        "cross": cross_sets(board.items),
        "headline": headline(lines),
        "summary": summary(lines),
        "jobs": summary_figures(catalog, lines),
        "routed": clocked(catalog, results, ROUTED),
        "artix": clocked(catalog, results, ARTIX),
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
