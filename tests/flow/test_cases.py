"""Whole designs with ordinary or faulty RTL, from `tests/cases/rtl`."""

import pytest

from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.upload.archive import read_archive
from pqhw_catalog.upload.tree import tree_of_folder
from tests.support.flow import CHECKOUT, TINY_TREE, attempt, edited_tree, measure, pqhw

CASES = CHECKOUT / "tests/cases/rtl"
ORDINARY = ("include-guard", "ifdef-option", "translate-off", "readmem-rom", "glob", "vendor-cell")
ORDINARY += ("vhdl",)
SLOW_TARGETS = [pytest.param(name, marks=pytest.mark.full) for name in ("ecp5-85", "asic-osu018")]
SABER = {"set": "saber", "until": "synthesize", "by_module": False}


@pytest.mark.full
@pytest.mark.parametrize("target", ["xc7", "ecp5-85", "asic-osu018"])
@pytest.mark.parametrize("case", ORDINARY)
def test_ordinary_rtl_is_verified(case, target):
    result = measure(CASES / case, design=case, target=target, **SABER)
    assert result.verified
    assert result.operations["mul"].cycles == 66_304


@pytest.mark.parametrize("case", ORDINARY)
def test_an_upload_holds_the_same_design(case):
    uploaded = read_archive(tree_of_folder(CASES / case).archive()).catalog()
    assert uploaded.digests() == load_catalog(CASES / case).digests()


@pytest.mark.full
@pytest.mark.parametrize("case", ["delay", "gbk-comment"])
def test_delays_and_comments_change_no_area(case):
    plain, other = (measure(tree, target="xc7", **SABER) for tree in (TINY_TREE, CASES / case))
    assert other.area == plain.area


@pytest.mark.parametrize("target", ["xc7", *SLOW_TARGETS])
@pytest.mark.parametrize(
    ("case", "words"),
    [
        ("two-drivers", "tiny/tiny.sv:119: acc_q has more than one driver"),
        pytest.param("comb-latch", "tiny/tiny.sv:64: shown is a latch", marks=pytest.mark.full),
    ],
)
def test_faulty_rtl_has_no_figures(case, words, target):
    progress = attempt(CASES / case, target=target, **SABER)
    assert words in progress.failure.message
    assert progress.failure.rtl_is_wrong
    assert progress.result is None


@pytest.mark.full
def test_the_gate_fails_on_two_drivers():
    tree = CASES / "two-drivers"
    done = pqhw("gate", tree / "gate.yaml", "--local", "--rtl", tree)
    assert done.returncode == 1
    assert "acc_q" in done.stdout + done.stderr


@pytest.mark.full
def test_a_failed_simulation_names_the_undriven_net(tmp_path):
    tree = edited_tree(tmp_path, "tiny/tiny.sv", "assign term = word_t'(a) * b;", "")
    failure = attempt(tree, set="saber", until="simulate").failure
    assert failure.kind == "mismatch"
    assert "term is used, but nothing drives it" in failure.message


def test_a_failed_simulation_shows_the_simulators_log_and_not_the_checks(tmp_path):
    tree = edited_tree(tmp_path, "tiny/tiny.sv", "assign term = word_t'(a) * b;", "")
    done = pqhw("run", "tiny", "--set", "saber", "--until", "simulate", "--rtl", tree)
    assert done.returncode == 1
    assert "The log ends:" in done.stderr
    assert "Yosys" not in done.stderr


@pytest.mark.full
def test_on_an_asic_initial_values_are_no_reset(tmp_path):
    tree = CASES / "asic-initial-values"
    progress = attempt(tree, target="asic-osu018", **SABER)
    assert progress.result is None
    assert "tiny/tiny.sv:45: state_q has an initial value" in progress.failure.message
    assert measure(tree, target="xc7", **SABER).verified
    with_both = edited_tree(
        tmp_path, "tiny/tiny.sv", "state_e state_q;", "state_e state_q = LoadA;"
    )
    core = with_both / "tiny/tiny.sv"
    core.write_text(core.read_text().replace("always_ff", "always"))
    assert measure(with_both, target="asic-osu018", **SABER).verified


def test_a_broken_design_is_an_error_only_where_it_is_asked_for():
    tree = CASES / "broken-neighbour"
    listed, asked = pqhw("designs", "--rtl", tree), pqhw("run", "draft", "--rtl", tree)
    assert (listed.returncode, asked.returncode) == (0, 2)
    assert "control" in listed.stdout
    assert "draft/design.toml: title" in listed.stderr
    assert "draft/design.toml: title" in asked.stderr
