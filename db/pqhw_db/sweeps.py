"""Sweeps. A sweep's state is only ever read from its jobs."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from uuid import UUID, uuid4

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, insert, select

from pqhw_catalog.record import Record
from pqhw_catalog.sweep import Skipped
from pqhw_db.engine import among
from pqhw_db.paging import newest_first
from pqhw_db.tables import JOB_STATUSES, JobStatus, jobs, sweeps


class Sweep(Record):
    id: UUID
    status: JobStatus = Field(description="Once all have ended: cancelled or failed if any was.")
    total: int
    counts: dict[JobStatus, int]
    jobs: list[UUID]
    skipped: list[Skipped]
    created_at: datetime


def create_sweep(connection: Connection, skipped: Sequence[Skipped], token_id: int | None) -> UUID:
    sweep_id = uuid4()
    connection.execute(insert(sweeps).values(id=sweep_id, skipped=skipped, token_id=token_id))
    return sweep_id


def find_sweeps(
    connection: Connection, conditions: Sequence[ColumnElement[bool]], limit: int
) -> tuple[list[Sweep], int | None]:
    """Newest first, with the cursor of the next page."""
    rows, cursor = newest_first(connection, select(sweeps).where(*conditions), limit)
    members: dict[UUID, dict[UUID, JobStatus]] = defaultdict(dict)
    theirs = select(jobs.c.sweep_id, jobs.c.id, jobs.c.status).order_by(jobs.c.priority)
    shown = among(jobs.c.sweep_id, (row.id for row in rows))
    for sweep_id, job_id, status in connection.execute(theirs.where(shown)):
        members[sweep_id][job_id] = status
    page = []
    for row in rows:
        statuses = list(members[row.id].values())
        page.append(
            Sweep(
                id=row.id,
                status=_overall(set(statuses)),
                total=len(statuses),
                counts={status: statuses.count(status) for status in JOB_STATUSES},
                jobs=list(members[row.id]),
                skipped=row.skipped,
                created_at=row.created_at,
            )
        )
    return page, cursor


def _overall(statuses: set[JobStatus]) -> JobStatus:
    if statuses & {"queued", "running"}:
        return "queued" if statuses == {"queued"} else "running"
    if "cancelled" in statuses:
        return "cancelled"
    return "failed" if "failed" in statuses else "succeeded"
