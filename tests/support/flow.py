"""Running the real flow and the real command from a test."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.config import resolve
from pqhw_catalog.plan import make_plan
from pqhw_flow.local import LocalFlow
from pqhw_flow.settings import FlowSettings

CHECKOUT = Path(__file__).parents[2]
TINY_TREE = CHECKOUT / "tests/cores"
RETRY_TREE = CHECKOUT / "tests/cores_with_models"
PQHW = (sys.executable, "-P", "-m", "pqhw_cli")


def attempt(tree=None, **document):
    """The final `Progress` of a configuration, failed or not."""
    catalog = load_catalog(tree and Path(tree))
    plan = make_plan(catalog, resolve(catalog, document))
    return LocalFlow(FlowSettings()).measure(plan, catalog.contents())


def measure(tree=None, **document):
    """The `Result` of a configuration that must succeed."""
    progress = attempt(tree, **document)
    assert progress.failure is None, progress.failure.message
    return progress.result


def pqhw(*arguments, stdin="", env=None):
    data = stdin if isinstance(stdin, bytes) else stdin.encode()
    command = [*PQHW, *map(str, arguments)]
    done = subprocess.run(command, input=data, capture_output=True, env=os.environ | (env or {}))
    return subprocess.CompletedProcess(
        command, done.returncode, done.stdout.decode(), done.stderr.decode()
    )


def execute(*arguments, calls):
    """The answers of `pqhw exec` to calls that must succeed."""
    done = pqhw("exec", *arguments, stdin="".join(json.dumps(call) + "\n" for call in calls))
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def edited_tree(folder, path, old, new, tree=TINY_TREE):
    """A copy of a tree of cores in which one file has one passage replaced."""
    copy = shutil.copytree(tree, folder / "cores")
    text = (copy / path).read_text()
    assert text.count(old) == 1
    (copy / path).write_text(text.replace(old, new))
    return copy


def with_routing_flag(folder, *flags):
    """A copy of the tiny tree whose design is routed with these flags on ECP5."""
    table = f"default = 1\n[routing]\necp5 = {list(flags)}\n"
    return edited_tree(folder, "tiny/design.toml", "default = 1\n", table)


def tiny_cycles(n, pause):
    """From the schedule in the tiny core's header, so that the harness's count is checked."""
    return 2 * n + n * (n + pause + 1)
