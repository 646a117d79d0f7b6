"""A fingerprint covers exactly what its step depends on, and the stage cache follows it."""

import shutil
from dataclasses import replace

import pytest

from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.config import resolve
from pqhw_catalog.plan import make_plan
from pqhw_catalog.progress import Steps
from pqhw_catalog.reports import Failure
from pqhw_flow import recipes
from pqhw_flow.cache import StageCache
from pqhw_flow.local import LocalFlow
from pqhw_flow.runner import Execution
from pqhw_flow.settings import FlowSettings
from pqhw_flow.tools import find_tools
from tests.support.flow import TINY_TREE, edited_tree, with_routing_flag

EVERY_STEP = {"simulate", "synthesize", "netlist", "modules", "route"}


@pytest.fixture(scope="module")
def tools():
    return find_tools(FlowSettings())


def prints(tools, tree=TINY_TREE, **fields):
    catalog = load_catalog(tree)
    config = resolve(catalog, {"set": "saber", "verify_netlist": True, **fields})
    steps = Steps(make_plan(catalog, config), recipes.compute_toolchain(tools))
    return {key: request.step for key, request in steps.requests.items()}


def new_steps(before, after):
    return {step for key, step in after.items() if key not in before}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"label": "mine"}, set()),
        ({"seeds": 2}, {"route"}),
        ({"target": "ecp5-45"}, {"route"}),
        ({"target": "xc7"}, {"synthesize", "netlist", "modules"}),
        ({"dsp": True}, EVERY_STEP - {"simulate"}),
        ({"set": "firesaber"}, {"simulate", "netlist"}),  # The same circuit.
        ({"parallelism": 2}, EVERY_STEP),
    ],
)
def test_a_change_of_configuration(tools, change, expected):
    assert new_steps(prints(tools), prints(tools, **change)) == expected


@pytest.mark.parametrize(
    ("tool", "expected"),
    [
        ("verilator", {"simulate", "netlist"}),
        ("yosys", {"synthesize", "netlist", "modules"}),
        ("nextpnr", {"route"}),
    ],
)
def test_another_build_of_one_version_of_a_tool(tools, tool, expected):
    rebuilt = replace(tools, **{tool: getattr(tools, tool).replace(")", "_1)")})
    assert new_steps(prints(tools), prints(rebuilt)) == expected


def test_a_routing_flag_repeats_only_the_routing(tools, tmp_path):
    tree = with_routing_flag(tmp_path, "--placer=static")
    assert new_steps(prints(tools), prints(tools, tree)) == {"route"}
    assert prints(tools, target="xc7") == prints(tools, tree, target="xc7")


def test_an_edit_to_one_core_leaves_the_others_current(tools, tmp_path):
    tree = edited_tree(tmp_path, "tiny/tiny_ram.sv", "A memory", "One memory")
    assert new_steps(prints(tools), prints(tools, tree)) == EVERY_STEP
    before = prints(tools, tree)
    shutil.copytree(tree / "tiny", tree / "twin")
    assert prints(tools, tree, design="tiny") == before


def test_a_cached_stage_does_not_run_again_and_a_damaged_one_does(tmp_path):
    catalog = load_catalog(TINY_TREE)
    plan = make_plan(catalog, resolve(catalog, {"set": "saber", "until": "simulate"}))

    def measured():
        waits = []
        flow = LocalFlow(FlowSettings(stage_cache=tmp_path))
        return flow.measure(plan, catalog.contents(), on_progress=waits.append).result, len(waits)

    result, runs = measured()
    assert (runs, measured()) == (1, (result, 0))
    (entry,) = tmp_path.iterdir()
    entry.write_bytes(entry.read_bytes()[:100])
    assert measured() == (result, 1)


def test_the_stage_cache_is_bounded(tmp_path):
    cache = StageCache(FlowSettings(stage_cache=tmp_path, stage_cache_mb=1))
    (tmp_path / "mine.zip").touch()
    for key in "abcdef":
        cache.store(key, Execution(Failure(kind="hang", message=key), "", bytes(400_000)))
        assert sum(file.stat().st_size for file in tmp_path.iterdir()) <= 2**20
    assert sum(cache.outcome(key) is not None for key in "abcdef") == 2
    assert (tmp_path / "mine.zip").exists()
    assert cache.outcome("f").message == "f"
    cache.store("g", Execution(Failure(kind="hang", message="g"), "", bytes(2**21)))
    assert [key for key in "abcdefg" if cache.outcome(key)] == ["g"]  # The next step needs it.


def test_an_unchanged_netlist_is_not_routed_again(tmp_path):
    flow = LocalFlow(FlowSettings(stage_cache=tmp_path / "cache"))

    def measured(tree):
        catalog, waits = load_catalog(tree), []
        config = resolve(catalog, {"set": "saber", "target": "ecp5-25", "by_module": False})
        plan = make_plan(catalog, config)
        progress = flow.measure(plan, catalog.contents(), on_progress=waits.append)
        return progress, {each.stage for each in waits}

    first, stages = measured(TINY_TREE)
    assert stages == {"simulate", "synthesize", "route"}
    longer = "A memory\n// with two more lines\n// of comment."
    second, stages = measured(edited_tree(tmp_path / "a", "tiny/tiny_ram.sv", "A memory", longer))
    assert stages == {"simulate", "synthesize"}
    assert (second.netlist, second.result.timing) == (first.netlist, first.result.timing)
