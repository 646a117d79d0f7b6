"""Which toolchain is current while workers of two come and go."""

from uuid import uuid4

from pqhw_catalog.requests import Toolchain
from pqhw_cli.stack.database import open_database
from pqhw_db.migrate import migrate
from pqhw_db.workers import Identity, LiveWorkers, announce, leave

OLD, NEW = (
    Toolchain(recipes={"simulate:m:1": "s", "synthesize": "y", "route": router}, versions={})
    for router in ("old", "new")
)


def test_an_upgrade_of_the_router_and_its_rollback(tmp_path):
    with open_database(tmp_path, create=True) as engine:

        def change(action, *arguments):
            with engine.begin() as connection:
                action(connection, *arguments)
                return LiveWorkers(connection).current

        def worker(queue, toolchain):
            return Identity(uuid4(), "host", 1, queue, 1, toolchain)

        old_router, new_router = worker("route", OLD), worker("route", NEW)
        change(migrate)
        assert change(announce, worker("simulate", OLD), 600) == OLD
        assert change(announce, old_router, 600) == OLD
        assert change(announce, new_router, 600) == NEW
        assert change(leave, old_router.id) == NEW
        assert change(leave, new_router.id) == OLD
