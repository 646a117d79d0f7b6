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
from pqhw_catalog.reports import OUTCOME, Failure, Outcome
from pqhw_catalog.targets import Stage
from pqhw_db.engine import among, now
from pqhw_db.results import Measurement, store_results, withdraw_results
from pqhw_db.tables import OPEN, job_runs, jobs, runs
from pqhw_db.workers import LiveWorkers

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
    """Takes the scheduling lock, until the transaction ends."""
    connection.execute(select(func.pg_advisory_xact_lock(_SCHEDULE_LOCK)))


def try_lock(connection: Connection) -> bool:
    """Takes the scheduling lock if it is free, and says whether it did."""
    return bool(connection.scalar(select(func.pg_try_advisory_xact_lock(_SCHEDULE_LOCK))))


def open_jobs(connection: Connection, condition: ColumnElement[bool]) -> list[OpenJob]:
    """The matching jobs that have not ended."""
    query = select(jobs.c.id, jobs.c.priority, jobs.c.plan, jobs.c.toolchain_id, jobs.c.status)
    rows = connection.execute(query.where(jobs.c.status.in_(OPEN), condition)).all()
    toolchains = LiveWorkers(connection).toolchains
    return [
        OpenJob(
            key, priority, Steps(Plan.model_validate(plan), toolchains[chain]), status != "queued"
        )
        for key, priority, plan, chain, status in rows
    ]


class JobStates:
    """Where each job of a batch stands, given the runs that have ended."""

    def __init__(self, connection: Connection, batch: Sequence[OpenJob]) -> None:
        self._connection = connection
        self._runs: dict[str, Row[Any]] = {}
        self._outcomes: dict[str, Outcome] = {}
        first = {key for job in batch for key in job.steps.fingerprints}
        self._read_runs(first)
        # The fingerprints of routing follow from the netlists that synthesis gave.
        later = {key for job in batch for key in job.steps.requests_given(self._outcomes)}
        self._read_runs(later - first)

        # An outcome that is no verdict counts only for the jobs that were waiting for it.
        own: dict[UUID, dict[str, Outcome]] = defaultdict(dict)
        theirs = select(job_runs.c.job_id, runs.c.fingerprint, runs.c.outcome).join(runs)
        theirs = theirs.where(among(job_runs.c.job_id, (job.id for job in batch)))
        unshared = theirs.where(runs.c.status == "done", ~runs.c.reusable)
        for job_id, fingerprint, outcome in connection.execute(unshared):
            own[job_id][fingerprint] = OUTCOME.validate_python(outcome)

        self.standings = [
            (job, job.steps.progress(ChainMap(self._outcomes, own[job.id]))) for job in batch
        ]

    def _read_runs(self, fingerprints: set[str]) -> None:
        if not fingerprints:
            return
        columns = runs.c["id", "fingerprint", "status", "priority", "outcome", "sandboxed"]
        query = select(*columns).where(runs.c.reusable, among(runs.c.fingerprint, fingerprints))
        for row in self._connection.execute(query):
            self._runs[row.fingerprint] = row
            if row.outcome:
                self._outcomes[row.fingerprint] = OUTCOME.validate_python(row.outcome)

    def wrong_netlists(self) -> dict[str, Failure]:
        """The fault of each netlist check that these jobs have failed, by its fingerprint."""
        return {
            job.steps.netlist_check: fault
            for job, _ in self.standings
            if job.steps.netlist_check and (fault := job.steps.netlist_fault(self._outcomes))
        }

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
            key: request
            for job, progress in self.standings
            if job.steps.plan.config.revision is None
            for key, request in progress.pending.items()
        }
        for job, progress in sorted(self.standings, key=lambda pair: pair[0].priority):
            for key, request in progress.pending.items():
                run = self._runs.get(key)
                if run is None and key not in new:
                    task = job.steps.toolchain.task(request)
                    new[key] = {"fingerprint": key, "recipe": task, "priority": job.priority}
                    new[key] |= {"stage": request.stage, "request": bundled.get(key, request)}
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
        # A job of the bundled tree needs no sandbox. Uploaded RTL can have the same netlist and
        # so the same route, which then gets the bundled job's sources too.
        trusted = [
            {"run": run.id, "request": bundled[key]}
            for key, run in self._runs.items()
            if run.sandboxed and key in bundled
        ]
        if trusted:
            change = update(runs).where(runs.c.id == bindparam("run")).values(sandboxed=False)
            self._connection.execute(change, trusted)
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
    """Brings jobs up to date with their runs, and queues what they need next. Needs the lock."""
    if not batch:
        return Counter()
    standing = JobStates(connection, batch)
    for netlist_check, fault in standing.wrong_netlists().items():
        withdraw_results(connection, netlist_check, fault)
    changes = [
        {"job": job.id, "since": state.pop("started_at"), **state}
        for job, state in zip(batch, standing.job_states(), strict=True)
    ]
    since = func.coalesce(jobs.c.started_at, bindparam("since", type_=jobs.c.started_at.type))
    change = update(jobs).where(jobs.c.id == bindparam("job")).values(started_at=since)
    connection.execute(change, changes)
    queued = standing.attach_runs()
    ended = [job.id for job, progress in standing.standings if not progress.pending]
    cancel_unwanted(connection, runs_of(connection, ended))
    return queued


def runs_of(connection: Connection, job_ids: Sequence[UUID]) -> set[int]:
    """The ids of all runs of these jobs."""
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
