"""Runs `pqhw up`: PostgreSQL, Redis, the workers and the API on one machine."""

import os
import shlex
import socket
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from sqlalchemy import Engine, exists, select

from pqhw.console import err
from pqhw_api.loopback import is_loopback, require_safe_address
from pqhw_api.settings import ApiSettings
from pqhw_catalog.catalog import Catalog, load_catalog
from pqhw_catalog.choices import ConfigError
from pqhw_catalog.config import resolve
from pqhw_catalog.invocation import program
from pqhw_catalog.plan import make_plan
from pqhw_catalog.targets import STAGES
from pqhw_cli.dashboard import find_dashboard
from pqhw_cli.settings import AccessSettings
from pqhw_cli.stack.children import api_child, listen, worker_children
from pqhw_cli.stack.instance import Instance
from pqhw_cli.stack.supervisor import Child
from pqhw_db.artifacts import store_sources
from pqhw_db.baseline import load_baseline
from pqhw_db.engine import make_engine
from pqhw_db.migrate import migrate
from pqhw_db.submit import submit
from pqhw_db.sweeps import create_sweep
from pqhw_db.tables import jobs
from pqhw_db.workers import list_workers
from pqhw_flow.prepare import prepare_tools
from pqhw_flow.settings import FlowSettings
from pqhw_queue.logs import configure_logs

# Jobs that give a new dashboard something to show. They are quick, so a user's job waits little.
_STARTERS = (
    {"design": "comba", "set": "saber", "parallelism": 1},
    {"design": "comba", "set": "saber", "parallelism": 4},
    {"design": "xnet", "set": "saber", "until": "simulate"},
    {"design": "xnet", "set": "ntruhps2048509", "parallelism": 2, "until": "simulate"},
)


def run_service(host: str, port: int, data: Path | None, empty: bool, slots: int) -> None:
    with listen(host, port) as listener:
        access = _default_access(listener)
        tools_settings = FlowSettings()
        configure_logs("up")
        with Instance(data).running() as (supervisor, servers):
            os.environ.update(servers | access)
            if data:
                os.environ["PQHW_UP_DATA"] = str(data.expanduser().absolute())
            settings = ApiSettings()
            require_safe_address(listener, settings.open)
            catalog = load_catalog(settings.rtl, runs_python=False)
            if slots:
                prepare_tools(tools_settings)
            if "dashboard" not in settings.model_fields_set:
                os.environ["PQHW_DASHBOARD"] = str(find_dashboard())

            engine = make_engine(settings)
            with engine.begin() as connection:
                migrate(connection)
                if not empty:
                    load_baseline(connection)
            # Workers start first: after an upgrade, the old tools look current until they register.
            workers = worker_children(STAGES, slots) if slots else []
            supervisor.start(*workers, until=lambda: _registered(engine, workers))
            if not empty:
                _queue_starters(engine, catalog)
            engine.dispose()

            listener.listen()
            url = _url(listener)
            supervisor.start(api_child(listener), until=lambda: _is_ready(url))
            if not settings.open:
                place = f" --data {shlex.quote(str(data))}" if data else ""
                err.print(f"It needs a token: {program()} token create NAME --scope admin{place}")
            err.print("Press Ctrl-C to stop.")
            print(f"pqhw is running at {url}", flush=True)
            supervisor.watch()


def _default_access(listener: socket.socket) -> dict[str, str]:
    """The settings to add so that no token is needed on loopback, unless the user asks for one."""
    given = AccessSettings()
    if given.open is not None or not is_loopback(listener.getsockname()[0]):
        return {}
    return {"PQHW_OPEN": "true" if given.public_read else "false"}


def _registered(engine: Engine, workers: list[Child]) -> bool:
    """Whether every worker has announced itself in the database."""
    with engine.connect() as connection:
        alive = {each.pid for each in list_workers(connection) if each.alive}
    return all(child.process and child.process.pid in alive for child in workers)


def _queue_starters(engine: Engine, catalog: Catalog) -> None:
    """Queues the starter jobs if the database has never had a job.

    They form a sweep, so that users' single jobs run before them.
    """
    plans = []
    for document in _STARTERS:
        with suppress(ConfigError):  # Another tree of cores may lack the design.
            plans.append(make_plan(catalog, resolve(catalog, {**document, "label": "starter"})))
    with engine.begin() as connection:
        if plans and not connection.scalar(select(exists().select_from(jobs))):
            store_sources(connection, catalog.contents())
            sweep_id = create_sweep(connection, [], None)
            submit(connection, plans, max_open_jobs=len(plans), sweep_id=sweep_id)


def _url(listener: socket.socket) -> str:
    address, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _is_ready(url: str) -> bool:
    try:
        with build_opener(ProxyHandler({})).open(f"{url}/readyz", timeout=1):
            return True
    except OSError:
        return False
