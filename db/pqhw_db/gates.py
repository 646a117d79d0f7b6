"""Gates. A gate's verdict is only ever read from its jobs."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, Row, insert, select

from pqhw_catalog.gate.judge import Side
from pqhw_catalog.gate.report import Origin, Verdict
from pqhw_catalog.gate.trial import Measured, Trial
from pqhw_catalog.reports import Failure
from pqhw_catalog.result import Result
from pqhw_db.engine import among
from pqhw_db.paging import newest_first
from pqhw_db.tables import OPEN, gates, jobs

_CANCELLED = Failure(kind="tool", message="its job was cancelled")


class Gate(Verdict):
    id: UUID
    sweep_id: UUID = Field(description="Its jobs. Cancelling that sweep cancels the gate.")
    created_at: datetime


def create_gate(
    connection: Connection, trial: Trial, origin: Origin, sweep_id: UUID, token_id: int | None
) -> UUID:
    """The sweep must have a job for each of the trial's configurations, in their order."""
    gate_id = uuid4()
    row = {"revision_id": trial.revision, "sweep_id": sweep_id, "token_id": token_id}
    connection.execute(insert(gates).values(id=gate_id, document=trial, **row, **dict(origin)))
    return gate_id


def find_gates(
    connection: Connection, conditions: Sequence[ColumnElement[bool]], limit: int
) -> tuple[list[Gate], int | None]:
    """Newest first, with the cursor of the next page."""
    rows, cursor = newest_first(connection, select(gates).where(*conditions), limit)
    theirs = select(*jobs.c["id", "sweep_id", "status", "error", "result", "result_id"])
    theirs = theirs.where(among(jobs.c.sweep_id, (row.sweep_id for row in rows)))
    members: dict[UUID, list[Measured]] = {row.sweep_id: [] for row in rows}
    for job in connection.execute(theirs.order_by(jobs.c.priority)):
        members[job.sweep_id].append(Measured(_side(job), job.result_id, str(job.id)))
    return [_gate(row._mapping, members[row.sweep_id]) for row in rows], cursor


def last_gate_file(connection: Connection, revision: str) -> object | None:
    """Of the newest gate that judged this tree."""
    query = select(gates.c.document["file"]).where(gates.c.revision_id == revision)
    file: object | None = connection.scalar(query.order_by(gates.c.serial.desc()).limit(1))
    return file


def _side(job: Row[Any]) -> Side:
    failure = Failure.model_validate(job.error) if job.error else None
    return Side(
        result=Result.model_validate(job.result)
        if job.result and (job.result_id or failure)
        else None,
        failure=_CANCELLED if job.status == "cancelled" else failure,
        ended=job.status not in OPEN,
    )


def _gate(row: Mapping[Any, Any], measured: Sequence[Measured]) -> Gate:
    origin = Origin(**{name: row[name] for name in Origin.model_fields})
    verdict = Trial.model_validate(row["document"]).verdict(measured, origin)
    return Gate(**dict(verdict), **{name: row[name] for name in ("id", "sweep_id", "created_at")})
