"""pqhw installed outside the checkout, with only its declared dependencies."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import httpx
import pytest

from pqhw_catalog.catalog import load_catalog
from tests.deploy.tools import KEDA, render, run
from tests.support.flow import CHECKOUT, TINY_TREE
from tests.support.service import QUICK, Service, eventually

# `env` execs the program, so signals reach it; the checkout's packages cannot.
ISOLATED = ("env", "-u", "PYTHONPATH")
PINS = dict.fromkeys(
    ("PIP_CONSTRAINT", "PIP_BUILD_CONSTRAINT"), (CHECKOUT / "constraints.txt").as_uri()
)


def wheel(folder):
    """By way of a source distribution, which must therefore be complete too."""
    run(*ISOLATED, sys.executable, "-P", "-m", "build", "--no-isolation", "-o", folder, CHECKOUT)
    (built,) = folder.glob("*.whl")
    return built.as_uri()


def git_url(folder):
    """Of the files as they are now, committed or not."""
    git = ("git", "--git-dir", folder / "pqhw.git", "-c", "user.name=t", "-c", "user.email=t@t")
    env = {"PATH": os.environ["PATH"]}
    run(*git, "init", "--bare", env=env)
    run(*git, "--work-tree", CHECKOUT, "add", "--all", env=env, cwd=CHECKOUT)
    run(*git, "--work-tree", CHECKOUT, "commit", "--message", "All", env=env, cwd=CHECKOUT)
    # After a package's name, pip 23 takes only a URL that has a host.
    return f"git+{(folder / 'pqhw.git').as_uri()}".replace("file://", "file://localhost")


@pytest.fixture(scope="module", params=[wheel, pytest.param(git_url, marks=pytest.mark.full)])
def program(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    venv = folder / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    pip = (*ISOLATED, sys.executable, "-m", "pip", "--python", venv / "bin/python")
    packages = (f"pqhw[pandas] @ {request.param(folder)}", "matplotlib")
    run(*pip, "install", "--no-compile", *packages, env=os.environ | PINS, cwd=folder)
    yield (*ISOLATED, str(venv / "bin/pqhw"))
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def service(program, tmp_path_factory):
    with Service(tmp_path_factory.mktemp("up"), dashboard=True, program=program) as running:
        yield running


def test_the_cores_are_bundled(program, tmp_path):
    designs = json.loads(run(*program, "designs", "--json", cwd=tmp_path))
    diagrams = {name: design.diagram for name, design in load_catalog(None).designs.items()}
    assert {design["name"]: design["diagram"] for design in designs} == diagrams
    arguments = ("xnet", "--set", "saber", "--until", "simulate", "--json")
    assert json.loads(run(*program, "run", *arguments, cwd=tmp_path))["verified"]


def test_run_measures_a_design_through_every_stage(program, tmp_path):
    arguments = ("tiny", "--set", "saber", "--rtl", TINY_TREE, "--json")
    result = json.loads(run(*program, "run", *arguments, cwd=tmp_path))
    assert result["operations"]["mul"]["at"] > 0


def test_the_python_example_plots_a_front(program, tmp_path):
    python = (*ISOLATED, str(Path(program[-1]).with_name("python")))
    printed = run(*python, CHECKOUT / "examples/python/front.py", "tiny", TINY_TREE, cwd=tmp_path)
    assert "tiny saber pause=1 on xc7" in printed
    assert (tmp_path / "front.png").read_bytes().startswith(b"\x89PNG")


def test_up_carries_out_a_job(service):
    job = service.wait(service.submit(**QUICK))
    assert job["status"] == "succeeded"
    assert job["result"]["verified"]


@pytest.mark.parametrize("page", ["/", "/docs"])
def test_up_serves_the_bundled_dashboard(service, page):
    with httpx.Client(base_url=service.url, trust_env=False) as client:
        assets = re.findall(r'"\.?(/assets/[^"]+)"', client.get(page).text)
        assert any(asset.endswith(".js") for asset in assets)
        assert {client.get(asset).status_code for asset in assets} == {200}


def test_the_charts_scaling_query_counts_unfinished_runs(service):
    (trigger,) = render(KEDA)["ScaledObject/lab-pqhw-synthesize"]["spec"]["triggers"]
    query = trigger["metadata"]["query"]
    assert service.sql(query) == [(0,)]
    job = service.submit(set="saber", until="synthesize")
    eventually(lambda: service.sql(query) == [(1,)])
    service.api.post(f"/jobs/{job['id']}/cancel")
    assert service.sql(query) == [(0,)]
