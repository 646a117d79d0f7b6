"""Counts for monitoring."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

from sqlalchemy import Connection, func, select

from pqhw_catalog.targets import STAGES
from pqhw_db.engine import now
from pqhw_db.tables import JOB_STATUSES, OPEN, jobs, results, runs
from pqhw_db.workers import LiveWorkers


@dataclass(frozen=True)
class Gauge:
    name: str
    meaning: str
    labels: tuple[str, ...]
    values: Mapping[tuple[str, ...], float]


def read_statistics(connection: Connection) -> list[Gauge]:
    """Counts jobs, runs and workers. Zeros are included, so that alerts need no `absent()`."""
    job_counts: dict[tuple[str, ...], float] = {(status,): 0 for status in JOB_STATUSES}
    for status, number in connection.execute(
        select(jobs.c.status, func.count()).group_by("status")
    ):
        job_counts[status,] = number

    run_counts: dict[tuple[str, ...], float] = dict.fromkeys(product(STAGES, OPEN), 0)
    waits: dict[tuple[str, ...], float] = {(stage,): 0 for stage in STAGES}
    kinds = (runs.c.stage, runs.c.status)
    tally = select(*kinds, func.count(), now() - func.min(runs.c.created_at)).group_by(*kinds)
    for stage, status, number, age in connection.execute(tally.where(runs.c.status.in_(OPEN))):
        run_counts[stage, status] = number
        if status == "queued":
            waits[stage,] = age.total_seconds()

    slots = LiveWorkers(connection).slots
    stored = connection.scalar(select(func.count()).select_from(results)) or 0
    return [
        Gauge("jobs", "Jobs by status.", ("status",), job_counts),
        Gauge("runs", "Unfinished runs.", ("stage", "status"), run_counts),
        Gauge("oldest_queued_seconds", "The age of the oldest queued run.", ("stage",), waits),
        Gauge(
            "worker_slots", "Slots of live workers.", ("stage",), {(s,): slots[s] for s in STAGES}
        ),
        Gauge("results", "Stored results.", (), {(): stored}),
    ]
