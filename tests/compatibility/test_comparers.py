"""The comparers pass additions, and name each deliberate break."""

import copy
import enum
from abc import ABC, abstractmethod
from typing import Literal

import pytest
from pydantic import BaseModel

from tests.compatibility.compare_api import api_breaks
from tests.compatibility.compare_data import data_breaks
from tests.compatibility.compare_names import (
    command_breaks,
    module_breaks,
    object_breaks,
    python_breaks,
    setting_breaks,
)
from tests.compatibility.describe import python_object
from tests.compatibility.recorded import FOLDER, read

RELEASE = FOLDER / "3f8e382"
REMOVED = object()
JOB = ("components", "schemas", "Job")
JOBS = ("paths", "/api/v1/jobs")
JOB_BODY = (*JOBS, "post", "requestBody", "content", "application/json", "schema")
LIMIT = (*JOBS, "get", "parameters", 3, "schema")
DRY_RUN = (*JOBS, "post", "parameters", 0, "schema")
OPTION = {"required": False, "flag": False, "repeatable": False, "default": None}


def edited(document, path, value):
    """A copy in which the item at `path` has this value, or is removed."""
    parent = whole = copy.deepcopy(document)
    for key in path[:-1]:
        parent = parent[key]
    if value is REMOVED:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return whole


@pytest.mark.parametrize(
    ("path", "value", "first_break"),
    [
        (("paths", "/api/v1/new"), {"get": {}}, None),
        ((*JOB, "properties", "new"), {"type": "string"}, None),
        ((*JOB, "properties", "status"), {"type": "string"}, None),
        ((*JOB_BODY, "properties", "new"), {"type": "string"}, None),
        ((*JOBS, "get"), REMOVED, "GET /api/v1/jobs is gone"),
        ((*JOBS, "get", "parameters", 0), REMOVED, "parameter status is gone"),
        ((*JOBS, "get", "parameters", 0, "required"), True, "parameter status is newly required"),
        ((*LIMIT, "anyOf", 0, "maximum"), 9, "has a stricter maximum, 9"),
        ((*DRY_RUN, "default"), True, "dry_run no longer defaults to False"),
        ((*JOBS, "post", "responses", "201"), REMOVED, "answer 201 is gone"),
        ((*JOB_BODY, "required"), ["set"], "body set is newly required"),
        ((*JOB_BODY, "properties", "level", "anyOf", 0, "type"), "integer", "no longer be string"),
        ((*JOB, "properties", "status", "enum", 0), REMOVED, "status has lost the value 'queued'"),
        ((*JOB, "required", 0), REMOVED, "id may be left out"),
        (("components", "schemas", "Area", "properties", "lut"), REMOVED, "area.lut is gone"),
    ],
)
def test_a_change_to_the_api(path, value, first_break):
    old = read(RELEASE, "openapi")
    assert_first(api_breaks(old, edited(old, path, value)), first_break)


@pytest.mark.parametrize(
    ("path", "value", "first_break"),
    [
        (("pqhw up", "options", "--new"), OPTION, None),
        (("pqhw backup", "arguments", 0, "name"), "path", None),
        (("pqhw token revoke",), REMOVED, "pqhw token revoke is gone"),
        (("pqhw up", "options", "--port"), REMOVED, "pqhw up --port is gone"),
        (("pqhw up", "options", "--port", "default"), 80, "--port no longer defaults to 8000"),
        (("pqhw up", "options", "--empty", "flag"), False, "--empty needs a value"),
        (("pqhw up", "options", "--new"), OPTION | {"required": True}, "--new is newly required"),
        (("pqhw worker", "options", "--queue", "repeatable"), False, "can no longer be repeated"),
        (("pqhw scoreboard", "options", "--format", "choices"), ["table"], "lost the value 'json'"),
        (("pqhw submit", "arguments", 0, "required"), True, "argument 1 is newly required"),
    ],
)
def test_a_change_to_the_commands(path, value, first_break):
    old = read(RELEASE, "commands")
    assert_first(command_breaks(old, edited(old, path, value)), first_break)


def assert_first(breaks, ending):
    """With None for `ending`, there must be no break."""
    found = list(breaks)
    if ending is None:
        assert found == []
    else:
        assert found[0].endswith(ending)


def test_a_change_to_the_settings():
    old = read(RELEASE, "settings")
    new = edited(old, ["PQHW_TOKEN"], REMOVED) | {"PQHW_NEW": {"required": True}}
    assert list(setting_breaks(old, new)) == ["PQHW_NEW is newly required", "PQHW_TOKEN is gone"]


@pytest.mark.parametrize(
    ("function", "first_break"),
    [
        (lambda a, b=1, d=0, *, c=None, e=0: 0, None),
        (lambda a, *, c=None: 0, "f has lost the argument b"),
        (lambda a, new=0, b=1, *, c=None: 0, "f no longer takes b in place 2"),
        (lambda a, /, b=1, *, c=None: 0, "f no longer takes a by name"),
        (lambda a, b=2, *, c=None: 0, "f no longer defaults b to 1"),
        (lambda a, b=1, *, c: 0, "f newly requires the argument c"),
        (7, "f can no longer be called"),
    ],
)
def test_a_change_to_a_function(function, first_break):
    old = python_object(lambda a, b=1, *, c=None: 0)
    assert_first(object_breaks("f", old, python_object(function)), first_break)


def breaks_between(old, new):
    return list(object_breaks("x", python_object(old), python_object(new)))


def test_a_change_to_a_record():
    class Old(BaseModel):
        lut: int

        def scaled(self, factor): ...

    class New(BaseModel):
        luts: int

        def scaled(self): ...

    assert breaks_between(Old, New) == [
        "x.lut is gone",
        "x.scaled has lost the argument factor",
        "x has lost the argument lut",
        "x newly requires the argument luts",
    ]


def test_a_change_to_a_base_class():
    class Old:
        def __init__(self):
            self.url = ""

    class New(ABC):
        @abstractmethod
        def wipe(self): ...

    assert breaks_between(Old, New) == ["x.wipe is newly required of subclasses", "x.url is gone"]


def test_a_change_to_a_constant_or_an_error():
    assert breaks_between(Literal["a", "b"], Literal["a"]) == ["x has lost the value 'b'"]
    assert breaks_between(Literal["a"], str) == []
    assert breaks_between(enum.Enum("E", "a b"), enum.Enum("E", "a")) == ["x has lost the value 2"]
    assert breaks_between({"xc7": 1}, {"xcup": 1}) == ["x has lost the key 'xc7'"]

    class OldError(ValueError): ...

    class NewError(Exception): ...

    assert breaks_between(OldError, NewError) == ["x is no longer a ValueError"]


def test_a_name_or_a_module_that_is_gone():
    names = {"pqhw_cli.client:Client": {}, "pqhw_cli.client:Gone": {}}
    assert list(python_breaks(names)) == ["pqhw_cli.client:Gone is gone"]
    assert list(module_breaks(["pqhw_cli.client", "pqhw_cli.gone"])) == [
        "pqhw_cli.gone no longer imports: No module named 'pqhw_cli.gone'"
    ]


def test_a_change_to_stored_data():
    old = {"area": {"lut": 1, "ff": 2}, "labels": ["a"], "older": False}
    assert list(data_breaks("r", old, old | {"new": 1, "older": True})) == []
    assert list(data_breaks("r", old, old | {"area": {"lut": 3}, "labels": []})) == [
        "r.area.lut was 1, and is 3",
        "r.area.ff is gone",
        "r.labels had 1 items, and has 0",
    ]
