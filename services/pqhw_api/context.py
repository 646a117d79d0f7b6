"""What the routes share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import structlog
from fastapi import Depends, Request
from sqlalchemy import Connection

import pqhw_models
from pqhw_api.problems import ProblemError
from pqhw_api.resources.results.points import PointCache
from pqhw_api.settings import ApiSettings
from pqhw_catalog.catalog import CatalogError, bundled_tree, load_catalog
from pqhw_db.artifacts import store_sources
from pqhw_db.engine import make_engine
from pqhw_db.migrate import require_current_schema
from pqhw_db.reconcile import replan
from pqhw_queue.dispatch import Dispatcher, make_celery
from pqhw_queue.reconciler import reconcile_once

_log = structlog.get_logger()


class Service:
    def __init__(self, settings: ApiSettings) -> None:
        self.settings = settings
        self.catalog = load_catalog(settings.rtl)
        self.engine = make_engine(settings)
        self.dispatcher = Dispatcher(make_celery(settings))
        self.points = PointCache()
        self._points_warmed = False
        self._prepared = False
        self._seen: list[object] = []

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

    def require_uploads(self) -> None:
        if not self.settings.uploads:
            detail = "this server takes no uploaded RTL; its operator turns that on: PQHW_UPLOADS"
            raise ProblemError(403, detail, "revision")

    def reconcile(self) -> None:
        self._follow_tree()
        self._prepare()
        reconcile_once(self.engine, self.settings, self.dispatcher)
        if not self._points_warmed:
            # So that the first visit after a start does not wait for every document to be read.
            with self.reading() as connection:
                self.points.document(connection, self.catalog)
            self._points_warmed = True

    def _follow_tree(self) -> None:
        """After an edit or a pull, new jobs measure what is on disk, and results show as older."""
        if self._seen == (seen := _file_states(self.settings.rtl or bundled_tree())):
            return
        self._seen = seen
        try:
            fresh = load_catalog(self.settings.rtl)
        except (CatalogError, OSError) as error:
            _log.warning("the tree of cores is broken; serving the last good one", reason=error)
            return
        former, self.catalog = self.catalog, fresh
        # Unfinished jobs keep their RTL, unless no worker has its model any more.
        models = {d.manifest.model: d.model_digest for d in former.designs.values()}
        if any(
            models.get(d.manifest.model, d.model_digest) != d.model_digest
            for d in fresh.designs.values()
        ):
            self._prepared = False

    def _prepare(self) -> None:
        """Done at first use, since the API may start before the database or its migration."""
        while not self._prepared:
            catalog = self.catalog
            with self.engine.begin() as connection:
                require_current_schema(connection)
                store_sources(connection, catalog.contents())
                more = replan(connection, catalog)
            self._prepared = not more


def _file_states(tree: Path) -> list[object]:
    """Of the cores and the models. It costs far less than reading them."""
    states: list[object] = []
    for folder in (str(tree), *pqhw_models.__path__):
        for parent, _, names in os.walk(folder, followlinks=True):
            for path in (Path(parent, name) for name in names if not name.endswith(".pyc")):
                with suppress(OSError):
                    states.append((path, (status := path.stat()).st_ctime_ns, status.st_size))
    return states


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Shared = Annotated[Service, Depends(_service)]
