"""Follows submitted work until it ends."""

import time
from collections.abc import Callable
from typing import Any

from rich.text import Text

from pqhw_cli.client import Client
from pqhw_cli.exits import CommandError, Status
from pqhw_cli.terminal import err

OUTAGE_SECONDS = 600
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 1


def wait_for(client: Client, kind: str, subject: Any, timeout: float | None) -> Any:
    """`kind` is `jobs` or `sweeps`. Returns the subject's last state."""
    describe: Callable[[Any], str] = _job_state if kind == "jobs" else _sweep_state
    deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
    pause, shown = _FIRST_PAUSE, None
    with err.status("") as spinner:
        while subject["status"] in ("queued", "running"):
            if shown != (shown := describe(subject)):
                spinner.update(Text(shown)) if err.is_terminal else err.print(shown)
            if (left := deadline - time.monotonic()) <= 0:
                raise CommandError(
                    Status.NO_VERDICT, f"gave up waiting; the server goes on: {shown}"
                )
            time.sleep(pause)
            pause = min(1.3 * pause, _LONGEST_PAUSE)
            subject = client.get(f"/{kind}/{subject['id']}", patience=min(OUTAGE_SECONDS, left))
    return subject


def _job_state(job: Any) -> str:
    return f"waiting: {job['waiting']['message']}" if job["waiting"] else f"{job['stage']}..."


def _sweep_state(sweep: Any) -> str:
    counts = ", ".join(f"{n:,} {status}" for status, n in sweep["counts"].items() if n)
    return f"of {sweep['total']:,} jobs: {counts}"
