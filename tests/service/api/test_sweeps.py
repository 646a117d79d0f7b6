"""Sweeps."""

from tests.service.api.shared import TINY


def test_a_single_job_goes_before_a_sweep_and_each_knows_its_place(service):
    held, _ = service.hold(design="tiny", parallelism=8)
    sweep = service.submit("/sweeps", **TINY, parallelism=[10, 11, 12])
    single = service.submit(**TINY, parallelism=13)
    places = [
        service.get(f"/jobs/{key}")["waiting"]["position"] for key in (single["id"], *sweep["jobs"])
    ]
    assert (places, sweep["status"]) == ([1, 2, 3, 4], "queued")
    assert sweep["stages"] == {"simulate": 3, "synthesize": 0, "route": 0}

    cancelled = service.api.post(f"/sweeps/{sweep['id']}/cancel").json()
    assert (cancelled["status"], cancelled["counts"]["cancelled"]) == ("cancelled", 3)
    service.api.post(f"/jobs/{held['id']}/cancel")
    assert service.wait(single)["status"] == "succeeded"
    assert service.sql("select count(*) from runs where status in ('queued', 'running')") == [(0,)]


def test_a_sweep_is_counted_before_and_after(service):
    document = {**TINY, "set": "firesaber", "parallelism": [2, 3, 99]}
    before = service.api.post("/sweeps?dry_run=true", json=document)
    assert (before.status_code, before.json()["total"], before.json()["measured"]) == (200, 2, 0)
    assert [config["params"] for config in before.json()["configs"]] == [{"pause": 2}, {"pause": 3}]
    sweep = service.wait(service.submit("/sweeps", **document))
    assert (sweep["status"], sweep["counts"]["succeeded"]) == ("succeeded", 2)
    assert "pause=99 is not offered" in sweep["skipped"][0]["reason"]
    assert service.api.post("/sweeps?dry_run=true", json=document).json()["measured"] == 2
    assert len(service.get("/results", sweep=sweep["id"])["items"]) == 2
    assert service.api.post("/sweeps?dryrun=true", json=document).status_code == 422
    assert service.api.post("/sweeps", json={**TINY, "parallelism": [99]}).status_code == 422


def test_a_retry_is_a_new_sweep_of_the_same_configurations(service):
    held, _ = service.hold(design="tiny", parallelism=9)
    document = {**TINY, "set": "lightsaber", "parallelism": [2, 3], "label": "twice"}
    first = service.submit("/sweeps", **document)
    assert service.api.post(f"/sweeps/{first['id']}/cancel").json()["status"] == "cancelled"
    service.api.post(f"/jobs/{held['id']}/cancel")

    response = service.api.post(f"/sweeps/{first['id']}/retry")
    second = service.wait(response.json())
    assert response.headers["location"] == f"/api/v1/sweeps/{second['id']}"
    assert (second["status"], second["total"]) == ("succeeded", 2)
    covered = {"design": "tiny", "set": "lightsaber", "target": "ecp5-85", "label": "twice"}
    assert second["covers"] == {name: [value] for name, value in covered.items()}
    old, new = (service.get("/jobs", sweep=each["id"])["items"] for each in (first, second))
    assert [job["config"] for job in new] == [job["config"] for job in old]
