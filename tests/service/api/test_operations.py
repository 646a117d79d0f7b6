"""What every route shares, and what operators see."""

import pytest

from tests.service.api.shared import TINY


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/jobs/nonsense", 404),
        ("GET", "/jobs/00000000-0000-0000-0000-000000000000", 404),
        ("GET", "/jobs/00000000-0000-0000-0000-000000000000/runs", 404),
        ("POST", "/jobs/00000000-0000-0000-0000-000000000000/cancel", 404),
        ("POST", "/sweeps/00000000-0000-0000-0000-000000000000/retry", 404),
        ("GET", "/results/abc/logs/simulate", 404),
        ("GET", "/nothing", 404),
        ("DELETE", "/jobs", 405),
        ("GET", "/jobs?cursor=x", 422),
        ("GET", "/jobs?staus=failed", 422),
        ("GET", "/results?sweep=", 422),
        ("GET", "/results?shceme=ntru", 422),
        ("GET", "/results?params.pause=99", 422),
        ("GET", "/results?format=xml", 422),
    ],
)
def test_every_error_is_a_problem_document(service, method, path, status):
    response = service.api.request(method, path)
    assert (response.status_code, response.json()["status"]) == (status, status)


def test_operators_can_see_the_service(service, routed):
    workers = service.get("/workers")["items"]
    assert sorted(each["queue"] for each in workers if each["alive"] and each["current"]) == [
        "route",
        "simulate",
        "synthesize",
    ]
    assert service.api.get(f"{service.url}/healthz").json() == {"status": "ok"}
    metrics = service.api.get(f"{service.url}/metrics").text
    assert 'pqhw_worker_slots{stage="route"} 1.0' in metrics
    assert 'pqhw_request_seconds_count{route="create_job",status="201"}' in metrics
    steps = {e["step"] for e in service.up.events() if routed["id"] in e.get("job_ids", ())}
    assert {"modules", "route"} <= steps


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "rebound.example"}, 403),
        ({"Host": "127.0.0.1.example"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://localhost:1"}, 403),
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
    ],
)
def test_without_tokens_foreign_pages_are_refused(service, headers, status):
    assert (
        service.api.post("/sweeps?dry_run=true", json=TINY, headers=headers).status_code == status
    )
