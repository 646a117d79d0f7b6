"""Repairs whatever a crash, a lost message or an upgrade has left waiting."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from functools import cache
from uuid import UUID

from sqlalchemy import ColumnElement, Connection, case, delete, exists, func, or_, select, update

from pqhw_catalog.catalog import Catalog, CatalogError
from pqhw_catalog.choices import ConfigError
from pqhw_catalog.config import resolve
from pqhw_catalog.fingerprints.models import model_digest
from pqhw_catalog.plan import make_plan
from pqhw_catalog.reports import Failure
from pqhw_catalog.targets import STAGES
from pqhw_db.engine import among, now
from pqhw_db.revisions import read_tree
from pqhw_db.runs import end_run
from pqhw_db.schedule import Queued, advance, cancel_unwanted, lock, open_jobs, runs_of, try_lock
from pqhw_db.tables import OPEN, job_runs, jobs, runs
from pqhw_db.workers import LiveWorkers, forget_dead
from pqhw_models.registry import MODELS

MAX_LOSSES = 3
_BATCH = 500


def reconcile(connection: Connection, lease_seconds: float) -> Queued:
    """Frees expired leases and moves stranded jobs.

    Returns, for each queue, the number of waiting runs that idle workers could take.
    """
    if not try_lock(connection):
        return Counter()
    forget_dead(connection)
    _free_expired_leases(connection, lease_seconds)
    live = LiveWorkers(connection)
    _move_stranded_jobs(connection, live)

    idle, ready = live.slots.copy(), Queued()
    kinds = (runs.c.stage, runs.c.recipe, runs.c.status, runs.c.sandboxed)
    tally = select(*kinds, func.count()).where(runs.c.status.in_(OPEN)).group_by(*kinds)
    for stage, recipe, status, sandboxed, number in connection.execute(tally):
        if status == "running":
            idle[stage] -= number
        elif live.serves(stage, recipe, sandboxed=sandboxed):
            ready[stage] += number
    return ready & idle


def replan(connection: Connection, catalog: Catalog) -> bool:
    """Gives a batch of unfinished jobs the RTL and models of an upgrade. True if more remain."""
    lock(connection)
    live = LiveWorkers(connection)
    simulation = jobs.c.plan["simulate"]
    versions = func.concat(jobs.c.plan["rtl"].as_string(), simulation["model_digest"].as_string())
    current = [design.digest + design.model_digest for design in catalog.designs.values()]
    # An uploaded tree stays as it is, and only its model can change.
    is_stale = case(
        (jobs.c.config["revision"].as_string().is_(None), versions.not_in(current)),
        else_=simulation["model_digest"].as_string().not_in([model_digest(n) for n in MODELS]),
    )
    stale = select(jobs.c.id, jobs.c.config).where(jobs.c.status.in_(OPEN), is_stale)
    uploaded = cache(lambda revision: read_tree(connection, revision).catalog())
    rows = connection.execute(stale.limit(_BATCH)).all()
    for job_id, config in rows:
        this_job = update(jobs).where(jobs.c.id == job_id)
        try:
            its_own = uploaded(config["revision"]) if config["revision"] else catalog
            plan = make_plan(its_own, resolve(its_own, config))
            connection.execute(this_job.values(plan=plan, config=plan.config))
        except (ConfigError, CatalogError) as error:
            failure = Failure(
                kind="tool", message=f"an upgrade withdrew this configuration: {error}"
            )
            connection.execute(this_job.values(status="failed", error=failure, finished_at=now()))
    _restart(connection, [row.id for row in rows], live)
    return len(rows) == _BATCH


def _free_expired_leases(connection: Connection, lease_seconds: float) -> None:
    # Nobody could renew while PostgreSQL was down, so its restart gives everyone a fresh lease.
    settled = func.pg_postmaster_start_time() + timedelta(seconds=lease_seconds) < now()
    expired = update(runs).where(runs.c.status == "running", runs.c.lease_until < now(), settled)
    expired = expired.values(status="queued", losses=runs.c.losses + 1)
    expired = expired.values(worker_id=None, lease_until=None)
    for run in connection.execute(expired.returning(runs.c.id, runs.c.stage, runs.c.losses)).all():
        if run.losses >= MAX_LOSSES:
            message = f"the {run.stage} stage lost its worker {run.losses} times; out of memory?"
            end_run(connection, runs.c.id == run.id, Failure(kind="lost", message=message))


def _move_stranded_jobs(connection: Connection, live: LiveWorkers) -> None:
    """Moves to the current toolchain the jobs with a run that no live worker can take."""
    if live.current is None:
        return
    unserved: ColumnElement[bool] = exists().where(
        job_runs.c.job_id == jobs.c.id,
        job_runs.c.run_id == runs.c.id,
        runs.c.status == "queued",
        ~or_(*((runs.c.stage == s) & among(runs.c.recipe, live.tasks[s]) for s in STAGES)),
    )
    stranded = jobs.c.toolchain_id.is_(None) | (jobs.c.toolchain_id != live.current.id) & unserved
    query = select(jobs.c.id).where(jobs.c.status.in_(OPEN), stranded)
    first = query.order_by(jobs.c.priority, jobs.c.serial).limit(_BATCH)
    _restart(connection, connection.scalars(first).all(), live)


def _restart(connection: Connection, job_ids: Sequence[UUID], live: LiveWorkers) -> None:
    """Starts jobs again under the current toolchain. They keep every run that it shares."""
    if not job_ids or live.current is None:
        return
    former_runs = runs_of(connection, job_ids)
    connection.execute(delete(job_runs).where(among(job_runs.c.job_id, job_ids)))
    these = among(jobs.c.id, job_ids)
    connection.execute(
        update(jobs).where(these).values(toolchain_id=live.store_current(connection))
    )
    advance(connection, open_jobs(connection, these))
    cancel_unwanted(connection, former_runs)
