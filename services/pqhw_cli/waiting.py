"""Follows submitted work until it ends."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rich.text import Text

from pqhw_cli.client import Client
from pqhw_cli.exits import CommandError, Status
from pqhw_cli.terminal import err

OUTAGE_SECONDS = 600
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 1


def wait_for(client: Client, kind: str, subject: Any, timeout: float | None) -> Any:
    """Polls a job, sweep or gate until it ends, shows its progress, and returns its last state.

    `kind` is `jobs`, `sweeps` or `gates`, and `subject` is the server's answer to the submission.
    """
    describers: dict[str, Callable[[Any], str]] = {"jobs": _job_state, "sweeps": _sweep_state}
    describe = describers.get(kind, lambda gate: _gate_state(client, gate))
    deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
    pause, last_state = _FIRST_PAUSE, None
    with err.status("") as spinner:
        while subject["status"] in ("queued", "running"):
            state = describe(subject)
            if err.is_terminal:
                spinner.update(Text(state))
            elif state != last_state:
                err.print(state)
            last_state = state
            if (left := deadline - time.monotonic()) <= 0:
                raise CommandError(
                    Status.NO_VERDICT, f"gave up waiting; the server goes on: {state}"
                )
            time.sleep(pause)
            pause = min(1.3 * pause, _LONGEST_PAUSE)
            subject = client.get(f"/{kind}/{subject['id']}", patience=min(OUTAGE_SECONDS, left))
    return subject


def _job_state(job: Any) -> str:
    return f"waiting: {job['waiting']['message']}" if job["waiting"] else f"{job['stage']}..."


def _gate_state(client: Client, gate: Any) -> str:
    running = [check for check in gate["checks"] if check["status"] == "running"]
    state = f"{len(gate['checks']) - len(running):,} of {len(gate['checks']):,} checks have ended"
    with suppress(CommandError):  # This detail is optional; `wait_for` handles an outage.
        job = client.get(f"/jobs/{running[0]['job_id']}")
        state += f"; {_job_state(job)}" if job["status"] in ("queued", "running") else ""
    return state


def _sweep_state(sweep: Any) -> str:
    counts = ", ".join(f"{n:,} {status}" for status, n in sweep["counts"].items() if n)
    return f"of {sweep['total']:,} jobs: {counts}"
