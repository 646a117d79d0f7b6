"""Uploaded RTL on a worker of the test's own, whose check of sources is switched off."""

import shlex
import socket

import pytest

from pqhw_catalog.upload.origin import Origin
from pqhw_catalog.upload.tree import Tree, tree_of_folder
from pqhw_cli.stack.database import open_database
from pqhw_db.revisions import store_revision
from pqhw_flow import sources
from pqhw_flow.errors import StepError
from pqhw_flow.folders import SetupError
from pqhw_flow.sandbox import find_sandbox
from pqhw_flow.settings import FlowSettings
from pqhw_flow.tools import find_tools
from pqhw_flow.workspace import open_workspace
from tests.support.flow import TINY_TREE, attempt, edited_tree
from tests.support.service import QUICK, Service, eventually

UNCHECKED = "from pqhw_flow import sources\nsources.refusal = lambda *arguments: None\n"
TINY = tree_of_folder(TINY_TREE)


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sandbox")
    with Service(folder, "--slots", "0", uploads=True) as service:
        yield service


@pytest.mark.full
def test_a_worker_without_the_sandbox_takes_no_uploaded_work(service):
    worker = service.start_worker("--queue", "simulate", uploads=False)
    (listed,) = eventually(lambda: service.get("/workers")["items"])
    assert (listed["sandbox"], "PQHW_UPLOADS" in listed["no_sandbox_reason"]) == (False, True)
    revision = service.api.post("/revisions", content=TINY.archive()).json()["id"]
    job = service.submit(**QUICK, revision=revision)
    assert "with the sandbox" in job["waiting"]["message"]
    service.wait(service.submit(**QUICK, parallelism=2))
    assert service.get(f"/jobs/{job['id']}")["status"] == "queued"
    # The tree is the server's own, and an unchanged design shares its runs.
    service.wait(service.submit(**QUICK))
    assert service.get(f"/jobs/{job['id']}")["status"] == "succeeded"
    worker.stop()


def test_a_refused_upload_stores_nothing(service):
    count = "select (select count(*) from sources), (select count(*) from uploads)"
    before = service.sql(count)
    files = TINY.files | {"tiny/tiny_ram.sv": b'\ninitial $system("true");'}
    refused = service.api.post("/revisions", content=Tree(files).archive())
    assert (refused.status_code, refused.json()["detail"][:27]) == (
        422,
        "tiny/tiny_ram.sv:2: $system",
    )
    assert service.api.post("/revisions", content=bytes(8 * 2**20 + 1)).status_code == 413
    assert service.sql(count) == before


def test_rtl_reaches_no_file_port_or_cache(service, tmp_path, monkeypatch):
    (tmp_path / "secret").write_text("the-contents")
    marker = find_tools(FlowSettings()).cache / "ccache" / f"written-{tmp_path.parent.name}"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        script = (
            f"echo probing; cat {tmp_path}/secret; touch {marker} {tmp_path}/written; "
            f"echo >/dev/tcp/127.0.0.1/{listener.getsockname()[1]}; env"
        )
        probe = f'initial void\'($system("bash -c {shlex.quote(script)}"));\nendmodule'
        tree = edited_tree(tmp_path, "tiny/tiny.sv", "endmodule", probe)
        files = {path: (tree / path).read_bytes() for path in TINY.files}
        with open_database(service.data) as engine, engine.begin() as connection:
            revision = store_revision(connection, Tree(files), Origin(), None).id

        (tmp_path / "sitecustomize.py").write_text(UNCHECKED)
        with monkeypatch.context() as patch:
            patch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
            service.start_worker("--queue", "simulate")
        job = service.wait(service.submit(**QUICK, revision=revision))
        log = service.api.get(f"/jobs/{job['id']}/logs/simulate").text
        assert (job["status"], "probing" in log) == ("succeeded", True)
        assert not any(secret in log for secret in ("the-contents", "PQHW_", "postgresql:"))
        assert not any(path.exists() for path in (marker, tmp_path / "written"))
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()

        # Outside the sandbox the same RTL does get through, so the probe is a real one.
        monkeypatch.setattr(sources, "refusal", lambda *arguments: None)
        assert attempt(tree, **QUICK).failure is None
        marker.unlink()
        listener.accept()[0].close()


def test_a_link_left_by_a_tool_is_never_followed(tmp_path):
    settings = FlowSettings()
    tools = find_tools(settings)
    tools.warm_nextpnr()
    with (
        open_workspace("synthesize", tools, settings, None, find_sandbox(tools, settings)) as space,
        pytest.raises(StepError, match="more than plain files"),
    ):
        space.run("yosys", ["-p", f"exec -- ln -s {tmp_path}/secret netlist.json"])


@pytest.mark.full
def test_every_stage_gives_the_same_figures_inside(service):
    service.start_worker("--queue", "simulate,synthesize,route")
    files = TINY.files | {"tiny/tiny_ram.sv": TINY.files["tiny/tiny_ram.sv"] + b"\n"}
    revision = service.api.post("/revisions", content=Tree(files).archive()).json()["id"]
    sweep = service.submit("/sweeps", set="saber", by_module=False, revision=["bundled", revision])
    assert service.wait(sweep)["status"] == "succeeded"
    inside, outside = (job["result"] for job in service.get("/jobs", sweep=sweep["id"])["items"])
    assert inside["config"]["revision"] == revision
    assert (inside["area"], inside["timing"]) == (outside["area"], outside["timing"])


def test_ubuntu_s_restriction_is_named_where_the_sandbox_fails(tmp_path, monkeypatch):
    setting = tmp_path / "apparmor_restrict_unprivileged_userns"
    setting.write_text("1\n")
    monkeypatch.setattr("pqhw_flow.sandbox._APPARMOR_RESTRICTION", setting)
    monkeypatch.setattr("pqhw_flow.sandbox.Sandbox.command", lambda *_: ["false"])
    with pytest.raises(SetupError, match=rf"sysctl kernel\.{setting.name}=0"):
        find_sandbox(find_tools(FlowSettings()), FlowSettings())
