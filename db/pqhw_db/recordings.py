"""What the download of a core needs: its plan, and a recording of its bus for the testbench."""

from collections import Counter

from sqlalchemy import Connection, insert, select

from pqhw_catalog.catalog import Catalog
from pqhw_catalog.plan import Plan, make_plan
from pqhw_catalog.reports import OUTCOME, Outcome
from pqhw_catalog.requests import RecordRequest
from pqhw_db.results import StoredResult
from pqhw_db.schedule import Queued, lock
from pqhw_db.tables import jobs, runs
from pqhw_db.workers import LiveWorkers


class NotRecordableError(Exception):
    pass


def plan_of(connection: Connection, catalog: Catalog, result: StoredResult) -> Plan:
    """The plan that a result was measured with. Raises `NotRecordableError` if its RTL is gone."""
    stored = connection.scalar(select(jobs.c.plan).where(jobs.c.result_id == result.id).limit(1))
    if stored:
        return Plan.model_validate(stored)
    design = catalog.designs.get(result.config.design)
    if design is None or design.digest != result.fingerprints.rtl:
        raise NotRecordableError("its RTL is an earlier release's, which this server does not have")
    return make_plan(catalog, result.config)


def ask_for_recording(connection: Connection, plan: Plan) -> tuple[int, Queued]:
    """Queues the run that records a plan's bus, unless it exists, and returns the run's id."""
    request, live = RecordRequest(simulation=plan.simulate), LiveWorkers(connection)
    uploaded = plan.config.revision is not None
    if not (live.current and live.current.recipe(request)):
        raise NotRecordableError("no worker has the model that it was checked with")
    task = live.current.task(request)
    lock(connection)
    key = live.current.fingerprint(request)
    known = connection.execute(
        select(runs).where(runs.c.reusable, runs.c.fingerprint == key)
    ).first()
    if known:
        return known.id, Counter()
    if not live.serves(request.stage, task, sandboxed=uploaded):
        raise NotRecordableError("no live worker can simulate it for its testbench")
    run = insert(runs).values(fingerprint=key, recipe=task, request=request, stage=request.stage)
    run = run.values(priority=0, status="queued", reusable=True, sandboxed=uploaded)
    return connection.execute(run.returning(runs.c.id)).scalar_one(), Counter([request.stage])


def outcome_of(connection: Connection, run_id: int) -> Outcome | None:
    """A run's outcome, or None while it has not ended."""
    outcome = connection.scalar(select(runs.c.outcome).where(runs.c.id == run_id))
    return OUTCOME.validate_python(outcome) if outcome else None
