"""The examples that a new user runs on the bundled baseline."""

import re
import shlex

import pytest

from pqhw_catalog.catalog import bundled_tree
from pqhw_db.baseline import RESULTS
from tests.support.flow import CHECKOUT, pqhw
from tests.support.service import Service


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first-examples")
    with Service(folder, "--slots", "0", rtl=bundled_tree(), baseline=RESULTS) as service:
        yield service


@pytest.mark.parametrize(
    ("page", "command", "printed"),
    [("README.md", "results", "ml-kem-512"), ("docs/tables.md", "table", "\\raggedright pqhw")],
)
def test_a_pages_first_example_finds_its_results(
    service, tmp_path, monkeypatch, page, command, printed
):
    text = (CHECKOUT / page).read_text().replace("\\\n", "")
    example = re.search(f"^(?:\\./)?pqhw ({command} [^>\n]*)", text, re.MULTILINE)[1]
    monkeypatch.chdir(tmp_path)
    done = pqhw(*shlex.split(example, comments=True), env={"PQHW_URL": service.url})
    assert done.returncode == 0, done.stderr
    assert printed in done.stdout
