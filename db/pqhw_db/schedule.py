"""Moves jobs forward: from the outcomes so far to the runs that must be queued next.

Every change to a job or to a run's status happens under one lock, so that two equal submissions,
or a submission and the end of the run it needs, cannot miss each other.
"""

from collections import ChainMap, Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    bindparam,
    exists,
    func,
    select,
    update,
)
from sqlalchemy.dialects.postgresql import insert

from pqhw_catalog.plan import Plan
from pqhw_catalog.progress import Progress, Steps
from pqhw_catalog.reports import OUTCOME, Outcome
from pqhw_catalog.targets import Stage
from pqhw_db.engine import among, now
from pqhw_db.results import Measurement, store_results
from pqhw_db.tables import OPEN, job_runs, jobs, runs
from pqhw_db.workers import Fleet

_SCHEDULE_LOCK = 0x7071_6877_01

Queued = Counter[Stage]
"""Runs that became ready, by queue. The caller wakes workers once it has committed."""


@dataclass(frozen=True)
class OpenJob:
    id: UUID
    priority: int
    steps: Steps
    started: bool = False


def lock(connection: Connection) -> None:
    """Held until the transaction ends."""
    connection.execute(select(func.pg_advisory_xact_lock(_SCHEDULE_LOCK)))


def try_lock(connection: Connection) -> bool:
    return bool(connection.scalar(select(func.pg_try_advisory_xact_lock(_SCHEDULE_LOCK))))


def open_jobs(connection: Connection, condition: ColumnElement[bool]) -> list[OpenJob]:
    query = select(jobs.c.id, jobs.c.priority, jobs.c.plan, jobs.c.toolchain_id, jobs.c.status)
    rows = connection.execute(query.where(jobs.c.status.in_(OPEN), condition)).all()
    toolchains = Fleet(connection).toolchains
    return [
        OpenJob(
            key, priority, Steps(Plan.model_validate(plan), toolchains[chain]), status != "queued"
        )
        for key, priority, plan, chain, status in rows
    ]


