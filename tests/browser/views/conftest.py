import shutil

import pytest

from pqhw_catalog.catalog import bundled_tree
from tests.support.flow import TINY_TREE, pqhw
from tests.support.frozen import frozen_with_copies
from tests.support.service import Service


@pytest.fixture(scope="package")
def service(tmp_path_factory):
    """The frozen results give real figures of many designs, and only the tiny one is ever run.

    Copies of one result make a table longer than its first page.
    """
    folder = tmp_path_factory.mktemp("views")
    tree = shutil.copytree(bundled_tree(), folder / "cores")
    shutil.copytree(TINY_TREE, tree, dirs_exist_ok=True)
    luts = range(1000, 3200, 100)
    baseline = frozen_with_copies(folder / "baseline.jsonl", luts, set="sntrup761", target="xcup")
    with Service(folder, dashboard=True, rtl=tree, uploads=True) as service:
        # `pqhw up` would load a baseline too, but would also start jobs of the bundled designs.
        loaded = pqhw("migrate", "--data", service.data, env={"PQHW_BASELINE": str(baseline)})
        assert loaded.returncode == 0, loaded.stderr
        yield service
