"""The baseline that ships with pqhw. No other test file depends on its figures."""

import json
import shlex

import pytest

from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.result import Result
from pqhw_cli.baseline import wanted_configs
from pqhw_cli.scoreboard import bundled_results, bundled_scoreboard
from pqhw_db.baseline import RESULTS, SWEEPS, read_baseline
from tests.support.flow import pqhw

UNCITED = {"comba", "hqc-mul", "phoenix-soc"}


@pytest.fixture(scope="module")
def results():
    return {result.id: result for result in bundled_results()}


@pytest.fixture(scope="module")
def entries():
    return bundled_scoreboard().items


@pytest.fixture(scope="module")
def wanted():
    return wanted_configs(load_catalog(), SWEEPS)


def test_the_baseline_holds_only_what_its_sweeps_list(wanted):
    held = [each.result.config for each in read_baseline(RESULTS)]
    assert held == [config for config in wanted if config in held]


@pytest.mark.full
def test_the_baseline_holds_all_that_its_sweeps_list(wanted):
    assert [each.result.config for each in read_baseline(RESULTS)] == wanted


def test_the_sweeps_synthesise_every_set_of_every_design_for_xilinx(wanted):
    built = (c for c in wanted if c.target in ("xc7", "xcup") and c.until == "synthesize")
    every = {(d.name, each.name) for d in load_catalog().designs.values() for each in d.sets}
    assert {(config.design, config.set) for config in built} == every


def test_the_sweeps_route_every_design_with_three_seeds(wanted):
    routed = {c.design for c in wanted if c.target == "ecp5-85" and c.seeds == 3}
    assert routed == load_catalog().designs.keys()


def test_the_sweeps_build_every_design_as_an_asic(wanted):
    assert {c.design for c in wanted if c.target == "asic-osu018"} == load_catalog().designs.keys()


def test_the_sweeps_route_every_design_on_artix_7(wanted):
    assert {c.design for c in wanted if c.target == "artix7-100"} == load_catalog().designs.keys()


@pytest.mark.parametrize("design", ["ml-kem", "hqc", "ntru", "cross", "ml-dsa", "slh-dsa"])
def test_the_sweeps_route_each_level_of_a_scheme_and_build_the_lower_two_as_asics(wanted, design):
    def levels_on(target):
        return sorted({c.level for c in wanted if (c.design, c.target) == (design, target)})

    levels = sorted({each.level for each in load_catalog().designs[design].sets})
    assert levels_on("ecp5-85") == levels
    assert levels_on("asic-osu018") == levels[:2]


def test_each_area_of_a_processor_comes_with_that_of_its_memory(results):
    built = [each for each in results.values() if each.processor and each.area]
    assert built
    assert [each.config for each in built if not each.processor.memory] == []


def clocked_results(target):
    results = (each.result for each in read_baseline(RESULTS))
    return [result for result in results if result.timing and result.config.target == target]


@pytest.mark.parametrize("design", ["hqc", "ntru", "cross", "ml-kem"])
def test_the_baseline_shows_a_complete_schemes_trade_offs(design):
    main = load_catalog().designs[design].manifest.parallelism
    routed = [each for each in clocked_results("ecp5-85") if each.config.design == design]
    assert len({each.config.params[main] for each in routed}) >= 3
    assert len({each.config.level for each in routed}) >= 2
    (default,) = (each for each in routed if each.timing.seeds == 3)
    assert default.config.level == 1
    assert default.timing.fmax_mhz >= 80


def test_the_sweeps_list_every_closest_configuration(entries, wanted):
    listed = [(each.design, each.set, each.params, each.target) for each in wanted]
    unmeasured = (e.closest for e in entries if e.closest and not e.closest.result_id)
    missing = {o.command for o in unmeasured if (o.design, o.set, o.params, o.target) not in listed}
    assert missing == set()


def test_published_rows_are_compared_with_every_design_but_a_few(entries):
    cited = {ours.design for entry in entries for ours in (entry.best, entry.closest) if ours}
    assert load_catalog().designs.keys() - cited == UNCITED


@pytest.mark.full
@pytest.mark.parametrize("design", sorted(load_catalog().designs.keys() - UNCITED))
def test_a_command_gives_its_rows_figures_again(entries, results, design):
    sides = (ours for entry in entries for ours in (entry.best, entry.closest) if ours)
    cited = [(results[o.result_id], o.command) for o in sides if o.design == design]
    stored, command = min((p for p in cited if p[0].area), key=lambda pair: pair[0].area.total)
    done = pqhw(*shlex.split(command)[1:], "--no-by-module", "--json")
    again = Result.model_validate(
        {k: v for k, v in json.loads(done.stdout).items() if k not in ("error", "caution")}
    )
    # A result of the first release has no `lut_sites`.
    absent = {"lut_sites"} if stored.area.lut_sites is None else set()
    assert again.area.model_dump(exclude=absent) == stored.area.model_dump(exclude=absent)
    for name, figures in stored.operations.items():
        assert again.operations[name].cycles == figures.cycles
        assert again.operations[name].compute_cycles == figures.compute_cycles


def test_our_closest_multipliers_take_no_more_cycles_than_those_of_table_3(entries):
    paper = (e for e in entries if e.published.source == "antognazza2023")
    ratios = [e.closest.cycles_ratio for e in paper if e.published.table == "Table 3"]
    assert max(ratios) <= 1
