"""`pqhw baseline` repeats only the runs that have changed, and can check an entry afresh."""

import pytest

from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.config import resolve
from pqhw_catalog.plan import make_plan
from pqhw_catalog.processor import ProcessorFigures
from pqhw_catalog.progress import Steps
from pqhw_catalog.reports import AsicReport
from pqhw_catalog.requests import Toolchain
from pqhw_catalog.result import Adapter
from pqhw_cli.baseline_reports import earlier_reports
from pqhw_db.baseline import read_baseline
from pqhw_db.results import Measurement
from tests.support.flow import TINY_TREE, pqhw
from tests.support.reports import SIMULATED, counts, routed, searched, synthesized

CATALOG = load_catalog(TINY_TREE)
XILINX = synthesized(500).model_copy(update={"cells": {"CARRY4": 3, "CARRY8": 2}})
ECP5 = synthesized(500).model_copy(update={"netlist": "digest"})
SITES = XILINX.model_copy(update={"netlist": "digest", "lut_sites": 510})
ASIC = AsicReport(
    **{"yosys": "y", "library": "cells", "um2": 9.5, "gate_equivalents": 4, "ff": 2},
    **{"memory_bits": 64, "cells": {}, "fmax_mhz": 300, "critical_path": routed(1).critical_path},
)


def finish(steps, known, reports):
    """The plan's end, if each run that it asks for gives the next of the reports."""
    outcomes, reports = dict(known), list(reports)
    while (progress := steps.progress(outcomes)).pending:
        outcomes[next(iter(progress.pending))] = reports.pop(0)
    assert reports == []
    return progress


@pytest.mark.parametrize(
    ("fields", "reports"),
    [
        ({"target": "xcup"}, [XILINX]),
        ({"target": "asic"}, [ASIC]),
        ({"seeds": 4}, [ECP5, *map(routed, (250, 100, 200, 150))]),
        ({"target": "artix7-100", "seeds": 3}, [SITES, *map(searched, (250, 100, 200))]),
    ],
)
@pytest.mark.parametrize("changed", ["simulate", "synthesize"])
def test_an_entry_is_renewed_as_if_all_of_it_had_run_again(fields, reports, changed):
    plan = make_plan(CATALOG, resolve(CATALOG, {"set": "saber", "by_module": False, **fields}))
    before = Steps(plan, Toolchain(recipes={}, versions={}))
    first = finish(before, {}, [SIMULATED, *reports])
    entry = Measurement.of(before, first.result, first.netlist)

    recipes = {key: "new" for key in plan.recipe_keys() if key.startswith(changed)}
    after = Steps(plan, Toolchain(recipes=recipes, versions={}))
    slower = SIMULATED.model_copy(update={"benchmarks": counts(2000)})
    needed = [slower, reports[0]] if changed == "synthesize" else [slower]
    renewed = finish(after, earlier_reports(entry), needed)
    assert renewed.result == finish(after, {}, [slower, *reports]).result


def test_repeat_finds_a_figure_that_is_not_reproduced(tmp_path):
    sweeps, output = tmp_path / "sweeps.toml", tmp_path / "baseline.jsonl"
    sweeps.write_text('[[sweeps]]\nset = "saber"\nuntil = "simulate"\n')
    command = ("baseline", "--rtl", TINY_TREE, "--sweeps", sweeps, "--output", output)
    assert pqhw(*command, env={"PQHW_STAGE_CACHE": str(tmp_path / "cache")}).returncode == 0
    (entry,) = read_baseline(output)
    assert [step for step, seconds in entry.seconds.items() if seconds > 0] == ["simulate"]
    output.write_text(altered := output.read_text().replace('"cycles":', '"cycles":1'))
    done = pqhw(*command, "--repeat")
    assert done.returncode == 1
    assert "the stored entry has other values in operations, derived\n" in done.stderr
    assert output.read_text() == altered


def test_the_bundled_results_are_read_with_no_tool_installed(tmp_path):
    env = {"PQHW_CACHE": str(tmp_path)}
    for command in (("scoreboard", "--local", "--json"), ("baseline", "--check")):
        # Only a machine that has the optional router can find its results older.
        cold, warm = pqhw(*command, env=env), pqhw(*command, env={"PQHW_NEXTPNR_XILINX": "none"})
        assert (cold.returncode, len(cold.stdout)) == (warm.returncode, len(warm.stdout))
        assert cold.returncode in (0, 1), cold.stderr
    assert not (tmp_path / "tools").exists()


def test_the_release_s_area_is_trusted_only_for_rtl_known_to_have_no_fault():
    of_release = SIMULATED.model_copy(update={"port_check": None})
    toolchain = Toolchain(recipes={}, versions={})

    def is_current(catalog, simulation, **fields):
        config = resolve(catalog, {"set": "saber", "target": "xc7", "by_module": False, **fields})
        steps = Steps(make_plan(catalog, config), toolchain)
        result = steps.progress(
            dict(zip(steps.requests, (simulation, XILINX), strict=False))
        ).result
        return Measurement.of(steps, result).lineage.is_current(catalog, toolchain)

    assert not is_current(CATALOG, of_release)
    assert is_current(CATALOG, of_release, until="simulate")
    assert is_current(CATALOG, SIMULATED)
    assert make_plan(CATALOG, resolve(CATALOG, {"set": "saber"})).synthesize.needs_fault_check


def test_an_entry_whose_synthesis_cannot_be_recovered_whole_is_measured_afresh():
    config = resolve(CATALOG, {"set": "saber", "target": "xc7", "by_module": False})
    steps = Steps(make_plan(CATALOG, config), Toolchain(recipes={}, versions={}))
    result = finish(steps, {}, [SIMULATED, XILINX]).result
    assert earlier_reports(Measurement.of(steps, result))
    doubted = result.verification.model_copy(update={"netlist": "xc7"})
    adapter = Adapter.model_construct(core="u_core", area=result.area)
    processor = ProcessorFigures(name="a processor", memory=result.area)
    for change in (
        {"verified": False},
        {"adapter": adapter},
        {"processor": processor},
        {"verification": doubted},
    ):
        assert earlier_reports(Measurement.of(steps, result.model_copy(update=change))) == {}
