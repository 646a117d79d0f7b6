"""docs/your-own-rtl.md from its first command to the dashboard, and unverified results."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import own_rtl_page as page
from tests.support.flow import pqhw
from tests.support.own_rtl import tree_without_model
from tests.support.service import Service

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("own"), dashboard=True, uploads=True) as service:
        yield service


def test_the_manual_s_commands_lead_to_a_verified_result(dashboard, service, tmp_path, monkeypatch):
    page.enter(tmp_path, monkeypatch)
    for arguments in page.commands():
        done = pqhw(*arguments, env={"PQHW_URL": service.url})
        assert done.returncode == 0, done.stderr
        if arguments[0] == "init":
            page.fill_in(tmp_path / "mycores/mymul/mymul_on_bus.sv", *page.blocks("systemverilog"))
    (result,) = service.get("/results", design="mymul")["items"]
    assert result["operations"]["mul"]["cycles"] == page.MYMUL_CYCLES
    assert 0 < result["adapter"]["area"]["total"] < result["area"]["total"]

    dashboard.open("/")
    expect(dashboard.page.get_by_text("core measured without its adapter").first).to_be_visible()
    dashboard.open(f"/results/{result['id']}")
    expect(dashboard.page.get_by_role("region", name="Adapter")).to_contain_text("u_core")


def test_a_result_without_a_model_is_marked_and_on_no_chart(dashboard, service, tmp_path):
    subject = ("--rtl", tree_without_model(tmp_path), "--design", "bare", "--target", "asic")
    done = pqhw("submit", *subject, "--wait", "--json", env={"PQHW_URL": service.url})
    job, view = json.loads(done.stdout), dashboard.page

    dashboard.open("/")
    expect(view.get_by_role("region", name="Not verified")).to_contain_text("bare")
    expect(view.get_by_role("link", name="bare")).to_have_count(1)
    for path in (f"/jobs/{job['id']}", f"/results/{job['result_id']}"):
        dashboard.open(path)
        expect(view.get_by_role("note", name="Not verified")).to_be_visible()
        expect(view.get_by_role("listitem", name="simulate")).to_have_count(0)
    expect(view.get_by_role("link", name="Compare", exact=True)).to_have_count(1)  # The menu's.
