"""The published rows and the baseline that ship with pqhw."""

import csv
from collections import Counter

import pytest

from pqhw_analysis.literature.library import bundled_rows
from pqhw_catalog.catalog import load_catalog
from pqhw_cli.baseline import wanted_configs
from pqhw_db.baseline import RESULTS, SWEEPS, read_baseline
from tests.support.flow import CHECKOUT

ROWS = bundled_rows()


def test_every_row_is_cited_and_has_its_own_id():
    sources = Counter(row.source for row in ROWS)
    assert sources == {"antognazza2023": 232, "antognazza-thesis": 255, "ras2025": 84}
    assert len({row.id for row in ROWS}) == len(ROWS)
    assert all(row.citation and (row.own_work or row.reference) for row in ROWS)
    assert {row.kind for row in ROWS if row.family} == {"fpga"}
    assert sum(row.caution is not None for row in ROWS) == 21


def test_what_makes_the_talks_hqc_comparable():
    (row,) = (
        row
        for row in ROWS
        if (row.table, row.design, row.set) == ("HQC top level: decaps", "Antognazza", "hqc-1")
    )
    assert (row.cycles, row.derived) == (119 * 167, ("cycles",))
    assert (row.revision, row.includes_hash, row.includes_transfers) == ("round 4", False, None)
    assert (row.serves_levels, row.serves_operations) == ((1,), ("decaps",))


def test_the_figures_are_those_of_the_transcribed_tables():
    path = CHECKOUT.parent / "shared/published/published.csv"
    if not path.exists():
        pytest.skip("there is no transcription beside this checkout")
    names = {"bram36": "bram", "at_product": "at"}
    columns = ("lut", "ff", "dsp", "bram36", "clb", "eslice", "sec", "area_mm2", "fmax_mhz")
    with path.open(encoding="utf-8") as file:
        for row, theirs in zip(ROWS, csv.DictReader(file), strict=True):
            assert row.design == theirs["design"]
            assert bool(row.caution) == any(w in theirs["note"] for w in ("CAUTION", "MISMATCH"))
            for column in (*columns, "cycles", "latency_us", "at_product"):
                name = names.get(column, column)
                if theirs[column]:
                    slack = 2e-3 * (name in row.derived)
                    assert getattr(row, name) == pytest.approx(float(theirs[column]), rel=slack)
                else:
                    assert getattr(row, name) is None or name in row.derived


def test_the_baseline_holds_its_sweeps_and_every_set_of_every_design():
    catalog = load_catalog()
    results = [each.result for each in read_baseline(RESULTS)]
    assert [result.config for result in results] == wanted_configs(catalog, SWEEPS)
    on_xilinx = {(r.config.design, r.config.set) for r in results if r.area and r.area.sec}
    assert on_xilinx == {(d.name, each.name) for d in catalog.designs.values() for each in d.sets}


def clocked_results(target):
    results = (each.result for each in read_baseline(RESULTS))
    return [result for result in results if result.timing and result.config.target == target]


def test_the_baseline_routes_every_design_with_three_seeds():
    routed = {r.config.design for r in clocked_results("ecp5-85") if r.timing.seeds == 3}
    assert routed == load_catalog().designs.keys()


def test_the_baseline_builds_every_design_as_an_asic():
    built = {r.config.design for r in clocked_results("asic-osu018")}
    assert built == load_catalog().designs.keys()


@pytest.mark.parametrize("design", ["hqc", "ntru", "cross", "ml-kem"])
def test_the_baseline_shows_a_complete_schemes_trade_offs(design):
    main = load_catalog().designs[design].manifest.parallelism
    routed = [each for each in clocked_results("ecp5-85") if each.config.design == design]
    assert len({each.config.params[main] for each in routed}) >= 3
    assert len({each.config.level for each in routed}) >= 2
    (default,) = (each for each in routed if each.timing.seeds == 3)
    assert default.config.level == 1
    assert default.timing.fmax_mhz >= 80
