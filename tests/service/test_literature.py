"""The baseline, published rows and imports on a real service."""

import csv
import io
import json
import shutil

import pytest

from pqhw_analysis.literature.library import bundled_rows
from pqhw_db.baseline import read_baseline
from tests.support.flow import TINY_TREE, pqhw, tiny_cycles
from tests.support.service import QUICK, Service, eventually

SWEEPS = '[[sweeps]]\nset = "saber"\nparallelism = [1, 2]\nuntil = "simulate"\ntarget = "xc7"\n'
HEADER = "Design;Set;Operation;Device;Cycles;Fmax (MHz)\n"
MINE = HEADER + "=1+1 & <b>;saber;mul;xc7a100t;1000;99,5\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("literature")
    shutil.copytree(TINY_TREE, folder / "cores")
    (folder / "sweeps.toml").write_text(SWEEPS)
    return folder


def baseline(folder, *arguments):
    files = ("--sweeps", folder / "sweeps.toml", "--output", folder / "baseline.jsonl")
    return pqhw("baseline", *files, "--rtl", folder / "cores", *arguments)


@pytest.fixture(scope="module")
def service(folder):
    assert baseline(folder).returncode == 0
    with Service(folder, rtl=folder / "cores", baseline=folder / "baseline.jsonl") as service:
        yield service


def without_timings(file):
    return [entry.model_dump(exclude={"seconds"}) for entry in read_baseline(file)]


@pytest.mark.full
def test_the_baseline_goes_on_where_it_stopped(folder, service):
    file = folder / "baseline.jsonl"
    whole = without_timings(file)
    file.write_text(file.read_text().splitlines(keepends=True)[0])
    check = baseline(folder, "--check")
    assert (check.returncode, "pause=2" in check.stdout, "pause=1" in check.stdout) == (1, 1, 0)
    assert "1 missing, 0 older" in check.stderr
    assert "[1/1]" in baseline(folder).stderr
    assert without_timings(file) == whole


def test_a_bundled_result_never_answers_a_job(service):
    bundled = service.get("/results", set="saber", bundled=True, parallelism=1)["items"]
    assert [(each["bundled"], each["older"]) for each in bundled] == [(True, False)]
    job = service.submit(**QUICK, target="xc7")
    assert job["status"] == "queued"
    measured = service.get(f"/results/{service.wait(job)['result_id']}")
    assert not measured["bundled"]
    assert measured["fingerprints"] == bundled[0]["fingerprints"]
    assert pqhw("migrate", "--data", service.data, env=service.env).returncode == 0
    assert len(service.get("/results", bundled=True)["items"]) == 2


def test_published_rows_are_filtered_and_paged(service):
    rows = service.get("/published")["items"]
    assert [row["id"] for row in rows] == [row.id for row in bundled_rows()]
    over_half = len(rows) // 2 + 1
    first = service.get("/published", limit=over_half)
    last = service.get("/published", limit=over_half, cursor=first["next"])
    assert (first["items"] + last["items"], last["next"]) == (rows, None)
    chosen = service.get("/published", set="HQC-128,hqc-3", operation="decaps", own_work="yes")
    assert {(row["set"], row["own_work"]) for row in chosen["items"]} == {
        ("hqc-1", True),
        ("hqc-3", True),
    }
    for query in ({"shceme": "hqc"}, {"scheme": "hcq"}):
        assert service.api.get("/published", params=query).status_code == 422


def test_an_import_is_whole_or_nothing(service, tmp_path):
    def run(*arguments):
        return pqhw("import", *arguments, env={"PQHW_URL": service.url})

    file = tmp_path / "my runs.csv"
    file.write_text(MINE + "other;saber;mul;xc7a100t;12k;100\n")
    refused = service.api.post("/published/imports", content=file.read_bytes())
    assert (refused.status_code, refused.json()["field"]) == (422, "cycles")
    assert refused.json()["detail"].startswith("row 3, column cycles")
    assert run(file).returncode == 2
    assert service.get("/published/imports")["items"] == []

    file.write_text(MINE)
    key = run(file).stdout.strip()
    assert "already" in run(file).stderr
    (row,) = service.get("/published", import_id=key)["items"]
    assert (row["source"], row["design"], row["fmax_mhz"]) == ("my runs", "=1+1 & <b>", 99.5)

    def board(form):
        arguments = ("scoreboard", "--source", "my runs", "--format", form)
        return pqhw(*arguments, env={"PQHW_URL": service.url}).stdout

    (entry,) = json.loads(board("json"))["items"]
    assert entry["closest"]["cycles_ratio"] == tiny_cycles(256, 1) / 1000
    assert r"=1+1 \& \textless{}b\textgreater{}" in board("latex")
    for path in ("/scoreboard", "/published"):
        text = service.api.get(path, params={"import_id": key, "format": "csv"}).text
        assert [each["design"] for each in csv.DictReader(io.StringIO(text))] == ["'=1+1 & <b>"]

    assert [run("--remove", key).returncode for _ in range(2)] == [0, 2]
    assert len(service.get("/published")["items"]) == len(bundled_rows())


def test_an_edit_makes_the_baseline_older(folder, service):
    source = folder / "cores/tiny/tiny.sv"
    source.write_text(source.read_text() + "// edited\n")
    eventually(lambda: len(service.get("/results", bundled=True, older=True)["items"]) == 2)
    assert len(baseline(folder, "--check").stdout.splitlines()) == 2
