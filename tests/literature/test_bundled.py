"""The published rows that ship with pqhw."""

import csv

import pytest

from pqhw_analysis.literature.library import bundled_rows
from tests.support.skips import shared_file

ROWS = bundled_rows()


def test_every_row_is_cited_and_has_its_own_id():
    assert {row.source for row in ROWS} >= {"antognazza2023", "antognazza-thesis", "ras2025"}
    assert len({row.id for row in ROWS}) == len(ROWS)
    assert all(row.citation and (row.own_work or row.reference) for row in ROWS)
    assert {row.kind for row in ROWS if row.family} == {"fpga"}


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
    path = shared_file("published/published.csv")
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
