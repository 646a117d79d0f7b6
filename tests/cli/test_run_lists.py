"""`pqhw run` with lists: a sweep or a search with no server."""

import json

import pytest

from pqhw.errors import CommandError
from pqhw.local_many import ManyRuns
from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.progress import Progress
from pqhw_catalog.reports import Failure
from pqhw_cli import run_many
from tests.support.complete_cores import core
from tests.support.flow import TINY_TREE, pqhw, tiny_cycles
from tests.support.trees import tree_with_broken_designs

SABER = ("--set", "saber", "--no-by-module")


def test_a_sweep_goes_on_after_a_failure_and_ends_with_its_verdict(tmp_path):
    tree = tree_with_broken_designs(tmp_path)
    arguments = ("compile,tiny", *SABER, "-p", "pause=1,99", "--until", "simulate", "--rtl", tree)
    done = pqhw("run", *arguments, "--json")
    sweep = json.loads(done.stdout)
    assert (done.returncode, sweep["status"], sweep["total"]) == (1, "failed", 2)
    assert [each["operations"]["mul"]["cycles"] for each in sweep["results"]] == [
        tiny_cycles(256, 1)
    ]
    assert [each["error"]["kind"] for each in sweep["failures"]] == ["compile"]
    assert "skipped: tiny: pause=99 is not offered" in done.stderr


def test_a_sweep_lists_what_does_not_fit_but_not_what_was_cut_short(monkeypatch, capsys):
    ended = []
    for lut, kind in ((1000, "limit"), (2000, "does-not-fit")):
        result = core("ml-kem-512", lut, mhz=None).result
        failure = Failure(kind=kind, message="why")
        ended.append((result.config, Progress("route", {}, [], failure, result)))
    monkeypatch.setattr(ManyRuns, "sweep", lambda *_: ended)
    runs = ManyRuns(load_catalog(TINY_TREE), extra_args=(), again=False)
    with pytest.raises(CommandError, match="2 of 2"):
        run_many.sweep_and_print(runs, {"set": "saber"}, as_json=True)
    assert [each["area"]["lut"] for each in json.loads(capsys.readouterr().out)["results"]] == [
        2000
    ]


@pytest.mark.full
def test_a_search_routes_within_its_limit_and_a_second_one_reuses_that():
    space = ("tiny", *SABER, "-p", "pause=1,2", "--target", "ecp5-25", "--rtl", TINY_TREE)
    done = pqhw("run", *space, "--minimize", "at", "--max-routes", "1", "--json")
    search = json.loads(done.stdout)
    assert (done.returncode, search["total"], search["routed"]) == (0, 2, 1)
    assert (search["counts"]["front"], search["counts"]["over-limit"]) == (1, 1)
    assert search["best"] == search["front"]
    assert search["front"][0]["timing"]["fmax_mhz"] > 20

    text = pqhw("run", *space, "--operation", "mul", "--max-routes", "0").stdout
    for words in (
        "over-limit: tiny saber",
        "lowest AT: tiny",
        "Routed 0 of 2",
        "reused 1",
        "heuristic",
    ):
        assert words in text
