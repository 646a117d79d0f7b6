"""The routes about the service itself: its workers, the caller's scopes, and health probes."""

import shlex
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST
from pydantic import Field

from pqhw_api.access import READ, Anyone
from pqhw_api.context import Shared
from pqhw_api.loopback import is_loopback
from pqhw_api.paging import Page, page
from pqhw_catalog.invocation import program
from pqhw_catalog.record import Record
from pqhw_db.tokens import SCOPES, Scope
from pqhw_db.workers import Worker, list_workers

router = APIRouter(tags=["operations"])
probes = APIRouter(tags=["operations"])


class Access(Record):
    token: str | None = Field(description="The name of the token that was sent.")
    scopes: list[Scope]


class Commands(Record):
    program: str = Field(description="The first word of a command, such as `./pqhw`.")
    create_token: str
    start_worker: str


class Health(Record):
    status: Literal["ok"] = "ok"


class Ready(Health):
    redis: bool = Field(description="Whether Redis answers. If not, jobs are accepted, and wait.")


@router.get("/workers", name="list_workers", dependencies=READ, response_model=Page[Worker])
def workers(service: Shared) -> object:
    """The live workers, and those that vanished in the last hour."""
    with service.reading() as connection:
        return page(list_workers(connection))


@router.get("/access")
def get_access(caller: Anyone) -> Access:
    """What the caller may do."""
    return Access(token=caller.name, scopes=[s for s in SCOPES if s in caller.scopes])


@router.get("/commands")
def get_commands(request: Request, service: Shared) -> Commands:
    """The commands that set this server up. It needs no token, since one of them makes the first.

    Only a caller on the server's own machine is told a folder of that machine.
    """
    data = service.settings.up_data
    is_here = request.client is not None and is_loopback(request.client.host)
    place = f" --data {shlex.quote(str(data))}" if data and is_here else ""
    word = program(with_folder=is_here)
    return Commands(
        program=word,
        create_token=f"{word} token create NAME{place}",
        start_worker=f"{word} worker{place}",
    )


@probes.get("/healthz")
async def healthz() -> Health:
    """Succeeds while the process answers."""
    return Health()


@probes.get("/readyz")
def readyz(request: Request, service: Shared) -> Ready:
    """Succeeds if jobs can be accepted: PostgreSQL answers, is migrated and takes a write."""
    request.app.state.readiness.require()
    return Ready(redis=service.dispatcher.reaches_redis())


@probes.get("/metrics", dependencies=READ, response_class=PlainTextResponse)
def metrics(request: Request) -> Response:
    return Response(request.app.state.metrics.text(), media_type=CONTENT_TYPE_LATEST)
