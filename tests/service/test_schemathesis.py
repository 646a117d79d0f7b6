"""Generated requests find no server error, and every answer matches the OpenAPI document."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.service import QUICK, Service

CONFORMANCE = ("status_code", "content_type", "response_schema")
CHECKS = ",".join(["not_a_server_error", *(f"{name}_conformance" for name in CONFORMANCE)])


@pytest.mark.long
def test_no_request_gives_a_server_error(tmp_path):
    with Service(tmp_path, "--slots", "0") as service:
        worker = service.start_worker("--queue", "simulate")
        service.wait(service.submit("/sweeps", **QUICK, label="seed"))
        worker.stop()
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{service.url}/openapi.json",
        ]
        options = ["--checks", CHECKS, "--seed", "1", "--max-examples", "30", "--no-color"]
        phases = ["--phases", "examples,coverage,fuzzing"]
        done = subprocess.run(
            [*command, *options, *phases], cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        assert not [event for event in service.up.events() if event["level"] == "error"]
        assert not [event for event in service.up.events() if event.get("status") in (500, 503)]
