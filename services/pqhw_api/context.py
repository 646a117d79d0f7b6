"""What the routes share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import Depends, Request
from sqlalchemy import Connection

from pqhw_api.settings import ApiSettings
from pqhw_catalog.catalog import load_catalog
from pqhw_db.artifacts import store_sources
from pqhw_db.engine import make_engine
from pqhw_db.migrate import require_current_schema
from pqhw_db.reconcile import replan
from pqhw_worker.dispatch import Dispatcher, make_celery
from pqhw_worker.reconciler import reconcile_once


class Service:
    def __init__(self, settings: ApiSettings) -> None:
        self.settings = settings
        self.catalog = load_catalog(settings.rtl)
        self.engine = make_engine(settings)
        self.dispatcher = Dispatcher(make_celery(settings))
        self._prepared = False

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One snapshot, so that a job and its runs are seen at the same moment."""
        self._prepare()
        with self.engine.connect() as connection:
            yield connection.execution_options(isolation_level="REPEATABLE READ")

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        self._prepare()
        with self.engine.begin() as connection:
            yield connection

    def reconcile(self) -> None:
        self._prepare()
        reconcile_once(self.engine, self.settings, self.dispatcher)

    def _prepare(self) -> None:
        """Done at first use, since the API may start before the database or its migration."""
        if not self._prepared:
            with self.engine.begin() as connection:
                require_current_schema(connection)
                store_sources(connection, self.catalog.contents())
                replan(connection, self.catalog)
            self._prepared = True


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Shared = Annotated[Service, Depends(_service)]
