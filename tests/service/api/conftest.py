import pytest

from tests.service.api.shared import LABEL
from tests.support.service import Service
from tests.support.trees import tree_with_broken_designs


@pytest.fixture(scope="package")
def service(tmp_path_factory):
    folder = tmp_path_factory.mktemp("api")
    with Service(folder, rtl=tree_with_broken_designs(folder)) as running:
        yield running


@pytest.fixture(scope="package")
def routed(service):
    return service.wait(service.submit(design="tiny", scheme="saber", level=1, label=LABEL))
