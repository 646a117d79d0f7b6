"""A program that was written against a release keeps working."""

import pytest

from tests.compatibility import describe
from tests.compatibility.compare_api import api_breaks
from tests.compatibility.compare_names import (
    command_breaks,
    module_breaks,
    python_breaks,
    setting_breaks,
)
from tests.compatibility.recorded import assert_none, read

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")  # An old name may warn.


def test_its_routes_and_fields_remain(release):
    assert_none(api_breaks(read(release, "openapi"), describe.openapi()))


def test_its_commands_and_options_remain(release):
    assert_none(command_breaks(read(release, "commands"), describe.commands()))


def test_its_settings_remain(release):
    assert_none(setting_breaks(read(release, "settings"), describe.settings()))


def test_its_modules_still_import(release):
    assert_none(module_breaks(read(release, "modules")))


def test_its_python_names_remain(release):
    assert_none(python_breaks(read(release, "python_names")))