class Survey:
    """Where some jobs stand."""

    def __init__(self, connection: Connection, batch: Sequence[OpenJob]) -> None:
        needed = among(runs.c.fingerprint, {key for job in batch for key in job.steps.fingerprints})
        columns = runs.c["id", "fingerprint", "status", "priority", "outcome", "sandboxed"]
        rows = connection.execute(select(*columns).where(runs.c.reusable, needed)).all()
        self._runs: dict[str, Row[Any]] = {row.fingerprint: row for row in rows}
        shared = {r.fingerprint: OUTCOME.validate_python(r.outcome) for r in rows if r.outcome}

        # An outcome that is no verdict counts only for the jobs that were waiting for it.
        own: dict[UUID, dict[str, Outcome]] = defaultdict(dict)
        theirs = select(job_runs.c.job_id, runs.c.fingerprint, runs.c.outcome).join(runs)
        theirs = theirs.where(among(job_runs.c.job_id, (job.id for job in batch)))
        unshared = theirs.where(runs.c.status == "done", ~runs.c.reusable)
        for job_id, fingerprint, outcome in connection.execute(unshared):
            own[job_id][fingerprint] = OUTCOME.validate_python(outcome)

        self._connection = connection
        self.standings = [(job, job.steps.progress(ChainMap(shared, own[job.id]))) for job in batch]

    def job_states(self) -> list[dict[str, Any]]:
        """Stores the results of the jobs that have ended, and returns each job's new columns."""
        ended = [(job, at.result) for job, at in self.standings if at.is_listed and at.result]
        measured = [Measurement.of(job.steps, result) for job, result in ended]
        stored = store_results(self._connection, measured)
        result_ids = {job.id: key for (job, _), key in zip(ended, stored, strict=True)}
        moment = self._connection.scalar(select(now()))
        states = []
        for job, progress in self.standings:
            status = self._status(job, progress)
            states.append(
                {
                    "status": status,
                    "stage": progress.stage,
                    "error": progress.failure,
                    "result": progress.result,
                    "result_id": result_ids.get(job.id),
                    "started_at": None if status == "queued" else moment,
                    "finished_at": None if status in OPEN else moment,
                }
            )
        return states

    def attach_runs(self) -> Queued:
        """Queues what no one has asked for yet, and ties each job to its runs."""
        new: dict[str, dict[str, Any]] = {}
        sooner: dict[int, int] = {}
        bundled = {
            key
            for job, progress in self.standings
            if job.steps.plan.config.revision is None
            for key in progress.pending
        }
        for job, progress in sorted(self.standings, key=lambda pair: pair[0].priority):
            for key, request in progress.pending.items():
                run = self._runs.get(key)
                if run is None and key not in new:
                    recipe = job.steps.toolchain.recipe(request)
                    new[key] = {"fingerprint": key, "recipe": recipe, "priority": job.priority}
                    new[key] |= {"stage": request.stage, "request": request}
                    new[key]["sandboxed"] = key not in bundled
                elif run is not None and job.priority < run.priority:
                    sooner.setdefault(run.id, job.priority)

        ids = {key: run.id for key, run in self._runs.items()}
        if new:
            queue = insert(runs).values(status="queued", reusable=True)
            made = self._connection.execute(
                queue.returning(runs.c.fingerprint, runs.c.id), list(new.values())
            )
            ids |= {row.fingerprint: row.id for row in made}
        if sooner:
            changes = [{"run": run, "priority": priority} for run, priority in sooner.items()]
            self._connection.execute(update(runs).where(runs.c.id == bindparam("run")), changes)
        # The same fingerprint is the same RTL, so a job of the bundled tree vouches for the run.
        if vouched := [r.id for key, r in self._runs.items() if r.sandboxed and key in bundled]:
            self._connection.execute(
                update(runs).where(among(runs.c.id, vouched)).values(sandboxed=False)
            )
        links = [
            {"job_id": job.id, "run_id": ids[key]}
            for job, progress in self.standings
            for key in (*progress.used, *progress.pending)
            if key in ids
        ]
        if links:
            self._connection.execute(insert(job_runs).on_conflict_do_nothing(), links)
        return Counter(run["stage"] for run in new.values())

    def _status(self, job: OpenJob, progress: Progress) -> str:
        if not progress.pending:
            return "failed" if progress.failure else "succeeded"
        shared = (self._runs[key] for key in progress.pending if key in self._runs)
        started = job.started or any(run.status == "running" for run in shared)
        return "running" if started else "queued"


def advance(connection: Connection, batch: Sequence[OpenJob]) -> Queued:
    if not batch:
        return Counter()
    survey = Survey(connection, batch)
    changes = [
        {"job": job.id, "since": state.pop("started_at"), **state}
        for job, state in zip(batch, survey.job_states(), strict=True)
    ]
    since = func.coalesce(jobs.c.started_at, bindparam("since", type_=jobs.c.started_at.type))
    change = update(jobs).where(jobs.c.id == bindparam("job")).values(started_at=since)
    connection.execute(change, changes)
    queued = survey.attach_runs()
    ended = [job.id for job, progress in survey.standings if not progress.pending]
    cancel_unwanted(connection, runs_of(connection, ended))
    return queued


def runs_of(connection: Connection, job_ids: Sequence[UUID]) -> set[int]:
    query = select(job_runs.c.run_id).where(among(job_runs.c.job_id, job_ids))
    return set(connection.scalars(query)) if job_ids else set()


def cancel_unwanted(connection: Connection, run_ids: Iterable[int]) -> None:
    """Of these runs, cancels the unfinished ones that no open job refers to."""
    if run_ids := list(run_ids):
        wanted = exists().where(
            job_runs.c.run_id == runs.c.id, job_runs.c.job_id == jobs.c.id, jobs.c.status.in_(OPEN)
        )
        unwanted = update(runs).where(among(runs.c.id, run_ids), runs.c.status.in_(OPEN), ~wanted)
        connection.execute(unwanted.values(status="cancelled", reusable=False, finished_at=now()))
