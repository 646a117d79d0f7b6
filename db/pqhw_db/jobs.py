"""Reading jobs, with the reason why one waits."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, Row, func, select

from pqhw_catalog.config import Config
from pqhw_catalog.record import Record
from pqhw_catalog.reports import Failure
from pqhw_catalog.result import Result
from pqhw_catalog.targets import Stage
from pqhw_catalog.title import Title, default_command, default_title
from pqhw_db.engine import among
from pqhw_db.paging import newest_first
from pqhw_db.tables import OPEN, JobStatus, job_runs, jobs, runs
from pqhw_db.workers import LiveWorkers


class Waiting(Record):
    reason: Literal["queue", "no-worker"]
    position: int | None = Field(description="Its place in the queue; 1 is next.")
    message: str


class Job(Record):
    id: UUID
    status: JobStatus
    stage: Stage = Field(description="The stage that it is in, or ended in.")
    waiting: Waiting | None = Field(description="Why none of its runs is running.")
    config: Config
    title: Title = Field(default_factory=default_title)
    command: str = Field(default_factory=default_command, description="Measures it again locally.")
    error: Failure | None
    result: Result | None = Field(description="The figures of the stages that have ended.")
    result_id: str | None
    sweep_id: UUID | None
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None


def find_jobs(
    connection: Connection, conditions: Sequence[ColumnElement[bool]], limit: int
) -> tuple[list[Job], int | None]:
    """The matching jobs, newest first, and the cursor of the next page."""
    columns = [column for column in jobs.c if column.name in Job.model_fields]
    query = select(jobs.c.serial, *columns).where(*conditions)
    rows, cursor = newest_first(connection, query, limit)
    waits = _waits(connection, [row.id for row in rows if row.status in OPEN])
    page = [
        Job.model_validate(
            {c.name: row._mapping[c] for c in columns} | {"waiting": waits.get(row.id)}
        )
        for row in rows
    ]
    return page, cursor


def _waits(connection: Connection, job_ids: Sequence[UUID]) -> dict[UUID, Waiting | None]:
    if not job_ids:
        return {}
    place = func.row_number().over(
        partition_by=(runs.c.stage, runs.c.status), order_by=(runs.c.priority, runs.c.id)
    )
    columns = (*runs.c["id", "stage", "recipe", "status", "sandboxed"], place.label("place"))
    queues = select(*columns).where(runs.c.status.in_(OPEN)).subquery()
    target = jobs.c.config["target"].as_string().label("target")
    theirs = select(jobs.c.id.label("job_id"), jobs.c.toolchain_id, target, queues).select_from(
        jobs.outerjoin(job_runs).outerjoin(queues, queues.c.id == job_runs.c.run_id)
    )
    open_runs, unbound = defaultdict(list), set()
    for row in connection.execute(theirs.where(among(jobs.c.id, job_ids))):
        if row.toolchain_id is None:
            unbound.add(row.job_id)
        elif row.status:
            open_runs[row.job_id].append(row)
    live = LiveWorkers(connection)
    waits = {job_id: _waiting(live, its_runs) for job_id, its_runs in open_runs.items()}
    return waits | dict.fromkeys(unbound, _no_worker("simulate", ""))


def _waiting(live: LiveWorkers, its_runs: Sequence[Row[Any]]) -> Waiting | None:
    if any(run.status == "running" for run in its_runs):
        return None
    for run in its_runs:
        if not live.serves(run.stage, run.recipe):
            lacking = f" with this job's toolchain and the back end for {run.target}"
            return _no_worker(run.stage, lacking if live.slots[run.stage] else "")
        if not live.serves(run.stage, run.recipe, sandboxed=run.sandboxed):
            return _no_worker(run.stage, " with the sandbox that uploaded RTL needs")
    first = min(its_runs, key=lambda run: run.place)
    message = f"number {first.place:,} in the {first.stage} queue"
    return Waiting(reason="queue", position=first.place, message=message)


def _no_worker(stage: str, qualifier: str) -> Waiting:
    message = f"no live worker serves the {stage} queue{qualifier}"
    return Waiting(reason="no-worker", position=None, message=message)
