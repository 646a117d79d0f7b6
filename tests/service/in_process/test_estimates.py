"""Estimates of time. The runs end with made-up reports, and are then given a duration."""

import pytest

from pqhw_catalog.durations import Size, seconds_by_size
from pqhw_db.baseline import write_baseline
from pqhw_db.estimates import in_words
from tests.support.complete_cores import core
from tests.support.flow import pqhw
from tests.support.reports import SIMULATED, routed, synthesized

ROUTED = {"until": "route", "seeds": 1, "by_module": False}


def dry_run(server, path="/jobs", **document):
    answer = server.user.post(f"{path}?dry_run=true", json={"set": "saber", **ROUTED, **document})
    assert answer.status_code == 200, answer.text
    return answer.json()["estimate"]


def seconds(estimate):
    return {each["stage"]: each["seconds"] for each in estimate["stages"]}


def measure(server):
    """Simulation takes 20 s, synthesis 100 s and routing 600 s."""
    server.submit(**ROUTED)
    reports = {"simulate": SIMULATED, "synthesize": synthesized(500), "route": routed(100)}
    for (stage, report), took in zip(reports.items(), (20, 100, 600), strict=True):
        server.run(report, stage)
        change = "update runs set started_at = finished_at - :took * interval '1 s'"
        server.sql(f"{change} where stage = :stage", took=took, stage=stage)


def test_a_new_design_has_no_estimate_until_its_area_is_known(server):
    unknown = dry_run(server)
    assert (unknown["seconds"], unknown["text"]) == (None, "an unknown time")
    path = f"/jobs/{server.submit(**ROUTED)['id']}/estimate"
    server.run(SIMULATED)
    server.run(synthesized(5600), "synthesize")
    (stage,) = server.get(path)["stages"]
    assert (stage["stage"], stage["basis"], stage["text"]) == ("route", ["size"], "about 3 min")
    server.run(routed(100), "route")
    assert server.get(path)["stages"] == []


def test_earlier_runs_give_the_times_and_what_is_measured_takes_none(server):
    measure(server)
    assert dry_run(server)["seconds"] == 0
    assert seconds(dry_run(server, seeds=3)) == {"route": 1200}
    other = dry_run(server, set="ntruhps2048509")
    assert seconds(other) == {"simulate": 20, "synthesize": 100, "route": 600}
    assert (other["text"], "earlier runs" in other["note"]) == ("about 12 min", True)
    (area_only,) = dry_run(server, target="xc7", until="synthesize")["stages"]
    assert area_only["basis"] == ["size"]


def test_a_sweep_counts_a_shared_run_once(server):
    measure(server)
    document = {**ROUTED, "set": "ntruhps2048509", "target": ["ecp5-85", "ecp5-45"]}
    estimate = dry_run(server, "/sweeps", **document)
    assert seconds(estimate) == {"simulate": 20, "synthesize": 100, "route": 1200}
    sweep = server.submit("/sweeps", **document)
    assert server.get(f"/sweeps/{sweep['id']}/estimate") == estimate


def test_a_large_sweep_is_estimated_from_a_part_of_it(server, monkeypatch):
    measure(server)
    document = {"set": "ntruhps2048509", "parallelism": [1, 2], "target": ["ecp5-85", "ecp5-45"]}
    whole = seconds(dry_run(server, "/sweeps", **document))["route"]
    monkeypatch.setattr("pqhw_db.estimates.MOST_PLANS", 2)
    assert seconds(dry_run(server, "/sweeps", **document))["route"] == whole == 2400


def test_the_baseline_s_times_go_before_the_rule(server, monkeypatch, tmp_path):
    entry = core("saber", 19_000, design="tiny").model_copy(update={"seconds": {"route": 444}})
    write_baseline(tmp_path / "baseline.jsonl", [entry])
    monkeypatch.setenv("PQHW_BASELINE", str(tmp_path / "baseline.jsonl"))
    _, synthesis, route = dry_run(server)["stages"]
    assert (route["seconds"], route["basis"]) == (444, ["baseline"])
    assert (synthesis["seconds"], synthesis["basis"]) == (148, ["size"])


def test_a_baseline_file_that_the_api_cannot_read_refuses_no_dry_run(server, monkeypatch, tmp_path):
    measure(server)
    monkeypatch.setenv("PQHW_BASELINE", str(baseline := tmp_path / "baseline.jsonl"))
    assert seconds(dry_run(server, seeds=2)) == {"route": 600}
    baseline.write_text("damaged")
    assert seconds(dry_run(server, seeds=2)) == {"route": 600}


def test_submit_prints_the_estimate_beside_its_output(server):
    env = {"PQHW_URL": server.url, "PQHW_TOKEN": server.user.headers["Authorization"].split()[1]}
    unknown = pqhw("submit", "--set", "saber", "--dry-run", env=env)
    assert "estimated time: unknown, since" in unknown.stderr
    measure(server)
    done = pqhw("submit", "--set", "saber", "--seeds", "2", "--no-by-module", env=env)
    assert "estimated time: about 10 min (route about 10 min)\n" in done.stderr
    assert server.get(f"/jobs/{done.stdout.strip()}")["status"] == "queued"


@pytest.mark.parametrize(
    ("luts", "measured"), [(5600, 205), (19_446, 600), (34_806, 2700), (54_258, 5400)]
)
def test_the_rule_is_within_a_factor_of_two_of_measured_routes(luts, measured):
    assert 0.5 < seconds_by_size("route", Size(luts, 0)) / measured < 2


def test_times_are_rounded():
    times = (1, 42, 58, 840, 2600, 5500, 5600, 40_000, 400_000)
    words = ["5 s", "40 s", "1 min", "14 min", "45 min", "90 min", "1.5 h", "11 h", "5 days"]
    assert list(map(in_words, times)) == [f"about {each}" for each in words]
