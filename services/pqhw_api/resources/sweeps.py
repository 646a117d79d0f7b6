"""Sweeps."""

from uuid import UUID

import structlog
from fastapi import APIRouter, Request, Response
from pydantic import Field
from sqlalchemy import Connection, select

from pqhw_api.access import READ, Submitter
from pqhw_api.body import Document, documented_body
from pqhw_api.context import Shared
from pqhw_api.paging import Page, Paged, page
from pqhw_api.problems import ProblemError
from pqhw_api.resources.jobs import submit_configs
from pqhw_catalog.choices import ConfigError, shown
from pqhw_catalog.plan import make_plan
from pqhw_catalog.record import Record
from pqhw_catalog.sweep import Skipped, expand
from pqhw_db.submit import cancel, count_measured
from pqhw_db.sweeps import Sweep, create_sweep, find_sweeps
from pqhw_db.tables import jobs, sweeps

router = APIRouter(prefix="/sweeps", tags=["sweeps"])

_EXAMPLE = {"scheme": "ntru", "level": [1, 3], "parallelism": "all", "target": "xcup"}
_log = structlog.get_logger()


class DryRun(Record):
    total: int = Field(description="The jobs that the sweep would make.")
    measured: int = Field(description="Those of them that would end at once.")
    skipped: list[Skipped]


@router.post(
    "",
    name="create_sweep",
    status_code=201,
    responses={200: {"model": DryRun, "description": "The counts of a dry run."}},
    openapi_extra=documented_body(_EXAMPLE, lists=True),
)
def create(
    caller: Submitter,
    document: Document,
    service: Shared,
    request: Request,
    response: Response,
    dry_run: bool = False,
) -> Sweep | DryRun:
    """A configuration with lists, or "all", for values."""
    for name in request.query_params.keys() - {
        "dry_run"
    }:  # A slip here would queue a night's work.
        raise ConfigError(name, f"unknown query parameter {shown(name)}", ["dry_run"])
    expanded = expand(service.catalog, document, service.settings.max_sweep_jobs)
    if dry_run:
        plans = [make_plan(service.catalog, config) for config in expanded.configs]
        with service.reading() as connection:
            measured = count_measured(connection, plans)
        response.status_code = 200
        return DryRun(total=len(plans), measured=measured, skipped=expanded.skipped)
    if not expanded.configs:
        raise expanded.first_refusal or ConfigError("", "the sweep has no combination")
    with service.writing() as connection:
        sweep_id = create_sweep(connection, expanded.skipped, caller.token_id)
        _, queued = submit_configs(connection, service, caller, expanded.configs, sweep_id)
        sweep = _sweep(connection, sweep_id)
    service.dispatcher.wake(queued)
    _log.info("sweep submitted", sweep_id=sweep_id, jobs=sweep.total, by=caller.name)
    response.headers["Location"] = f"{request.url.path}/{sweep_id}"
    return sweep


@router.get("", dependencies=READ, response_model=Page[Sweep])
def list_sweeps(service: Shared, window: Paged) -> object:
    with service.reading() as connection:
        return page(*find_sweeps(connection, window.conditions(sweeps), window.size))


@router.get("/{id}", dependencies=READ)
def get_sweep(id: UUID, service: Shared) -> Sweep:
    with service.reading() as connection:
        return _sweep(connection, id)


@router.post("/{id}/cancel")
def cancel_sweep(id: UUID, caller: Submitter, service: Shared) -> Sweep:
    """Cancels the jobs that have not ended."""
    with service.writing() as connection:
        _sweep(connection, id)
        caller.require_owner(connection.scalar(select(sweeps.c.token_id).where(sweeps.c.id == id)))
        cancel(connection, jobs.c.sweep_id == id)
        sweep = _sweep(connection, id)
    _log.info("sweep cancel asked", sweep_id=id, by=caller.name)
    return sweep


def _sweep(connection: Connection, sweep_id: UUID) -> Sweep:
    found, _ = find_sweeps(connection, [sweeps.c.id == sweep_id], 1)
    if not found:
        raise ProblemError(404, f"there is no sweep {sweep_id}", "id")
    return found[0]
