"""What workers do to runs. Every write is fenced: it counts only from the current attempt."""

from collections import Counter
from dataclasses import dataclass
from uuid import UUID

from sqlalchemy import ColumnElement, Connection, select, update

from pqhw_catalog.reports import Outcome, is_reusable
from pqhw_catalog.requests import REQUEST, Request
from pqhw_db.artifacts import store_log
from pqhw_db.engine import among, now
from pqhw_db.schedule import Queued, advance, lock, open_jobs
from pqhw_db.tables import OPEN, job_runs, jobs, runs
from pqhw_db.workers import Identity


@dataclass(frozen=True)
class Claim:
    run_id: int
    attempt: int
    fingerprint: str
    request: Request
    job_ids: list[UUID]
    sandboxed: bool

    @property
    def holds(self) -> ColumnElement[bool]:
        """The condition that the run is still this attempt's."""
        this_attempt = (runs.c.id == self.run_id) & (runs.c.attempt == self.attempt)
        return this_attempt & (runs.c.status == "running")


def claim(connection: Connection, me: Identity, lease_seconds: float) -> Claim | None:
    """Takes the most urgent run of the worker's queue whose recipe is the worker's own."""
    lock(connection)
    mine = among(runs.c.recipe, me.toolchain.tasks_of(me.queue))
    if not me.sandbox:
        mine &= ~runs.c.sandboxed
    first = (
        select(runs.c.id)
        .where(runs.c.status == "queued", runs.c.stage == me.queue, mine)
        .order_by(runs.c.priority, runs.c.id)
        .limit(1)
        .with_for_update(skip_locked=True)
    )
    run = connection.execute(
        update(runs)
        .where(runs.c.id == first.scalar_subquery())
        .values(status="running", attempt=runs.c.attempt + 1, worker_id=me.id)
        .values(started_at=now(), lease_until=now(lease_seconds))
        .returning(*runs.c["id", "attempt", "fingerprint", "request", "sandboxed"])
    ).first()
    if run is None:
        return None
    waiting = update(jobs).where(_refers_to(run.id), jobs.c.status == "queued")
    connection.execute(waiting.values(status="running", started_at=now()))
    owners = connection.scalars(
        select(jobs.c.id).where(_refers_to(run.id), jobs.c.status.in_(OPEN))
    )
    request = REQUEST.validate_python(run.request)
    return Claim(run.id, run.attempt, run.fingerprint, request, list(owners), run.sandboxed)


def renew(
    connection: Connection, held: Claim, lease_seconds: float, log: str | None = None
) -> bool:
    """Extends the lease. Returns False once the run is cancelled or another worker has it."""
    change = update(runs).where(held.holds).values(lease_until=now(lease_seconds))
    still_mine = bool(connection.execute(change).rowcount)
    if still_mine and log is not None:
        store_log(connection, held.run_id, log)
    return still_mine


def hand_back(connection: Connection, held: Claim) -> Queued:
    """Puts the run back in its place in the queue. It does not count as a loss."""
    lock(connection)
    change = (
        update(runs).where(held.holds).values(status="queued", worker_id=None, lease_until=None)
    )
    return Counter({held.request.stage: connection.execute(change).rowcount})


def finish(connection: Connection, held: Claim, outcome: Outcome, log: str) -> Queued | None:
    """Stores the outcome and the log. Returns None if they came too late, and were dropped."""
    lock(connection)
    queued = end_run(connection, held.holds, outcome)
    if queued is not None:
        store_log(connection, held.run_id, log)
    return queued


def end_run(connection: Connection, which: ColumnElement[bool], outcome: Outcome) -> Queued | None:
    """Stores a run's outcome, and advances the jobs that wait for it. Needs the lock."""
    run = connection.execute(
        update(runs)
        .where(which)
        .values(status="done", outcome=outcome, reusable=is_reusable(outcome))
        .values(finished_at=now(), lease_until=None)
        .returning(runs.c.id)
    ).first()
    if run is None:
        return None
    return advance(connection, open_jobs(connection, _refers_to(run.id)))


def _refers_to(run_id: int) -> ColumnElement[bool]:
    return jobs.c.id.in_(select(job_runs.c.job_id).where(job_runs.c.run_id == run_id))
