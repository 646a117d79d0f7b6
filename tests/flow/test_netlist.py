import gzip
import json

import pytest

from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.config import resolve
from pqhw_catalog.plan import make_plan
from pqhw_flow.runner import execute
from pqhw_flow.settings import FlowSettings
from pqhw_flow.tools import find_tools
from pqhw_flow.workspace import open_workspace
from tests.support.flow import TINY_TREE, edited_tree, measure

CHECKED = {"set": "saber", "until": "synthesize", "verify_netlist": True, "by_module": False}


@pytest.fixture
def without_block_ram(tmp_path):
    flags = 'default = 1\n[synthesis]\nxc7 = ["-nobram"]\necp5 = ["-nobram", "-nowidelut"]\n'
    return edited_tree(tmp_path, "tiny/design.toml", "default = 1\n", flags)


def test_block_ram_has_no_model_so_the_netlist_is_generic():
    assert measure(TINY_TREE, **CHECKED).verification.netlist == "generic"


@pytest.mark.full
@pytest.mark.parametrize(("target", "family"), [("xc7", "xc7"), ("ecp5-25", "ecp5")])
def test_the_counted_netlist_itself_is_run_where_it_can_be(without_block_ram, target, family):
    assert measure(without_block_ram, **CHECKED, target=target).verification.netlist == family


def test_a_netlist_that_differs_from_its_rtl_is_caught(without_block_ram):
    catalog, settings = load_catalog(without_block_ram), FlowSettings()
    _, (synthesis,), (check,) = make_plan(
        catalog, resolve(catalog, CHECKED | {"target": "xc7"})
    ).phases()

    def run(request, netlist=None):
        with open_workspace(request.stage, find_tools(settings), settings) as workspace:
            return execute(workspace, request, catalog.contents(), netlist)

    netlist = json.loads(gzip.decompress(run(synthesis).netlist))
    netlist["modules"]["tiny"]["ports"]["m_axis_tdata"]["bits"][3] = "0"
    del netlist["modules"]["tiny"]["netnames"]["m_axis_tdata"]
    failure = run(check, gzip.compress(json.dumps(netlist).encode())).outcome
    assert failure.kind == "mismatch"
    assert failure.message.startswith('the RTL passes, but not its netlist: mul, call "random 1"')
