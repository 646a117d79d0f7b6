"""The runs of a job, for following its progress."""

from datetime import datetime
from uuid import UUID

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, select

from pqhw_catalog.record import Record
from pqhw_catalog.targets import Stage
from pqhw_db.tables import JobStatus, job_runs, jobs, runs


class JobRun(Record):
    stage: Stage
    step: str
    seed: int | None
    status: JobStatus
    reused: bool = Field(description="It had ended before the job was submitted.")
    started_at: datetime | None
    finished_at: datetime | None


def of_job(job_id: UUID) -> ColumnElement[bool]:
    """The condition that a run belongs to this job."""
    return runs.c.id.in_(select(job_runs.c.run_id).where(job_runs.c.job_id == job_id))


def find_job_runs(connection: Connection, job_id: UUID) -> list[JobRun]:
    """A job's runs, in the order in which they were queued."""
    submitted = select(jobs.c.created_at).where(jobs.c.id == job_id).scalar_subquery()
    query = select(
        *runs.c["stage", "status", "started_at", "finished_at"],
        runs.c.request["step"].label("step"),
        runs.c.request["seed"].label("seed"),
        runs.c.outcome["kind"].label("failure"),
        (runs.c.finished_at < submitted).is_(True).label("reused"),
    )
    found = []
    for row in connection.execute(query.where(of_job(job_id)).order_by(runs.c.id)).mappings():
        fields = dict(row)
        ending = "failed" if fields.pop("failure") else "succeeded"
        status = ending if row["status"] == "done" else row["status"]
        found.append(JobRun.model_validate(fields | {"status": status}))
    return found
