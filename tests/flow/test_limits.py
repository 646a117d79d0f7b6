"""Limits and cancellation end a tool's whole process tree, and leave no scratch files."""

import sys
import threading

import psutil
import pytest

from pqhw_flow.errors import CancelledError, StepError
from pqhw_flow.scratch import scratch_folder
from pqhw_flow.settings import FlowSettings
from pqhw_flow.tools import find_tools
from pqhw_flow.workspace import open_workspace
from tests.support.flow import TINY_TREE, attempt
from tests.support.service import eventually, is_gone


def run_recipe(workspace, recipe):
    """Through make, so that the work is a grandchild, as a compiler or ABC is."""
    (workspace.path / "Makefile").write_text(f"all:\n\t{recipe}\n")
    return workspace.run("make", ["--silent"])


def workspace_in(folder, cancel=None, **limits):
    settings = FlowSettings(scratch=folder, **limits)
    return open_workspace("route", find_tools(settings), settings, cancel)


@pytest.mark.parametrize(
    ("limit", "recipe"),
    [
        ({"route_seconds": 0.3}, "sleep 600"),
        (
            {"memory_mb": 50},
            f"{sys.executable} -c 'x = b\"x\" * 10**8; import time; time.sleep(600)'",
        ),
        ({"log_mb": 0.01}, "seq 100000; sleep 600"),
        ({"scratch_mb": 1}, "head -c 2000000 /dev/zero > big; sleep 600"),
    ],
)
def test_a_limit_ends_the_run_and_names_its_setting(tmp_path, limit, recipe):
    with workspace_in(tmp_path, **limit) as workspace:
        with pytest.raises(StepError, match=f"PQHW_{next(iter(limit)).upper()}") as stop:
            run_recipe(workspace, recipe)
        assert len(workspace.log_text()) < 11_000
    assert stop.value.failure.kind == "limit"
    assert not list(tmp_path.iterdir())


def test_cancelling_ends_grandchildren_too(tmp_path):
    cancel, sleepers = threading.Event(), []

    def cancel_once_asleep():
        def asleep():
            return [
                p for p in psutil.Process().children(True) if not is_gone(p) and p.name() == "sleep"
            ]

        sleepers.extend(eventually(asleep))
        cancel.set()

    with workspace_in(tmp_path, cancel) as workspace:
        threading.Thread(target=cancel_once_asleep).start()
        with pytest.raises(CancelledError):
            run_recipe(workspace, "sleep 600 & wait")
    assert eventually(lambda: all(map(is_gone, sleepers)))


def test_a_tool_sees_none_of_our_variables(tmp_path, monkeypatch):
    monkeypatch.setenv("PQHW_DATABASE_PASSWORD", "hunter2")
    with workspace_in(tmp_path) as workspace:
        _, output = run_recipe(workspace, "env")
    assert "PATH=" in output
    assert "hunter2" not in output


def test_a_dead_owner_s_scratch_is_swept_and_a_live_one_s_is_not(tmp_path):
    (tmp_path / "pqhw-scratch-dead").mkdir()
    (tmp_path / "run-mine").mkdir()
    with scratch_folder(tmp_path) as first, scratch_folder(tmp_path) as second:
        assert set(tmp_path.iterdir()) == {first, second, tmp_path / "run-mine"}


def test_a_limit_keeps_the_earlier_stages_and_is_not_cached(monkeypatch):
    document = {"set": "saber", "parallelism": 9, "until": "synthesize", "by_module": False}
    monkeypatch.setenv("PQHW_SYNTHESIZE_SECONDS", "0.01")
    progress = attempt(TINY_TREE, **document)
    assert (progress.failure.kind, progress.stage, progress.result.area) == (
        "limit",
        "synthesize",
        None,
    )
    assert progress.result.operations["mul"].cycles > 0
    monkeypatch.delenv("PQHW_SYNTHESIZE_SECONDS")
    assert attempt(TINY_TREE, **document).result.area.lut > 0
