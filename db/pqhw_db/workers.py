"""Who is alive, and so which toolchain new jobs are measured with."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from pydantic import Field
from sqlalchemy import Connection, Row, delete, func, select
from sqlalchemy.dialects.postgresql import insert

from pqhw_catalog.record import Record
from pqhw_catalog.requests import Toolchain
from pqhw_catalog.targets import STAGES, Stage
from pqhw_db.engine import now
from pqhw_db.tables import runs, toolchains, workers

_REMEMBER_DEAD_SECONDS = 3600


@dataclass(frozen=True)
class Identity:
    id: UUID
    host: str
    pid: int
    queue: Stage
    slots: int
    toolchain: Toolchain
    no_sandbox_reason: str | None = "uploads are off"

    @property
    def sandbox(self) -> bool:
        return self.no_sandbox_reason is None


class Worker(Record):
    id: UUID
    host: str
    pid: int
    queue: Stage
    slots: int
    running: int
    alive: bool
    toolchain: str
    current: bool = Field(description="Whether it can take the runs of a new job.")
    sandbox: bool = Field(description="Whether it takes uploaded RTL.")
    no_sandbox_reason: str | None
    tools: dict[str, str]
    started_at: datetime
    seen_at: datetime


def announce(connection: Connection, me: Identity, lease_seconds: float) -> None:
    """The heartbeat. It also registers a worker that is new, or that a restore has erased."""
    times = {"seen_at": now(), "alive_until": now(lease_seconds)}
    if connection.execute(workers.update().where(workers.c.id == me.id).values(times)).rowcount:
        return
    chain = insert(toolchains).values(id=me.toolchain.id, document=me.toolchain)
    started = {"last_started_at": now()}
    connection.execute(chain.on_conflict_do_update(toolchains.primary_key, set_=started))
    place = {"host": me.host, "pid": me.pid, "queue": me.queue, "slots": me.slots}
    place |= {"sandbox": me.sandbox, "no_sandbox_reason": me.no_sandbox_reason}
    connection.execute(
        insert(workers).values(id=me.id, toolchain_id=me.toolchain.id, **place, **times)
    )


def leave(connection: Connection, worker_id: UUID) -> None:
    connection.execute(delete(workers).where(workers.c.id == worker_id))


def forget_dead(connection: Connection) -> None:
    connection.execute(delete(workers).where(workers.c.alive_until < now(-_REMEMBER_DEAD_SECONDS)))


class Fleet:
    """The live workers at one moment."""

    def __init__(self, connection: Connection) -> None:
        rows = connection.execute(select(toolchains)).all()
        self.toolchains = {row.id: Toolchain.model_validate(row.document) for row in rows}
        self.slots: Counter[Stage] = Counter()
        self.recipes: dict[Stage, set[str]] = {stage: set() for stage in STAGES}
        self.sandboxed_recipes: dict[Stage, set[str]] = {stage: set() for stage in STAGES}
        in_use = set()
        live = select(*workers.c["queue", "toolchain_id", "slots", "sandbox"])
        live = live.where(workers.c.alive_until > now())
        for queue, key, slots, sandbox in connection.execute(live):
            if key in self.toolchains:
                in_use.add(key)
                self.slots[queue] += slots
                self.recipes[queue] |= self.toolchains[key].recipes_of(queue)
                if sandbox:
                    self.sandboxed_recipes[queue] |= self.toolchains[key].recipes_of(queue)

        def rank(row: Row[Any]) -> tuple[int, bool, datetime]:
            chain = self.toolchains[row.id]
            served = sum(chain.recipes_of(stage) <= self.recipes[stage] for stage in STAGES)
            return served, row.id in in_use, row.created_at if served else row.last_started_at

        best = max(rows, key=rank, default=None)
        self.current = self.toolchains[best.id] if best else None
        """The toolchain with live workers for the most stages; of several, the newest in use."""

    def serves(self, stage: Stage, recipe: str, *, sandboxed: bool = False) -> bool:
        return recipe in (self.sandboxed_recipes if sandboxed else self.recipes)[stage]


def list_workers(connection: Connection) -> list[Worker]:
    holds = (runs.c.worker_id == workers.c.id) & (runs.c.status == "running")
    running = select(func.count()).where(holds).scalar_subquery()
    query = select(
        workers, running.label("running"), (workers.c.alive_until > now()).label("alive")
    )
    rows = connection.execute(query.order_by(workers.c.started_at)).all()
    fleet = Fleet(connection)
    listed = []
    for row in rows:
        chain = fleet.toolchains[row.toolchain_id]
        wanted = (fleet.current or chain).recipes_of(row.queue)
        own = {name: value for name, value in row._mapping.items() if name in Worker.model_fields}
        current = wanted <= chain.recipes_of(row.queue)
        listed.append(Worker(**own, toolchain=chain.id, current=current, tools=chain.versions))
    return listed
