"""docs/your-own-rtl.md, from its first command to a verified result on a server."""

import pytest

from tests.support import own_rtl_page as page
from tests.support.flow import pqhw
from tests.support.service import Service


@pytest.mark.full
def test_the_commands_lead_to_a_verified_result(tmp_path, monkeypatch):
    page.enter(tmp_path, monkeypatch)
    outline = tmp_path / "mycores/mymul/mymul_on_bus.sv"
    with Service(tmp_path, uploads=True) as service:
        for arguments in page.commands():
            done = pqhw(*arguments, env={"PQHW_URL": service.url})
            assert done.returncode == 0, done.stderr
            if arguments[0] == "init":
                page.fill_in(outline, *page.blocks("systemverilog"))
        (result,) = service.get("/results")["items"]
        points = service.get("/results/points")
    assert result["operations"]["mul"]["cycles"] == page.MYMUL_CYCLES
    assert 0 < result["adapter"]["area"]["total"] < result["area"]["total"]
    assert result["caution"] == "core measured without its adapter"
    assert [group["only"] for group in points["groups"]] == [None]
