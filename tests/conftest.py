import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.support")
pytest_plugins = ["tests.support.skips"]


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the tests marked `full`")


def pytest_collection_modifyitems(config, items):
    for item in items:
        item.add_marker(pytest.mark.xdist_group(_sharer(item).nodeid))
    items.sort(key=lambda item: not item.get_closest_marker("long"))
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("full")])
        items[:] = [item for item in items if not item.get_closest_marker("full")]


def _sharer(item):
    """The tests of a file share fixtures, as do those of a package, so they share a process."""
    module = item.getparent(pytest.Module)
    return module.parent if isinstance(module.parent, pytest.Package) else module


@pytest.fixture(scope="session", autouse=True)
def clean_settings(tmp_path_factory):
    """Tools and compiler caches are shared, but no result and no setting of the user's is."""
    with pytest.MonkeyPatch.context() as patch:
        for name in os.environ.keys() - {"PQHW_CACHE"}:
            if name.startswith("PQHW_"):
                patch.delenv(name)
        patch.setenv("PQHW_STAGE_CACHE", str(tmp_path_factory.mktemp("stages")))
        yield


@pytest.fixture(scope="module", autouse=True)
def own_stage_cache(clean_settings, tmp_path_factory):
    """What a file's tests measure or reuse must not depend on which files ran before it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PQHW_STAGE_CACHE", str(tmp_path_factory.mktemp("stages")))
        yield
