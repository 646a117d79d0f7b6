"""Runs the reconciler on a timer. Every process does, so it runs while any one is alive."""

import threading
from collections.abc import Callable

import structlog
from sqlalchemy import Engine

from pqhw_db.engine import UNAVAILABLE, reason
from pqhw_db.migrate import SchemaError, require_current_schema
from pqhw_db.reconcile import reconcile
from pqhw_db.settings import ServiceSettings
from pqhw_queue.dispatch import Dispatcher

_log = structlog.get_logger()


def repeat(name: str, task: Callable[[], None], seconds: float, stop: threading.Event) -> None:
    """Starts a thread that outlives any error of its task, and logs each new one once."""

    def loop() -> None:
        complaint = None
        while not stop.is_set():
            try:
                task()
                complaint = None
            except (*UNAVAILABLE, SchemaError) as error:
                if complaint != (complaint := reason(error)):
                    _log.warning("waiting for the database", task=name, reason=complaint)
            except Exception:
                _log.exception("a background task failed", task=name)
            stop.wait(seconds)

    threading.Thread(target=loop, name=name, daemon=True).start()


def reconcile_once(engine: Engine, settings: ServiceSettings, dispatcher: Dispatcher) -> None:
    with engine.begin() as connection:
        require_current_schema(connection)
        ready = reconcile(connection, settings.lease_seconds)
    dispatcher.wake(ready)
