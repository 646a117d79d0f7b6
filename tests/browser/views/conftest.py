import shutil

import pytest

from pqhw_catalog.catalog import bundled_tree
from pqhw_cli.stack.database import open_database
from pqhw_db.baseline import load_baseline
from tests.support.flow import TINY_TREE
from tests.support.service import Service


@pytest.fixture(scope="package")
def service(tmp_path_factory):
    """The baseline gives real figures of many designs, and only the tiny one is ever run."""
    folder = tmp_path_factory.mktemp("views")
    tree = shutil.copytree(bundled_tree(), folder / "cores")
    shutil.copytree(TINY_TREE, tree, dirs_exist_ok=True)
    with Service(folder, dashboard=True, rtl=tree, uploads=True) as service:
        with open_database(service.data) as engine, engine.begin() as connection:
            load_baseline(connection)
        yield service
