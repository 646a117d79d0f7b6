import pytest

from tests.compatibility.recorded import RELEASES


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    """The folder of a recorded release."""
    return request.param
