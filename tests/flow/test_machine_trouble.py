"""A tool that is killed or starved gives no verdict, and no other figures than an unharmed one."""

import json
import os
import subprocess
import sys

import pytest

from pqhw_catalog.reports import Failure, is_reusable
from pqhw_flow.errors import StepError
from pqhw_flow.sandbox import BUBBLEWRAP
from pqhw_flow.yosys.faults import check_circuit
from pqhw_flow.yosys.scripts import read_command, run_yosys
from tests.support.circuits import prepared
from tests.support.flow import CHECKOUT, TINY_TREE, attempt, pqhw
from tests.support.sabotage import Victim, build_saboteur, harmed_outcome, unharmed_outcome

ECP5, ASIC = "synthesize@ecp5-25", "synthesize@asic-osu018"
PREPROCESSOR, VERILATOR = (
    Victim("simulate", "verilator_bin"),
    Victim("simulate", "verilator_bin", 2),
)
BUILDERS = ("perl", "make", "ccache", "python3", "*-ar", "*-c++", "cc1plus", "as", "collect2", "ld")
VICTIMS = [
    PREPROCESSOR,
    VERILATOR,
    *(Victim("simulate", program) for program in (*BUILDERS, "Vcore")),
    *(Victim("vhdl", "ghdl*", start) for start in (1, 2)),
    *(Victim("record", "verilator_bin", start) for start in (2, 3)),
    *(Victim("record", program) for program in ("ld", "Vcore")),
    *(Victim(ECP5, "yosys", start) for start in (1, 2)),
    Victim(ECP5, "yosys-abc"),
    Victim("synthesize@xc7", "yosys-abc"),
    Victim(ASIC, "yosys", 2),
    *(Victim(ASIC, "yosys-abc", start) for start in (1, 2)),
    *(Victim("core@asic-osu018", "yosys", start) for start in (2, 3)),
    *(Victim("modules@ecp5-25", program) for program in ("yosys", "yosys-abc")),
    Victim("netlist@ecp5-25", "yosys"),
    *(Victim("netlist@asic-osu018", program) for program in ("yosys", "ld", "Vcore")),
    Victim("netlist@asic-osu018", "verilator_bin", 2),
    Victim("route@ecp5-25", "python*"),  # It runs nextpnr.
]
HARMS = ("killed", "killed-at-exit", "no-memory", "writes-cut-short")
EVERYDAY = {
    (VERILATOR, "killed"),
    (VERILATOR, "writes-cut-short"),
    (PREPROCESSOR, "writes-cut-short"),
    (Victim("simulate", "cc1plus"), "killed"),
    (Victim("simulate", "Vcore"), "killed"),
    (Victim("vhdl", "ghdl*"), "no-memory"),
    (Victim(ECP5, "yosys"), "writes-cut-short"),
    (Victim(ECP5, "yosys-abc"), "killed-at-exit"),
    (Victim(ASIC, "yosys-abc", 2), "killed"),
    (Victim("core@asic-osu018", "yosys", 2), "writes-cut-short"),
}
MATRIX = [
    pytest.param(victim, harm, marks=() if (victim, harm) in EVERYDAY else pytest.mark.full)
    for victim in VICTIMS
    for harm in HARMS
]


@pytest.fixture(scope="module")
def saboteur(tmp_path_factory):
    return build_saboteur(tmp_path_factory.mktemp("saboteur"))


@pytest.mark.parametrize(("victim", "harm"), MATRIX, ids=str)
def test_a_harmed_tool_gives_no_verdict_and_no_other_figures(saboteur, victim, harm):
    outcome = harmed_outcome(saboteur, victim, harm)
    if is_reusable(outcome):
        assert harm != "killed"
        assert not isinstance(outcome, Failure), outcome.message
        assert outcome == unharmed_outcome(victim.step)


@pytest.mark.parametrize(
    "victims",
    [[VERILATOR, Victim(ECP5, "yosys")], pytest.param(VICTIMS, marks=pytest.mark.full)],
    ids=["verilator-and-yosys", "every-tool"],
)
def test_a_scratch_disk_that_fills_is_named(saboteur, tmp_path, victims):
    small_disk = ["--dev-bind", "/", "/", "--size", str(32 * 2**20), "--tmpfs", tmp_path]
    program = [sys.executable, "-m", "tests.support.sabotage", saboteur, json.dumps(victims)]
    done = subprocess.run(
        [BUBBLEWRAP.install() / "bin/bwrap", *small_disk, *program],
        cwd=CHECKOUT,
        env=os.environ | {"PQHW_SCRATCH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    for victim, line in zip(victims, done.stdout.splitlines(), strict=True):
        # A simulator writes no file, so the step may end well before the full disk is noticed.
        if victim.program == "Vcore" and "kind" not in json.loads(line):
            assert line == unharmed_outcome(victim.step).model_dump_json()
            continue
        failure = Failure.model_validate_json(line)
        assert failure.kind == "limit", (victim, failure)
        assert "the scratch disk is full" in failure.message


def test_a_scratch_folder_that_cannot_be_made_gives_no_verdict(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PQHW_SCRATCH", str(tmp_path / "file/scratch"))
    monkeypatch.setenv("PQHW_STAGE_CACHE", str(tmp_path / "stages"))
    failure = attempt(TINY_TREE, set="saber").failure
    assert failure.kind == "tool"
    assert "file/scratch" in failure.message


def test_a_space_in_the_scratch_folder_is_named(tmp_path):
    environment = {"PQHW_SCRATCH": str(tmp_path / "my scratch")}
    done = pqhw("run", "tiny", "--rtl", TINY_TREE, "--set", "saber", env=environment)
    assert done.returncode == 2
    assert "PQHW_SCRATCH" in done.stderr
    assert "which has a space" in " ".join(done.stderr.split())


def test_a_failure_holds_no_nul():
    assert StepError("mismatch", "a\0b").failure.message == r"a\0b"


def test_only_a_known_refusal_of_yosys_is_a_verdict():
    text = "module t(input c, d, output reg q); always @(posedge c) q <= d; endmodule"
    with prepared(text) as (workspace, circuit, files):

        def kind_of(command):
            with pytest.raises(StepError) as error:
                run_yosys(workspace, "t.ys", [read_command(circuit, files), "techmap", command])
            return error.value.failure.kind

        assert kind_of("dfflegalize -cell $_DLATCH_P_ x") == "compile"
        assert kind_of("an_unknown_command") == "tool"
        (workspace.path / "slang.f").unlink()
        with pytest.raises(StepError) as error:
            check_circuit(workspace, circuit, files)
        assert error.value.failure.kind == "tool"
